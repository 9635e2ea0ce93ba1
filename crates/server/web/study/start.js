// The ways on to the analysis board: an empty board, a position, a pasted game or a past one.

import { address, restate } from "../app/address.js";
import { card, linkButton, note, row, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { studyAddress } from "./address.js";
import { PasteForm } from "./paste.js";
import { RulesPicker } from "./rules-picker.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Picked } from "./rules-picker.js" */

/** @type {PageMaker} */
export function studyPage({ argument }) {
  const pasteForm = new PasteForm();
  const rules = new RulesPicker(argument, () => {
    restate(address("study", rules.choice));
    pasteForm.forgetReading();
  });

  /** @param {Picked} picked */
  function drawWays({ picker, options, reference }) {
    const subject = { rules: reference };
    const fresh = card(
      "Start afresh",
      picker,
      row(
        linkButton("Open the board", studyAddress({ subject }), "primary"),
        linkButton("Set up a position", studyAddress({ subject }, "setup")),
      ),
      note(
        "For a past game, open its replay from the ",
        h("a", { href: address("standings") }, "list of results"),
        ", and tap Analyse.",
      ),
    );
    return h("div", { class: "columns" }, fresh, card("Paste a game", pasteForm.draw(subject, options)));
  }

  return {
    title: () => "Analysis board",
    isQuiet: true,
    isKept: true,
    draw: (group) => stack(h("h1", {}, "Analysis board"), rules.draw(group, drawWays)),
  };
}

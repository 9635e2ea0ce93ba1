// Choosing the game and the depth of a set of puzzles.

import { address, go, restate } from "../app/address.js";
import * as api from "../server/api.js";
import { byLatestKey } from "../server/resource.js";
import { RulesPicker } from "../study/rules-picker.js";
import { button, field, linkButton, note, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { depthIn, freshSetAddress } from "./set.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Rules } from "../server/types.js" */
/** @import { Picked } from "../study/rules-picker.js" */

/** A deeper win can seldom be proved in the few seconds that the server has. */
const DEPTHS = [1, 2, 3, 4, 5, 6];
const DEPTH_OPTIONS = [
  { value: "", label: "Mixed, easy ones first" },
  ...DEPTHS.map((depth) => ({ value: String(depth), label: `Win in ${counted(depth, "turn")}` })),
];

const NO_PUZZLES = "This game has luck or secrets in it, so it has no puzzles. Pick another.";

/** @param {Rules} rules */
export const canHavePuzzles = ({ has_chance, has_secrets }) => !has_chance && !has_secrets;

/** @type {PageMaker} */
export function puzzlesPage({ argument, filters }) {
  let depth = DEPTHS.find((offered) => offered === depthIn(filters));
  const rules = new RulesPicker(argument, noteChoices);
  const rulesOf = byLatestKey(api.rules);

  function noteChoices() {
    restate(address("puzzles", rules.choice, { depth: String(depth ?? "") }));
  }

  /** @param {string} value */
  function chooseDepth(value) {
    depth = Number(value) || undefined;
    noteChoices();
  }

  /** @param {Picked} picked */
  function drawForm({ picker, reference }) {
    // Until the rules are here, Start is offered. The server refuses it if need be.
    const chosen = rulesOf(reference).value;
    if (chosen && !canHavePuzzles(chosen)) return [picker, h("p", { role: "status" }, NO_PUZZLES)];
    return [
      picker,
      field("How hard", select(DEPTH_OPTIONS, String(depth ?? ""), chooseDepth)),
      button("Start", () => go(freshSetAddress(reference, depth)), { class: "primary large" }),
    ];
  }

  return {
    title: () => "Puzzles",
    isQuiet: true,
    draw: (group) =>
      h(
        "div",
        { class: "card narrow" },
        h("h1", {}, "Puzzles"),
        note(
          "Each has a win that the computer has proved. Find it while the computer defends, or print the set.",
        ),
        rules.draw(group, drawForm),
        row(linkButton("Puzzle of the day", address("daily"), "quiet")),
      ),
  };
}

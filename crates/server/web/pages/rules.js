// One preset or variant.

import { hostAccount } from "../app/accounts.js";
import { address, goAfter } from "../app/address.js";
import { session } from "../app/session.js";
import { Board } from "../board/board.js";
import * as api from "../server/api.js";
import { byLatestKey } from "../server/resource.js";
import { canHavePuzzles } from "../puzzles/choosing.js";
import { studyAddress } from "../study/address.js";
import { openTable } from "../table/places.js";
import { button, checkbox, linkButton, row } from "../ui/controls.js";
import { carefulButton } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { drawCover, drawMissing, resolveRules, rulesSections } from "./parts.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Group, Preset, Rules } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */

/** Rules in words, beside their board and whatever can be done with them. */
export class RulesLayout {
  #board = new Board();
  #isEasy = false;

  /**
   * @param {string} kind
   * @param {Rules} rules
   * @param {Child} actions
   */
  draw(kind, rules, actions) {
    return h(
      "div",
      { class: "columns" },
      h("section", { class: "card featured" }, drawCover(kind, rules, this.#board), actions),
      h(
        "section",
        { class: "card" },
        checkbox("In easy words", this.#isEasy, (isEasy) => (this.#isEasy = isEasy)),
        rulesSections((this.#isEasy ? rules.easy : rules.text).sections),
        h("details", {}, h("summary", {}, "As a ruleset file"), h("pre", {}, rules.toml)),
      ),
    );
  }
}

/** @type {PageMaker} */
export function rulesPage({ argument: name }) {
  const rulesOf = byLatestKey(api.rules);
  const layout = new RulesLayout();
  let title = "Rules";
  return {
    title: () => title,
    draw(group) {
      const { preset, reference, playable } = resolveRules(name, group);
      const resource = rulesOf(reference);
      const rules = resource.value;
      if (!rules) return drawMissing("Rules", resource.drawTrouble());
      title = rules.text.name;
      const kind =
        preset &&
        `${group.tonight === name ? "Our rules for tonight" : "House rules"}, revision ${preset.number}`;
      return layout.draw(kind ?? "", rules, [
        button("Play", () => openTable(playable, rules, group), { class: "primary large" }),
        row(
          linkButton("Change the rules", address("edit", name)),
          linkButton("Sheet to print", address("sheet", name)),
          linkButton("Analysis board", studyAddress({ subject: { rules: reference } })),
          canHavePuzzles(rules) && linkButton("Puzzles", address("puzzles", playable)),
          preset && linkButton("History", address("history", name)),
          preset && hostAccount() && drawHostTools(preset, group),
        ),
      ]);
    },
  };
}

/**
 * @param {Preset} preset
 * @param {Group} group
 */
function drawHostTools({ name, number }, { tonight }) {
  const isTonight = tonight === name;
  const pick = () => api.changeGroup({ tonight: isTonight ? "" : name }).then(() => session.refresh());
  const remove = () => goAfter(api.removePreset(name), address("library"));
  const warning = `“${name}” and its ${counted(number, "revision")} will be gone for good. Past games and open tables keep their rules.`;
  return [button(isTonight ? "Not tonight" : "Use tonight", pick), carefulButton("Remove", warning, remove)];
}

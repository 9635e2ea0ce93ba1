// The host picks an event's games, and is warned of rules that suit an event badly.

import { address } from "../app/address.js";
import { gameReference, resolveRules, rulesOptions } from "../pages/parts.js";
import * as api from "../server/api.js";
import { byKey, Resource } from "../server/resource.js";
import { button, field, note, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rulesInUse } from "./plan.js";

/** @import { Group, Rules, Variants } from "../server/types.js" */
/** @import { Draft } from "./plan.js" */

export class EventRulesPicker {
  #variants = Resource.of(api.variants);
  #rulesOf = byKey(api.rules);

  /**
   * @param {Draft} draft is changed in place
   * @param {Group} group
   */
  drawRounds(draft, group) {
    const chosen = rulesInUse(draft);
    const isSeveral = chosen.length > 1;
    const pickers = chosen.map((name, index) => {
      const label = isSeveral ? `Game in round ${index + 1}` : "Game";
      const change = (/** @type {string} */ value) => (draft.rules[index] = value);
      return [
        this.drawOne(label, name, change, group),
        chosen.indexOf(name) === index && this.drawWarning(name, draft, group),
      ];
    });
    const add = () => draft.rules.push(chosen[chosen.length - 1]);
    const changes = row(
      button("Add a different game for the next round", add, { class: "quiet" }),
      isSeveral && button("Remove the last game", () => draft.rules.pop(), { class: "quiet" }),
    );
    return this.#variants.draw(() => [
      pickers,
      isSeveral && note("If there are more rounds, these games come round again."),
      draft.format !== "arena" && changes,
    ]);
  }

  /**
   * @param {string} label
   * @param {string} name
   * @param {(name: string) => void} change
   * @param {Group} group
   */
  drawOne(label, name, change, group) {
    const listed = this.#variants.value;
    return listed && field(label, select(optionsForTwo(listed, group), name, change, { required: true }));
  }

  /**
   * @param {string} name
   * @param {Draft} draft
   * @param {Group} group
   */
  drawWarning(name, { paper }, group) {
    const resource = this.#rulesOf(resolveRules(name, group).reference);
    // Silence would pass for having no doubts.
    if (resource.refusal) return resource.drawTrouble();
    const rules = resource.value;
    const doubts = rules && !paper ? doubtsAbout(rules) : [];
    const remedy = h("a", { href: address("edit", name) }, "Change the rules");
    return doubts.length > 0 && h("p", { class: "warning" }, doubts.join(" "), " ", remedy);
  }
}

/**
 * @param {Variants} listed
 * @param {Group} group
 */
function optionsForTwo(listed, group) {
  const forMore = listed.variants.filter(({ players }) => players !== 2);
  const unfit = forMore.map(({ name, origin }) => (origin === "preset" ? name : gameReference(name)));
  return rulesOptions(listed, group.presets).filter(({ value }) => !unfit.includes(value));
}

/** @param {Rules} rules whose `keys` has only those that are not at their default */
function doubtsAbout({ keys }) {
  const doubts = [];
  if (keys["table.hints"] !== false) doubts.push("Players can ask the computer for hints.");
  const hasClock = "table.move_seconds" in keys || "table.game_seconds" in keys;
  if (!hasClock) doubts.push("There is no clock, so one slow game can keep everyone waiting.");
  return doubts;
}

// Choosing the game to study. The choice is the argument in the page's address.

import { resolveRules, rulesOptions, USUAL_RULES } from "../pages/parts.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { field, select } from "../ui/controls.js";

/** @import { Group } from "../server/types.js" */
/** @import { Option } from "../ui/controls.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @typedef {object} Picked
 * @property {Child} picker
 * @property {Option[]} options
 * @property {string} reference to the chosen rules, which never change
 */

export class RulesPicker {
  #variants = Resource.of(api.variants);
  #onChange;

  /**
   * @param {string} given a name or a reference, or nothing
   * @param {() => void} onChange
   */
  constructor(given, onChange) {
    // Only a preset's newest revision is on offer.
    this.choice = given.replace(/^presets\/(.+)\/\d+$/, "$1");
    this.#onChange = onChange;
  }

  /**
   * @param {Group} group
   * @param {(picked: Picked) => Child} describe
   */
  draw(group, describe) {
    return this.#variants.draw((listed) => {
      const options = rulesOptions(listed, group.presets);
      const { playable } = resolveRules(this.choice, group);
      const isOffered = options.some(({ value }) => value === playable);
      const chosen = isOffered ? playable : (group.tonight ?? USUAL_RULES);
      const choose = (/** @type {string} */ value) => {
        this.choice = value;
        this.#onChange();
      };
      const picker = field("Game", select(options, chosen, choose));
      return describe({ picker, options, reference: resolveRules(chosen, group).reference });
    });
  }
}

// The form for a ruleset that changes another: its fields, and the ruleset that they add up to.

import { h } from "../dom.js";
import { listed } from "../ui.js";
import { Field, titleOf } from "./fields.js";

/** @import { Rules } from "../types.js" */
/** @import { Schema } from "./fields.js" */

/** Sections in the order in which people look for them. Any others follow. */
const ORDER = ["board", "line", "players", "turn", "pieces", "opening", "end", "series", "table", "about"];
const OPEN = ["board", "line"];
/** The keys of the grid engine, which a plugin game replaces. */
const GRID_KEY = /^(board|line|players|turn|pieces|opening)\.|^end\.full_board$/;
/** Keys that a ruleset does not inherit, so they are sent whether or not they changed. */
const OWN_KEY = /^(name|summary|about\..*)$/;

export class RulesetForm {
  /** @type {Field[]} */
  fields = [];
  #base;
  /** @type {HTMLInputElement[]} */
  #houseRules = [];
  #keep = h("input", { type: "checkbox", checked: true });

  /**
   * @param {Schema} schema
   * @param {{ name: string, rules: Rules, isPreset: boolean }} base
   * @param {string[]} plugins that may be added as house rules
   */
  constructor({ properties = {} }, base, plugins) {
    this.#base = base;
    const { rules, isPreset } = base;
    const rank = (/** @type {string} */ name) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
    const names = Object.keys(properties).sort((a, b) => rank(a) - rank(b));
    const sections = names.map((name) => {
      const keys = Object.entries(properties[name].properties ?? {}).flatMap(([key, property]) => {
        const path = `${name}.${key}`;
        const value =
          OWN_KEY.test(path) && !isPreset
            ? undefined
            : path in rules.keys
              ? rules.keys[path]
              : property.default;
        return rules.plugin && GRID_KEY.test(path) ? [] : this.#add(path, property, value);
      });
      return section(titleOf(name), keys, OPEN.includes(name));
    });
    const options = [rules.plugin ?? [], rules.house_rules].flat().flatMap((plugin) =>
      Object.entries(plugin.options).map(([key, value]) => {
        const type = typeof value === "number" ? "integer" : typeof value;
        return this.#add(`options.${key}`, { type, description: `An option of ${plugin.name}.` }, value);
      }),
    );
    this.element = h(
      "div",
      {},
      this.#add(
        "name",
        { ...properties.name, description: "What you call these rules." },
        isPreset ? base.name : "",
      ),
      this.#add("summary", properties.summary, isPreset ? rules.text.summary : ""),
      section("Options", options, true),
      sections,
      !rules.plugin && section("Plugin house rules", this.#houseRuleChoices(plugins), false),
    );
  }

  /**
   * @param {string} key
   * @param {Schema} property
   * @param {unknown} value
   */
  #add(key, property, value) {
    const field = new Field(key, property, value);
    this.fields.push(field);
    return field.element;
  }

  /** @param {string[]} plugins */
  #houseRuleChoices(plugins) {
    const inherited = this.#base.rules.house_rules.map(({ name }) => name);
    const others = plugins.filter((name) => !inherited.includes(name));
    this.#houseRules = others.map((value) => h("input", { type: "checkbox", value }));
    const boxes = this.#houseRules.map((box) => h("label", { class: "check" }, box, box.value));
    // A ruleset can add to the inherited list or clear it, but not both.
    this.#keep.addEventListener("input", () =>
      this.#houseRules.forEach((box) => (box.disabled = !this.#keep.checked)),
    );
    const keep = h("label", { class: "check" }, this.#keep, `Keep ${listed(inherited)}`);
    return inherited.length > 0 ? [keep, ...boxes] : boxes;
  }

  /** Only what differs from the rules that it extends. */
  get ruleset() {
    /** @type {Record<string, any>} */
    const ruleset = { extends: this.#base.name };
    for (const field of this.fields) {
      const value = field.read();
      if (OWN_KEY.test(field.key) ? value === "none" : !field.changed) continue;
      const [first, second] = field.key.split(".");
      ruleset[first] = second ? { ...ruleset[first], [second]: value } : value;
    }
    if (!this.#keep.checked) return { ...ruleset, house_rules: [] };
    const added = this.#houseRules.filter((box) => box.checked).map((box) => box.value);
    return added.length > 0 ? { ...ruleset, house_rules: added } : ruleset;
  }
}

/**
 * @param {string} title
 * @param {HTMLElement[]} fields
 * @param {boolean} open
 */
function section(title, fields, open) {
  return fields.length > 0 && h("details", { class: "settings", open }, h("summary", {}, title), fields);
}

// What someone has changed in the form. The browser keeps it until it is saved or thrown away.

import { currentAccount, identity } from "../app/accounts.js";
import { stored } from "../app/storage.js";
import { tidied } from "./values.js";

/** @import { ChosenPlugin, Field, FilledForm, JsonValue, Plugin, Rules } from "../server/types.js" */

/**
 * @typedef {object} Changes
 * @property {string} start a reference to the rules that they are made to
 * @property {string} [name]
 * @property {Record<string, JsonValue>} keys as they were typed
 * @property {ChosenPlugin[]} [houseRules]
 */

/** @param {Plugin} plugin */
function optionKeys({ options }) {
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [`options.${name}`, value]));
}

export class Draft {
  #store;
  #untouchedStart;
  /** @type {Changes} */
  #changes;
  /** Whether it was already there when the page was opened. */
  isRestored;
  /** Rises with each change. */
  edits = 0;

  /**
   * @param {string} subject what the editor was opened on. Each has a draft of its own.
   * @param {string} start
   */
  constructor(subject, start) {
    const account = currentAccount();
    const key = `noughts.draft.${account && identity(account)}.${subject}`;
    this.#store = stored("localStorage", key, /** @type {Changes | undefined} */ (undefined));
    this.#untouchedStart = start;
    this.#changes = this.#store.get() ?? { start, keys: {} };
    this.isRestored = this.hasChanges;
  }

  get start() {
    return this.#changes.start;
  }

  get hasChanges() {
    const { start, name, keys, houseRules } = this.#changes;
    return (
      start !== this.#untouchedStart ||
      name !== undefined ||
      houseRules !== undefined ||
      Object.keys(keys).length > 0
    );
  }

  /** A preset or a proposal is being revised, so it keeps its name and description. A game lends neither. */
  get #isRevision() {
    return /^(presets|proposals)\//.test(this.start);
  }

  /** Another tab may be working on the same draft. */
  get #latest() {
    return this.#store.get() ?? this.#changes;
  }

  /** @param {Partial<Changes>} changes */
  change(changes) {
    this.#changes = { ...this.#latest, ...changes };
    this.edits++;
    this.#store.set(this.#changes);
  }

  /**
   * @param {string} key
   * @param {JsonValue} value
   */
  set(key, value) {
    this.change({ keys: { ...this.#latest.keys, [key]: value } });
  }

  /** @param {string} start to begin again from */
  discard(start = this.#untouchedStart) {
    this.#untouchedStart = start;
    this.#changes = { start, keys: {} };
    this.#store.set(undefined);
    this.isRestored = false;
  }

  /** @param {Rules} rules those of `start`, as for each method below */
  name(rules) {
    return this.#changes.name ?? (this.#isRevision ? rules.name : "");
  }

  /** @param {Field} field */
  isChanged({ key }) {
    return key in this.#changes.keys;
  }

  /**
   * @param {Field} field
   * @param {Rules} rules
   * @returns {JsonValue}
   */
  value(field, rules) {
    if (this.isChanged(field)) return this.#changes.keys[field.key];
    const own = { ...rules.keys, ...(rules.plugin && optionKeys(rules.plugin)) };
    if (!(field.key in own) || (field.describes && !this.#isRevision)) return field.default;
    return own[field.key] === "none" && !field.describes ? null : own[field.key];
  }

  /**
   * @param {Rules} rules
   * @returns {ChosenPlugin[]}
   */
  houseRules(rules) {
    if (rules.plugin) return [];
    return (
      this.#changes.houseRules ??
      rules.house_rules.map((plugin) => ({ name: plugin.name, keys: optionKeys(plugin) }))
    );
  }

  /**
   * @param {Field[]} fields those that apply
   * @param {Rules} rules
   * @returns {FilledForm}
   */
  filled(fields, rules) {
    const keys = Object.fromEntries(
      fields.map((field) => [field.key, tidied(field.input, this.value(field, rules))]),
    );
    const house_rules = this.houseRules(rules).map(({ name, keys }) => {
      const options = Object.entries(keys).map(
        ([key, value]) => /** @type {const} */ ([key, value === "" ? null : value]),
      );
      return { name, keys: Object.fromEntries(options) };
    });
    return { start: this.start, name: this.name(rules), keys, house_rules };
  }
}

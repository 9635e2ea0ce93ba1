// Form controls made from the ruleset schema.

import { h, set } from "../dom.js";
import { select } from "../ui.js";

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {Schema[]} [anyOf]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema} [items]
 * @property {string[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {unknown} [default]
 * @property {unknown[]} [examples]
 */

/** @typedef {{ show: (value: any) => string, read: (text: string) => unknown, lines?: boolean }} Spelling */

/** @type {(text: string) => string[]} */
const words = (text) => text.split(/[\s;]+|,(?![-\d])/).filter(Boolean);
/** @type {(text: string) => string[]} */
const lines = (text) => text.split("\n").filter((line) => line.trim());
/** What is not a whole number stays text, for the server to explain. */
const number = (/** @type {string} */ text) => (/^-?\d+$/.test(text) ? Number(text) : text);

/**
 * How a value of this type is typed.
 * @param {Schema} schema
 * @param {unknown} example
 * @param {unknown} before the value that is being changed
 * @returns {Spelling}
 */
function spelling({ type, items }, example, before) {
  const types = [type].flat();
  if (type === "object") {
    return {
      lines: true,
      show: (table) =>
        Object.entries(table)
          .map(([key, list]) => `${key}: ${list.join(" ")}`)
          .join("\n"),
      read: (text) => {
        const entries = lines(text).map((line) => words(line.replace(/^(\s*\w+)\s*[:=]/, "$1 ")));
        // Tables merge, so a key that was deleted has to be emptied.
        const emptied = Object.keys(before ?? {}).map((key) => [key]);
        return Object.fromEntries([...emptied, ...entries].map(([key, ...list]) => [key, list]));
      },
    };
  }
  if (!types.includes("array")) return { show: String, read: types.includes("integer") ? number : String };
  if (types.includes("string")) return { show: (value) => [value].flat().join(" × "), read: String };
  if (items?.type === "integer") {
    return { show: (list) => list.join(", "), read: (text) => words(text.replaceAll(",", " ")).map(number) };
  }
  if (items?.type === "array") {
    const show = (/** @type {string[][]} */ lists) => lists.map((list) => list.join(" ")).join("\n");
    return { lines: true, show, read: (text) => lines(text).map(words) };
  }
  if (String(example).includes(" ")) return { lines: true, show: (list) => list.join("\n"), read: lines };
  return { show: (list) => list.join(" "), read: words };
}

/** @param {string} key such as `line.losing_length` */
export function titleOf(key) {
  const name = key.slice(key.lastIndexOf(".") + 1).replace(/[_-]/g, " ");
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/**
 * @param {Schema} property
 * @param {unknown} value
 * @returns {{ control: HTMLElement, read: () => unknown }}
 */
function controlFor(property, value) {
  const schema = property.anyOf?.[0] ?? property;
  if (schema.type === "boolean") {
    const control = h("input", { type: "checkbox", checked: value === true });
    return { control, read: () => control.checked };
  }
  if (schema.enum) {
    const control = select(
      schema.enum.map((choice) => [choice, titleOf(choice)]),
      String(value),
    );
    return { control, read: () => control.value };
  }
  const example = property.examples?.[0];
  const { show, read, lines } = spelling(schema, example, value);
  const control = lines
    ? h("textarea", { rows: 2 })
    : h("input", { inputmode: schema.type === "integer" && "numeric" });
  set(control, { autocomplete: "off", placeholder: example !== undefined && `e.g. ${show(example)}` });
  control.value = value === undefined || value === null || value === "none" ? "" : show(value);
  return { control, read: () => (control.value.trim() ? read(control.value.trim()) : "none") };
}

/** One key of the ruleset, with its help and its errors. */
export class Field {
  #first;

  /**
   * @param {string} key
   * @param {Schema} property
   * @param {unknown} value
   */
  constructor(key, property, value) {
    const { control, read } = controlFor(property, value);
    this.key = key;
    this.read = read;
    this.#first = JSON.stringify(read());
    this.control = set(control, { id: `key-${key}`, "aria-describedby": `help-${key} problem-${key}` });
    this.problem = h("p", { class: "problem", id: `problem-${key}` });
    this.element = h(
      "div",
      { class: "setting" },
      h("label", { for: control.id }, titleOf(key)),
      control,
      h("small", { id: `help-${key}` }, property.description),
      this.problem,
    );
  }

  get changed() {
    return JSON.stringify(this.read()) !== this.#first;
  }

  /** @param {string} problem empty if there is none */
  mark(problem) {
    this.problem.textContent = problem;
    set(this.control, { "aria-invalid": problem !== "" && "true" });
    this.element.classList.toggle("changed", this.changed);
    if (problem) this.element.closest("details")?.setAttribute("open", "");
  }
}

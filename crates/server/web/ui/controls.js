// Controls that every page uses. Each shows the state that it is given, and nothing of its own.

import { refusalOnly } from "../server/refusal.js";
import { h } from "./dom.js";
import { redraw } from "./screen.js";
import { toast } from "./toast.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * Runs an action, and shows why if the server refuses it.
 * @param {() => unknown} action
 * @param {(text: string) => void} complain
 */
export async function attempt(action, complain = toast) {
  try {
    await action();
  } catch (error) {
    complain(refusalOnly(error).message);
  }
  redraw();
}

/**
 * An event handler that ignores its control until the last `action` is over.
 * @param {() => unknown} action
 * @param {(text: string) => void} complain
 */
export function oneAtATime(action, complain = toast) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const control = event.currentTarget;
    if (!(control instanceof Element) || control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    try {
      await attempt(action, complain);
    } finally {
      control.removeAttribute("aria-busy");
    }
  };
}

/**
 * Without an action it is greyed out. It is not `disabled`, which would make it drop the focus.
 * @param {Child} label
 * @param {(() => unknown) | false | undefined} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const onclick = action ? oneAtATime(action) : undefined;
  return h("button", { type: "button", "aria-disabled": !action, onclick, ...attributes }, label);
}

/**
 * A button that takes every tap, as one that pans or steps does. One that can do nothing is greyed out and
 * not removed, so that the others stay where they are.
 * @param {string} face
 * @param {string} label
 * @param {unknown} isUseful
 * @param {() => unknown} change
 */
export function symbolButton(face, label, isUseful, change) {
  const onclick = () => void (isUseful && change());
  const attributes = { "aria-label": label, title: label, "aria-disabled": !isUseful, "data-repeats": true };
  return h("button", { type: "button", class: "symbol", onclick, ...attributes }, face);
}

/** @type {(label: string, href: string, kind?: string) => Child} */
export const linkButton = (label, href, kind = "") => h("a", { class: `button ${kind}`, href }, label);

/** @type {(...children: Child[]) => Child} */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @type {(...children: Child[]) => Child} */
export const stack = (...children) => h("div", { class: "stack" }, ...children);

/** @type {(...text: Child[]) => Child} */
export const note = (...text) => h("p", { class: "note" }, ...text);

/** @type {(text: string) => Child} */
export const problem = (text) => h("p", { class: "problem", role: "alert" }, text);

/** @type {(heading: string, ...children: Child[]) => Child} */
export const card = (heading, ...children) =>
  h("section", { class: "card" }, h("h2", {}, heading), ...children);

/** @type {(items: Child[]) => Child} */
export const entries = (items) => items.length > 0 && h("ul", { class: "entries" }, items);

/** @type {(label: string, control: Child) => Child} */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/**
 * Keeps a name in a right-to-left script from reordering the words round it.
 * @type {(name: string) => Child}
 */
export const named = (name) => h("bdi", {}, name);

/**
 * Text to pass on. The clipboard cannot be written over plain HTTP, so a tap selects it.
 * @type {(text: string) => Child}
 */
export const copyable = (text) => h("p", { class: "copyable" }, text);

/** @param {Event} event */
function valueOf({ target }) {
  return /** @type {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} */ (target).value;
}

/** @type {(value: string, change: (value: string) => void, attributes?: Attributes) => Child} */
export const input = (value, change, attributes = {}) =>
  h("input", { autocomplete: "off", value, oninput: (event) => change(valueOf(event)), ...attributes });

/** @type {(value: string, change: (value: string) => void, attributes?: Attributes) => Child} */
export const textArea = (value, change, attributes = {}) =>
  h("textarea", { rows: 3, value, oninput: (event) => change(valueOf(event)), ...attributes });

/** @typedef {{ value: string, label: string, group?: string }} Option Neighbours in one `group` share a heading. */

/**
 * @param {Option[]} options
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Attributes} attributes
 */
export function select(options, value, change, attributes = {}) {
  /** @type {{ group?: string, members: Child[] }[]} */
  const runs = [];
  for (const option of options) {
    if (runs.length === 0 || runs[runs.length - 1].group !== option.group) {
      runs.push({ group: option.group, members: [] });
    }
    runs[runs.length - 1].members.push(h("option", { key: option.value, value: option.value }, option.label));
  }
  const drawn = runs.map(({ group, members }) =>
    group ? h("optgroup", { label: group }, members) : members,
  );
  return h("select", { value, onchange: (event) => void change(valueOf(event)), ...attributes }, drawn);
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 * @param {Attributes} attributes
 */
export function checkbox(label, checked, change, attributes = {}) {
  const box = h("input", { type: "checkbox", checked, onchange: () => change(!checked), ...attributes });
  return h("label", { class: "check" }, box, label);
}

/**
 * One of a few choices, all in sight. A form is not sent until one is picked.
 * @template {string} Value
 * @param {Child} legend
 * @param {{ value: Value, label: Child, help?: string }[]} options
 * @param {string} chosen
 * @param {(value: Value) => void} change
 */
export function radios(legend, options, chosen, change) {
  const name = options.map(({ value }) => value).join();
  const choices = options.map(({ value, label, help }) => {
    const attributes = { type: "radio", name, required: true, checked: value === chosen };
    const radio = h("input", { ...attributes, onchange: () => change(value) });
    return h(
      "label",
      { key: value, class: "check" },
      radio,
      h("span", {}, label, help && h("small", {}, " ", help)),
    );
  });
  return h("fieldset", { class: "radios" }, h("legend", {}, legend), choices);
}

/**
 * @param {string[]} headings
 * @param {{ key: string | number, cells: Child[] }[]} rows each led by what it is about
 * @param {string} [kind]
 */
export function dataTable(headings, rows, kind) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map(({ key, cells: [subject, ...rest] }) => {
    const others = rest.map((cell) => h("td", {}, cell));
    return h("tr", { key }, h("th", { scope: "row" }, subject), others);
  });
  return h("table", { class: kind }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

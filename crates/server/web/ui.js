// Controls that every page uses.

import { Refusal } from "./api.js";
import { h } from "./dom.js";

/** @import { Children } from "./dom.js" */

let toastTimer = 0;

/** @param {string} id of an element in index.html */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Builds the current page again. */
export function reload() {
  window.dispatchEvent(new Event("hashchange"));
}

/**
 * The address of a page.
 * @param {string} page
 * @param {string | number} [argument]
 */
export function address(page, argument) {
  return argument === undefined ? `#/${page}` : `#/${page}/${encodeURIComponent(argument)}`;
}

/** @param {string} hash */
export function go(hash) {
  if (location.hash === hash) reload();
  else location.hash = hash;
}

/** @param {string} text a passing message */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 6000);
}

/**
 * An event handler that runs one `action` at a time, and shows why if the server refuses it.
 * @param {() => unknown} action
 * @param {(text: string) => void} complain
 */
export function attempt(action, complain = toast) {
  let busy = false;
  return async (/** @type {Event | undefined} */ event = undefined) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complain(error.message);
      if (error.code === "unknown-secret") reload();
    } finally {
      busy = false;
    }
  };
}

/** @type {(label: string, action: () => unknown, kind?: string) => HTMLButtonElement} */
export const button = (label, action, kind) =>
  h("button", { type: "button", class: kind, onclick: attempt(action) }, label);

/** @type {(label: string, href: string, kind?: string) => HTMLElement} */
export const linkButton = (label, href, kind = "") => h("a", { class: `button ${kind}`, href }, label);

/** @type {(...children: Children[]) => HTMLElement} */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @type {(text: string) => HTMLElement} */
export const note = (text) => h("p", { class: "note" }, text);

/** @type {(heading: string, ...children: Children[]) => HTMLElement} */
export const card = (heading, ...children) =>
  h("section", { class: "card" }, h("h2", {}, heading), ...children);

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** Keeps a name in a right-to-left script from reordering the words round it. */
export const named = (/** @type {string} */ name) => h("bdi", {}, name);

/**
 * @param {[value: string, label: string][]} options
 * @param {string} selected
 */
export function select(options, selected) {
  const choices = options.map(([value, label]) =>
    h("option", { value, selected: value === selected }, label),
  );
  return h("select", {}, choices);
}

export const nameInput = (value = "") => h("input", { value, required: true, autocomplete: "off" });

/**
 * A form in a dialog. It stays open, with what was typed, if the server refuses.
 * @param {string} title
 * @param {Children} content
 * @param {{ label: string, action: () => unknown, kind?: string }} [submit] without it, only "Close"
 */
export function dialog(title, content, submit) {
  const element = h("dialog", { "aria-label": title });
  const problem = h("p", { class: "problem", role: "alert" });
  const send = async () => {
    await submit?.action();
    element.close();
  };
  const form = h(
    "form",
    { class: "stack", onsubmit: attempt(send, (text) => (problem.textContent = text)) },
    h("h2", {}, title),
    content,
    problem,
    row(
      button(submit ? "Cancel" : "Close", () => element.close()),
      submit && h("button", { class: submit.kind ?? "primary" }, submit.label),
    ),
  );
  element.addEventListener("close", () => element.remove());
  element.append(form);
  document.body.append(element);
  element.showModal();
}

/**
 * A button that asks before it does something that cannot be undone.
 * @param {string} label
 * @param {string} warning
 * @param {() => unknown} action
 */
export function carefulButton(label, warning, action) {
  return button(label, () => dialog(`${label}?`, h("p", {}, warning), { label, action, kind: "danger" }));
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

// One question at a time, over the page. Like the page, it is drawn from the state of the moment.

import { UNREACHABLE } from "../server/refusal.js";
import { forgetUnanswered } from "../server/request.js";
import { button, oneAtATime, problem, row, stack } from "./controls.js";
import { h } from "./dom.js";
import { afterDraw, moveFocus, redraw } from "./screen.js";
import { noteFocusMoved } from "./stray-taps.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {() => Child} content
 * @property {{ label: string, action: () => unknown, kind?: string }} [submit] without it, only "Close"
 * @property {string} [closeLabel]
 * @property {() => boolean} [applies] it closes once this is false
 * @property {() => void} [onClose]
 */

/** @type {{ dialog: Dialog, key: number, opener: Element | null, problem: string } | undefined} */
let shown;
let opened = 0;

/** @param {Dialog} dialog */
export function openDialog(dialog) {
  const opener = shown?.opener ?? document.activeElement;
  shown?.dialog.onClose?.();
  shown = { dialog, key: ++opened, opener, problem: "" };
  redraw();
}

export function closeDialog() {
  if (!shown) return;
  const { dialog, opener } = shown;
  shown = undefined;
  forgetUnanswered();
  dialog.onClose?.();
  afterDraw(() => !shown && opener?.isConnected && opener !== document.body && moveFocus(opener));
}

export const isDialogOpen = () => shown !== undefined;

export function retractUnreachable() {
  if (shown?.problem === UNREACHABLE) shown.problem = "";
}

/**
 * A button that asks before it does something that cannot be undone.
 * @param {string} label
 * @param {Child} warning
 * @param {() => unknown} action
 */
export function carefulButton(label, warning, action) {
  const content = () => h("p", {}, warning);
  return button(label, () =>
    openDialog({ title: `${label}?`, content, submit: { label, action, kind: "danger" } }),
  );
}

export function drawDialog() {
  if (shown?.dialog.applies?.() === false) closeDialog();
  const own = shown;
  if (!own) return null;
  const { title, content, submit, closeLabel } = own.dialog;
  const close = () => {
    if (shown === own) closeDialog();
  };
  // It stays open, with what was typed, if the server refuses.
  const send = async () => {
    own.problem = "";
    await submit?.action();
    close();
  };
  const answers = row(
    button(closeLabel ?? (submit ? "Cancel" : "Close"), close),
    submit && h("button", { class: submit.kind ?? "primary" }, submit.label),
  );
  const form = h(
    "form",
    { onsubmit: oneAtATime(send, (text) => (own.problem = text)) },
    h("h2", { id: "dialog-title" }, title),
    stack(content()),
    h("div", { class: "dialog-foot" }, problem(own.problem), answers),
  );
  return h(
    "dialog",
    { key: own.key, "aria-labelledby": "dialog-title", onmount: show, onclose: close },
    form,
  );
}

/** @param {Element} element */
function show(element) {
  if (element instanceof HTMLDialogElement) element.showModal();
  noteFocusMoved();
}

// The keys that step through a study, wherever the focus is.

import { isDialogOpen } from "../ui/dialog.js";
import { redraw } from "../ui/screen.js";

/** These have uses of their own for the same keys. */
const OWN_KEYS = "[role=slider], select, textarea, input:not([type=checkbox])";

/**
 * On the board, arrows belong to whoever came there by keyboard. A click also leaves the focus there, and then
 * they go on stepping.
 * @param {Map<string, () => unknown>} actions by key
 * @returns {() => void} it stops listening
 */
export function listenForSteps(actions) {
  let isUsingPointer = false;
  const notePointer = () => (isUsingPointer = true);

  /** @param {KeyboardEvent} event */
  function step(event) {
    const { target } = event;
    const action = actions.get(event.key);
    if (!action) isUsingPointer = false;
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (!action || isShortcut || isDialogOpen() || !(target instanceof Element)) return;
    if (target.closest(OWN_KEYS) || (target.closest(".board") && !isUsingPointer)) return;
    event.preventDefault();
    event.stopPropagation();
    void action();
    redraw();
  }

  const first = { capture: true };
  document.addEventListener("pointerdown", notePointer, first);
  document.addEventListener("keydown", step, first);
  return () => {
    document.removeEventListener("pointerdown", notePointer, first);
    document.removeEventListener("keydown", step, first);
  };
}

// The one path by which anything is drawn: change some state, and call `redraw`.

import { Patcher } from "./patch.js";
import { guardAgainstStrayTaps, noteFocusMoved, watchControls } from "./stray-taps.js";

/** @import { Child } from "./dom.js" */

/** @type {(() => void) | undefined} */
let drawNow;
let isDue = false;
/** @type {(() => void)[]} */
const waiting = [];

/**
 * @param {Element} root
 * @param {() => Child[]} describe the whole screen, from the state of the moment
 * @param {() => void} afterEachDraw
 */
export function startDrawing(root, describe, afterEachDraw) {
  const patcher = new Patcher(root, redraw);
  drawNow = () => {
    isDue = false;
    const focused = document.activeElement;
    watchControls(() => patcher.patch(describe()));
    keepFocus(focused);
    for (const task of waiting.splice(0)) task();
    afterEachDraw();
  };
  guardAgainstStrayTaps();
  window.addEventListener("resize", redraw);
  document.addEventListener("visibilitychange", redraw);
  redraw();
}

/** Draws once, however often it is asked. A hidden tab gets no animation frames, so it waits for none. */
export function redraw() {
  if (isDue || !drawNow) return;
  isDue = true;
  queueMicrotask(drawNow);
}

/** @param {() => void} task to run once the present state is on the screen */
export function afterDraw(task) {
  waiting.push(task);
  redraw();
}

/**
 * Moves the focus without scrolling, and so that a key pressed twice does not act on its new place.
 * @param {Element | null | undefined} element
 */
export function moveFocus(element) {
  if (!(element instanceof HTMLElement)) return;
  element.focus({ preventScroll: true });
  noteFocusMoved();
}

/** Focuses whatever the page has marked with `data-focus`, or else the page itself. */
export function focusPage() {
  const scope = document.querySelector("dialog[open]") ?? document;
  moveFocus(scope.querySelector("[data-focus]") ?? scope.querySelector("main"));
}

/** @param {Element | null} before what had the focus before drawing */
function keepFocus(before) {
  const isLost = document.activeElement === document.body && before !== document.body;
  if (!isLost || !(before instanceof HTMLElement)) return;
  // An element also loses the focus by changing places with a sibling.
  if (before.isConnected) before.focus({ preventScroll: true });
  else focusPage();
}

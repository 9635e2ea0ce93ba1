// Ignores taps and key presses that cannot have been meant for what they landed on:
//
// - The second half of a double tap, unless its control has `data-repeats`, as a button that pans has.
// - A tap on a control that has only just appeared, moved or changed its meaning.
//
// It works on the whole document, so no control has to remember to ask for it.

const DOUBLE_TAP_MS = 500;
/** A third or fourth tap is ignored too, but someone who goes on tapping for this long means it. */
const LONGEST_FLURRY_MS = 1200;
/** How far apart the halves of a double tap can land, in pixels. */
const DOUBLE_TAP_REACH = { finger: 32, mouse: 8 };
/** Nobody sees something new, decides and taps it sooner than this. */
const SETTLING_MS = 400;
const LONGEST_LAG_MS = 2000;
/** Whatever has `data-shows` is one control, whose meaning changes when that attribute does. */
const CONTROLS = "button, a, summary, .check, [data-shows]";
/** A double tap here selects a word, and does nothing else. */
const TEXT = "input:not([type=checkbox]), textarea, select";

/** @type {WeakMap<Element, number>} */
const changedAt = new WeakMap();
let flurryStart = -Infinity;
let lastTap = { time: -Infinity, x: 0, y: 0, target: /** @type {Element | null} */ (null) };
let lastKeyPress = { time: -Infinity, target: /** @type {EventTarget | null} */ (null) };
let focusMovedAt = -Infinity;
let isFinger = false;
/** A label passes its click on to its checkbox, and that is no second tap. */
let isPassingOn = false;

/** @param {Element} control */
function appearance(control) {
  const { left, top } = control.getBoundingClientRect();
  return { left, top, meaning: control.getAttribute("data-shows") ?? control.textContent };
}

/**
 * Notes which controls `draw` adds, moves or changes.
 * @param {() => void} draw
 */
export function watchControls(draw) {
  const controls = () => [...document.querySelectorAll(CONTROLS)];
  const before = new Map(controls().map((control) => [control, appearance(control)]));
  draw();
  const time = performance.now();
  for (const control of controls()) {
    const then = before.get(control);
    const now = appearance(control);
    const isSame = then?.meaning === now.meaning && Math.hypot(then.left - now.left, then.top - now.top) < 4;
    if (!isSame) changedAt.set(control, time);
  }
}

export function noteFocusMoved() {
  focusMovedAt = performance.now();
}

/**
 * When it happened, which on a busy phone is well before it is handled. An event whose stamp cannot be right
 * counts as now, or every tap could seem too early.
 * @param {Event} event
 */
function timeOf({ timeStamp }) {
  const now = performance.now();
  return Math.abs(now - timeStamp) < LONGEST_LAG_MS ? timeStamp : now;
}

/** @param {MouseEvent} event */
function isSecondHalf(event) {
  const time = timeOf(event);
  const reach = isFinger ? DOUBLE_TAP_REACH.finger : DOUBLE_TAP_REACH.mouse;
  const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < reach;
  return isNear && time - lastTap.time < DOUBLE_TAP_MS && time - flurryStart < LONGEST_FLURRY_MS;
}

/**
 * @param {MouseEvent} event
 * @param {Element} target
 */
function isStrayTap(event, target) {
  if (isSecondHalf(event)) return !target.closest(`${TEXT}, [data-repeats]`)?.contains(lastTap.target);
  const control = target.closest(CONTROLS);
  return control !== null && timeOf(event) - (changedAt.get(control) ?? -Infinity) < SETTLING_MS;
}

/**
 * @param {KeyboardEvent} event
 * @param {Element} target
 */
function isStrayKey(event, target) {
  if (!["Enter", " "].includes(event.key) || target.closest(`${TEXT}, [data-repeats]`)) return false;
  const previous = lastKeyPress;
  lastKeyPress = { time: timeOf(event), target };
  const isSecond = previous.target === target && timeOf(event) - previous.time < DOUBLE_TAP_MS;
  return event.repeat || isSecond || timeOf(event) - focusMovedAt < SETTLING_MS;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

export function guardAgainstStrayTaps() {
  const first = { capture: true };
  document.addEventListener("pointerdown", (event) => (isFinger = event.pointerType !== "mouse"), first);
  document.addEventListener("mousedown", onMouseDown, first);
  document.addEventListener("click", onClick, first);
  document.addEventListener("keydown", onKeyDown, first);
}

/**
 * A list opens, and a keyboard comes up, before there is any click to ignore.
 * @param {MouseEvent} event
 */
function onMouseDown(event) {
  const field = event.target instanceof Element && event.target.closest(TEXT);
  if (field && isStrayTap(event, field)) event.preventDefault();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target } = event;
  const wasPassingOn = isPassingOn;
  isPassingOn = false;
  // A click with no count comes from the keyboard, or from a screen reader.
  if (!(target instanceof Element) || event.detail === 0 || wasPassingOn) return;
  const isStray = isStrayTap(event, target);
  if (!isStray || !isSecondHalf(event)) flurryStart = timeOf(event);
  lastTap = { time: timeOf(event), x: event.clientX, y: event.clientY, target };
  if (isStray) return swallow(event);
  const labelled = target.closest("label")?.control;
  isPassingOn = Boolean(labelled) && labelled !== target;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  // Someone who has moved the focus themselves knows where it is.
  if (event.key === "Tab" || event.key.startsWith("Arrow")) focusMovedAt = -Infinity;
  if (event.target instanceof Element && isStrayKey(event, event.target)) swallow(event);
}

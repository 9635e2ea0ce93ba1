// A passing message.

import { h } from "./dom.js";
import { redraw } from "./screen.js";

const SHOWN_MS = 5000;
const JUST_NOW_MS = 1000;

let message = "";
let shownAt = 0;
let timer = 0;

/** @param {string} text */
export function toast(text) {
  message = text;
  shownAt = performance.now();
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), SHOWN_MS);
  redraw();
}

/** @param {string} text that is no longer true */
export function retractToast(text) {
  if (message === text) toast("");
}

/** For when the page changes. A message that has only just come is about that change, so it stays. */
export function clearOldToast() {
  if (performance.now() - shownAt > JUST_NOW_MS) toast("");
}

export const drawToast = () => h("p", { class: "toast", role: "alert" }, message);

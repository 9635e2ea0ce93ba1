// A passing message.

import { h } from "./dom.js";
import { redraw } from "./screen.js";

const SHOWN_MS = 6000;

let message = "";
let timer = 0;

/** @param {string} text */
export function toast(text) {
  message = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), SHOWN_MS);
  redraw();
}

/** @param {string} text that is no longer true */
export function retractToast(text) {
  if (message === text) toast("");
}

export const drawToast = () => h("p", { class: "toast", role: "alert" }, message);

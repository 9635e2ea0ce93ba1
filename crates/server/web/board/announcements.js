// What has just happened besides the marks on the board: a die or a coin, and sentences about it.

import { classes, h, svg } from "../ui/dom.js";

/** @import { Picture } from "../server/types.js" */

/** Where each face of a die has its pips, on a grid of three by three whose places are numbered from 0. */
const PIPS = new Map([
  ["1", [4]],
  ["2", [2, 6]],
  ["3", [2, 4, 6]],
  ["4", [0, 2, 6, 8]],
  ["5", [0, 2, 4, 6, 8]],
  ["6", [0, 2, 3, 5, 6, 8]],
]);
/** Longer text needs smaller letters to fit on a face. */
const MOST_LARGE_LETTERS = 2;

/** @param {Picture} picture */
export const latestRoll = ({ announcements }) => announcements.filter(({ face }) => face).at(-1);

/** Shows the latest roll. It tumbles once, when it is new. */
export class Die {
  #text = "";
  #moves = 0;
  /** The element's key. A new element plays its animation, and one that is only drawn again does not. */
  #rolls = 0;

  /**
   * @param {Picture} picture
   * @param {number} moves how many have been played, rolls included
   */
  draw(picture, moves) {
    const roll = latestRoll(picture);
    const text = roll?.text ?? "";
    // Two rolls can read the same. Then a move and a roll have both been added since the first.
    const isNew = text !== this.#text || Math.abs(moves - this.#moves) > 1;
    if (isNew) this.#rolls++;
    this.#text = text;
    this.#moves = moves;
    if (!roll?.face) return null;
    const pips = roll.is_coin ? undefined : PIPS.get(roll.face);
    const kind = classes({ roll: true, coin: roll.is_coin, wordy: roll.face.length > MOST_LARGE_LETTERS });
    // A screen reader has the sentence, which says more.
    const attributes = { key: this.#rolls, class: kind, "aria-hidden": true };
    return h("div", attributes, pips ? drawPips(pips) : roll.face);
  }
}

/** @param {number[]} places */
function drawPips(places) {
  const pips = places.map((place) => svg("circle", { cx: place % 3, cy: Math.floor(place / 3), r: 0.37 }));
  return svg("svg", { viewBox: "-0.9 -0.9 3.8 3.8" }, pips);
}

/**
 * The sentences, oldest first. The newest stands out.
 * @param {Picture} picture
 */
export function drawAnnouncements({ announcements }) {
  const sentences = announcements.map(({ text }) => text);
  const newest = sentences.pop();
  const earlier = sentences.map((text) => `${text} `);
  return newest && h("p", { class: "announcements" }, earlier, h("strong", {}, newest));
}

// What the computer makes of each move: on its cell, in words, and as a list of the best lines.

import { drawBadge } from "../board/cell.js";
import { button, note } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/** @import { Badge } from "../board/cell.js" */
/** @import { MoveValue, Values } from "../server/types.js" */

/** The server gives lines for this many moves. */
const LINES = 3;
const LETTERS = { win: "W", draw: "D", loss: "L" };

/**
 * An estimate is never shown as a certainty.
 * @param {number} share from 0 to 1
 */
export const estimatedPerCent = (share) => Math.min(99, Math.max(1, Math.round(100 * share)));

/** @param {MoveValue} judged */
function perCent({ share, is_exact }) {
  const isCertain = is_exact && (share === 0 || share === 1);
  return isCertain ? 100 * share : estimatedPerCent(share);
}

/**
 * How the value is known. With luck in a game, chances can be exact though no result is certain.
 * @param {MoveValue} judged
 */
function basisOf({ value, is_exact }) {
  if (value !== "unknown") return "proved";
  return is_exact ? "exact" : "estimated";
}

/** @param {MoveValue} judged */
export function describeValue(judged) {
  const { value, plies } = judged;
  if (basisOf(judged) === "exact") return `${perCent(judged)}% of the points, worked out exactly`;
  if (value === "unknown") return `estimated ${perCent(judged)}%`;
  return `proved ${value}${plies === null ? "" : ` within ${counted(plies, "move")}`}`;
}

/**
 * @param {MoveValue} judged
 * @param {boolean} isBest
 * @returns {Badge}
 */
function badgeOf(judged, isBest) {
  const { value, plies } = judged;
  const kind = classes({ [value]: true, exact: basisOf(judged) === "exact", best: isBest });
  const words = describeValue(judged);
  if (value === "unknown") return { text: String(perCent(judged)), detail: "%", words, kind };
  const text = LETTERS[value];
  const detail = String(plies ?? "");
  // Someone who gives commands by voice says what they see, so the name has that too.
  return { text, detail, words: `${text}${detail}, ${words}`, kind };
}

/**
 * Each cell that a tap could use next gets the value of the best move through it.
 * @param {MoveValue[]} judged best first
 * @param {Map<string, string[]>} reachable the cells that carry on each move
 */
export function badgesFor(judged, reachable) {
  /** @type {Map<string, Badge>} */
  const badges = new Map();
  for (const value of judged) {
    const badge = badgeOf(value, value === judged[0]);
    for (const cell of reachable.get(value.move) ?? []) {
      const words = cell === value.move ? badge.words : `${value.move}: ${badge.words}`;
      if (!badges.has(cell)) badges.set(cell, { ...badge, words });
    }
  }
  return badges;
}

/**
 * @param {MoveValue[]} judged
 * @param {string} label
 * @param {(move: string) => unknown} play
 */
function drawLineList(judged, label, play) {
  const items = judged.map((value) => {
    const face = [
      drawBadge(badgeOf(value, false)),
      h("span", { class: "line" }, h("strong", {}, value.move), " ", value.line.slice(1).join(" ")),
      h("small", { "aria-hidden": true }, basisOf(value)),
      h("span", { class: "spoken" }, `: ${describeValue(value)}`),
    ];
    const title = `${value.line.join(" ")}: ${describeValue(value)}`;
    return h(
      "li",
      { key: value.move },
      button(face, () => play(value.move), { title }),
    );
  });
  return h("ol", { class: "lines", "aria-label": label }, items);
}

/**
 * @param {Values} values
 * @param {(move: string) => unknown} play
 */
export function drawBestLines({ hint, moves }, play) {
  return [
    drawLineList(moves.slice(0, LINES), "Best lines", play),
    hint && note(`${hint.move}: ${hint.reason}`),
  ];
}

/**
 * @param {Values | undefined} values
 * @param {(move: string) => unknown} play
 */
export function drawOtherValues(values, play) {
  const key = note(
    "W, D and L are a proved win, draw and loss for the side to move, within so many moves. " +
      "A number in a dashed box is an estimate of its chances, in per cent. " +
      "In a solid box, they are worked out exactly, over every roll. A draw counts as half a win.",
  );
  const others = values?.moves.slice(LINES) ?? [];
  const list = others.length > 0 && drawLineList(others, "Other moves", play);
  return h("details", {}, h("summary", {}, "Other moves, and the key"), key, list);
}

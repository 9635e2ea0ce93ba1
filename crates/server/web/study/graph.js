// The first seat's chances through the main line. It is also a slider, which goes to any move.

import { h, svg } from "../ui/dom.js";
import { estimatedPerCent } from "./values.js";

/** @import { Chance, CoachNote } from "../server/types.js" */

/**
 * @typedef {object} Graph
 * @property {string} side whose chances they are
 * @property {string[]} moves
 * @property {(Chance | null)[]} chances before the first move and after each, as far as they are known
 * @property {CoachNote[]} notes
 * @property {number} at how many moves have been played
 * @property {(at: number) => unknown} goTo
 */

const KEY_STEPS = new Map(
  Object.entries({ ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity }),
);

/** @param {Graph} graph */
export function drawGraph(graph) {
  const { side, moves, chances, notes, at, goTo } = graph;
  /** @param {number} wanted */
  const goNear = (wanted) => {
    const depth = Math.min(moves.length, Math.max(0, Math.round(wanted)));
    void goTo(depth);
  };
  /** @param {MouseEvent} event */
  const followPointer = ({ currentTarget, clientX }) => {
    const plot = currentTarget instanceof Element && currentTarget.querySelector(".plot");
    if (!plot) return;
    const { left, width } = plot.getBoundingClientRect();
    goNear(((clientX - left) / width) * moves.length);
  };
  /** @param {KeyboardEvent} event */
  const followKey = (event) => {
    const step = KEY_STEPS.get(event.key);
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    goNear(at + step);
  };
  const attributes = {
    class: "graph",
    role: "slider",
    tabindex: 0,
    "aria-label": `The game, with the chances of ${side}`,
    "aria-valuemin": "0",
    "aria-valuemax": String(moves.length),
    "aria-valuenow": String(at),
    "aria-valuetext": describePoint(graph),
    "data-repeats": true,
    onclick: followPointer,
    onpointermove: (/** @type {PointerEvent} */ event) => event.buttons > 0 && followPointer(event),
    onkeydown: followKey,
  };
  const across = (/** @type {number} */ depth) => `${(100 * depth) / Math.max(1, moves.length)}%`;
  const marks = notes.map(({ index }) => {
    const top = `${100 * (1 - (chances[index + 1]?.share ?? 0.5))}%`;
    return h("i", { class: "noted", style: { left: across(index + 1), top } });
  });
  const cursor = h("i", { class: "cursor", style: { left: across(at) } });
  const plot = h("div", { class: "plot" }, drawCurve(chances, moves.length), cursor, marks);
  return h("div", attributes, plot, chances.some(Boolean) && h("small", {}, `Chances of ${side}`));
}

/** @param {Graph} graph */
function describePoint({ side, moves, chances, notes, at }) {
  const chance = chances[at];
  const parts = [
    at === 0 ? "The start." : `Move ${at} of ${moves.length}: ${moves[at - 1]}.`,
    chance?.proved && `${side} has ${Math.round(100 * chance.share)}%, proved.`,
    chance?.proved === false && `${side} has ${estimatedPerCent(chance.share)}%, estimated.`,
    notes.some(({ index }) => index === at - 1) && "The coach has a note.",
  ];
  return parts.filter(Boolean).join(" ");
}

/**
 * It is solid where it is proved, dashed where it is estimated, and missing where nothing is known.
 * @param {(Chance | null)[]} chances
 * @param {number} length of the line, in moves
 */
function drawCurve(chances, length) {
  const paths = { area: "", proved: "", estimated: "" };
  /** @type {string | undefined} */
  let previousKind;
  for (const [depth, to] of chances.entries()) {
    const from = chances[depth - 1];
    if (!from || !to) {
      previousKind = undefined;
      continue;
    }
    const start = `${depth - 1} ${1 - from.share}`;
    const end = `${depth} ${1 - to.share}`;
    const kind = from.proved && to.proved ? "proved" : "estimated";
    paths.area += `M${depth - 1} 1L${start}L${end}V1Z`;
    // Dashes start afresh after a move of the pen, so a long game's short steps would look solid.
    paths[kind] += kind === previousKind ? `L${end}` : `M${start}L${end}`;
    previousKind = kind;
  }
  const width = Math.max(1, length);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none", "aria-hidden": true },
    svg("path", { class: "area", d: paths.area }),
    svg("path", { class: "even", d: `M0 .5H${width}` }),
    svg("path", { class: "estimated", d: paths.estimated }),
    svg("path", { class: "proved", d: paths.proved }),
  );
}

// A study's moves, with each variation after the move that it would replace.

import { classes, h } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { MoveNode } from "./tree.js" */

/**
 * @typedef {object} Listing
 * @property {MoveNode} current
 * @property {Set<MoveNode>} noted the moves that the coach has a note on
 * @property {(node: MoveNode) => unknown} goTo
 */

/**
 * @param {MoveNode} root
 * @param {Listing} listing
 */
export function drawMoveList(root, listing) {
  const [first] = root.children;
  const items = first ? drawLine(first, listing) : h("small", {}, "No moves yet.");
  return h(
    "div",
    { class: "move-list", role: "group", "aria-label": "Moves", onmount: revealCurrentMove },
    items,
  );
}

/**
 * @param {MoveNode} first
 * @param {Listing} listing
 * @returns {Child[]}
 */
function drawLine(first, listing) {
  return first.end.path.slice(first.depth).flatMap((node) => {
    const [main, ...others] = node.parent?.children ?? [];
    const variations = node === main ? others : [];
    const attributes = { class: "variation", role: "group", "aria-label": `Instead of ${node.move}` };
    const drawn = variations.map((other) =>
      h("div", { key: other.id, ...attributes }, drawLine(other, listing)),
    );
    return [drawMove(node, listing), ...drawn];
  });
}

/**
 * @param {MoveNode} node
 * @param {Listing} listing
 */
function drawMove(node, { current, noted, goTo }) {
  const isNoted = noted.has(node);
  const attributes = {
    key: node.id,
    type: "button",
    class: classes({ noted: isNoted }),
    "aria-current": node === current,
    "aria-label": `${node.depth}. ${node.move}${isNoted ? ", with a note" : ""}`,
    onclick: () => void goTo(node),
  };
  return h("button", attributes, h("small", {}, `${node.depth}.`), node.move, isNoted && "?");
}

/** Scrolls only the list, so that nothing else moves under a finger. */
export function revealCurrentMove() {
  const list = document.querySelector(".move-list");
  const move = list?.querySelector("[aria-current]");
  if (!list || !move) return;
  const room = list.getBoundingClientRect();
  const { top, bottom } = move.getBoundingClientRect();
  list.scrollTop += Math.min(0, top - room.top) + Math.max(0, bottom - room.bottom);
}

// Finds cells: by name, and by where their centres lie from one another.

import { CELL, cellAt, frameAround, layoutOf, lengthOf, rowsIn, unpack, upTo } from "./geometry.js";

/** @import { Picture } from "../server/types.js" */
/** @import { Place, PlacedCell } from "./geometry.js" */
/** @typedef {{ right: number, up: number, boards: number }} KeyStep Each is -1, 0 or 1. */

/** On an unbounded board, a name is looked for in a square of this side round each mark. */
const SEARCHED_SPAN = 9;
/** Cells whose centres are no further apart than this touch each other. */
const TOUCHING = CELL * 1.1;

/**
 * The cell with this name. On an unbounded board, only one near a mark or near the origin is found.
 * @param {Picture} picture
 * @param {string} name
 */
export function findCell(picture, name) {
  const marks = picture.contents.flatMap(({ places }) => places.map(unpack));
  for (const board of upTo(picture.boards.length)) {
    const { columns, rows } = layoutOf(picture, board);
    const isUnbounded = columns === "endless" || rows === "endless";
    const centres = [{ x: 0, y: 0 }, ...(isUnbounded ? marks : [])];
    const span = isUnbounded ? SEARCHED_SPAN : Math.max(lengthOf(columns), lengthOf(rows));
    for (const centre of centres) {
      const cells = rowsIn(picture, board, frameAround(picture, board, centre, span)).flat();
      const found = cells.find((cell) => cell.name === name);
      if (found) return found;
    }
  }
  return undefined;
}

/**
 * The cell that a key leads to, if there is one. Sideways, the next board carries on where one ends.
 * @param {Picture} picture
 * @param {Place} from
 * @param {KeyStep} step
 */
export function neighbour(picture, from, { right, up, boards }) {
  if (boards !== 0) return nearest(picture, { ...from, board: from.board + boards });
  const next = neighbourOnBoard(picture, from, right, up);
  const board = from.board + right;
  if (next || right === 0 || board < 0 || board >= picture.boards.length) return next;
  const { columns } = layoutOf(picture, board);
  const x = right > 0 || columns === "endless" ? 0 : lengthOf(columns) - 1;
  return nearest(picture, { board, x, y: from.y });
}

/**
 * A cell that touches `from`, or else one straight ahead, or else the nearest that way.
 * @param {Picture} picture
 * @param {Place} from
 * @param {number} right
 * @param {number} up
 */
function neighbourOnBoard(picture, from, right, up) {
  const { cells } = layoutOf(picture, from.board);
  if ("lattice" in cells) return cellAt(picture, { ...from, x: from.x + right, y: from.y + up });
  const candidates = cells.listed.map((cell) => {
    const { x, y } = offset(picture, from, cell);
    // Its sign breaks a tie one way going and the other way returning, so a step can be undone.
    const aside = x * up + y * right;
    const distance = Math.hypot(x, y);
    const tier = (distance > TOUCHING ? 2 : 0) + (aside === 0 ? 0 : 1);
    return { cell, isAhead: x * right + y * up > 0, tier, distance, aside };
  });
  const ahead = candidates.filter(({ isAhead }) => isAhead);
  ahead.sort((a, b) => a.tier - b.tier || a.distance - b.distance || a.aside - b.aside);
  const best = ahead.at(0)?.cell;
  return best && cellAt(picture, { board: from.board, x: best.x, y: best.y });
}

/**
 * The cell of the same board that is closest to `target`, which need not be a cell.
 * @param {Picture} picture
 * @param {Place} target
 * @returns {PlacedCell | undefined}
 */
export function nearest(picture, target) {
  const { board } = target;
  if (board < 0 || board >= picture.boards.length) return undefined;
  const { cells } = layoutOf(picture, board);
  if ("lattice" in cells) {
    const { left, bottom } = frameAround(picture, board, target, 1);
    return cellAt(picture, { board, x: left, y: bottom });
  }
  /** @param {{ x: number, y: number }} cell */
  const distanceTo = (cell) => {
    const { x, y } = offset(picture, target, cell);
    return Math.hypot(x, y);
  };
  const best = [...cells.listed].sort((a, b) => distanceTo(a) - distanceTo(b)).at(0);
  return best && cellAt(picture, { board, x: best.x, y: best.y });
}

/**
 * How far the centre of `to` is to the right of that of `from`, and above it.
 * @param {Picture} picture
 * @param {Place} from
 * @param {{ x: number, y: number }} to
 */
function offset({ step }, from, to) {
  return { x: (to.x - from.x) * step.x, y: (to.y - from.y) * step.y };
}

// Where a picture's cells are, what they are called, and the part of a large board that is shown.

/** @import { Axis, BoardLayout, Cell, Outline, PackedPlace, Picture } from "../server/types.js" */
/** @typedef {{ board: number, x: number, y: number }} Place The column and row of a cell. `y` grows upward. */
/** @typedef {{ name: string, place: Place, outline: Outline }} PlacedCell */
/** @typedef {{ left: number, bottom: number, columns: number, rows: number }} Frame The part that is shown. */

/** The width of a cell, in the units of a picture's steps and outlines. */
export const CELL = 100;

/**
 * The whole numbers from 0 to just below `length`.
 * @type {(length: number) => number[]}
 */
export const upTo = (length) => [...Array(length).keys()];

/** @type {(packed: PackedPlace) => Place} */
export const unpack = ([board, x, y]) => ({ board, x, y });

/**
 * A text that is equal for equal places.
 * @type {(place: Place) => string}
 */
export const keyOf = ({ board, x, y }) => `${board} ${x} ${y}`;

/** @type {(picture: Picture, board: number) => BoardLayout} */
export const layoutOf = (picture, board) => picture.layouts[picture.boards[board].layout];

/** @param {Axis} axis */
export function lengthOf(axis) {
  if (axis === "endless") return Infinity;
  if ("lettered" in axis) return axis.lettered;
  return "numbered" in axis ? axis.numbered : axis.labelled.length;
}

/**
 * @param {Axis} axis
 * @param {number} index of a column or a row
 */
export function labelOf(axis, index) {
  if (axis === "endless") return String(index);
  if ("lettered" in axis) return letters(index);
  return "numbered" in axis ? String(index + 1) : axis.labelled[index];
}

/**
 * From 0: `a` to `z`, then `aa`.
 * @type {(index: number) => string}
 */
const letters = (index) =>
  (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));

/** @type {(axis: Axis, index: number) => boolean} */
const isOn = (axis, index) => axis === "endless" || (index >= 0 && index < lengthOf(axis));

/**
 * How many whole columns, and how many whole rows, one cell takes up.
 * @param {Picture} picture
 */
export function stepsPerCell({ step }) {
  return { x: Math.max(1, Math.floor(CELL / step.x)), y: Math.max(1, Math.floor(CELL / step.y)) };
}

/**
 * The cell at a place, if there is one.
 * @param {Picture} picture
 * @param {Place} place
 * @returns {PlacedCell | undefined}
 */
export function cellAt(picture, place) {
  const { board, x, y } = place;
  if (board < 0 || board >= picture.boards.length) return undefined;
  const { prefix } = picture.boards[board];
  const { columns, rows, cells, outlines } = layoutOf(picture, board);
  if ("listed" in cells) {
    const cell = indexOf(cells.listed).get(`${x} ${y}`);
    return cell && { name: prefix + cell.name, place, outline: outlines[cell.outline] };
  }
  if (!isOn(columns, x) || !isOn(rows, y)) return undefined;
  const name = prefix + labelOf(columns, x) + cells.lattice.separator + labelOf(rows, y);
  return { name, place, outline: outlines[0] };
}

/** @type {WeakMap<Cell[], Map<string, Cell>>} */
const indexes = new WeakMap();

/** @param {Cell[]} cells */
function indexOf(cells) {
  const index = indexes.get(cells) ?? new Map(cells.map((cell) => [`${cell.x} ${cell.y}`, cell]));
  indexes.set(cells, index);
  return index;
}

/**
 * The cells in a frame, in rows from the top. A row with no cell is left out.
 * @param {Picture} picture
 * @param {number} board
 * @param {Frame} frame
 */
export function rowsIn(picture, board, { left, bottom, columns, rows }) {
  const xs = upTo(columns).map((column) => left + column);
  const ys = upTo(rows).map((row) => bottom + rows - 1 - row);
  const cellsInRow = (/** @type {number} */ y) => xs.flatMap((x) => cellAt(picture, { board, x, y }) ?? []);
  return ys.map(cellsInRow).filter((row) => row.length > 0);
}

/**
 * At most `span` cells each way round `centre`, kept inside the board.
 * @param {Picture} picture
 * @param {number} board
 * @param {{ x: number, y: number }} centre
 * @param {number} span
 * @returns {Frame}
 */
export function frameAround(picture, board, centre, span) {
  /** @type {(axis: Axis, middle: number, count: number) => [number, number]} */
  const along = (axis, middle, count) => {
    const start = middle - Math.floor(count / 2);
    if (axis === "endless") return [start, count];
    const length = lengthOf(axis);
    return [Math.max(0, Math.min(start, length - count)), Math.min(count, length)];
  };
  const layout = layoutOf(picture, board);
  const perCell = stepsPerCell(picture);
  const [left, columns] = along(layout.columns, centre.x, span * perCell.x);
  const [bottom, rows] = along(layout.rows, centre.y, span * perCell.y);
  return { left, bottom, columns, rows };
}

/** @param {Frame} frame */
export function middleOf(frame) {
  return { x: frame.left + Math.floor(frame.columns / 2), y: frame.bottom + Math.floor(frame.rows / 2) };
}

/**
 * @param {Frame} frame
 * @param {{ x: number, y: number }} place
 */
export function isInside({ left, bottom, columns, rows }, { x, y }) {
  return x >= left && x < left + columns && y >= bottom && y < bottom + rows;
}

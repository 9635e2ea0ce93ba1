// Where cells are: their names, their neighbours, and the part of a large grid that is shown.

/** @import { GridView, View } from "../server/types.js" */
/** @typedef {{ grid: number, x: number, y: number }} Spot A cell's place. `y` grows upward. */
/** @typedef {{ left: number, bottom: number, columns: number, rows: number }} Frame The cells shown. */

/**
 * The whole numbers from 0 to just below `length`.
 * @type {(length: number) => number[]}
 */
export const upTo = (length) => [...Array(length).keys()];

/**
 * @param {GridView} grid
 * @param {number} x
 * @returns {string}
 */
export function columnLabel(grid, x) {
  if (grid.unbounded) return String(x);
  return (x < 26 ? "" : columnLabel(grid, Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));
}

/**
 * @param {GridView} grid
 * @param {number} y
 */
export function rowLabel(grid, y) {
  return String(grid.unbounded ? y : y + 1);
}

/**
 * @param {View} view
 * @param {Spot} spot
 */
export function cellName(view, { grid: index, x, y }) {
  const grid = view.grids[index];
  return grid.unbounded ? `${x},${y}` : grid.prefix + columnLabel(grid, x) + rowLabel(grid, y);
}

/**
 * @param {View} view
 * @param {string} name
 * @returns {Spot | undefined}
 */
export function locate(view, name) {
  for (const [index, grid] of view.grids.entries()) {
    if (!name.startsWith(grid.prefix)) continue;
    const pattern = grid.unbounded ? /^(-?\d+),(-?\d+)$/ : /^([a-z]+)(\d+)$/;
    const [, column, row] = pattern.exec(name.slice(grid.prefix.length)) ?? [];
    if (!column) continue;
    if (grid.unbounded) return { grid: index, x: Number(column), y: Number(row) };
    const x = [...column].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0) - 1;
    const y = Number(row) - 1;
    if (x < grid.width && y >= 0 && y < grid.height) return { grid: index, x, y };
  }
  return undefined;
}

/**
 * At most `span` cells each way round `centre`, kept inside the grid.
 * @param {GridView} grid
 * @param {{ x: number, y: number }} centre
 * @param {number} span
 * @returns {Frame}
 */
export function frameAround(grid, centre, span) {
  /** @type {(middle: number, length: number) => [number, number]} */
  const axis = (middle, length) => {
    const start = middle - Math.floor(span / 2);
    if (grid.unbounded) return [start, span];
    return [Math.max(0, Math.min(start, length - span)), Math.min(span, length)];
  };
  const [left, columns] = axis(centre.x, grid.width);
  const [bottom, rows] = axis(centre.y, grid.height);
  return { left, bottom, columns, rows };
}

/** @param {Frame} frame */
export function middleOf(frame) {
  return { x: frame.left + Math.floor(frame.columns / 2), y: frame.bottom + Math.floor(frame.rows / 2) };
}

/**
 * @param {Frame} frame
 * @param {{ x: number, y: number }} spot
 */
export function isInside({ left, bottom, columns, rows }, { x, y }) {
  return x >= left && x < left + columns && y >= bottom && y < bottom + rows;
}

/**
 * The cell one step from `spot`, if there is one. Sideways, the next grid carries on where one ends.
 * @param {View} view
 * @param {Spot} spot
 * @param {{ right: number, up: number, grids: number }} step
 * @returns {Spot | undefined}
 */
export function neighbour(view, spot, { right, up, grids }) {
  let to = { grid: spot.grid + grids, x: spot.x + right, y: spot.y + up };
  const from = view.grids[spot.grid];
  if (!from.unbounded && right > 0 && to.x === from.width) to = { ...to, grid: to.grid + 1, x: 0 };
  if (!from.unbounded && to.x < 0 && to.grid > 0) {
    to = { ...to, grid: to.grid - 1, x: view.grids[to.grid - 1].width - 1 };
  }
  if (to.grid < 0 || to.grid >= view.grids.length) return undefined;
  const { width, height, unbounded } = view.grids[to.grid];
  return unbounded || isInside({ left: 0, bottom: 0, columns: width, rows: height }, to) ? to : undefined;
}

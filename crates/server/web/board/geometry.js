// Where cells are: their names, the part of a large grid that is shown, and how grids share the room.

/** @import { GridView, View } from "./types.js" */
/** @typedef {{ grid: number, x: number, y: number }} Spot A cell's place. `y` grows upward. */
/** @typedef {{ left: number, bottom: number, columns: number, rows: number }} Frame The cells shown. */

const LARGEST_CELL = 136;
/** Cells smaller than this many pixels are hard to tap. */
const FINGER = 32;
/** Pixels round each grid for its padding and coordinates, above it for a title, and between boxes. */
const TRIM = { side: 30, title: 24, gap: 8, box: 6 };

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
    return { grid: index, x, y: Number(row) - 1 };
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
 * Whether a cell is in the frame, and at least `margin` cells from its edge.
 * @param {Frame} frame
 * @param {{ x: number, y: number }} spot
 */
export function isInside({ left, bottom, columns, rows }, { x, y }, margin = 0) {
  const across = x >= left + margin && x < left + columns - margin;
  return across && y >= bottom + margin && y < bottom + rows - margin;
}

/**
 * How many grids stand in a row, and the size of a cell in pixels.
 * @param {GridView[]} grids
 * @param {Frame[]} frames
 * @param {{ width: number, height: number }} room
 * @param {boolean} playable
 */
export function arrange(grids, frames, room, playable) {
  const least = playable ? FINGER : FINGER / 2;
  const columns = Math.max(...frames.map((frame) => frame.columns));
  const rows = Math.max(...frames.map((frame) => frame.rows));
  const [boxWidth, boxHeight] = grids[0].boxes ?? [columns, rows];
  const title = grids.some((grid) => grid.title) ? TRIM.title : 0;
  /** @param {number} across */
  const option = (across) => {
    const down = Math.ceil(grids.length / across);
    // In a single column, titles stand beside their grids.
    const [beside, above] = across === 1 ? [title, 0] : [0, title];
    const width =
      (room.width + TRIM.gap) / across -
      TRIM.gap -
      TRIM.side -
      beside -
      TRIM.box * (Math.ceil(columns / boxWidth) - 1);
    const height =
      (room.height + TRIM.gap) / down -
      TRIM.gap -
      TRIM.side -
      above -
      TRIM.box * (Math.ceil(rows / boxHeight) - 1);
    // Rather scroll down than shrink below the size of a finger.
    const tall = Math.max(height / rows, down > 1 ? least : 0);
    return { across, cell: Math.max(4, Math.floor(Math.min(width / columns, tall, LARGEST_CELL))) };
  };
  // Lines through the layers are straight when the layers of one stack share a row.
  const stack = grids[0].prefix.replace(/[^:]*:$/, "");
  const straight = option(grids.filter((grid) => grid.prefix.startsWith(stack)).length);
  const severalStacks = straight.across < grids.length;
  if (straight.cell >= (severalStacks ? least * 0.7 : least)) return straight;
  const even = grids.map((_, index) => index + 1).filter((across) => grids.length % across === 0);
  const options = even.map(option);
  return options.reduce((best, other) => (other.cell >= best.cell ? other : best));
}

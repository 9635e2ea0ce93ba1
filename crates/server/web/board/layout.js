// How a board's grids share the room, and where each cell then is. board.css lays them out to match.

import { upTo } from "./geometry.js";

/** @import { GridView } from "../server/types.js" */
/** @import { Frame, Spot } from "./geometry.js" */
/** @typedef {{ width: number, height: number }} Room In pixels. */

const LARGEST_CELL = 136;
/** Cells smaller than this many pixels are hard to tap. */
const FINGER = 32;
/** A board of many grids shows fewer at a time, sooner than have smaller cells than this, or more cells. */
const SMALLEST_CELL = { playable: 12, picture: 4 };
const MOST_CELLS = 2700;
const MOST_GRIDS = 64;
/** Pixels between grids, and between the boxes of a grid. */
const GAP = 8;
const BOX_GAP = 6;
/** Pixels for coordinates on two sides of a grid, for padding on the other two, and for a title. */
const TRIM = { label: 20, padding: 8, title: 20 };
/** In less room than this, that would leave none for the cells. */
const LEAST_ROOM_FOR_TRIM = 160;
const BARE = { label: 3, padding: 3, title: 0 };

export class Layout {
  #grids;
  #frames;
  #room;
  #columns;
  #rows;
  #boxGaps;

  /**
   * @param {GridView[]} grids
   * @param {Frame[]} frames the part of each that is shown
   * @param {Room} room
   * @param {boolean} isPlayable
   */
  constructor(grids, frames, room, isPlayable) {
    this.#grids = grids;
    this.#frames = frames;
    this.#room = room;
    this.#columns = Math.max(...frames.map((frame) => frame.columns));
    this.#rows = Math.max(...frames.map((frame) => frame.rows));
    const [boxWidth, boxHeight] = grids[0].boxes ?? [Infinity, Infinity];
    this.#boxGaps = {
      across: BOX_GAP * Math.floor((this.#columns - 1) / boxWidth),
      down: BOX_GAP * Math.floor((this.#rows - 1) / boxHeight),
    };
    this.isBare = Math.min(room.width, room.height) < LEAST_ROOM_FOR_TRIM;
    const trim = this.isBare ? BARE : TRIM;
    this.trim = { ...trim, title: grids.some((grid) => grid.title) ? trim.title : 0 };

    const mostCells = Math.floor(MOST_CELLS / (this.#columns * this.#rows));
    let count = Math.max(1, Math.min(grids.length, MOST_GRIDS, mostCells));
    const smallest = isPlayable ? SMALLEST_CELL.playable : SMALLEST_CELL.picture;
    while (count > 1 && this.#best(count).cell < smallest) count--;
    /** How many grids are shown at a time. */
    this.count = count;
    const { across, cell } = this.#best(count);
    /** How many of those stand in a row. */
    this.across = across;
    /** The side of a cell, in pixels. */
    this.cell = Math.max(2, cell);
  }

  /**
   * What a grid takes besides its cells. In a single column, titles stand beside their grids.
   * @param {number} across
   */
  #margins(across) {
    const { label, padding, title } = this.trim;
    const beside = across === 1 ? title : 0;
    const above = title - beside;
    return {
      left: beside + label,
      top: above + padding,
      width: beside + label + padding + this.#boxGaps.across,
      height: above + label + padding + this.#boxGaps.down,
    };
  }

  /**
   * @param {number} count
   * @param {number} across
   */
  #option(count, across) {
    const down = Math.ceil(count / across);
    const margins = this.#margins(across);
    const width = (this.#room.width + GAP) / across - GAP - margins.width;
    const height = (this.#room.height + GAP) / down - GAP - margins.height;
    return { across, cell: Math.floor(Math.min(width / this.#columns, height / this.#rows, LARGEST_CELL)) };
  }

  /** @param {number} count */
  #best(count) {
    const options = upTo(count).map((index) => this.#option(count, index + 1));
    const roomiest = options.reduce((best, other) => (other.cell > best.cell ? other : best));
    // Lines through the layers are straight when the layers of one stack share a row.
    const stack = this.#grids[0].prefix.replace(/[^:]*:$/, "");
    const straight = options.at(this.#grids.filter((grid) => grid.prefix.startsWith(stack)).length - 1);
    return straight && straight.cell >= Math.min(FINGER, roomiest.cell * 0.8) ? straight : roomiest;
  }

  /** The room that each grid is given. */
  get slot() {
    const { width, height } = this.#margins(this.across);
    return { width: width + this.#columns * this.cell, height: height + this.#rows * this.cell };
  }

  /**
   * The centre of a cell in pixels, if it is shown.
   * @param {Spot} spot
   * @param {number} firstGrid the first that is shown
   */
  centreOf({ grid, x, y }, firstGrid) {
    const place = grid - firstGrid;
    const { left, bottom, columns, rows } = this.#frames[grid];
    const top = bottom + rows - 1;
    const column = x - left;
    const row = top - y;
    const isShown =
      place >= 0 && place < this.count && column >= 0 && column < columns && row >= 0 && row < rows;
    if (!isShown) return undefined;
    const [boxWidth, boxHeight] = this.#grids[grid].boxes ?? [Infinity, Infinity];
    const boxesLeft = Math.floor(x / boxWidth) - Math.floor(left / boxWidth);
    const boxesAbove = Math.floor(top / boxHeight) - Math.floor(y / boxHeight);
    const margins = this.#margins(this.across);
    const gridLeft = (place % this.across) * (this.slot.width + GAP) + margins.left;
    const gridTop = Math.floor(place / this.across) * (this.slot.height + GAP) + margins.top;
    return {
      x: gridLeft + (column + 0.5) * this.cell + boxesLeft * BOX_GAP,
      y: gridTop + (row + 0.5) * this.cell + boxesAbove * BOX_GAP,
    };
  }
}

// How a picture's boards share the room, and where each cell then is. board.css places the boards to match.

import { CELL, isInside, layoutOf, stepsPerCell, upTo } from "./geometry.js";

/** @import { Picture } from "../server/types.js" */
/** @import { Frame, Place } from "./geometry.js" */
/** @typedef {{ width: number, height: number }} Room In pixels. */

const LARGEST_CELL = 136;
/** Cells smaller than this many pixels are hard to tap. */
const FINGER = 32;
/** A picture of many boards shows fewer at a time, sooner than have smaller cells than this, or more cells. */
const SMALLEST_CELL = { playable: 12, picture: 4 };
const MOST_CELLS = 2700;
const MOST_BOARDS = 64;
/** Pixels between boards, and between the boxes of a board. */
const GAP = 8;
const BOX_GAP = 6;
/** Pixels for coordinates on two sides of a board, for padding on the other two, and for a title. */
const TRIM = { label: 20, padding: 8, title: 20 };
/** In less room than this, that would leave none for the cells. */
const LEAST_ROOM_FOR_TRIM = 160;
const BARE = { label: 3, padding: 3, title: 0 };

/**
 * How far the cells reach beyond a square, as a share of a cell. Hexagons do, above and below.
 * @param {Picture} picture
 */
function overhangOf({ layouts }) {
  const outlines = layouts.flatMap((layout) => layout.outlines);
  const corners = outlines.flatMap((outline) => (typeof outline === "object" ? outline.polygon : []));
  /** @param {0 | 1} axis */
  const along = (axis) => Math.max(0, ...corners.map((corner) => Math.abs(corner[axis]) / CELL - 0.5));
  return { x: along(0), y: along(1) };
}

export class Layout {
  #picture;
  #room;
  #overhang;
  /** The width and height of the largest frame, in cells. */
  #size;
  #boxGaps;

  /**
   * @param {Picture} picture
   * @param {Frame[]} frames the part of each board that is shown
   * @param {Room} room
   * @param {boolean} isPlayable
   */
  constructor(picture, frames, room, isPlayable) {
    const { boards } = picture;
    this.#picture = picture;
    this.frames = frames;
    this.#room = room;
    this.#overhang = overhangOf(picture);
    const columns = Math.max(...frames.map((frame) => frame.columns));
    const rows = Math.max(...frames.map((frame) => frame.rows));
    this.#size = {
      x: ((columns - 1) * picture.step.x) / CELL + 1 + 2 * this.#overhang.x,
      y: ((rows - 1) * picture.step.y) / CELL + 1 + 2 * this.#overhang.y,
    };
    const [boxWidth, boxHeight] = this.#boxesOf(0);
    this.#boxGaps = {
      across: BOX_GAP * Math.floor((columns - 1) / boxWidth),
      down: BOX_GAP * Math.floor((rows - 1) / boxHeight),
    };
    this.isBare = Math.min(room.width, room.height) < LEAST_ROOM_FOR_TRIM;
    const trim = this.isBare ? BARE : TRIM;
    this.trim = { ...trim, title: boards.some((board) => board.title) ? trim.title : 0 };

    const perCell = stepsPerCell(picture);
    const cellsOnEach = (columns / perCell.x) * (rows / perCell.y);
    let count = Math.max(1, Math.min(boards.length, MOST_BOARDS, Math.floor(MOST_CELLS / cellsOnEach)));
    const smallest = isPlayable ? SMALLEST_CELL.playable : SMALLEST_CELL.picture;
    while (count > 1 && this.#best(count).cell < smallest) count--;
    /** How many boards are shown at a time. */
    this.count = count;
    const { across, cell } = this.#best(count);
    /** How many of those stand in a row. */
    this.across = across;
    /** The side of a cell, in pixels. */
    this.cell = Math.max(2, cell);
  }

  /**
   * In a single column, titles stand beside their boards.
   * @param {number} across
   */
  #titleRoom(across) {
    const { title } = this.trim;
    return across === 1 ? { beside: title, above: 0 } : { beside: 0, above: title };
  }

  /**
   * What a board takes besides its cells.
   * @param {number} across
   */
  #margins(across) {
    const { label, padding } = this.trim;
    const { beside, above } = this.#titleRoom(across);
    return {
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
    return { across, cell: Math.floor(Math.min(width / this.#size.x, height / this.#size.y, LARGEST_CELL)) };
  }

  /** @param {number} count */
  #best(count) {
    const options = upTo(count).map((index) => this.#option(count, index + 1));
    const roomiest = options.reduce((best, other) => (other.cell > best.cell ? other : best));
    // Lines through the layers are straight when the layers of one stack share a row.
    const straight = options.at(this.#picture.boards_in_a_row - 1);
    return straight && straight.cell >= Math.min(FINGER, roomiest.cell * 0.8) ? straight : roomiest;
  }

  /** The room that each board is given. */
  get slot() {
    const { width, height } = this.#margins(this.across);
    return { width: width + this.#size.x * this.cell, height: height + this.#size.y * this.cell };
  }

  /** @param {number} board */
  #boxesOf(board) {
    return layoutOf(this.#picture, board).boxes ?? [Infinity, Infinity];
  }

  /**
   * The top left corner of a cell's square, in pixels from that of its board's slab.
   * @param {Place} place
   */
  cornerOnSlab({ board, x, y }) {
    const { left, bottom, rows } = this.frames[board];
    const top = bottom + rows - 1;
    const { step } = this.#picture;
    const cellsLeft = ((x - left) * step.x) / CELL + this.#overhang.x;
    const cellsAbove = ((top - y) * step.y) / CELL + this.#overhang.y;
    const [boxWidth, boxHeight] = this.#boxesOf(board);
    const boxesLeft = Math.floor(x / boxWidth) - Math.floor(left / boxWidth);
    const boxesAbove = Math.floor(top / boxHeight) - Math.floor(y / boxHeight);
    return {
      left: this.trim.label + cellsLeft * this.cell + boxesLeft * BOX_GAP,
      top: this.trim.padding + cellsAbove * this.cell + boxesAbove * BOX_GAP,
    };
  }

  /**
   * The size in pixels of the slab that a board's cells and labels lie on.
   * @param {number} board
   */
  slabOf(board) {
    const { left, bottom, columns } = this.frames[board];
    const lastCell = this.cornerOnSlab({ board, x: left + columns - 1, y: bottom });
    return {
      width: lastCell.left + (1 + this.#overhang.x) * this.cell + this.trim.padding,
      height: lastCell.top + (1 + this.#overhang.y) * this.cell + this.trim.label,
    };
  }

  /**
   * The centre of a cell in pixels, if it is shown.
   * @param {Place} place
   * @param {number} firstBoard the first that is shown
   */
  centreOf(place, firstBoard) {
    const slot = place.board - firstBoard;
    if (slot < 0 || slot >= this.count || !isInside(this.frames[place.board], place)) return undefined;
    const title = this.#titleRoom(this.across);
    const slabLeft = (slot % this.across) * (this.slot.width + GAP) + title.beside;
    const slabTop = Math.floor(slot / this.across) * (this.slot.height + GAP) + title.above;
    const { left, top } = this.cornerOnSlab(place);
    return { x: slabLeft + left + this.cell / 2, y: slabTop + top + this.cell / 2 };
  }
}

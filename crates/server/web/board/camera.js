// Chooses the part of a large or unbounded board that is shown.

import { frameAround, isInside, locate, middleOf } from "./geometry.js";

/** @import { View } from "../server/types.js" */
/** @import { Spot } from "./geometry.js" */

/** Cells each way, from closest to furthest. */
const SPANS = [7, 11, 15, 19, 25, 35, 51];
/** Boards up to this size are shown whole at first. */
const WHOLE = 19;
/** Boards up to this size need no zoom. */
const SMALL = 11;
/** How many cells are shown beyond a move that had to be brought into sight. */
const MARGIN = 2;

/** @param {View} view */
export function lastMoveIn(view) {
  return Object.keys(view.cells).find((name) => view.cells[name].last) ?? "";
}

export class Camera {
  #followed = "";
  /** Of more grids than fit, this one is kept in sight. */
  grid = 0;

  /**
   * @param {View} view
   * @param {boolean} isNarrow the screen is a phone's
   */
  constructor(view, isNarrow) {
    this.grids = view.grids;
    const sides = view.grids.map(({ width, height, unbounded }) =>
      unbounded ? Infinity : Math.max(width, height),
    );
    this.longest = Math.max(...sides);
    this.canZoom = this.longest > SMALL;
    const closeUp = isNarrow ? 11 : 15;
    this.span = this.longest <= WHOLE ? WHOLE : closeUp;
    const [{ width, height, unbounded }] = view.grids;
    this.centre = unbounded ? { x: 0, y: 0 } : { x: Math.floor(width / 2), y: Math.floor(height / 2) };
    this.centreOnLastMove(view);
  }

  /** @param {View} view */
  suits({ grids }) {
    const isAlike = (/** @type {number} */ index) => {
      const [own, other] = [this.grids[index], grids[index]];
      return own.width === other.width && own.height === other.height && own.unbounded === other.unbounded;
    };
    return grids.length === this.grids.length && grids.every((_, index) => isAlike(index));
  }

  get frames() {
    return this.grids.map((grid) => frameAround(grid, this.centre, this.span));
  }

  /** Whether part of each grid is out of sight. */
  get isCropped() {
    return this.span < this.longest;
  }

  /**
   * Pans only for a new move that is out of sight, so the board never moves after a tap on it.
   * @param {View} view
   */
  follow(view) {
    const last = lastMoveIn(view);
    const spot = last !== this.#followed && locate(view, last);
    this.#followed = last;
    if (spot) this.grid = spot.grid;
    if (spot && !isInside(this.frames[spot.grid], spot)) this.reveal(spot, MARGIN);
  }

  /** @param {View} view */
  centreOnLastMove(view) {
    const spot = locate(view, lastMoveIn(view));
    if (!spot) return;
    this.centre = spot;
    this.grid = spot.grid;
  }

  /**
   * Pans by whole cells.
   * @param {number} right
   * @param {number} up
   */
  pan(right, up) {
    const { x, y } = middleOf(this.frames[0]);
    this.centre = { x: x + right, y: y + up };
  }

  /**
   * Pans as little as will show a cell, with `margin` cells beyond it.
   * @param {Spot} spot
   */
  reveal({ grid, x, y }, margin = 0) {
    const { left, bottom, columns, rows } = this.frames[grid];
    /** @type {(at: number, start: number, length: number) => number} */
    const beyond = (at, start, length) =>
      Math.min(0, at - margin - start) + Math.max(0, at + margin - (start + length - 1));
    this.grid = grid;
    this.pan(beyond(x, left, columns), beyond(y, bottom, rows));
  }

  /** The next span in, if there is one. */
  get closer() {
    return SPANS.filter((span) => span < Math.min(this.span, this.longest)).at(-1);
  }

  /** The next span out, if it would show more. */
  get further() {
    return this.isCropped ? SPANS.find((span) => span > this.span) : undefined;
  }
}

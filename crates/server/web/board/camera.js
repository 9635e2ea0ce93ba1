// Chooses the part of a large or unbounded board that is shown. It follows the play until panned.

import { frameAround, isInside, locate, middleOf } from "./geometry.js";

/** @import { Spot } from "./geometry.js" */
/** @import { View } from "./types.js" */

/** Cells each way, from closest to furthest. */
const SPANS = [7, 11, 15, 19, 25, 35, 51];
/** Boards up to this size are shown whole at first. */
const WHOLE = 19;
/** Boards up to this size need no zoom. */
const SMALL = 11;

export class Camera {
  #followed = "";

  /**
   * @param {View} view
   * @param {boolean} narrow the screen is a phone's
   */
  constructor(view, narrow) {
    this.grids = view.grids;
    this.longest = Math.max(...view.grids.map((g) => (g.unbounded ? Infinity : Math.max(g.width, g.height))));
    this.movable = this.longest > SMALL;
    this.span = this.longest <= WHOLE ? WHOLE : narrow ? 11 : 15;
    const [{ width, height, unbounded }] = view.grids;
    this.centre = unbounded ? { x: 0, y: 0 } : { x: Math.floor(width / 2), y: Math.floor(height / 2) };
  }

  get frames() {
    return this.grids.map((grid) => frameAround(grid, this.centre, this.span));
  }

  /** Whether part of the board is out of sight. */
  get cropped() {
    return this.span < this.longest;
  }

  /**
   * Brings a new last move into sight, or with `always` any last move to the middle.
   * @param {View} view
   */
  follow(view, always = false) {
    const last = Object.keys(view.cells).find((name) => view.cells[name]?.last) ?? "";
    const spot = locate(view, last);
    if (spot && (always || (last !== this.#followed && !isInside(this.frames[spot.grid], spot, 2)))) {
      this.centre = spot;
    }
    this.#followed = last;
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
   * Pans as little as will show a cell.
   * @param {Spot} spot
   */
  reveal({ grid, x, y }) {
    const { left, bottom, columns, rows } = this.frames[grid];
    /** @type {(at: number, start: number, length: number) => number} */
    const beyond = (at, start, length) => Math.min(0, at - start) + Math.max(0, at - (start + length - 1));
    this.pan(beyond(x, left, columns), beyond(y, bottom, rows));
  }

  /** The next span in, if there is one. */
  get closer() {
    return SPANS.findLast((span) => span < Math.min(this.span, this.longest));
  }

  /** The next span out, if it would show more. */
  get further() {
    return this.cropped ? SPANS.find((span) => span > this.span) : undefined;
  }
}

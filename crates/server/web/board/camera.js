// Chooses the part of a large or unbounded board that is shown.

import { lastMoveIn } from "./contents.js";
import { frameAround, isInside, layoutOf, lengthOf, middleOf, stepsPerCell } from "./geometry.js";

/** @import { Axis, Picture } from "../server/types.js" */
/** @import { Place } from "./geometry.js" */

/** Cells each way, from closest to furthest. */
const SPANS = [7, 11, 15, 19, 25, 35, 51];
/** Boards up to this size are shown whole at first. */
const WHOLE = 19;
/** Boards up to this size need no zoom. */
const SMALL = 11;
/** How many cells are shown beyond a move that had to be brought into sight. */
const MARGIN = 2;

/**
 * A text that is equal for pictures whose boards are of the same sizes.
 * @param {Picture} picture
 */
function sizesOf({ boards, layouts }) {
  const sizes = layouts.map(({ columns, rows }) => `${lengthOf(columns)}×${lengthOf(rows)}`);
  return boards.map(({ layout }) => sizes[layout]).join();
}

export class Camera {
  #picture;
  /** The name of the last move's cell, when that was last looked at. */
  #followed = "";
  /** Of more boards than fit, this one is kept in sight. */
  board = 0;

  /**
   * @param {Picture} picture
   * @param {boolean} isNarrow the screen is a phone's
   */
  constructor(picture, isNarrow) {
    this.#picture = picture;
    const perCell = stepsPerCell(picture);
    const sides = picture.layouts.flatMap(({ columns, rows }) => [
      Math.ceil(lengthOf(columns) / perCell.x),
      Math.ceil(lengthOf(rows) / perCell.y),
    ]);
    this.longest = Math.max(...sides);
    this.canZoom = this.longest > SMALL;
    const closeUp = isNarrow ? 11 : 15;
    this.span = this.longest <= WHOLE ? WHOLE : closeUp;
    const { columns, rows } = layoutOf(picture, 0);
    const middle = (/** @type {Axis} */ axis) => (axis === "endless" ? 0 : Math.floor(lengthOf(axis) / 2));
    this.centre = { x: middle(columns), y: middle(rows) };
    this.centreOnLastMove();
  }

  /** @param {Picture} picture */
  suits(picture) {
    return picture === this.#picture || sizesOf(picture) === sizesOf(this.#picture);
  }

  /** The part of each board that is shown. */
  get frames() {
    return this.#picture.boards.map((_, board) => this.#frameOf(board));
  }

  /** @param {number} board */
  #frameOf(board) {
    return frameAround(this.#picture, board, this.centre, this.span);
  }

  /** Whether part of each board is out of sight. */
  get isCropped() {
    return this.span < this.longest;
  }

  /**
   * Pans only for a new move that is out of sight, so the board never moves after a tap on it.
   * @param {Picture} picture
   */
  follow(picture) {
    this.#picture = picture;
    const last = lastMoveIn(picture);
    const isNew = last?.name !== this.#followed;
    this.#followed = last?.name ?? "";
    if (!last || !isNew) return;
    this.board = last.place.board;
    if (!isInside(this.#frameOf(this.board), last.place)) this.reveal(last.place, MARGIN);
  }

  centreOnLastMove() {
    const last = lastMoveIn(this.#picture);
    if (!last) return;
    this.centre = last.place;
    this.board = last.place.board;
  }

  /**
   * Pans by whole cells.
   * @param {number} right
   * @param {number} up
   */
  pan(right, up) {
    const perCell = stepsPerCell(this.#picture);
    this.#shift(right * perCell.x, up * perCell.y);
  }

  /**
   * @param {number} columns to the right
   * @param {number} rows upward
   */
  #shift(columns, rows) {
    const { x, y } = middleOf(this.#frameOf(0));
    this.centre = { x: x + columns, y: y + rows };
  }

  /**
   * Pans as little as will show a cell, with `margin` columns and rows beyond it.
   * @param {Place} place
   */
  reveal({ board, x, y }, margin = 0) {
    const { left, bottom, columns, rows } = this.#frameOf(board);
    /** @type {(at: number, start: number, length: number) => number} */
    const beyond = (at, start, length) =>
      Math.min(0, at - margin - start) + Math.max(0, at + margin - (start + length - 1));
    this.board = board;
    this.#shift(beyond(x, left, columns), beyond(y, bottom, rows));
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

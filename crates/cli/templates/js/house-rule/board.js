import { cellName } from "./plugin.js";

export const [EMPTY, X, O, Y, Z, BLOCKED] = [0, 1, 2, 3, 4, 255];

/** @typedef {{ size: number[], wrap: boolean, directions: number[][] }} Geometry */

/** A cell is an index into `cells`: a1 is 0, b1 is 1, and so on along the rows. */
export class Board {
  /**
   * @param {Iterable<number>} cells
   * @param {Geometry} geometry
   */
  constructor(cells, { size, wrap, directions }) {
    this.cells = Array.from(cells);
    this.size = size;
    this.wrap = wrap;
    /** The directions in which lines run, one of each opposite pair. */
    this.directions = directions;
  }

  /**
   * A flat board from a picture, top row first, such as "XO./.X./..#". For tests.
   * @param {string} picture
   */
  static fromRows(picture) {
    const rows = picture.trim().split(/[\s/]+/);
    const letters = [...rows.reverse().join("")];
    const cells = letters.map((letter) => (letter === "#" ? BLOCKED : ".XOYZ".indexOf(letter)));
    // prettier-ignore
    const directions = [[1, 0], [0, 1], [1, 1], [1, -1]];
    return new Board(cells, { size: [rows[0].length, rows.length], wrap: false, directions });
  }

  /**
   * The cell that lies `steps` from `cell`, backwards if negative, or undefined past an edge.
   * @param {number} cell
   * @param {number[]} direction
   * @param {number} steps
   */
  step(cell, direction, steps) {
    let result = cell;
    for (let axis = 0, stride = 1; axis < this.size.length; stride *= this.size[axis++]) {
      const length = this.size[axis];
      const from = Math.floor(cell / stride) % length;
      const to = from + direction[axis] * steps;
      if (!this.wrap && (to < 0 || to >= length)) return undefined;
      result += ((((to % length) + length) % length) - from) * stride;
    }
    return result;
  }

  /**
   * The cells one step from `cell`, in every direction in which lines run.
   * @param {number} cell
   */
  neighbours(cell) {
    return this.directions
      .flatMap((direction) => [this.step(cell, direction, 1), this.step(cell, direction, -1)])
      .filter((other) => other !== undefined);
  }

  /**
   * The name that players use for `cell`, such as b2 or 2:b2.
   * @param {number} cell
   */
  name(cell) {
    const axes = this.size.length === 1 ? [...this.size, 1] : this.size;
    const boards = axes.reduce((count, length) => count / length, this.cells.length);
    const [x, y, ...outer] = (boards > 1 ? [...axes, boards] : axes).map((length) => {
      const index = cell % length;
      cell = Math.floor(cell / length);
      return index;
    });
    return outer.reduce((name, index) => `${index + 1}:${name}`, cellName(x, y));
  }

  /**
   * The cell with this name, or -1.
   * @param {string} name
   */
  cell(name) {
    return this.cells.findIndex((_, cell) => this.name(cell) === name.toLowerCase());
  }
}

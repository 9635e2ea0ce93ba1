// One flat grid of cells. Its elements outlive moves and panning, so focus and touches stay put.

import { classes, fill, h, set } from "../dom.js";
import { cellName, columnLabel, locate, rowLabel } from "./geometry.js";
import { describePiece, drawPiece, visiblePieces } from "./pieces.js";

/** @import { Frame, Spot } from "./geometry.js" */
/** @import { View } from "./types.js" */

/**
 * What the player is doing, on top of what the view shows.
 * @typedef {object} Marking
 * @property {Set<string>} open cells that a click can use
 * @property {Set<string>} picked
 * @property {Set<string>} suggested
 * @property {Set<string>} inLine
 * @property {boolean} guiding point out the open cells
 * @property {string | undefined} cursor the one cell that Tab reaches
 */

export class Grid {
  /** @type {{ element: HTMLElement, spot: Spot, name: string, drawn: string }[]} */
  cells = [];
  #columnLabels;
  #rowLabels;

  /**
   * @param {number} index among the view's grids
   * @param {string} title
   * @param {Frame} frame
   */
  constructor(index, title, { columns, rows }) {
    this.index = index;
    const label = () => h("span", { class: "coordinate", "aria-hidden": "true" });
    this.#columnLabels = Array.from({ length: columns }, label);
    this.#rowLabels = Array.from({ length: rows }, label);
    const cell = () => {
      const element = h("div", { role: "gridcell" });
      this.cells.push({ element, spot: { grid: index, x: 0, y: 0 }, name: "", drawn: "" });
      return element;
    };
    this.element = h(
      "div",
      { class: "grid" },
      title !== "" && h("div", { class: "grid-title", "aria-hidden": "true" }, title),
      h(
        "div",
        { class: "slab", role: "grid", "aria-label": title || "Board" },
        this.#rowLabels.map((row) => h("div", { role: "row" }, row, Array.from({ length: columns }, cell))),
        h("div", { class: "column-labels", "aria-hidden": "true" }, this.#columnLabels),
      ),
    );
  }

  /**
   * @param {View} view
   * @param {Frame} frame
   * @param {Marking} marking
   */
  draw(view, frame, marking) {
    const grid = view.grids[this.index];
    const top = frame.bottom + frame.rows - 1;
    const [boxWidth, boxHeight] = grid.boxes ?? [Infinity, Infinity];
    /** @type {(x: number) => boolean} */
    const beginsBox = (x) => x > frame.left && x % boxWidth === 0 && grid.boxes !== null;
    this.#columnLabels.forEach((label, column) => {
      label.textContent = columnLabel(grid, frame.left + column);
      label.classList.toggle("box-left", beginsBox(frame.left + column));
    });
    this.#rowLabels.forEach((label, row) => {
      label.textContent = rowLabel(grid, top - row);
      label.parentElement?.classList.toggle(
        "box-top",
        row > 0 && (top - row + 1) % boxHeight === 0 && !!grid.boxes,
      );
    });
    const claimAt = claimFinder(view);
    this.cells.forEach((cell, index) => {
      cell.spot.x = frame.left + (index % frame.columns);
      cell.spot.y = top - Math.floor(index / frame.columns);
      const name = (cell.name = cellName(view, cell.spot));
      const shown = view.cells[name];
      const pieces = visiblePieces(shown);
      const claim = claimAt(cell.spot);
      const words = [
        name,
        shown?.blocked ? "blocked" : pieces.map(describePiece).join(", ") || "empty",
        shown?.forbidden && `not allowed: ${shown.forbidden}`,
        shown?.closed && "closed",
        claim && `won by ${claim.piece.text}`,
        shown?.last && "last move",
        marking.inLine.has(name) && "in a line",
      ];
      set(cell.element, {
        class: classes({
          cell: true,
          last: shown?.last,
          closed: shown?.closed,
          blocked: shown?.blocked,
          forbidden: shown?.forbidden,
          open: marking.open.has(name),
          guide: marking.guiding && marking.open.has(name),
          suggested: marking.suggested.has(name),
          "in-line": marking.inLine.has(name),
          "box-left": beginsBox(cell.spot.x),
          crowd: pieces.at(-1)?.tentative,
          throng: pieces.length > 4,
        }),
        "data-cell": name,
        "aria-label": words.filter(Boolean).join(", "),
        "aria-selected": marking.picked.has(name) && "true",
        title: shown?.forbidden,
        tabindex: marking.cursor !== undefined && (marking.cursor === name ? 0 : -1),
      });
      const drawn = JSON.stringify(pieces);
      if (drawn !== cell.drawn) fill(cell.element, pieces.map(drawPiece));
      cell.drawn = drawn;
    });
  }
}

/** @param {View} view */
function claimFinder(view) {
  const claims = view.claims.map((claim) => ({
    ...claim,
    a: locate(view, claim.from),
    b: locate(view, claim.to),
  }));
  /** @param {Spot} spot */
  return ({ grid, x, y }) =>
    claims.find(
      ({ a, b }) => b && a?.grid === grid && (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0,
    );
}

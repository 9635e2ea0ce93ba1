// One flat grid of cells. Each is keyed by its name, so the focus stays on a square when the board pans.

import { classes, h } from "../ui/dom.js";
import { cellName, columnLabel, locate, rowLabel, upTo } from "./geometry.js";
import { describePiece, drawPiece, visiblePieces } from "./pieces.js";

/** @import { View } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Frame, Spot } from "./geometry.js" */

/**
 * What the person is doing, on top of what the view shows.
 * @typedef {object} Marking
 * @property {Set<string>} [open] cells that a tap can use
 * @property {Set<string>} [picked]
 * @property {Set<string>} [suggested]
 * @property {boolean} [isGuiding] the open cells are where something picked may go
 * @property {string} [aimed] one more tap plays here
 * @property {string} [landing] where a click at the pointer would put a piece
 * @property {Spot} [pointed] the pointer is on this cell, which is echoed on the other grids
 * @property {string} [cursor] the one cell that Tab reaches
 */

/**
 * @param {View} view
 * @param {number} index among its grids
 * @param {Frame} frame
 * @param {Marking} marking
 */
export function drawGrid(view, index, frame, marking) {
  const grid = view.grids[index];
  const xs = upTo(frame.columns).map((column) => frame.left + column);
  const ys = upTo(frame.rows).map((row) => frame.bottom + frame.rows - 1 - row);
  /** @type {(x: number) => boolean} */
  const beginsBox = (x) => grid.boxes !== null && x !== xs[0] && x % grid.boxes[0] === 0;
  /** @type {(y: number) => boolean} */
  const topsBox = (y) => grid.boxes !== null && y !== ys[0] && (y + 1) % grid.boxes[1] === 0;
  const drawCell = cellDrawer(view, marking);
  const rows = ys.map((y) =>
    h(
      "div",
      { key: y, role: "row", class: topsBox(y) && "box-top" },
      h("span", { class: "coordinate", "aria-hidden": true }, rowLabel(grid, y)),
      xs.map((x) => drawCell({ grid: index, x, y }, beginsBox(x))),
    ),
  );
  const labels = xs.map((x) =>
    h("span", { class: classes({ coordinate: true, "box-left": beginsBox(x) }) }, columnLabel(grid, x)),
  );
  return h(
    "div",
    { key: index, class: "grid" },
    h("div", { class: "grid-title", "aria-hidden": true }, grid.title),
    h(
      "div",
      { class: "slab", role: "grid", "aria-label": grid.title || "Board" },
      rows,
      h("div", { class: "column-labels", "aria-hidden": true }, labels),
    ),
  );
}

/**
 * @param {View} view
 * @param {Marking} marking
 */
function cellDrawer(view, { open, picked, suggested, isGuiding, aimed, landing, pointed, cursor }) {
  const inLine = new Set(view.lines.flat());
  const claimAt = claimFinder(view);
  /** @type {(spot: Spot, beginsBox: boolean) => Child} */
  return (spot, beginsBox) => {
    const name = cellName(view, spot);
    const shown = Object.hasOwn(view.cells, name) ? view.cells[name] : undefined;
    const pieces = visiblePieces(shown);
    const claim = claimAt(spot);
    const isTarget = isGuiding && open?.has(name);
    const words = [
      name,
      shown?.blocked ? "blocked" : pieces.map(describePiece).join(", ") || "empty",
      shown?.forbidden && `not allowed: ${shown.forbidden}`,
      shown?.closed && "closed",
      claim && `won by ${claim.piece.text}`,
      shown?.last && "last move",
      inLine.has(name) && "in a line",
      isTarget && "can go here",
    ];
    const attributes = {
      key: name,
      role: "gridcell",
      class: classes({
        cell: true,
        last: shown?.last,
        closed: shown?.closed,
        blocked: shown?.blocked,
        forbidden: shown?.forbidden,
        open: open?.has(name),
        guide: isTarget,
        suggested: suggested?.has(name),
        landing: name === landing,
        echo: pointed && pointed.x === spot.x && pointed.y === spot.y && pointed.grid !== spot.grid,
        "in-line": inLine.has(name),
        "box-left": beginsBox,
        crowd: pieces.at(-1)?.tentative,
        throng: pieces.length > 4,
      }),
      "data-cell": name,
      "data-repeats": name === aimed,
      "data-focus": name === cursor,
      "aria-label": words.filter(Boolean).join(", "),
      "aria-selected": name === aimed || picked?.has(name),
      title: shown?.forbidden,
      tabindex: cursor !== undefined && (name === cursor ? 0 : -1),
    };
    return h(
      "div",
      attributes,
      pieces.map((piece) => drawPiece(piece)),
    );
  };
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

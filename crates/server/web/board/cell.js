// One cell. It is keyed by its name, so the focus stays on it when the board pans.

import { classes, h, svg } from "../ui/dom.js";
import { claimAt, contentsOf, lineFinder } from "./contents.js";
import { CELL } from "./geometry.js";
import { pixels } from "./grid.js";
import { describePiece, drawPiece, visiblePieces } from "./pieces.js";
import { ghostFinder } from "./traces.js";

/** @import { Picture } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Place, PlacedCell } from "./geometry.js" */

/**
 * A few characters on a cell, such as the value of a move there.
 * @typedef {object} Badge
 * @property {string} text
 * @property {string} detail it follows the text, on a cell that has room
 * @property {string} words for a screen reader
 * @property {string} kind its classes
 */

/**
 * What the person is doing, on top of what the picture shows.
 * @typedef {object} Marking
 * @property {Set<string>} [open] cells that a tap can use
 * @property {Set<string>} [picked]
 * @property {Set<string>} [suggested]
 * @property {string} [guidance] the open cells are highlighted, and a screen reader says this of each
 * @property {string} [aimed] one more tap plays here
 * @property {string} [landing] where a click at the pointer would put a piece
 * @property {Place} [pointed] the pointer is on this cell, which is echoed on the other boards
 * @property {string} [cursor] the one cell that Tab reaches
 * @property {Map<string, Badge>} [badges]
 */

/**
 * @param {Picture} picture
 * @param {Marking} marking
 * @returns {(cell: PlacedCell, left: number) => Child} it draws a cell so many pixels along its row
 */
export function cellDrawer(picture, marking) {
  const { open, picked, suggested, guidance, aimed, landing, pointed, cursor, badges } = marking;
  const isInLine = lineFinder(picture);
  const ghostAt = ghostFinder(picture);
  return ({ name, place, outline }, left) => {
    const shown = contentsOf(picture, name);
    const pieces = visiblePieces(shown);
    const ghost = pieces.length === 0 && ghostAt(place);
    const claim = claimAt(picture, place);
    const isTarget = guidance && open?.has(name);
    const badge = badges?.get(name);
    const corners = typeof outline === "object" && outline.polygon;
    const words = [
      name,
      shown.blocked ? "blocked" : pieces.map(describePiece).join(", ") || "empty",
      ghost && `${describePiece(ghost)} was here`,
      shown.forbidden && `not allowed: ${shown.forbidden}`,
      shown.marker?.meaning,
      shown.closed && "closed",
      claim && `won by ${claim.piece.text}`,
      shown.last && "last move",
      isInLine(place) && "in a line",
      isTarget && guidance,
      badge?.words,
    ];
    const attributes = {
      key: name,
      role: "gridcell",
      class: classes({
        cell: true,
        square: outline === "square",
        point: outline === "point",
        polygon: corners,
        vacant: pieces.length === 0,
        last: shown.last,
        closed: shown.closed,
        blocked: shown.blocked,
        forbidden: shown.forbidden,
        open: open?.has(name),
        guide: isTarget,
        suggested: suggested?.has(name),
        landing: name === landing,
        echo: pointed && pointed.x === place.x && pointed.y === place.y && pointed.board !== place.board,
        "in-line": isInLine(place),
        crowd: pieces.at(-1)?.tentative,
        throng: pieces.length > 4,
      }),
      style: { left: pixels(left) },
      "data-cell": name,
      "data-repeats": name === aimed,
      "data-focus": name === cursor,
      "aria-label": words.filter(Boolean).join(", "),
      "aria-selected": name === aimed || picked?.has(name),
      title: shown.forbidden ?? shown.marker?.meaning,
      tabindex: cursor !== undefined && (name === cursor ? 0 : -1),
    };
    const drawnPieces = pieces.map((piece) => drawPiece(piece, picture.look));
    const drawnGhost = ghost && h("span", { class: "ghost" }, drawPiece(ghost, picture.look));
    const frame = picture.look === "discs" && outline === "square" && h("span", { class: "frame" });
    const marker = shown.marker && h("span", { class: "marker", "aria-hidden": true }, shown.marker.sign);
    const shape = corners && drawPolygon(corners);
    return h("div", attributes, shape, drawnGhost, drawnPieces, frame, marker, badge && drawBadge(badge));
  };
}

/** @param {Badge} badge */
export function drawBadge({ text, detail, kind }) {
  return h("span", { class: `badge ${kind}`, "aria-hidden": true }, text, h("span", {}, detail));
}

/** @param {[number, number][]} corners */
function drawPolygon(corners) {
  const points = corners.map(([right, up]) => `${right},${-up}`).join(" ");
  const viewBox = [-CELL / 2, -CELL / 2, CELL, CELL].join(" ");
  return svg("svg", { class: "cell-shape", viewBox, "aria-hidden": true }, svg("polygon", { points }));
}

// Pieces, as pictures and as words.

import { classes, svg } from "../ui/dom.js";

/** @import { CellView, Piece } from "../server/types.js" */

const STROKES = new Map([
  ["X", "M27 27 73 73M73 27 27 73"],
  ["O", "M50 23a27 27 0 1 0 .01 0"],
  ["Y", "M28 25 50 52 72 25M50 52V77"],
  ["Z", "M29 27H71L29 73H71"],
]);
const SIZES = ["", "small", "medium", "large"];

/**
 * The pieces that can be seen: every tentative one, or else the top of the stack.
 * @param {CellView | undefined} cell
 */
export function visiblePieces(cell) {
  const pieces = cell?.pieces ?? [];
  return pieces.at(-1)?.tentative ? pieces : pieces.slice(-1);
}

/**
 * @param {Piece} piece
 * @param {{ x: number, y: number, width: number, height: number }} [box] its place within a larger picture
 */
export function drawPiece(piece, box) {
  const stroke = piece.colour === undefined ? undefined : STROKES.get(piece.text);
  const letters = [...piece.text].length;
  const face = stroke
    ? svg("path", { d: stroke })
    : svg("text", { x: 50, y: 50, dy: ".35em", "font-size": [70, 70, 58, 42][letters] ?? 32 }, piece.text);
  const kind = classes({
    piece: true,
    [`colour-${piece.colour}`]: piece.colour !== undefined,
    [`sized size-${piece.size}`]: piece.size,
    tentative: piece.tentative,
    fading: piece.fading,
  });
  const disc = Boolean(piece.size) && svg("circle", { cx: 50, cy: 50, r: 50 });
  return svg("svg", { class: kind, viewBox: "0 0 100 100", "aria-hidden": true, ...box }, disc, face);
}

/** @param {Piece} piece */
export function describePiece(piece) {
  const words = [
    piece.tentative && "maybe",
    SIZES[piece.size ?? 0],
    piece.text,
    piece.fading && "(leaves next)",
  ];
  return words.filter(Boolean).join(" ");
}

// Pieces, as pictures and as words.

import { classes, svg } from "../ui/dom.js";

/** @import { Contents, Figure, Piece } from "../server/types.js" */

/** @type {Map<Figure, string>} */
const STROKES = new Map([
  ["cross", "M27 27 73 73M73 27 27 73"],
  ["ring", "M50 23a27 27 0 1 0 .01 0"],
  ["fork", "M28 25 50 52 72 25M50 52V77"],
  ["zigzag", "M29 27H71L29 73H71"],
]);
const SIZES = ["", "small", "medium", "large"];

/**
 * The players' own marks, for where there is no board.
 * @type {Piece[]}
 */
export const MARK_PIECES = [
  { text: "X", figure: "cross", colour: 0 },
  { text: "O", figure: "ring", colour: 1 },
  { text: "Y", figure: "fork", colour: 2 },
  { text: "Z", figure: "zigzag", colour: 3 },
];

/**
 * The pieces that can be seen: every tentative one, or else the top of the stack.
 * @param {Contents} contents
 */
export function visiblePieces({ pieces }) {
  return pieces.at(-1)?.tentative ? pieces : pieces.slice(-1);
}

/**
 * @param {Piece} piece
 * @param {{ x: number, y: number, width: number, height: number }} [box] its place within a larger picture
 */
export function drawPiece(piece, box) {
  // A piece with no colour is lettered, to match the other letters of its game.
  const stroke = piece.colour === undefined ? undefined : STROKES.get(piece.figure);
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

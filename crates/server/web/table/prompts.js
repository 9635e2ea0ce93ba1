// Says what to tap. It goes by the shape of the gestures on offer, and knows no game.

import { contentsOf } from "../board/contents.js";
import { describePiece, visiblePieces } from "../board/pieces.js";
import { anyOf, capital } from "../ui/words.js";
import { cellsOf } from "./taps.js";

/** @import { Picture } from "../server/types.js" */
/** @import { Gesture, Taps } from "./taps.js" */

/** More choices than this are not named one by one, nor more squares than this read out. */
const MOST_NAMED = 4;
const MOST_SPOKEN = 12;

/** @type {(choices: string[]) => string} */
const buttons = (choices) => (choices.length > MOST_NAMED ? "a button below" : anyOf(choices));

/**
 * The piece that stands on a cell for good, if one does.
 * @param {Picture} picture
 * @param {string} name
 */
function pieceOn(picture, name) {
  return visiblePieces(contentsOf(picture, name)).find((piece) => !piece.tentative);
}

/** @type {(picture: Picture, gesture: Gesture) => boolean} */
const movesPiece = (picture, { cells }) => cells.length > 1 && pieceOn(picture, cells[0]) !== undefined;

/**
 * How a move is begun.
 * @param {Picture} picture
 * @param {Taps} taps
 */
export function howToMove(picture, { gestures, choices: inOrder }) {
  /** @type {Map<string, Set<string>>} */
  const ways = new Map();
  for (const gesture of gestures) {
    const squares = ["", "a square", "two squares"][gesture.cells.length] ?? "the squares in turn";
    const onBoard = movesPiece(picture, gesture) ? "a piece and where it goes" : squares;
    const way = `${gesture.choices.length > 0 ? "with" : "without"}:${onBoard}`;
    const choices = ways.get(way) ?? new Set();
    gesture.choices.forEach((choice) => choices.add(choice));
    ways.set(way, choices);
  }
  const phrases = [...ways].map(([way, choices]) =>
    [way.split(":")[1], choices.size > 0 && buttons(inOrder.filter((choice) => choices.has(choice)))]
      .filter(Boolean)
      .join(" and "),
  );
  return phrases.length > 0 ? `Tap ${phrases.join("; or ")}.` : "";
}

/**
 * How the move that is half made goes on.
 * @param {Taps} taps
 */
export function howToGoOn({ made, next }) {
  const picked = made.map((tap) => ("cell" in tap ? tap.cell : capital(tap.choice))).join(", ");
  const options = [
    next.cells.size > 0 && "a highlighted square",
    next.choices.length > 0 && buttons(next.choices),
  ];
  return `${picked} is picked. Now tap ${options.filter(Boolean).join(", or ")}.`;
}

/**
 * The highlighted squares, for a screen reader.
 * @param {Taps} taps
 */
export function whereItMayGo({ made, next }) {
  if (made.length === 0 || next.cells.size === 0) return "";
  if (next.cells.size > MOST_SPOKEN) return `There are ${next.cells.size}, and each says “can go here”.`;
  return `It may go to ${anyOf([...next.cells].sort())}.`;
}

/**
 * Why a tap on this cell does nothing.
 * @param {Picture} picture
 * @param {Taps} taps
 * @param {string} name
 * @param {number} seat of the player to move
 */
export function whyNot(picture, taps, name, seat) {
  const piece = pieceOn(picture, name);
  const canMovePieces = taps.gestures.some((gesture) => movesPiece(picture, gesture));
  const isStuck = canMovePieces && piece?.seat === seat && !taps.accepts({ cell: name });
  const remedy = taps.made.length > 0 ? howToGoOn(taps) : howToMove(picture, taps);
  if (isStuck) return `The ${describePiece(piece)} on ${name} is stuck. Tap another.`;
  if (cellsOf(taps.made).length > 0) return `It cannot go to ${name}. ${remedy}`;
  return `${contentsOf(picture, name).forbidden ?? `${name} cannot be picked now.`} ${remedy}`;
}

/**
 * Explains whatever is drawn in an unusual way.
 * @param {Picture} picture
 */
export function legend(picture) {
  const hasFading = picture.contents.some(({ shows }) => shows.pieces.some((piece) => piece.fading));
  return hasFading ? "A dotted mark is the next to leave." : "";
}

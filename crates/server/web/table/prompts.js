// Says what to tap. It goes by the shape of the gestures on offer, and knows no game.

import { contentsOf } from "../board/contents.js";
import { describePiece, visiblePieces } from "../board/pieces.js";
import { anyOf, capital } from "../ui/words.js";
import { areNumbers, choiceInWords, pooledPiece, sizePicked } from "./choices.js";
import { cellsOf } from "./taps.js";

/** @import { Picture } from "../server/types.js" */
/** @import { Gesture, Taps } from "./taps.js" */

/** More choices than this are not named one by one, nor more squares than this read out. */
const MOST_NAMED = 4;
const MOST_SPOKEN = 12;

/**
 * @param {Picture} picture
 * @param {string[]} choices
 */
function buttons(picture, choices) {
  if (choices.every((choice) => pooledPiece(picture, choice))) return "a piece in the tray";
  if (choices.every((choice) => sizePicked(picture, choice))) return "a size";
  if (choices.length <= MOST_NAMED) return anyOf(choices);
  return areNumbers(choices) ? "a number" : "a button below";
}

/**
 * What the board's cells are called.
 * @param {Picture} picture
 */
function nounFor({ layouts }) {
  const [outline] = layouts[0].outlines;
  return typeof outline === "string" ? outline : "cell";
}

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
 * Whether every move is one tap on a piece, as when one is to be taken.
 * @param {Picture} picture
 * @param {Taps} taps
 */
export function picksOnePiece(picture, { gestures }) {
  /** @param {Gesture} gesture */
  const isOnPiece = ({ taps, cells }) =>
    taps.length === 1 && cells.length === 1 && pieceOn(picture, cells[0]);
  return gestures.length > 0 && gestures.every(isOnPiece);
}

/**
 * Whether a tap on this cell stands for the whole of its box.
 * @param {Picture} picture
 * @param {Taps} taps
 * @param {string} cell
 */
function picksBox(picture, taps, cell) {
  const boxes = picture.layouts[0].boxes;
  return boxes !== null && taps.alike(cell).length === boxes[0] * boxes[1];
}

/**
 * How a move is begun.
 * @param {Picture} picture
 * @param {Taps} taps
 */
export function howToMove(picture, taps) {
  const { gestures, choices: inOrder } = taps;
  if (picksOnePiece(picture, taps)) return "Tap a highlighted piece.";
  const wholeMoves = new Set(gestures.flatMap(({ taps, cells }) => (taps.length === 1 ? cells : [])));
  const firstCell = gestures.at(0)?.cells.at(0) ?? "";
  const noun = nounFor(picture);
  const isBox = picksBox(picture, taps, firstCell);
  const oneCell = isBox ? "a box" : `a ${noun}`;
  // Where a move can also start on an empty square, one phrase does for both.
  const isAlwaysPiece = gestures.every(
    (gesture) => gesture.cells.length !== 2 || movesPiece(picture, gesture),
  );

  /** @type {Map<string, { onBoard: string, choices: Set<string>, isButtonFirst: boolean, isOnPieces: boolean }>} */
  const ways = new Map();
  for (const gesture of gestures) {
    const squares = ["", oneCell, `two ${noun}s`][gesture.cells.length] ?? `the ${noun}s in turn`;
    const onBoard = isAlwaysPiece && movesPiece(picture, gesture) ? "a piece and where it goes" : squares;
    const key = `${gesture.choices.length > 0} ${onBoard}`;
    const way = ways.get(key) ?? { onBoard, choices: new Set(), isButtonFirst: false, isOnPieces: true };
    gesture.choices.forEach((choice) => way.choices.add(choice));
    // A tap on the square would be another move, and be played at once.
    way.isButtonFirst ||= gesture.choices.length > 0 && wholeMoves.has(gesture.cells[0]);
    way.isOnPieces &&= gesture.cells.length === 1 && pieceOn(picture, gesture.cells[0]) !== undefined;
    ways.set(key, way);
  }
  const phrases = [...ways.values()].map(({ choices, isButtonFirst, ...way }) => {
    const onBoard = way.isOnPieces && !isBox ? "a piece" : way.onBoard;
    const named = inOrder.filter((choice) => choices.has(choice));
    if (named.length === 0) return onBoard;
    const offBoard = buttons(picture, named);
    if (!onBoard) return offBoard;
    return isButtonFirst ? `${offBoard} and then ${onBoard}` : `${onBoard} and ${offBoard}`;
  });
  return phrases.length > 0 ? `Tap ${phrases.join("; or ")}.` : "";
}

/**
 * How the move that is half made goes on.
 * @param {Picture} picture
 * @param {Taps} taps
 */
export function howToGoOn(picture, taps) {
  const { made, next } = taps;
  const picked = made.map((tap) => {
    if ("choice" in tap) return capital(choiceInWords(picture, tap.choice));
    return picksBox(picture, taps, tap.cell) ? `The box with ${tap.cell}` : tap.cell;
  });
  const [anyCell] = next.cells;
  const options = [
    next.cells.size > 0 && (picksBox(picture, taps, anyCell) ? "a box" : `a highlighted ${nounFor(picture)}`),
    next.choices.length > 0 && buttons(picture, next.choices),
  ];
  return `${picked.join(", ")} is picked. Now tap ${options.filter(Boolean).join(", or ")}.`;
}

/**
 * The highlighted squares, for a screen reader.
 * @param {Picture} picture
 * @param {Taps} taps
 */
export function whereItMayGo(picture, taps) {
  const { made, next } = taps;
  const canNamePieces = picksOnePiece(picture, taps) && next.cells.size <= MOST_SPOKEN;
  if (canNamePieces) return `It may be ${anyOf([...next.cells].sort())}.`;
  if (made.length === 0 || next.cells.size === 0) return "";
  if (next.cells.size > MOST_SPOKEN) return `There are ${next.cells.size}, and each says “can go here”.`;
  return `It may go to ${anyOf([...next.cells].sort())}.`;
}

/**
 * Whether to send a tap that is not offered. The server explains why not, or accepts it: an unbounded board
 * offers only the cells near marks. To a tap of the wrong sort, it would answer with a move to type.
 * @param {Picture} picture
 * @param {Taps} taps
 * @param {string} name
 * @param {number} seat of the player to move
 */
export function isLeftToServer(picture, taps, name, seat) {
  if (!taps.isOneTapEach || taps.isOnlyChoices) return false;
  const piece = pieceOn(picture, name);
  return !picksOnePiece(picture, taps) || (piece !== undefined && piece.seat !== seat);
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
  const remedy = taps.made.length > 0 ? howToGoOn(picture, taps) : howToMove(picture, taps);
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

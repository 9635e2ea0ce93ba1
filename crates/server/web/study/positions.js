// Positions as the server shows them, for the analysis board and for puzzles.

import * as api from "../server/api.js";
import { drawPlayers } from "../table/players.js";

/** @import { ShownPosition, Subject } from "../server/types.js" */
/** @import { Turn } from "../table/moving.js" */

/** A position on a large board lists hundreds of moves, so not every one is kept. */
const MOST_KEPT = 200;
/** Whoever picks the outcome of a roll does so for no side. Real seats count from 1. */
const NO_SEAT = 0;

/** @param {ShownPosition} position */
export const isOver = ({ turn, chance }) => turn === null && !chance;

/** @param {string[]} moves */
export const keyOfLine = (moves) => moves.join(" ");

/**
 * @param {Subject} subject
 * @returns {(moves: string[]) => Promise<ShownPosition>} it remembers, so that stepping back and forth is instant
 */
export function positionFetcher(subject) {
  /** @type {Map<string, ShownPosition>} */
  const kept = new Map();
  return async (moves) => {
    const position = kept.get(keyOfLine(moves)) ?? (await api.position(subject, moves));
    kept.set(keyOfLine(position.moves), position);
    const [oldest] = kept.keys();
    if (kept.size > MOST_KEPT) kept.delete(oldest);
    return position;
  };
}

/**
 * A turn for whichever side is to move, or for the roll that is next.
 * @param {ShownPosition} position
 * @returns {Turn}
 */
export function turnIn({ picture, offers, moves, turn, chance }) {
  const seat = chance ? NO_SEAT : (turn ?? undefined);
  return { step: keyOfLine(moves), picture, offers, moves, seat, isRoll: chance };
}

/**
 * @param {ShownPosition} position
 * @param {string[]} names by seat. A side with none goes by its own.
 */
export function drawSides({ sides, turn, picture }, names) {
  const cards = sides.map((side) => {
    const name = names[side.seat - 1] || side.side;
    return { name, side, hasWon: false, isToMove: side.seat === turn };
  });
  return drawPlayers(cards, picture);
}

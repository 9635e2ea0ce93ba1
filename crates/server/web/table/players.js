// The players beside a board, with their clocks and reserves.

import { drawPiece, MARK_PIECES } from "../board/pieces.js";
import { named } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { drawReserve, isOnePieceToPlace } from "./reserve.js";

/** @import { Look, Picture, Side, Table } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */

const HURRY_MS = 10_000;

const markOf = (/** @type {string} */ side) => MARK_PIECES.find(({ text }) => text === side);

/**
 * A side's mark, or its seat's number where it has none.
 * @param {Side} side
 * @param {Look} look
 */
export function drawSide({ seat, side }, look) {
  const mark = markOf(side);
  const piece = mark ? drawPiece(mark, look) : drawPiece({ text: String(seat), figure: "text" });
  return h("span", { class: mark ? "side" : "side numbered", role: "img", "aria-label": side }, piece);
}

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {Side} side
 * @property {boolean} hasWon
 * @property {boolean} [isToMove]
 * @property {number} [wins] in the series, once it has begun
 * @property {Child} [clock]
 */

/**
 * @param {Card[]} cards
 * @param {Picture} picture
 */
export function drawPlayers(cards, picture) {
  const items = cards.map(({ name, side, hasWon, isToMove, wins, clock }) => {
    const pieces = picture.reserves.find(({ seat }) => seat === side.seat)?.pieces;
    const reserve = pieces && drawReserve(pieces, picture.look);
    const isLarge = pieces && isOnePieceToPlace(pieces);
    const role = !markOf(side.side) && !pieces && name !== side.side && h("small", {}, side.side);
    const score =
      wins !== undefined &&
      h("span", { class: "wins", role: "img", "aria-label": counted(wins, "win") }, wins);
    return h(
      "li",
      { class: classes({ player: true, won: hasWon }), "aria-current": isToMove },
      drawSide(side, picture.look),
      h(
        "span",
        { class: "who" },
        h("strong", {}, named(name)),
        h("span", { class: "facts" }, clock, role, !isLarge && reserve),
      ),
      isLarge && reserve,
      score,
    );
  });
  return h(
    "ul",
    { class: classes({ players: true, pair: cards.length === 2 }), "aria-label": "Players" },
    items,
  );
}

/**
 * The milliseconds that a player has left, if a clock applies to them.
 * @param {Table} table
 * @param {number} index
 * @param {number} age of `table`, in milliseconds
 */
export function timeLeft({ clock, turn, elapsed_ms, clock_is_running }, index, age) {
  if (clock?.out_of_time === index) return 0;
  // A game that ends in the middle of a move leaves no true reading of the other clocks.
  if (!clock || clock.allowed_ms === null) return undefined;
  if (index !== turn) return clock.game_ms?.[index];
  return Math.max(0, clock.allowed_ms - elapsed_ms - (clock_is_running ? age : 0));
}

/**
 * @param {Table} table
 * @param {number} index
 * @param {number | undefined} age undefined if the server is out of touch
 */
export function drawClock(table, index, age) {
  const left = timeLeft(table, index, age ?? 0);
  if (left === undefined) return null;
  // The server may be down with its clocks paused, or up with them running.
  const isUnknown = age === undefined && index === table.turn;
  const isLow = left < HURRY_MS && (index === table.turn || left === 0);
  /** @type {(text: string, kind: Record<string, boolean>) => Child} */
  const face = (text, kind) => h("span", { class: classes({ clock: true, ...kind }), role: "timer" }, text);
  if (isUnknown) return face("?:??", {});
  const { game_ms, allowed_ms } = table.clock ?? {};
  const beyondThisMove = index === table.turn && game_ms && allowed_ms ? game_ms[index] - allowed_ms : 0;
  if (beyondThisMove === 0) return face(onClockFace(left), { hurry: isLow });
  // With two clocks, the one for the game keeps its place, and the one for the move is named.
  const forMove = face(`move ${onClockFace(left)}`, { hurry: isLow, "for-move": true });
  return [face(onClockFace(left + beyondThisMove), {}), forMove];
}

/** @param {number} ms */
export function onClockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  const twoDigits = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/**
 * Whether any game has been finished under these rules. An event's table has only one game, and keeps no score.
 * @param {Table} table
 */
export const hasSeries = ({ series, tournament }) =>
  !tournament && (series.draws > 0 || series.wins.some(Boolean));

// Chooses the games whose boards are shown, and keeps them up to date.

import { Die } from "../board/announcements.js";
import { Board } from "../board/board.js";
import { refusalOnly } from "../server/refusal.js";
import * as routes from "./routes.js";

/** @import { Pairing, Table } from "../server/types.js" */

/**
 * @typedef {object} FeaturedGame
 * @property {Table} table
 * @property {number} receivedAt by `performance.now`
 * @property {number | undefined} endedAt when it was first seen to be over
 * @property {Board} board
 * @property {Die} die
 */

/** How long the room has to see how a game ended. */
const HOLD_MS = 4000;
/** A table at which someone has still not sat down after this long gives way to a game that is on. */
const STALLED_SECONDS = 20;

export class FeaturedGames {
  /**
   * In their order on the screen.
   * @type {FeaturedGame[]}
   */
  games = [];

  /**
   * @param {Pairing[]} pairings
   * @param {number} most
   */
  async follow(pairings, most) {
    // These are fetched first, so that a game which has left the pairings is known to have ended.
    const refreshed = await Promise.all(this.games.map((game) => fetchGame(game.table.id, game)));
    const shown = refreshed.filter((game) => game !== undefined);
    const wanted = tablesByInterest(pairings, shown).slice(0, most);
    const missing = wanted.filter((id) => !shown.some(({ table }) => table.id === id));
    const newcomers = await Promise.all(missing.map((id) => fetchGame(id)));
    // A newcomer takes the place of a game that leaves, so the others stay where they are.
    const places = refreshed.map((game) =>
      game && wanted.includes(game.table.id) ? game : newcomers.shift(),
    );
    this.games = [...places, ...newcomers].filter((game) => game !== undefined);
  }
}

/**
 * The ids of tables: those that have just ended, those that are being watched, and then the top boards.
 * @param {Pairing[]} pairings
 * @param {FeaturedGame[]} shown
 */
function tablesByInterest(pairings, shown) {
  const held = shown.filter(({ endedAt }) => endedAt !== undefined && performance.now() - endedAt < HOLD_MS);
  const shownIds = shown.map(({ table }) => table.id);
  /** @param {Pairing} pairing */
  const priority = ({ table, absent, idle_seconds }) => {
    const isStalled = absent.length > 0 && (idle_seconds ?? 0) > STALLED_SECONDS;
    if (isStalled) return 0;
    return table !== null && shownIds.includes(table) ? 2 : 1;
  };
  const inPlay = pairings.filter(({ result }) => result === null);
  inPlay.sort((a, b) => priority(b) - priority(a) || a.board - b.board);
  const ids = [...held.map(({ table }) => table.id), ...inPlay.flatMap(({ table }) => table ?? [])];
  return [...new Set(ids)];
}

/**
 * @param {number} id of its table
 * @param {FeaturedGame} [before]
 * @returns {Promise<FeaturedGame | undefined>} undefined if the table has been closed
 */
async function fetchGame(id, before) {
  try {
    const table = await routes.table(id);
    const receivedAt = performance.now();
    const endedAt = table.phase === "over" ? (before?.endedAt ?? receivedAt) : undefined;
    return { table, receivedAt, endedAt, board: before?.board ?? new Board(), die: before?.die ?? new Die() };
  } catch (error) {
    if (refusalOnly(error).code === "not-found") return undefined;
    throw error;
  }
}

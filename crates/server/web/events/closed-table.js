// Why an event's table closed before its game was over.

import * as api from "../server/api.js";
import { refusalOnly } from "../server/refusal.js";
import { allOf } from "../ui/words.js";
import { hasWon } from "./bracket.js";
import { knownPairings } from "./state.js";

/** @import { Pairing, TableTournament } from "../server/types.js" */

export const TABLE_CLOSED = "That table has been closed.";

/**
 * A table does not say why it closed, so this is read from what became of its pairing.
 * @param {TableTournament} place
 */
export async function explainClosing(place) {
  try {
    const pairing = (await findPairing(place, false)) ?? (await findPairing(place, true));
    return pairing ? describeFate(pairing, place.game) : TABLE_CLOSED;
  } catch (error) {
    refusalOnly(error);
    return TABLE_CLOSED;
  }
}

/**
 * @param {TableTournament} place
 * @param {boolean} inEveryRound
 */
async function findPairing(place, inEveryRound) {
  return knownPairings(await api.tournament(place.id, inEveryRound)).find(({ id }) => id === place.pairing);
}

/**
 * @param {Pairing} pairing
 * @param {number} game counted from 1
 */
function describeFate(pairing, game) {
  const { players, result, forfeit, games } = pairing;
  const wasPlayedOut = typeof games.at(game - 1)?.game === "number";
  if (wasPlayedOut) return "That game is over, and its table has closed.";
  if (result === "unfinished") return "The host finished the event early, so that game is a draw.";
  if (result === "cancelled") return "The host finished the event early, so that game is not counted.";
  if (!forfeit) return "The host has ruled on that game, so its table has closed.";
  // A withdrawal or a time limit gives a forfeit too, so it is not put down to the host.
  const losers = players.filter((_, player) => !hasWon(pairing, player));
  return `${allOf(losers)} lost that game by forfeit, so its table has closed.`;
}

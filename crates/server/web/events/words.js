// What the parts of an event are called.

import { named } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { allOf, counted } from "../ui/words.js";

/** @import { Pairing, PairingResult, TableTournament, Tournament, TournamentFormat } from "../server/types.js" */

/** @type {Record<TournamentFormat, string>} */
export const FORMAT_NAMES = {
  swiss: "Swiss",
  "round-robin": "Round robin",
  knockout: "Knockout",
  arena: "Arena",
};

/**
 * What stands beside each player's name.
 * @type {Record<PairingResult, string[]>}
 */
export const SCORES = {
  "1-0": ["1", "0"],
  "0-1": ["0", "1"],
  draw: ["½", "½"],
  "0-0": ["0", "0"],
  bye: [],
  unfinished: ["½", "½"],
  cancelled: [],
};

/** A tie-break can have quarters. */
const FRACTIONS = new Map([
  [0.25, "¼"],
  [0.5, "½"],
  [0.75, "¾"],
]);

/** @param {number} points */
export function inHalves(points) {
  const whole = Math.floor(points);
  const fraction = FRACTIONS.get(points - whole);
  if (!fraction) return String(Number(points.toFixed(2)));
  return whole === 0 ? fraction : `${whole}${fraction}`;
}

/**
 * How far an event has got.
 * @param {Tournament} tournament
 */
export function stage({ status, round, rounds }) {
  if (status === "planned") return "Not started";
  if (status === "finished") return "Finished";
  return rounds === null ? "Under way" : `Round ${round} of ${rounds}`;
}

/** @param {Tournament} tournament */
export function summary(tournament) {
  const players = tournament.standings.filter(({ state }) => state !== "withdrawn").length;
  return [FORMAT_NAMES[tournament.format], counted(players, "player"), stage(tournament)].join(" · ");
}

/** @param {TableTournament} place */
export function titleInEvent({ name, round, board, game }) {
  // A phone cuts a title short, so the name goes last.
  const place = round === null ? `Board ${board}` : `Round ${round}, board ${board}`;
  return `${place}${game > 1 ? `, game ${game}` : ""} · ${name}`;
}

/** @param {Pairing} pairing */
export const opponents = ({ players }) => players.map((name, index) => [index > 0 && " v ", named(name)]);

/** @param {Pairing} pairing */
export const isBye = ({ players }) => players.length === 1;

/**
 * Those whom a pairing's table is waiting for.
 * @param {Pairing} pairing
 */
export const absentees = ({ players, absent }) => absent.map((index) => players[index]);

/** @param {string[]} names */
export const notSatDown = (names) => `${allOf(names)} ${names.length === 1 ? "has" : "have"} not sat down`;

/**
 * The result in a few characters, or nothing while there is none.
 * @param {Pairing} pairing
 */
export function shortResult(pairing) {
  const { result, points, forfeit } = pairing;
  if (result === null) return "";
  if (result === "cancelled") return isBye(pairing) ? "Bye, not counted" : "Not counted";
  if (isBye(pairing)) return `Bye, ${inHalves(points?.[0] ?? 0)}`;
  if (result === "unfinished") return "Unfinished, so a draw";
  return SCORES[result].join("–") + (forfeit ? " by forfeit" : "");
}

/** @param {Tournament} tournament */
export function drawWinners({ winners }) {
  if (winners.length === 0) return null;
  const names = winners.map((name, index) => [index > 0 && ", ", named(name)]);
  return h(
    "p",
    { class: "event-winners" },
    winners.length > 1 ? "Joint winners: " : "Winner: ",
    h("strong", {}, names),
  );
}

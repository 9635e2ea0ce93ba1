// A knockout's bracket: a column for each round, in which the winners of two boards lead to one of the next.

import { named } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { inHalves, isBye, shortResult } from "./words.js";

/** @import { Pairing, Tournament } from "../server/types.js" */

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];
/** A bracket of this many rounds is printed small, to fit on one sheet. */
const CROWDED_ROUNDS = 6;
/** For each of a pairing's players, the result by which they win. */
const WINS = ["1-0", "0-1"];

/**
 * @param {Tournament} tournament
 * @param {number} firstRound any before it are left out
 */
export function drawBracket(tournament, firstRound = 1) {
  const lastRound = finalRound(tournament);
  const columns = [];
  for (let round = firstRound; round <= lastRound; round++) {
    columns.push(drawRound(tournament, round, lastRound));
  }
  const kind = classes({ bracket: true, crowded: columns.length >= CROWDED_ROUNDS });
  // It can be focused so that the keyboard can scroll it.
  const attributes = { class: kind, role: "group", "aria-label": "Bracket", tabindex: 0 };
  return h("div", { ...attributes, onmount: scrollToCurrentRound }, columns);
}

/**
 * The round that has room for only one board, even if the event ended before it.
 * @param {Tournament} tournament
 */
export function finalRound({ rounds, earlier, pairings }) {
  const needed = [...earlier, ...pairings].map(({ round, board }) => round + Math.ceil(Math.log2(board)));
  return Math.max(rounds ?? 0, ...needed);
}

/**
 * @param {number} round
 * @param {number} lastRound
 */
export function knockoutRoundName(round, lastRound) {
  return LAST_ROUNDS[lastRound - round] ?? `Round ${round}`;
}

/**
 * @param {Pairing} pairing
 * @param {number} player counted from 0
 */
export function hasWon({ result }, player) {
  return result === WINS[player];
}

/**
 * A player's points from the games of a pairing so far.
 * @param {Pairing} pairing
 * @param {number} player counted from 0
 */
export function seriesScore({ games }, player) {
  const wins = games.filter(({ result }) => result === WINS[player]).length;
  const draws = games.filter(({ result }) => result === "draw").length;
  return inHalves(wins + draws / 2);
}

/** @param {Element} bracket */
function scrollToCurrentRound(bracket) {
  const current = bracket.querySelector(".bracket-round.current");
  if (!(current instanceof HTMLElement)) return;
  const spareWidth = bracket.clientWidth - current.offsetWidth;
  bracket.scrollLeft = current.offsetLeft - spareWidth / 2;
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @param {number} lastRound
 */
function drawRound(tournament, round, lastRound) {
  const pairings = [...tournament.earlier, ...tournament.pairings].filter((other) => other.round === round);
  const byBoard = new Map(pairings.map((pairing) => [pairing.board, pairing]));
  const slots = [];
  for (let board = 1; board <= 2 ** (lastRound - round); board++) {
    const pairing = byBoard.get(board);
    slots.push(pairing ? h("li", {}, drawPairing(pairing)) : drawEmptySlot());
  }
  const name = knockoutRoundName(round, lastRound);
  return h(
    "div",
    { key: round, class: classes({ "bracket-round": true, current: round === tournament.round }) },
    h("p", { class: "bracket-title" }, name),
    h("ol", { "aria-label": name }, slots),
  );
}

/** For a round that is yet to come, or a board to which nobody came through. */
function drawEmptySlot() {
  const line = h("div", { class: "bracket-player" });
  return h("li", { "aria-hidden": true }, h("div", { class: "bracket-pairing vacant" }, line, line));
}

/** @param {Pairing} pairing */
function drawPairing(pairing) {
  return h(
    "div",
    { class: classes({ "bracket-pairing": true, undecided: pairing.result === null }) },
    pairing.players.map((_, player) => drawPlayer(pairing, player)),
    isBye(pairing) && h("div", { class: "bracket-player bye" }, shortResult(pairing)),
  );
}

/**
 * @param {Pairing} pairing
 * @param {number} player counted from 0
 */
function drawPlayer(pairing, player) {
  const name = pairing.players[player];
  const goesThrough = pairing.result === "bye" || hasWon(pairing, player);
  const wasStopped = pairing.result === "unfinished" || pairing.result === "cancelled";
  const isOut = !goesThrough && pairing.result !== null && !wasStopped;
  const remark = remarkOn(pairing, player);
  const score = !pairing.forfeit && pairing.games.length > 0 && seriesScore(pairing, player);
  return h(
    "div",
    { class: classes({ "bracket-player": true, through: goesThrough, out: isOut }), title: name },
    named(name),
    goesThrough && h("span", { role: "img", "aria-label": "won" }, "✓"),
    remark && h("span", { class: "bracket-remark" }, remark),
    score && h("span", {}, score),
  );
}

/**
 * @param {Pairing} pairing
 * @param {number} player counted from 0
 */
function remarkOn(pairing, player) {
  if (isBye(pairing)) return "";
  if (pairing.result === "cancelled") return "not counted";
  if (pairing.result === "unfinished") return "unfinished, ½";
  if (pairing.absent.includes(player)) return "not here";
  return pairing.forfeit && !hasWon(pairing, player) ? "forfeit" : "";
}

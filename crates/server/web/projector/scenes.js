// What fills the screen under the header: before an event, during it, and after it.

import { drawBracket, finalRound } from "../events/bracket.js";
import { named } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { drawBoards } from "./boards.js";
import { PagedList } from "./paged-list.js";
import { drawEntrantRow, drawPairingRow, drawStandingRow } from "./rows.js";

/** @import { Projection, Tournament } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Feed } from "./feed.js" */

/** With no more players than this, the pairings and the standings fit in one half of the screen. */
const FEW_PLAYERS = 10;
/** The last four rounds of a bracket, which are for 16 players, fill the height of the screen. */
const MOST_BRACKET_ROUNDS = 4;
const MOST_WINNERS_NAMED = 4;

const entrantList = new PagedList("entrants", { columnRem: 10 });
const pairingList = new PagedList("pairings", { columnRem: 20 });
const standingList = new PagedList("standings", { columnRem: 10, isRanking: true });

/**
 * @param {Projection} projection
 * @param {Feed} feed
 */
export function drawScene(projection, feed) {
  const { tournament } = projection;
  if (tournament.status === "planned") return drawGathering(projection, feed.qrCodeImage);
  const boards = drawBoards(feed.featured.games, feed.isOutOfTouch);
  // The last game stays in sight for a moment before the winners are announced.
  if (tournament.status === "finished" && !boards) return drawEnding(tournament);
  if (showsBracket(tournament)) {
    const isFinal = tournament.round === finalRound(tournament);
    return panels(isFinal ? "playing" : "wide-bracket", drawLatestRounds(tournament), boards);
  }
  const pairings = drawPairings(tournament);
  if (tournament.format === "knockout") return panels("playing", pairings, boards);
  const standings = drawStandings(tournament);
  if (!boards) return panels("playing", pairings, standings);
  if (hasFewPlayers(tournament)) return panels("playing few", [pairings, standings], boards);
  return panels("playing", pairings, [boards, standings]);
}

/**
 * How many live boards the scene has room for.
 * @param {Tournament} tournament
 */
export function boardsWanted(tournament) {
  if (showsBracket(tournament)) return 2;
  return tournament.format === "knockout" || hasFewPlayers(tournament) ? 4 : 2;
}

/** @param {Tournament} tournament */
function hasFewPlayers({ standings }) {
  return standings.length <= FEW_PLAYERS;
}

/** @param {Tournament} tournament */
function showsBracket(tournament) {
  const roundsAfterThis = finalRound(tournament) - tournament.round;
  return tournament.format === "knockout" && roundsAfterThis < MOST_BRACKET_ROUNDS;
}

/**
 * @param {string} kind
 * @param {Child} left
 * @param {Child} right
 */
function panels(kind, left, right) {
  const panel = (/** @type {Child} */ content) => content && h("div", { class: "panel" }, content);
  return h("main", { class: kind }, panel(left), panel(right));
}

/**
 * @param {Projection} projection
 * @param {string} qrCodeImage
 */
function drawGathering({ tournament, join }, qrCodeImage) {
  const entrants = tournament.standings.filter(({ state }) => state !== "withdrawn");
  entrants.sort((a, b) => a.name.localeCompare(b.name));
  const list = entrantList.draw("Entered", entrants, drawEntrantRow, counted(entrants.length, "player"));
  const howToEnter = tournament.open ? "Then enter the event." : "The host enters the players.";
  if (!join) return panels("gathering", h("p", { class: "invitation" }, "Joining is closed."), list);
  const { host, hostname } = new URL(join.link);
  const isLocal = /^(localhost|127\.|\[::1\])/.test(hostname);
  const invitation = h(
    "div",
    { class: "invitation" },
    h(
      "div",
      { class: "qr-code" },
      qrCodeImage && h("img", { src: qrCodeImage, alt: "The join link as a QR code" }),
    ),
    h("p", {}, "Scan this, or open"),
    h("p", { class: "address" }, host),
    h("p", {}, "and type"),
    h("p", { class: "code" }, join.code),
    h("p", {}, isLocal ? "To let phones in, start the server with --lan." : howToEnter),
  );
  return panels("gathering", invitation, list);
}

/** @param {Tournament} tournament */
function drawPairings({ format, round, pairings }) {
  const rules = [...new Set(pairings.map(({ rules }) => rules))].join(", ");
  const isAnyoneAbsent = pairings.some(({ absent }) => absent.length > 0);
  const aside = [isAnyoneAbsent && [h("span", { class: "absent" }, "Not sat down"), " "], rules];
  if (format !== "arena") return pairingList.draw(`Round ${round}`, pairings, drawPairingRow, aside);
  // Games that have ended fill any room that is left, the latest first.
  const inPlay = pairings.filter(({ result }) => result === null);
  const ended = pairings.filter(({ result }) => result !== null).sort((a, b) => b.id - a.id);
  const shown = [...inPlay, ...ended].slice(0, Math.max(inPlay.length, pairingList.capacity));
  return pairingList.draw("Games", shown, drawPairingRow, aside);
}

/** @param {Tournament} tournament */
function drawStandings({ status, standings }) {
  return standingList.draw(
    status === "finished" ? "Final standings" : "Standings",
    standings,
    drawStandingRow,
  );
}

/**
 * The bracket from the round before this one, or from this one if that would not fit.
 * @param {Tournament} tournament
 */
function drawLatestRounds(tournament) {
  const earliestThatFits = finalRound(tournament) - MOST_BRACKET_ROUNDS + 1;
  return drawBracket(tournament, Math.max(1, tournament.round - 1, earliestThatFits));
}

/** @param {Tournament} tournament */
function drawEnding(tournament) {
  const { winners } = tournament;
  const names = winners.slice(0, MOST_WINNERS_NAMED).map((name) => h("p", { class: "winner" }, named(name)));
  const unnamed = winners.length - names.length;
  const headings = ["No winner", "Winner"];
  const announcement = h(
    "section",
    { class: classes({ winners: true, shared: winners.length > 1 }) },
    h("h2", {}, headings[winners.length] ?? "Joint winners"),
    names,
    unnamed > 0 && h("p", {}, `and ${counted(unnamed, "other")}`),
  );
  const results = showsBracket(tournament) ? drawLatestRounds(tournament) : drawStandings(tournament);
  return panels("ending", announcement, results);
}

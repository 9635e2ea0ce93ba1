// An event, live: for its players, its host, and anyone who watches.

import { currentAccount, hostAccount } from "../app/accounts.js";
import { address, restate } from "../app/address.js";
import { drawMissing } from "../pages/parts.js";
import * as api from "../server/api.js";
import { onClockFace } from "../table/players.js";
import { button, card, linkButton, named, row, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/screen.js";
import { drawBracket, finalRound } from "./bracket.js";
import { askToAgree, drawOwnPart } from "./entering.js";
import { drawEntrantName } from "./entrant.js";
import { drawHostTools, removeButton } from "./host-tools.js";
import { LongList } from "./long-list.js";
import { PairingsCard } from "./pairings.js";
import { drawEntrants } from "./seeding.js";
import { drawStandings, drawTieBreaks, STANDING_TRAITS } from "./standings.js";
import { canEnter, EventState } from "./state.js";
import { Terms } from "./terms.js";
import { drawWinners, summary } from "./words.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Group, Tournament, TournamentStanding } from "../server/types.js" */
/** @import { Reading } from "./state.js" */

/** Sitting down and moving are no news to an event, so the host's page asks who is holding things up. */
const HOST_POLL_MS = 5000;
/** A bracket of more than 64 players is too tall to read, so it begins at the last 64. */
const MOST_BRACKET_ROUNDS = 6;

/** @type {PageMaker} */
export function eventPage({ argument, filters }) {
  const state = new EventState(Number.parseInt(argument) || 0, false);
  const terms = new Terms();
  const pairings = new PairingsCard(state);
  const players = new LongList("Find a player");
  const poll = setInterval(pollForHost, HOST_POLL_MS);
  let tick = 0;
  let hasComeToEnter = filters.has("enter");

  /** Carries on from Enter in a list of events. It asks once, and not again after a reload or Back. */
  function offerEntry() {
    const { tournament } = state;
    if (!hasComeToEnter || !tournament) return;
    hasComeToEnter = false;
    restate(address("event", state.id));
    const account = currentAccount();
    if (account && canEnter(tournament, account.id)) askToAgree(state, tournament, terms, account);
  }

  function pollForHost() {
    const hasTables = state.tournament?.status === "playing" && !state.tournament.paper;
    if (hasTables && hostAccount() && !document.hidden) state.refresh();
  }

  /** @param {Tournament} tournament */
  function drawStandingsCard(tournament) {
    const drawName = (/** @type {TournamentStanding} */ standing) => drawEntrantName(state, standing);
    return card(
      "Standings",
      players.draw(tournament.standings, STANDING_TRAITS, (shown) =>
        drawStandings(tournament, shown, drawName),
      ),
      drawTieBreaks(tournament),
      drawExports(tournament),
    );
  }

  /**
   * What matters most at this stage comes first.
   * @param {Tournament} tournament
   */
  function drawColumns(tournament) {
    const howItWorks = terms.drawCard(tournament);
    if (tournament.status === "planned") return [drawEntrants(state, tournament, players), howItWorks];
    const bracket = tournament.format === "knockout" && drawBracketCard(tournament);
    const games = pairings.draw(tournament);
    const standings = drawStandingsCard(tournament);
    if (tournament.status === "playing") return [games, bracket, stack(standings, howItWorks)];
    return [bracket, standings, stack(games, howItWorks)];
  }

  /**
   * @param {Reading} reading
   * @param {Group} group
   */
  function drawEvent(reading, group) {
    const { tournament } = reading;
    const isHost = hostAccount() !== undefined;
    return h(
      "div",
      { class: "stack event" },
      h("div", { class: "card" }, drawHeading(reading), isHost && drawHostTools(state, tournament, group)),
      state.reading.drawTrouble(),
      drawOwnPart(state, reading, terms, group),
      h("div", { key: tournament.status, class: "columns" }, drawColumns(tournament)),
      row(linkButton("All events", address("events"), "quiet"), isHost && removeButton(tournament)),
    );
  }

  return {
    title: () => state.tournament?.name ?? "Event",
    isQuiet: true,
    tournament: { id: state.id, refresh: () => state.refresh() },
    // Names are the group's, so a change to one is no news to the event.
    refresh: () => state.refresh(),
    canBeLeftForGame: () => true,
    leave() {
      clearInterval(poll);
      clearTimeout(tick);
      state.stop();
    },
    afterDraw() {
      offerEntry();
      clearTimeout(tick);
      const left = state.reading.value && msLeft(state.reading.value);
      if (left) tick = setTimeout(redraw, (left % 1000 || 1000) + 1);
    },
    draw(group) {
      const reading = state.reading.value;
      return reading ? drawEvent(reading, group) : drawMissing("Event", state.reading.drawTrouble());
    },
  };
}

/**
 * Of an arena that is on.
 * @param {Reading} reading
 */
function msLeft({ tournament: { status, paused, seconds_left }, time }) {
  if (status !== "playing" || seconds_left === null) return undefined;
  const age = paused ? 0 : performance.now() - time;
  return Math.max(0, seconds_left * 1000 - age);
}

/** @param {Reading} reading */
function drawHeading(reading) {
  const { tournament } = reading;
  const left = msLeft(reading);
  const countdown = left === 0 ? "Time is up" : left && `${onClockFace(left)} left`;
  const isPaused = tournament.paused && tournament.status === "playing";
  return [
    h(
      "div",
      { class: "heading" },
      h("div", {}, h("p", { class: "eyebrow" }, summary(tournament)), h("h1", {}, named(tournament.name))),
      countdown && h("p", { class: "countdown", role: "timer" }, countdown),
    ),
    isPaused &&
      h("p", { class: "warning" }, "Paused. Games that are on can finish, but nobody new is paired."),
    drawWinners(tournament),
  ];
}

/** @param {Tournament} tournament */
function drawBracketCard(tournament) {
  const firstRound = Math.max(1, finalRound(tournament) - MOST_BRACKET_ROUNDS + 1);
  if (tournament.round < firstRound) return null;
  return h(
    "section",
    { class: "card event-bracket" },
    h("h2", {}, "Bracket"),
    drawBracket(tournament, firstRound),
  );
}

/** @param {Tournament} tournament */
function drawExports({ id, name }) {
  /** @param {"standings" | "pairings"} what */
  const saveButton = (what) => {
    const save = () => api.download(`tournaments/${id}/${what}.csv?excel=true`, `${name} ${what}.csv`);
    return button(`Save ${what} as CSV`, save, { class: "quiet" });
  };
  const print = linkButton("Print results", address("event-print", id), "quiet");
  return h("div", { class: "row exports" }, print, saveButton("standings"), saveButton("pairings"));
}

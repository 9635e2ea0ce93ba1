// A game that is on, or has just ended: for its players, and for anyone who watches.

import { address } from "../app/address.js";
import { soundSwitch } from "../app/sound.js";
import { drawAnnouncements, latestRoll } from "../board/announcements.js";
import { describeMotions } from "../board/traces.js";
import { titleInEvent } from "../events/words.js";
import { rulesSections } from "../pages/parts.js";
import { named, note, row } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { drawActions, drawQuestion, WISHES } from "./actions.js";
import { analyseButton } from "./afterwards.js";
import { drawFrame, drawMoves, moveInWords } from "./frame.js";
import { closeButton, rulesButton } from "./management.js";
import { drawClock, drawPlayers, hasSeries } from "./players.js";
import { legend } from "./prompts.js";
import { drawSharing, playersHere, playersWhoMay } from "./seating.js";

/** @import { Table } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Cover } from "./cover.js" */
/** @import { Moving } from "./moving.js" */
/** @import { TableState } from "./state.js" */

const WHY_UNSEEN = "Spectators see no secret moves.";

/**
 * @param {TableState} state
 * @param {Moving} moving
 * @param {Cover} cover
 * @param {Child} remarks of the table's event
 */
export function drawGame(state, moving, cover, remarks) {
  const { table } = state;
  const { tournament, rules } = table;
  const cards = table.players.map(({ name }, index) => ({
    name,
    side: table.sides[index],
    hasWon: table.winners?.includes(index) ?? false,
    isToMove: index === table.turn,
    wins: hasSeries(table) ? table.series.wins[index] : undefined,
    clock: drawClock(table, index, state.age),
  }));
  const parts = cover.isClosed ? coveredParts(state, moving, cover) : openParts(state, moving, remarks);
  return drawFrame({
    ...parts,
    kind: rules.has_chance || rules.has_secrets ? "announcing" : "",
    title: tournament ? titleInEvent(tournament) : table.rules.name,
    back: tournament
      ? { label: `Back to ${tournament.name}`, href: address("event", tournament.id) }
      : { label: "Back to the tables", href: address("") },
    players: drawPlayers(cards, parts.picture),
    details: () => drawDetails(state, cover),
  });
}

/**
 * @param {TableState} state
 * @param {Moving} moving
 * @param {Child} remarks
 */
function openParts(state, moving, remarks) {
  const { table } = state;
  const board = moving.drawBoard();
  return {
    picture: table.picture,
    prompt: [drawPrompt(table, moving), remarks],
    roll: moving.drawRoll(),
    board,
    hasKeypad: moving.hasKeypad,
    // A question lies over the buttons, and leaves the board as it is.
    controls: drawQuestion(state, moving) ?? [
      moving.drawTools(analyseButton(table)),
      drawActions(state, moving),
    ],
  };
}

/**
 * Only what every player may know.
 * @param {TableState} state
 * @param {Moving} moving
 * @param {Cover} cover
 */
function coveredParts(state, moving, cover) {
  const { picture, headline } = state.table;
  return {
    picture: { ...picture, contents: [], reserves: [], scores: [] },
    prompt: [h("p", { class: "headline" }, headline), h("p", { class: "advice" }, moving.advice)],
    board: cover.draw(),
    controls: drawQuestion(state, moving),
  };
}

/**
 * @param {Table} table
 * @param {Moving} moving
 */
function drawPrompt(table, moving) {
  const { picture, series, headline } = table;
  const isOurTurn = playersWhoMay(table, "move").length > 0;
  const news = moving.isHalfMade ? "" : declinedNews(table) || heldClockNews(table);
  const state = moving.isHalfMade || news ? [] : [series.result && headline, picture.status, legend(picture)];
  return [
    h("span", { class: "spoken" }, describeLastMove(table)),
    h("p", { class: classes({ headline: true, yours: isOurTurn }) }, series.result ?? headline),
    h("p", { class: "advice" }, moving.advice || news),
    !moving.advice && drawAnnouncements(picture),
    h("p", {}, !moving.advice && [...state, moving.prompt].filter(Boolean).join(" ")),
    table.has_secrets && playersHere(table).length === 0 && h("p", {}, WHY_UNSEEN),
    h("span", { class: "spoken" }, moving.spoken),
  ];
}

/** @param {Table} table */
function describeLastMove({ moves, picture }) {
  if (moves.length === 0) return "";
  // A roll counts as a move, and must not crowd out the one before it.
  const latest = moves.slice(latestRoll(picture) ? -2 : -1).map(moveInWords);
  return `Last move: ${latest.join(", then ")}. ${describeMotions(picture)}`;
}

/** @param {Table} table */
function declinedNews(table) {
  const { declined, players } = table;
  if (!declined || !playersHere(table).some(({ index }) => index === declined.from)) return "";
  return `${players[declined.by].name} does not want ${WISHES[declined.kind]}.`;
}

/** @param {Table} table */
function heldClockNews(table) {
  const { turn, players, allowed, clock } = table;
  const isAway = turn !== null && allowed.players[turn].includes("seen");
  if (!isAway || playersWhoMay(table, "move").length > 0) return "";
  return `${players[turn].name} has not seen the board yet${clock ? ", so the clock has not started" : ""}.`;
}

/**
 * @param {TableState} state
 * @param {Cover} cover
 */
function drawDetails(state, cover) {
  const { table } = state;
  return [
    table.tournament && h("p", {}, "The game is ", h("strong", {}, named(table.rules.name)), "."),
    playersHere(table).length === 0 && note("You are watching."),
    table.more_offers && note("These rules have too many moves to offer here, so only some can be picked."),
    hasSeries(table) && h("p", {}, h("strong", {}, table.series.score)),
    drawSharing(table),
    !cover.isClosed && drawMoves(table.moves),
    h(
      "details",
      {},
      h("summary", {}, "The rules"),
      state.rules.draw(({ text }) => rulesSections(text.sections)),
    ),
    soundSwitch(),
    row(rulesButton(state), closeButton(state)),
  ];
}

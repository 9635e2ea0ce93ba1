// What the players can do besides moving. A button is live if the server allows it, and otherwise says why not.

import { backToEvent } from "../events/at-table.js";
import { button, named, note } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { allOf } from "../ui/words.js";
import { rulesButton } from "./management.js";
import { accountThatMay, playersHere, playersWhoMay } from "./seating.js";
import { showHint } from "./turn.js";

/** @import { Permission, ProposalKind, Table } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Moving } from "./moving.js" */
/** @import { Local } from "./seating.js" */
/** @import { TableState } from "./state.js" */

export const WISHES = {
  takeback: "to take a move back",
  draw: "to call it a draw",
  rematch: "to play again",
};

/**
 * @param {TableState} state
 * @param {ProposalKind} kind
 * @param {Local} player
 */
function propose(state, kind, { account }) {
  return state.act({ action: "propose", kind, step: state.table.step }, account);
}

/**
 * @param {TableState} state
 * @param {Moving} moving
 */
export function drawActions(state, moving) {
  const { table } = state;
  /** @type {(label: string, player: Local, action: (player: Local) => unknown, kind?: string) => Child} */
  const control = (label, player, action, kind) =>
    button(label, () => moving.attempt(() => action(player)), { key: label, class: kind });
  /** @type {(label: string, player: Local | undefined, action: (player: Local) => unknown, whyNot: string) => Child} */
  const controlOrWhyNot = (label, player, action, whyNot) =>
    player ? control(label, player, action) : moving.drawUnavailable(label, whyNot);
  const first = (/** @type {Permission} */ permission) => playersWhoMay(table, permission).at(0);
  const resigner = first("resign");
  const rematcher = first("rematch");
  // Of those who share this device, a takeback is for whoever moved last.
  const { takeback_moves } = table.allowed;
  const regretters = playersWhoMay(table, "takeback").sort(
    (a, b) => takeback_moves[a.index] - takeback_moves[b.index],
  );
  const hint = (/** @type {Local} */ player) => showHint(state, moving, player.account);
  const takeBack = (/** @type {Local} */ player) => propose(state, "takeback", player);
  const offerDraw = (/** @type {Local} */ player) => askAboutDraw(state, player);
  const hasTakebacks = table.rules.takebacks && !table.rules.has_secrets;
  const duringGame = resigner && [
    table.rules.hints && controlOrWhyNot("Hint", first("hint"), hint, "Hints are for your own turn."),
    hasTakebacks && controlOrWhyNot("Take back", regretters.at(0), takeBack, whyNoTakeback(table)),
    controlOrWhyNot("Offer draw", first("draw"), offerDraw, whyNoDraw(table)),
    control("Resign", resigner, (player) => askAboutResigning(state, player)),
  ];
  const afterGame = rematcher && [
    control("Play again", rematcher, (player) => propose(state, "rematch", player), "primary"),
    rulesButton(state),
  ];
  const wayOn = table.phase === "over" && backToEvent(table, "primary");
  return h("div", { class: "actions" }, duringGame, afterGame, wayOn);
}

/** @param {Table} table */
function whyNoTakeback({ rules }) {
  return `You have no move to take back${rules.has_chance ? " since the last roll" : ""}.`;
}

/** @param {Table} table */
function whyNoDraw({ players }) {
  const hasComputer = players.some(({ kind }) => kind === "computer");
  return hasComputer ? "The computer never agrees to a draw." : "A draw cannot be offered now.";
}

/**
 * @param {TableState} state
 * @param {Local} player
 */
function askAboutDraw(state, player) {
  const { players } = state.table;
  // A member answers for their guests, so with nobody else to ask, the offer ends the game.
  const isFinal = players.every(({ by }) => by === player.account.id);
  const names = allOf(players.map(({ name }) => name));
  const text = isFinal
    ? `This ends the game, so ${names} should agree.`
    : "If everyone agrees, the game ends.";
  openDialog({
    title: "Call it a draw?",
    content: () => h("p", {}, text),
    submit: {
      label: isFinal ? "We agree to a draw" : "Offer a draw",
      action: () => propose(state, "draw", player),
    },
    applies: () => state.table.allowed.players[player.index].includes("draw"),
  });
}

/**
 * @param {TableState} state
 * @param {Local} player
 */
function askAboutResigning(state, { index, name, account }) {
  // The opponent may move meanwhile, so the step is read at the last moment.
  const action = () => state.act({ action: "resign", step: state.table.step }, account);
  openDialog({
    title: "Resign?",
    content: () => [
      h("p", {}, named(name), " will lose this game."),
      playersHere(state.table).length > 1 && note("On a shared device, you resign on your own turn."),
    ],
    submit: { label: "Resign", action, kind: "danger" },
    applies: () => state.table.allowed.players[index].includes("resign"),
  });
}

/**
 * A takeback, draw or rematch that waits for an answer, or a computer that could not move.
 * @param {TableState} state
 * @param {Moving} moving
 */
export function drawQuestion(state, moving) {
  const { table } = state;
  const { proposal, players, step, fault } = table;
  // Another question gets other buttons, so that a tap meant for this one cannot answer it.
  const key = [proposal?.kind, proposal?.from, step].join();
  /** @type {(text: Child, ...answers: Child[]) => Child} */
  const question = (text, ...answers) =>
    h("div", { class: "question", role: "alert", key }, h("p", { tabindex: 0 }, text), answers);
  /** @type {(label: string, action: () => Promise<unknown>, kind?: string) => Child} */
  const answer = (label, action, kind) =>
    button(label, () => moving.attempt(action), { key: label, class: kind });
  if (fault) {
    const account = accountThatMay(table, "retry");
    return question(fault, account && answer("Try again", () => state.act({ action: "retry" }, account)));
  }
  if (!proposal) return undefined;
  const { kind, from, agreed } = proposal;
  const asked = playersWhoMay(table, "agree").at(0);
  const decliner = asked ?? playersWhoMay(table, "decline").at(0);
  const decline = decliner && (() => state.act({ action: "decline" }, decliner.account));
  const wish = [named(players[from].name), ` would like ${WISHES[kind]}.`];
  if (asked && decline) {
    const agree = () => state.act({ action: "agree", kind, step }, asked.account);
    return question(
      [wish, " All right, ", named(asked.name), "?"],
      answer("Yes", agree, "primary"),
      answer("No", decline),
    );
  }
  const awaited = allOf(players.filter((_, index) => !agreed.includes(index)).map(({ name }) => name));
  return question([wish, ` Waiting for ${awaited}.`], decline && answer("Never mind", decline));
}

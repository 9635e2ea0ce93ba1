// The host's say on a pairing: a result from paper, a forfeit, or a correction.

import { button, named, note, radios } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { opponents, SCORES, shortResult } from "./words.js";

/** @import { GameResult, Pairing, Tournament, TournamentAction } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { EventState } from "./state.js" */

/** @typedef {{ value: string, label: Child, help?: string, action: TournamentAction }} Ruling */

/** @type {GameResult[]} */
const RESULTS = ["1-0", "draw", "0-1"];

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
export function drawRulings(state, tournament, pairing) {
  const who = pairing.players.join(" v ");
  if (pairing.result === "bye") return null;
  if (pairing.result !== null) {
    const correct = () => askForCorrection(state, tournament, pairing);
    return button("Correct", correct, { key: "correct", class: "quiet", "aria-label": `Correct ${who}` });
  }
  const label = tournament.paper ? "Forfeit" : "Result";
  const attributes = { key: label, class: "quiet", "aria-label": `${label} of ${who}` };
  return [
    tournament.paper && RESULTS.map((result) => drawQuickResult(state, pairing, result)),
    button(label, () => askForResult(state, tournament, pairing), attributes),
  ];
}

/**
 * A whole round arrives on paper at once, so each result takes one tap.
 * @param {EventState} state
 * @param {Pairing} pairing
 * @param {GameResult} result
 */
function drawQuickResult(state, pairing, result) {
  const face = SCORES[result].join("–");
  return button(face, () => state.act(gameResult(pairing, result)), {
    // The next game gets other buttons, so that a tap meant for this one cannot decide it.
    key: `${pairing.games.length} ${result}`,
    "aria-label": `${face}, ${inWords(pairing, result)}`,
  });
}

/**
 * @param {Pairing} pairing
 * @param {GameResult} result
 */
function inWords({ players: [first, second] }, result) {
  if (result === "draw") return `${first} and ${second} drew`;
  return `${result === "1-0" ? first : second} won`;
}

/**
 * @param {Pairing} pairing
 * @param {GameResult} result
 * @returns {TournamentAction}
 */
function gameResult({ id, games }, result) {
  return { action: "result", pairing: id, game: games.length + 1, result };
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
function askForResult(state, tournament, pairing) {
  const { id, players, games, table } = pairing;
  const results = RESULTS.map((result) => ({
    value: result,
    label: inWords(pairing, result),
    action: gameResult(pairing, result),
  }));
  /** @type {Ruling[]} */
  const forfeits = [[0], [1], [0, 1]].map((absent) => ({
    value: `absent ${absent.join()}`,
    label: absent.length > 1 ? "Both forfeit" : [named(players[absent[0]]), " forfeits"],
    help: absent.every((index) => pairing.absent.includes(index)) && table !== null ? "Not sat down" : "",
    action: { action: "forfeit", pairing: id, absent },
  }));
  const isSeries = tournament.games > 1 || games.length > 0;
  const remarks = [
    isSeries && note(`A result is for game ${games.length + 1}. A forfeit loses the whole pairing.`),
    tournament.format === "arena" && note("Whoever forfeits is withdrawn too, until they come back."),
    table !== null && note("This closes their table, with any game that is on."),
  ];
  if (tournament.paper) askForRuling(state, "Enter a forfeit", pairing, forfeits, remarks);
  else askForRuling(state, "Enter a result", pairing, [...results, ...forfeits], remarks);
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
function askForCorrection(state, tournament, pairing) {
  // Someone has to go through.
  const possible = RESULTS.filter((result) => result !== "draw" || tournament.format !== "knockout");
  const canReplay = tournament.format !== "arena" && pairing.round === tournament.round;
  /** @type {Ruling[]} */
  const rulings = (canReplay ? [...possible, null] : possible).map((result) => ({
    value: result ?? "again",
    label: result ? inWords(pairing, result) : "Play it again",
    action: { action: "correct", pairing: pairing.id, result },
  }));
  const isPast = pairing.round < tournament.round && tournament.format !== "knockout";
  const remark = note(
    `It stands as: ${shortResult(pairing)}.`,
    isPast && " Later rounds stay as they were paired.",
  );
  askForRuling(state, "Correct a result", pairing, rulings, remark);
}

/**
 * @param {EventState} state
 * @param {string} title
 * @param {Pairing} pairing
 * @param {Ruling[]} rulings
 * @param {Child} remarks
 */
function askForRuling(state, title, pairing, rulings, remarks) {
  let choice = "";
  const legend = h("span", {}, `Board ${pairing.board}: `, opponents(pairing));
  const action = async () => {
    const ruling = rulings.find(({ value }) => value === choice);
    if (ruling) await state.act(ruling.action);
  };
  const content = () => [radios(legend, rulings, choice, (value) => (choice = value)), remarks];
  openDialog({ title, content, submit: { label: "Save", action } });
}

// The host's say on a pairing: a result from paper, a forfeit, or a correction.

import { button, checkbox, named, note, radios } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { forfeitAndWithdraw } from "./absence.js";
import { isBye, opponents, SCORES, shortResult } from "./words.js";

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
  if (isBye(pairing)) return null;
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
 * @param {Pairing} pairing
 * @returns {Ruling[]}
 */
function forfeitsOf(pairing) {
  const { id, players, table } = pairing;
  return [[0], [1], [0, 1]].map((absent) => ({
    value: `absent ${absent.join()}`,
    label: absent.length > 1 ? "Both forfeit" : [named(players[absent[0]]), " forfeits"],
    help: absent.every((index) => pairing.absent.includes(index)) && table !== null ? "Not sat down" : "",
    action: { action: "forfeit", pairing: id, absent },
  }));
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
function askForResult(state, tournament, pairing) {
  const { games, table } = pairing;
  const results = RESULTS.map((result) => ({
    value: result,
    label: inWords(pairing, result),
    action: gameResult(pairing, result),
  }));
  const forfeits = forfeitsOf(pairing);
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
  const wasStopped = pairing.result === "unfinished" || pairing.result === "cancelled";
  const canReplay = tournament.format !== "arena" && pairing.round === tournament.round && !wasStopped;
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
  const forfeits = pairing.result === "unfinished" ? forfeitsOf(pairing) : [];
  const voiding =
    pairing.games.some(({ game }) => game !== null) &&
    note("Games that were played at a table are voided if you overrule them, or have them played again.");
  askForRuling(state, "Correct a result", pairing, [...rulings, ...forfeits], [remark, voiding]);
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
  let alsoWithdraws = false;
  const legend = h("span", {}, `Board ${pairing.board}: `, opponents(pairing));
  const chosenAction = () => rulings.find(({ value }) => value === choice)?.action;
  const action = async () => {
    const chosen = chosenAction();
    if (chosen?.action === "forfeit" && alsoWithdraws && canAlsoWithdraw(state, pairing, chosen)) {
      await forfeitAndWithdraw(state, pairing, chosen.absent);
    } else if (chosen) {
      await state.act(chosen);
    }
  };
  const content = () => [
    radios(legend, rulings, choice, (value) => (choice = value)),
    canAlsoWithdraw(state, pairing, chosenAction()) && [
      checkbox("Also withdraw them", alsoWithdraws, (isTicked) => (alsoWithdraws = isTicked)),
      note(alsoWithdraws ? "Only you can bring them back." : "Otherwise they are paired again next round."),
    ],
    remarks,
  ];
  openDialog({ title, content, submit: { label: "Save", action } });
}

/**
 * Whether an action is a forfeit by someone who would be paired again.
 * @param {EventState} state
 * @param {Pairing} pairing
 * @param {TournamentAction | undefined} action
 */
function canAlsoWithdraw({ tournament }, { people }, action) {
  if (action?.action !== "forfeit" || tournament?.status !== "playing") return false;
  const pairsEveryone = tournament.format === "swiss" || tournament.format === "round-robin";
  return pairsEveryone && action.absent.some((index) => people[index] !== null);
}

// What the host has filled in for a new event, and the plan that the server gets from it.

import { stored } from "../app/storage.js";
import { USUAL_RULES } from "../pages/parts.js";
import { chosenPlayers } from "./picking-players.js";

/** @import { Decider, Group, Level, TournamentFormat, TournamentPlan } from "../server/types.js" */
/** @import { Picked } from "./picking-players.js" */

/**
 * Numbers are kept as they were typed.
 * @typedef {object} Draft
 * @property {string} name
 * @property {TournamentFormat} format
 * @property {string[]} rules
 * @property {string} rounds empty for as many as the format needs
 * @property {string} minutes
 * @property {string} games
 * @property {Decider} decider
 * @property {string} deciderRules
 * @property {Level | ""} computer
 * @property {string} graceSeconds empty until the host picks
 * @property {boolean} paper
 * @property {boolean} closed
 * @property {Picked} players
 */

/** An arena would keep pairing someone who has walked off. In rounds, the host can see who is missing. */
const ARENA_GRACE_SECONDS = "60";
const NEVER = "0";

/**
 * It lasts through a reload, or a visit to the editor to add a clock.
 * @param {Group} group
 */
export const keptDraft = (group) =>
  stored("sessionStorage", `noughts.newEvent.${group.name}`, /** @type {Draft | undefined} */ (undefined));

/**
 * @param {Group} group
 * @returns {Draft}
 */
export function freshDraft(group) {
  return {
    name: unusedName(group),
    format: "swiss",
    rules: [group.tonight ?? USUAL_RULES],
    rounds: "",
    minutes: "20",
    games: "1",
    decider: "more-games",
    deciderRules: USUAL_RULES,
    computer: "",
    graceSeconds: "",
    paper: false,
    closed: false,
    players: { people: [], names: "" },
  };
}

/** @param {Group} group */
function unusedName({ tournaments }) {
  const usual = `${new Date().toLocaleDateString("en-GB", { weekday: "long" })} cup`;
  const taken = new Set(tournaments.map(({ name }) => name));
  let name = usual;
  for (let number = 2; taken.has(name); number++) name = `${usual} ${number}`;
  return name;
}

/** @param {Draft} draft */
export const hasRounds = ({ format }) => format === "swiss" || format === "round-robin";

/** @param {Draft} draft */
export const needsDeciderRules = ({ format, decider }) => format === "knockout" && decider === "other-rules";

/** @param {Draft} draft */
export const canHaveComputer = ({ format, paper }) => format !== "knockout" && !paper;

/** @param {Draft} draft */
export const rulesInUse = ({ format, rules }) => (format === "arena" ? rules.slice(0, 1) : rules);

/** @param {Draft} draft */
export const graceOf = ({ format, graceSeconds }) =>
  graceSeconds || (format === "arena" ? ARENA_GRACE_SECONDS : NEVER);

/**
 * A field that the form hides for this format is left out, whatever was typed in it before.
 * @param {Draft} draft
 * @param {Group} group
 */
export function planFrom(draft, group) {
  /** @type {TournamentPlan} */
  const plan = {
    name: draft.name.trim(),
    format: draft.format,
    rules: rulesInUse(draft),
    games: Number(draft.games),
    paper: draft.paper,
    closed: draft.closed,
    ...chosenPlayers(draft.players, group.people),
  };
  if (hasRounds(draft) && draft.rounds) plan.rounds = Number(draft.rounds);
  if (draft.format === "arena") plan.minutes = Number(draft.minutes);
  if (draft.format === "knockout") plan.decider = draft.decider;
  if (needsDeciderRules(draft)) plan.decider_rules = draft.deciderRules;
  if (draft.computer && canHaveComputer(draft)) plan.computer = draft.computer;
  if (!draft.paper) plan.grace_seconds = Number(graceOf(draft));
  return plan;
}

// The host's form for a new event.

import { hostAccount } from "../app/accounts.js";
import { address, redirect } from "../app/address.js";
import { drawMissing } from "../pages/parts.js";
import * as api from "../server/api.js";
import { LEVELS } from "../table/places.js";
import { checkbox, field, input, note, oneAtATime, problem, radios, select, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { chosenPlayers, drawPlayerPicker } from "./picking-players.js";
import { EventRulesPicker } from "./picking-rules.js";
import {
  canHaveComputer,
  freshDraft,
  graceOf,
  hasRounds,
  keptDraft,
  needsDeciderRules,
  planFrom,
} from "./plan.js";
import { FORMAT_NAMES } from "./words.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Decider, Group, TournamentFormat } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Draft } from "./plan.js" */

/** Rounds are reckoned for a class of this size until there are players to count. */
const A_CLASS = 30;
const FEWEST_SWISS_ROUNDS = 3;

/** @type {{ value: Decider, label: string }[]} */
const DECIDERS = [
  { value: "more-games", label: "They play more games" },
  { value: "other-rules", label: "They play a different game" },
  { value: "second-player", label: "The second player goes through" },
];

const GRACES = [
  { value: "0", label: "Is waited for, until I rule" },
  { value: "30", label: "Forfeits after 30 seconds" },
  { value: "60", label: "Forfeits after 1 minute" },
  { value: "120", label: "Forfeits after 2 minutes" },
  { value: "300", label: "Forfeits after 5 minutes" },
  { value: "3600", label: "Forfeits after 1 hour" },
  { value: "86400", label: "Forfeits after 1 day" },
];

/** @type {PageMaker} */
export function newEventPage(_route, group) {
  const kept = keptDraft(group);
  const draft = kept.get() ?? freshDraft(group);
  const rulesPicker = new EventRulesPicker();
  let refusal = "";
  let isMade = false;
  let hasLeft = false;

  /** @param {Group} group */
  async function create(group) {
    refusal = "";
    const { id } = await api.createTournament(planFrom(draft, group));
    isMade = true;
    kept.set(undefined);
    if (!hasLeft) redirect(address("event", id));
  }

  /** @param {Group} group */
  function drawDecider(group) {
    const changeRules = (/** @type {string} */ name) => (draft.deciderRules = name);
    return [
      radios("If a match is drawn", DECIDERS, draft.decider, (decider) => (draft.decider = decider)),
      needsDeciderRules(draft) &&
        rulesPicker.drawOne("Deciding game", draft.deciderRules, changeRules, group),
    ];
  }

  return {
    title: () => "New event",
    isQuiet: true,
    leave: () => (hasLeft = true),
    afterDraw: () => void (isMade || kept.set(draft)),
    draw(group) {
      if (!hostAccount()) return drawMissing("New event", note("Only the host can make an event."));
      const submit = oneAtATime(
        () => isMade || create(group),
        (text) => (refusal = text),
      );
      const name = input(draft.name, (name) => (draft.name = name), { required: true, maxlength: 60 });
      return h(
        "form",
        { class: "card event-form", onsubmit: submit },
        h("h1", {}, "New event"),
        field("Name", name),
        drawFormats(draft, group),
        drawLength(draft),
        draft.format === "knockout" && drawDecider(group),
        rulesPicker.drawRounds(draft, group),
        checkbox("Played on paper: I enter the results", draft.paper, (paper) => (draft.paper = paper)),
        drawPlayers(draft, group),
        h("details", {}, h("summary", {}, "More settings"), drawSettings(draft)),
        h(
          "div",
          { class: "pinned" },
          problem(refusal),
          h("button", { class: "primary large" }, "Create event"),
        ),
      );
    },
  };
}

/**
 * @param {Draft} draft
 * @param {Group} group
 */
function pickedCount(draft, group) {
  const { people, names } = chosenPlayers(draft.players, group.people);
  return people.length + names.length;
}

/**
 * @param {Draft} draft
 * @param {Group} group
 */
function drawFormats(draft, group) {
  const players = [pickedCount(draft, group), group.people.length].find((count) => count >= 2) ?? A_CLASS;
  const halvings = Math.ceil(Math.log2(players));
  const allPlayAll = players % 2 === 0 ? players - 1 : players;
  const swiss = Math.min(Math.max(halvings, FEWEST_SWISS_ROUNDS), allPlayAll);
  const takes = (/** @type {number} */ rounds) => `${counted(rounds, "round")} for ${players} players.`;
  /** @type {[TournamentFormat, string][]} */
  const explanations = [
    ["swiss", `Everyone plays every round, against someone with a similar score. About ${takes(swiss)}`],
    ["round-robin", `Everyone plays everyone. ${takes(allPlayAll)}`],
    ["knockout", `Lose, and you are out. ${takes(halvings)}`],
    ["arena", "Whoever is free plays again at once, until the time is up."],
  ];
  const options = explanations.map(([value, help]) => ({ value, label: FORMAT_NAMES[value], help }));
  return radios("Format", options, draft.format, (format) => (draft.format = format));
}

/** @type {(label: string, value: string, change: (value: string) => void, placeholder?: string) => Child} */
const numberField = (label, value, change, placeholder) =>
  field(label, input(value, change, { type: "number", min: 1, placeholder, required: !placeholder }));

/** @param {Draft} draft */
function drawLength(draft) {
  return [
    hasRounds(draft) &&
      numberField("Rounds", draft.rounds, (rounds) => (draft.rounds = rounds), "As many as it needs"),
    draft.format === "arena" && numberField("Minutes", draft.minutes, (minutes) => (draft.minutes = minutes)),
  ];
}

/**
 * @param {Draft} draft
 * @param {Group} group
 */
function drawPlayers(draft, group) {
  const count = pickedCount(draft, group);
  return h(
    "details",
    {},
    h("summary", {}, "Enter players now", count > 0 && ` (${count})`),
    stack(
      note("You can leave this empty. Players enter from their own devices, and you can add them later."),
      drawPlayerPicker(draft.players, group.people, draft.paper),
    ),
  );
}

/** @param {Draft} draft */
function drawSettings(draft) {
  const lengths = [1, 2, 3, 4, 5, 6].map((games) => ({
    value: String(games),
    label: games === 1 ? "One game" : `The best of ${games} games`,
  }));
  const fillers = [
    { value: "", label: "Has a bye, or waits" },
    ...LEVELS.map((level) => ({ value: level, label: `Plays the computer: ${level}` })),
  ];
  const changeComputer = (/** @type {string} */ value) =>
    (draft.computer = LEVELS.find((level) => level === value) ?? "");
  const atTables = [
    canHaveComputer(draft) &&
      field("With odd numbers, the spare player", select(fillers, draft.computer, changeComputer)),
    field(
      "Someone who does not sit down",
      select(GRACES, graceOf(draft), (seconds) => (draft.graceSeconds = seconds)),
    ),
    note("Two who share a device play one after the other, so allow them the time."),
  ];
  return stack(
    field(
      "Each pairing is",
      select(lengths, draft.games, (games) => (draft.games = games)),
    ),
    note("Players take turns to start, so an even number is fairest."),
    !draft.paper && atTables,
    checkbox("Only I enter players", draft.closed, (closed) => (draft.closed = closed)),
  );
}

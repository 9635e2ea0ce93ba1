// Running an event: starting, pausing and ending it, adding players, and the projector's link.

import { address, goAfter } from "../app/address.js";
import { session } from "../app/session.js";
import * as api from "../server/api.js";
import { Refusal } from "../server/refusal.js";
import { button, copyable, named, note, row } from "../ui/controls.js";
import { carefulButton, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { chosenPlayers, drawPlayerPicker } from "./picking-players.js";
import { absentees, notSatDown } from "./words.js";

/** @import { Group, Tournament, TournamentFormat } from "../server/types.js" */
/** @import { Picked } from "./picking-players.js" */
/** @import { EventState } from "./state.js" */

const UNPLAYED_ROUND = "A round with no result yet does not count.";
/** @type {Record<TournamentFormat, string>} */
const IF_CUT_SHORT = {
  swiss: `In this round, a bye or an unfinished game is a draw. ${UNPLAYED_ROUND}`,
  "round-robin": `An unfinished game is a draw. ${UNPLAYED_ROUND}`,
  knockout: "Those who are still in share first place.",
  arena: "Unfinished games do not count.",
};
const MOST_ABSENTEES_NAMED = 30;

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {Group} group
 */
export function drawHostTools(state, tournament, group) {
  const { status, paused, projector, open } = tournament;
  const whilePlaying = [
    paused
      ? button("Resume", () => state.act({ action: "resume" }), { key: "resume", class: "primary" })
      : button("Pause", () => state.act({ action: "pause" }), { key: "pause" }),
    button("Finish early", () => askToFinish(state)),
  ];
  const invitation = [
    "Players join with the code ",
    h("strong", {}, group.join.code),
    ", and then enter here.",
  ];
  return h(
    "section",
    { class: "stack", "aria-label": "The host's tools" },
    row(
      status === "planned" && button("Start", () => askToStart(state), { class: "primary" }),
      status === "playing" && whilePlaying,
      status !== "finished" && button("Add players", () => askForPlayers(state, tournament)),
      projector && button("Projector", () => showProjectorLink(state)),
    ),
    status === "planned" && open && group.joining && note(invitation),
  );
}

/** @param {Tournament} tournament */
export function removeButton({ id, name }) {
  const warning = [
    named(name),
    " and its standings will be gone for good. Its games stay in the group's results.",
  ];
  return carefulButton("Remove event", warning, () => goAfter(api.removeTournament(id), address("events")));
}

/** @param {Tournament | undefined} tournament */
const entrantsOf = (tournament) => (tournament?.standings ?? []).filter(({ state }) => state !== "withdrawn");

/** @param {EventState} state */
function askToStart(state) {
  const content = () =>
    h(
      "p",
      {},
      `${counted(entrantsOf(state.tournament).length, "player")} will be paired, and the seeds fixed.`,
    );
  openDialog({
    title: "Start the event?",
    content,
    submit: { label: "Start", action: () => state.act({ action: "start" }) },
    applies: () => state.tournament?.status === "planned",
  });
}

/** @param {EventState} state */
function askToFinish(state) {
  // Sitting down is no news to an event, so who is absent may be out of date.
  state.refresh();
  const content = () => {
    const { tournament } = state;
    if (!tournament) return null;
    const effect = "Games that are on will stop, and everyone is ranked as things stand.";
    return [h("p", {}, `${effect} ${IF_CUT_SHORT[tournament.format]}`), drawAbsenteeWarning(tournament)];
  };
  openDialog({
    title: "Finish early?",
    content,
    submit: { label: "Finish early", action: () => state.act({ action: "finish" }), kind: "danger" },
  });
}

/** @param {Tournament} tournament */
function drawAbsenteeWarning({ format, games, pairings }) {
  const all = pairings.flatMap(absentees);
  if (all.length === 0 || format === "arena") return null;
  const names = all.slice(0, MOST_ABSENTEES_NAMED);
  if (all.length > names.length) names.push(counted(all.length - names.length, "other"));
  const draw = games > 1 ? "get a draw, or a win in a series that they lead," : "get a draw";
  const gain = format === "knockout" ? "share first place" : draw;
  const mayBeDropped = format !== "knockout" && pairings.every((pairing) => pairing.games.length === 0);
  const subject = mayBeDropped ? "If this round counts, they" : "They";
  const warning = `${notSatDown(names)}. ${subject} would ${gain} unless you give a forfeit first.`;
  return h("p", { class: "warning" }, warning);
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 */
function askForPlayers(state, tournament) {
  /** @type {Picked} */
  const picked = { people: [], names: "" };
  // The list stays still while the host ticks it, whoever enters meanwhile.
  const entered = new Set(entrantsOf(tournament).map(({ person }) => person));
  const offered = () => (session.group?.value?.people ?? []).filter(({ id }) => !entered.has(id));
  const action = () => {
    const { people, names } = chosenPlayers(picked, offered());
    if (people.length + names.length === 0) throw Refusal.saying("Tick someone, or type a name.");
    return state.act({ action: "add", people, names });
  };
  const content = () => drawPlayerPicker(picked, offered(), tournament.paper);
  openDialog({ title: "Add players", content, submit: { label: "Add", action } });
}

/** @param {EventState} state */
function showProjectorLink(state) {
  const replace = () => state.act({ action: "replace-projector-link" });
  const content = () => {
    const link = state.tournament?.projector;
    if (!link) return null;
    // This device may know the server by another name than the one in the link.
    const href = `projector.html${new URL(link).hash}`;
    return [
      row(
        h(
          "a",
          { class: "button primary", href, target: "_blank", rel: "noopener" },
          "Open the projector page",
        ),
      ),
      h("p", {}, "Or tap this link to select it, and open it on the computer with the big screen:"),
      copyable(link),
      note("It shows the join code, the games and the standings. It cannot change anything."),
      row(
        carefulButton(
          "Replace the link",
          "The old link will stop working, on any screen that shows it.",
          replace,
        ),
      ),
    ];
  };
  openDialog({ title: "Projector", content });
}

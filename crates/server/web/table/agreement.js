// Before a game: who sits where, the rules, and who has accepted them.

import { address, goAfter } from "../app/address.js";
import { backToEvent } from "../events/at-table.js";
import { titleInEvent } from "../events/words.js";
import { leadingSections, rulesSections } from "../pages/parts.js";
import { button, entries, named, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { closeButton, rulesButton } from "./management.js";
import { PlaceChooser } from "./places.js";
import { drawSide } from "./players.js";
import { accountThatMay, drawSharing, playersHere, playersWhoMay } from "./seating.js";

/** @import { Group } from "../server/types.js" */
/** @import { Board } from "../board/board.js" */
/** @import { TableState } from "./state.js" */

/**
 * @param {TableState} state
 * @param {Group} group
 * @param {Board} board
 */
export function drawAgreement(state, group, board) {
  const { table } = state;
  const { tournament } = table;
  const leaver = playersWhoMay(table, "leave").at(0);
  const leave = leaver && (() => goAfter(state.act({ action: "leave" }, leaver.account), address("")));
  const places = table.players.map((_, index) => drawPlace(state, group, index));
  const rules = state.rules.draw(({ text }) => {
    const shown = leadingSections(text.sections);
    const rest = text.sections.slice(shown.length);
    return [
      rulesSections(shown),
      rest.length > 0 && h("details", {}, h("summary", {}, "All the rules"), rulesSections(rest)),
    ];
  });
  return h(
    "div",
    { class: "card narrow agreement" },
    h("p", { class: "eyebrow" }, tournament ? titleInEvent(tournament) : "Everyone has to agree"),
    h("h1", {}, table.rules.name),
    entries(places),
    drawSharing(table),
    rules,
    h("div", { class: "picture" }, board.draw(table.picture)),
    row(rulesButton(state), leave && button("Leave", leave), closeButton(state), backToEvent(table)),
    h("div", { class: "pinned" }, drawAcceptance(state)),
  );
}

/** @param {TableState} state */
function drawAcceptance(state) {
  const { table } = state;
  const undecided = playersWhoMay(table, "accept");
  if (undecided.length === 0) {
    return h("p", { key: "waiting", role: "status", tabindex: -1, "data-focus": true }, table.headline);
  }
  // People agree to what they were shown, so without the rules in words there is nothing to agree to.
  const revision = state.rules.value?.revision;
  const accounts = new Map(undecided.map(({ account }) => [account.id, account]));
  const accept =
    revision !== undefined &&
    (async () => {
      for (const account of accounts.values()) await state.act({ action: "accept", revision }, account);
    });
  const label = playersHere(table).length > 1 ? "We agree to these rules" : "I agree to these rules";
  return button(label, accept, { key: table.rules.revision, class: "primary large", "data-focus": true });
}

/**
 * @param {TableState} state
 * @param {Group} group
 * @param {number} index
 */
function drawPlace(state, group, index) {
  const { table } = state;
  const { kind, name, accepted } = table.players[index];
  const sitter = kind === "open" && accountThatMay(table, "sit");
  const seater = accountThatMay(table, "seat");
  const change = () => {
    if (!seater) return;
    const chooser = new PlaceChooser("open");
    const action = () => state.act({ action: "seat", player: index, place: chooser.place }, seater);
    // A guest plays on the device of whoever seats them, so it must be a member who does.
    const content = () => [
      kind !== "open" && h("p", { class: "warning" }, named(name), " will lose this seat."),
      chooser.draw("Player", group, seater.id !== null),
    ];
    const applies = () =>
      accountThatMay(state.table, "seat") !== undefined && state.table.players.at(index)?.name === name;
    openDialog({ title: "Who sits here?", content, submit: { label: "Seat them", action }, applies });
  };
  const readiness = accepted ? "✓ Agreed" : "Not agreed yet";
  return h(
    "li",
    { class: "entry" },
    drawSide(table.sides[index], table.picture.look),
    h(
      "span",
      { class: "who" },
      h("strong", {}, kind === "open" ? "Free seat" : named(name)),
      h("small", { class: accepted && "agreed" }, kind === "open" ? "Waiting for someone" : readiness),
    ),
    sitter &&
      button("Sit here", () => state.act({ action: "sit", player: index }, sitter), { class: "primary" }),
    seater && button("Change", change, { class: "quiet" }),
  );
}

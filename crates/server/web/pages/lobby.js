// The first page: tonight's rules, and the tables.

import { get } from "../api.js";
import { h, part } from "../dom.js";
import { watchGroup } from "../live.js";
import { openTable } from "../table/places.js";
import { address, button, card, linkButton, named, note, row } from "../ui.js";
import { invitation, picture, rulesSections, USUAL_RULES } from "./parts.js";
import { addPlayer } from "./player.js";

/** @import { Group, Page, Rules } from "../types.js" */

/** @type {Page} */
export async function lobbyPage({ group, signal }) {
  const [featured, tables, invite] = [part(), part(), part()];
  await watchGroup(group, signal, async (group) => {
    await tables.update(group.tables, () => tableList(group));
    await featured.update([group.tonight, group.presets], () => featuredRules(group));
    await invite.update([group.join, group.joining], () => invitation(group));
  });
  const hosting = card(
    "You are the host",
    note("To play as well, add yourself as a player."),
    row(button("Add a player", () => addPlayer(group), "primary")),
  );
  const side = h("div", { class: "stack" }, !group.me && hosting, tables.element, invite.element);
  return h("div", { class: "columns" }, featured.element, side);
}

/** @param {Group} group */
async function featuredRules({ tonight }) {
  const name = tonight ?? USUAL_RULES;
  /** @type {Rules} */
  const rules = await get(`rules/${encodeURIComponent(name)}`);
  return h(
    "section",
    { class: "card featured" },
    h("p", { class: "eyebrow" }, tonight ? "Our rules for tonight" : "Ready when you are"),
    h("h1", {}, rules.text.name),
    rules.text.summary !== "" && note(rules.text.summary),
    picture(rules.view, 210).element,
    tonight && rulesSections(rules.text.sections.slice(0, 1)),
    button("Play", () => openTable(name, rules.seats), "primary large"),
    row(
      linkButton("Read the rules", address("rules", name), "quiet"),
      linkButton("Pick another game", address("library"), "quiet"),
    ),
  );
}

/** @param {Group} group */
function tableList({ tables, me }) {
  const items = tables.map(({ id, rules, phase, players }) => {
    const mine = players.some(({ by }) => by === me?.id);
    const free = phase === "agreeing" && players.some(({ kind }) => kind === "open");
    const own = { agreeing: "Get ready", playing: "Carry on", over: "Finished" }[phase];
    const others = free && me ? "Join in" : phase === "over" ? "Finished" : "Watch";
    const rank = phase === "over" ? 3 : mine ? 0 : free ? 1 : 2;
    const names = players.map(({ kind, name }, index) => [
      index > 0 && " v ",
      named(kind === "open" ? "anyone" : name),
    ]);
    const link = h(
      "a",
      { class: "entry", href: address("table", id) },
      h("span", {}, h("strong", {}, names), h("small", {}, rules)),
      h("span", { class: rank < 2 ? "tag strong" : "tag" }, mine ? own : others),
    );
    return { rank, element: h("li", {}, link) };
  });
  const sorted = items.sort((a, b) => a.rank - b.rank).map(({ element }) => element);
  const empty = note("Nobody is playing yet. Press Play to open a table.");
  return card("Tables", tables.length > 0 ? h("ul", { class: "entries" }, sorted) : empty);
}

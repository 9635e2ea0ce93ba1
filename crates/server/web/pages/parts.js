// Parts that several pages show.

import { address } from "../app/address.js";
import { dataTable, linkButton, named, note, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { allOf } from "../ui/words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Change, Comparison, Group, ListedTable, Merging, PastPlayer, Preset, Rules, Section, Variants } from "../server/types.js" */
/** @import { Option } from "../ui/controls.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * A bundled or installed game, even if a preset has its name.
 * @param {string} name
 */
export const gameReference = (name) => `games/${name}`;

/**
 * Exactly this revision, whatever is saved later.
 * @param {Preset} preset
 */
const presetReference = ({ name, number }) => `presets/${name}/${number}`;

/** The game that is offered until the group picks another. */
export const USUAL_RULES = gameReference("classic");

/**
 * What a name in an address means now. A `reference` is to rules that never change, and a table is opened
 * by the `playable` name.
 * @param {string} name
 * @param {Group} group
 */
export function resolveRules(name, { presets }) {
  const preset = presets.find((preset) => preset.name === name);
  if (preset) return { preset, reference: presetReference(preset), playable: name };
  const reference = name.includes("/") ? name : gameReference(name);
  return { preset, reference, playable: reference };
}

/**
 * The bundled and installed games with these names. Of two that share one, only the first can be played.
 * @param {Variants} listed
 * @param {string[]} names
 */
export function gamesNamed({ variants }, names) {
  return [...new Set(names)].flatMap(
    (wanted) => variants.find(({ name, origin }) => name === wanted && origin !== "preset") ?? [],
  );
}

/**
 * The presets, then the games of each family.
 * @param {Variants} listed
 * @param {Preset[]} presets
 * @returns {Option[]}
 */
export function rulesOptions(listed, presets) {
  const games = listed.families.flatMap((family) =>
    gamesNamed(listed, family.games).map(({ name, title }) => {
      return { value: gameReference(name), label: title, group: family.title };
    }),
  );
  return [...presets.map(({ name }) => ({ value: name, label: `${name} (house rules)` })), ...games];
}

/**
 * @param {Section[]} sections
 * @param {"h2" | "h3"} level of their headings
 */
export function rulesSections(sections, level = "h2") {
  return sections.map(({ heading, sentences }) => {
    const items = sentences.map((text) => h("li", {}, text));
    return h("div", { class: "rules" }, h(level, { class: "eyebrow" }, heading), h("ul", {}, items));
  });
}

/**
 * What to read first. A designer's overview is never enough, since it may not say what was changed.
 * @param {Section[]} sections
 */
export function leadingSections(sections) {
  return sections.slice(0, sections[0]?.heading === "Overview" ? 2 : 1);
}

/**
 * The name, summary and starting position of some rules.
 * @param {string} kind
 * @param {Rules} rules
 * @param {Board} board
 */
export function drawCover(kind, { text, picture }, board) {
  return [
    kind && h("p", { class: "eyebrow" }, kind),
    h("h1", {}, text.name),
    text.summary && note(text.summary),
    h("div", { class: "picture" }, board.draw(picture)),
  ];
}

/** @param {ListedTable} table */
export function tableNames({ players }) {
  return players.map(({ kind, name }, index) => [
    index > 0 && " v ",
    kind === "open" ? "anyone" : named(name),
  ]);
}

/** @param {Pick<PastPlayer, "name" | "seat">[]} players */
export function namesBySeat(players) {
  return [...players].sort((a, b) => a.seat - b.seat).map(({ name }) => name);
}

/** @param {Change[]} changes */
export function drawChanges(changes) {
  if (changes.length === 0) return note("Nothing differs.");
  const rows = changes.map(({ label, before, after }) => ({ key: label, cells: [label, before, after] }));
  return dataTable(["What", "Before", "After"], rows, "changes");
}

/**
 * What has happened to a preset since an edit of it was begun.
 * @param {Merging} merging
 */
export function describeMerging(merging) {
  const changed = "These rules have been changed since this was begun";
  switch (merging.kind) {
    case "unneeded":
      return "";
    case "merged":
      return `${changed}. Those changes are kept too.`;
    case "conflict":
      return `${changed}, and both change ${allOf(merging.fields)}.`;
    case "clash":
      return `${changed}, in a way that cannot go with it.`;
  }
}

/**
 * What saving would do to the preset that is already there.
 * @param {Comparison} comparison
 * @param {Group} group
 */
export function drawComparison({ replaces, changes, merging }, { tonight }) {
  if (!replaces) return null;
  const which = `“${replaces.name}”${replaces.name === tonight ? ", tonight's rules" : ""}`;
  const meanwhile = describeMerging(merging);
  return [
    h("p", {}, `This takes the place of ${which}. Revision ${replaces.number} stays in the history.`),
    meanwhile && h("p", { class: "warning" }, meanwhile),
    drawChanges(changes),
  ];
}

/**
 * A page whose subject has not arrived, or cannot be had.
 * @param {string} title
 * @param {Child} trouble
 */
export function drawMissing(title, trouble) {
  return h(
    "div",
    { class: "card narrow" },
    h("h1", {}, title),
    trouble,
    row(linkButton("Back to the tables", address(""))),
  );
}

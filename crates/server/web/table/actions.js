// What the people at a table can do besides moving: agree, ask, resign and leave.

import { hostAccount } from "../accounts.js";
import { get, remove } from "../api.js";
import { h } from "../dom.js";
import { rulesSections, rulesSelect } from "../pages/parts.js";
import { address, button, carefulButton, dialog, field, go, listed, named, note, row } from "../ui.js";
import { placeChooser } from "./places.js";
import { drawSide } from "./players.js";

/** @import { Account } from "../accounts.js" */
/** @import { Group, Rules, Table } from "../types.js" */
/** @import { Seating } from "./seating.js" */

/**
 * A table as this device sees it.
 * @typedef {object} Scene
 * @property {Table} table
 * @property {Rules | undefined} rules the table's revision, once it has been fetched
 * @property {number | undefined} me
 * @property {ReturnType<Seating["here"]>} here
 * @property {(action: Record<string, unknown>, caller?: Account) => Promise<void>} act
 * @property {() => Promise<void>} hint
 */

const WISHES = { takeback: "to take a move back", draw: "to call it a draw", rematch: "to play again" };

/**
 * Before the game: who sits where, the rules, and who has accepted them.
 * @param {Scene} scene
 */
export function agreement(scene) {
  const { table, rules, here, act } = scene;
  const undecided = here.filter(({ accepted }) => !accepted);
  const accept = async () => {
    const accounts = new Map(undecided.map(({ account }) => [account.id, account]));
    for (const account of accounts.values())
      await act({ action: "accept", revision: rules?.revision }, account);
  };
  const label = here.length > 1 ? "We agree to these rules" : "I agree to these rules";
  return h(
    "section",
    { class: "card" },
    h("p", { class: "eyebrow" }, "Everyone has to agree"),
    h("h2", {}, rules?.text.name ?? table.rules.name),
    h(
      "ul",
      { class: "entries" },
      table.players.map((_, index) => place(scene, index)),
    ),
    rules && rulesSections(rules.text.sections.slice(0, 1)),
    rules && undecided.length > 0 && button(label, accept, "primary large"),
  );
}

/**
 * @param {Scene} scene
 * @param {number} index
 */
function place({ table, me, here, act }, index) {
  const { kind, name, accepted } = table.players[index];
  const change = async () => {
    /** @type {Group} */
    const group = await get("group");
    const chooser = placeChooser("Player", group);
    const action = () =>
      act({ action: "seat", player: index, place: chooser.place() }, opener ? undefined : hostAccount());
    dialog("Who sits here?", chooser.element, { label: "Seat them", action });
  };
  const opener = table.opener === me;
  const state = kind === "open" ? "Waiting for someone" : accepted ? "✓ Agreed" : "Not agreed yet";
  const who = h("strong", {}, named(kind === "open" ? "Free seat" : name));
  const free = kind === "open" && me !== undefined && here.length === 0;
  return h(
    "li",
    { class: "entry" },
    drawSide(table.sides[index]),
    h("span", { class: "who" }, who, h("small", { class: accepted && "agreed" }, state)),
    free && button("Sit here", () => act({ action: "sit", player: index }), "primary"),
    (opener || hostAccount()) && button("Change", change, "quiet"),
  );
}

/**
 * A takeback, draw or rematch that waits for an answer, or a computer that could not move.
 * @param {Scene} scene
 */
export function question({ table, here, act }) {
  const { proposal, players, step, fault } = table;
  if (fault) {
    const caller = here[0]?.account ?? hostAccount();
    const retry = caller && button("Try again", () => act({ action: "retry" }, caller));
    return h("div", { class: "question" }, h("p", {}, fault), retry);
  }
  if (!proposal) return null;
  const { kind, from, agreed } = proposal;
  const asked = here.find(({ index }) => !agreed.includes(index));
  const waiting = listed(players.filter((_, index) => !agreed.includes(index)).map(({ name }) => name));
  const decline = () => act({ action: "decline" }, (asked ?? here[0]).account);
  const answers = asked
    ? [
        button("Yes", () => act({ action: "agree", kind, step }, asked.account), "primary"),
        button("No", decline),
      ]
    : here.length > 0 && button("Never mind", decline);
  const ending = asked ? `All right, ${asked.name}?` : `Waiting for ${waiting}.`;
  const text = h("p", {}, named(players[from].name), ` would like ${WISHES[kind]}. ${ending}`);
  return h("div", { class: "question" }, text, row(answers));
}

/**
 * The buttons under the board.
 * @param {Scene} scene
 */
export function playActions({ table, here, act, hint }) {
  const { phase, step, turn, rules, moves, proposal, players } = table;
  if (here.length === 0 || phase === "agreeing") return null;
  // On a shared device, the player to move is holding it, and a takeback is for whoever just moved.
  const mover = here.find(({ index }) => index === turn);
  const actor = mover ?? here[0];
  const previous = here.find(({ index }) => index === (Number(turn) + players.length - 1) % players.length);
  /** @type {(kind: string, by?: { account: Account }) => () => Promise<void>} */
  const propose =
    (kind, by = actor) =>
    () =>
      act({ action: "propose", kind, step }, by.account);
  if (phase === "over") return !proposal && button("Play again", propose("rematch"), "primary large");
  const resign = () => act({ action: "resign", step }, actor.account);
  /** @type {(able: unknown, control: HTMLButtonElement) => HTMLElement} */
  const when = (able, control) => Object.assign(control, { disabled: !able });
  return [
    rules.hints && when(mover, button("Hint", hint)),
    rules.takebacks &&
      when(moves.length > 0 && !proposal, button("Take back", propose("takeback", previous))),
    players.every(({ kind }) => kind !== "computer") &&
      when(!proposal, button("Offer a draw", propose("draw"))),
    carefulButton("Resign", `${actor.name} will lose this game.`, resign),
  ];
}

/**
 * Changing the rules, leaving and closing the table.
 * @param {Scene} scene
 */
export function tableActions({ table, me, here, act }) {
  const involved = here.length > 0 || table.opener === me;
  const caller = here[0]?.account ?? (involved ? undefined : hostAccount());
  const changeRules = async () => {
    const choice = await rulesSelect(table.rules.name);
    const action = () => act({ action: "rules", rules: choice.value }, caller);
    const content = [field("Rules", choice), note("Everyone will be asked to agree again.")];
    dialog("Play something else", content, { label: "Use these rules", action });
  };
  const leave = () => act({ action: "leave" }, caller).then(() => go(address("")));
  const close = () => remove(`tables/${table.id}`, hostAccount() ?? caller).then(() => go(address("")));
  const playing = table.phase === "playing";
  const alone = table.players.every(({ by }) => by === null || by === me);
  return [
    !playing && (involved || hostAccount()) && button("Play something else", changeRules),
    table.phase === "agreeing" && here.length > 0 && button("Leave", leave),
    (hostAccount() || (involved && (!playing || alone))) &&
      carefulButton("Close table", "Finished games are kept. An unfinished one counts for nobody.", close),
  ];
}

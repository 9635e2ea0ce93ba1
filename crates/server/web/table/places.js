// Choosing who sits at a table.

import { get, post } from "../api.js";
import { h, set } from "../dom.js";
import { address, dialog, field, go, nameInput, select } from "../ui.js";

/** @import { Group, Place } from "../types.js" */

const LEVELS = ["beginner", "easy", "medium", "hard"];

/**
 * The controls for one place.
 * @param {string} label
 * @param {Group} group
 * @param {string} selected
 */
export function placeChooser(label, { people, me }, selected = "open") {
  const choice = select(
    [
      ["open", "Anyone who joins"],
      ...people.map(({ id, label }) => option(`person:${id}`, id === me?.id ? `${label} (you)` : label)),
      ...(me ? [option("guest", "A guest on this device")] : []),
      ...LEVELS.map((level) => option(`computer:${level}`, `Computer: ${level}`)),
    ],
    selected,
  );
  const guest = nameInput("Guest");
  const guestField = field("Guest's name", guest);
  const reveal = () => {
    set(guestField, { hidden: choice.value !== "guest" });
    guest.disabled = choice.value !== "guest";
  };
  choice.addEventListener("change", reveal);
  reveal();
  return {
    element: h("div", { class: "stack" }, field(label, choice), guestField),
    /** @returns {Place} */
    place() {
      const [kind, which] = choice.value.split(":");
      if (kind === "person") return { person: Number(which) };
      if (kind === "computer") return { computer: which };
      return kind === "guest" ? { guest: guest.value } : "open";
    },
  };
}

/** @type {(value: string, label: string) => [string, string]} */
const option = (value, label) => [value, label];

/**
 * Asks who is playing, then opens a table and goes to it.
 * @param {string} rules
 * @param {number} seats
 */
export async function openTable(rules, seats) {
  /** @type {Group} */
  const group = await get("group");
  const choosers = Array.from({ length: seats }, (_, index) => {
    const selected = index === 0 && group.me ? `person:${group.me.id}` : "open";
    return placeChooser(["First", "Second", "Third", "Fourth"][index] + " player", group, selected);
  });
  const action = async () => {
    const table = await post("tables", { rules, players: choosers.map(({ place }) => place()) });
    go(address("table", table.id));
  };
  dialog(
    "Who is playing?",
    choosers.map(({ element }) => element),
    { label: "Open the table", action },
  );
}

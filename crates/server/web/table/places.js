// Choosing who sits at a table.

import { address, goLater } from "../app/address.js";
import { session } from "../app/session.js";
import { upTo } from "../board/geometry.js";
import { tableNames } from "../pages/parts.js";
import * as api from "../server/api.js";
import { field, input, select, stack } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ORDINALS } from "../ui/words.js";

/** @import { Group, Level, Place, Rules } from "../server/types.js" */

/** @type {Level[]} */
export const LEVELS = ["beginner", "easy", "medium", "hard"];

/** The controls for one place. */
export class PlaceChooser {
  #choice;
  #guest = "Guest";

  /** @param {string} choice `open`, `guest`, a level, or a member's id */
  constructor(choice) {
    this.#choice = choice;
  }

  /** @returns {Place} */
  get place() {
    const computer = LEVELS.find((level) => level === this.#choice);
    if (computer) return { computer };
    if (this.#choice === "guest") return { guest: this.#guest };
    return this.#choice === "open" ? "open" : { person: Number(this.#choice) };
  }

  /**
   * @param {string} label
   * @param {Group} group
   * @param {boolean} allowsGuest
   */
  draw(label, { people, me }, allowsGuest) {
    const options = [
      { value: "open", label: "Anyone who joins" },
      ...(allowsGuest ? [{ value: "guest", label: "A guest on this device" }] : []),
      ...LEVELS.map((level) => ({ value: level, label: `Computer: ${level}` })),
      ...people.map(({ id, label }) => ({
        value: String(id),
        label: id === me?.id ? `${label} (you)` : label,
      })),
    ];
    const guest = input(this.#guest, (name) => (this.#guest = name), {
      required: true,
      onmount: (element) => element.scrollIntoView({ block: "nearest" }),
    });
    return stack(
      field(
        label,
        select(options, this.#choice, (choice) => (this.#choice = choice)),
      ),
      this.#choice === "guest" && field("Guest's name", guest),
    );
  }
}

/**
 * Asks who is playing, then opens a table and goes to it.
 * @param {string} reference by which the server knows the rules
 * @param {Rules} rules
 * @param {Group} group
 */
export function openTable(reference, { seats }, group) {
  const choosers = upTo(seats).map((index) => {
    return new PlaceChooser(index === 0 && group.me ? String(group.me.id) : "open");
  });
  const content = () => {
    const latest = session.group?.value ?? group;
    const places = choosers.map((chooser, index) =>
      chooser.draw(`${ORDINALS[index]} player`, latest, latest.me !== null),
    );
    return [drawWaitingTable(latest), places];
  };
  const action = async () => {
    const goOn = goLater();
    const table = await api.openTable(
      reference,
      choosers.map(({ place }) => place),
    );
    goOn(address("table", table.id));
  };
  openDialog({ title: "Who is playing?", content, submit: { label: "Open the table", action } });
}

/**
 * So that two people who want to play each other do not each open a table.
 * @param {Group} group
 */
function drawWaitingTable({ tables, me }) {
  const table = tables.find(({ phase, players }) => {
    const hasOthers = players.some(({ by }) => by !== null && by !== me?.id);
    return (
      phase === "agreeing" && hasOthers && players.some(({ kind, by }) => kind === "open" || by === me?.id)
    );
  });
  if (!table || !me) return null;
  const link = h("a", { href: address("table", table.id) }, tableNames(table), `, ${table.rules}`);
  return h("p", { class: "warning" }, "A table is already waiting: ", link);
}

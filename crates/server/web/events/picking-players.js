// The host ticks members and pastes names, for a new event or one that is on.

import { button, checkbox, field, named, note, row, textArea } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Person } from "../server/types.js" */

/** @typedef {{ people: number[], names: string }} Picked The names are as typed, one to a line. */

/**
 * @param {Picked} picked
 * @param {Person[]} offered someone may have been erased since they were ticked
 */
export function chosenPlayers({ people, names }, offered) {
  const ids = new Set(offered.map(({ id }) => id));
  const lines = names.split("\n").map((line) => line.trim());
  return { people: people.filter((id) => ids.has(id)), names: lines.filter(Boolean) };
}

/**
 * @param {Picked} picked is changed in place
 * @param {Person[]} offered
 * @param {boolean} isOnPaper
 */
export function drawPlayerPicker(picked, offered, isOnPaper) {
  const ticked = new Set(picked.people);
  const boxes = offered.map(({ id, label }) => {
    const change = (/** @type {boolean} */ isTicked) => {
      const others = picked.people.filter((other) => other !== id);
      picked.people = isTicked ? [...others, id] : others;
    };
    return h("li", { key: id }, checkbox(named(label), ticked.has(id), change));
  });
  const isEveryone = offered.every(({ id }) => ticked.has(id));
  const tickAll = () => (picked.people = isEveryone ? [] : offered.map(({ id }) => id));
  return [
    offered.length > 1 && row(button(isEveryone ? "Tick nobody" : "Tick everyone", tickAll)),
    offered.length > 0 && h("ul", { class: "member-ticks", "aria-label": "Members" }, boxes),
    field(
      "Names, one to a line",
      textArea(picked.names, (names) => (picked.names = names), { rows: 4 }),
    ),
    !isOnPaper &&
      note(
        "A new name becomes a member with no device. To play on one, they need a pass from the Host page, ",
        "so it is quicker to let them join and enter by themselves.",
      ),
  ];
}

// Who has entered an event that has yet to start. The host can put them in order.

import { hostAccount } from "../app/accounts.js";
import { button, card, note, row } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { drawEntrantName } from "./entrant.js";
import { STANDING_TRAITS } from "./standings.js";
import { isHere } from "./state.js";

/** @import { Tournament, TournamentStanding } from "../server/types.js" */
/** @import { LongList } from "./long-list.js" */
/** @import { EventState } from "./state.js" */

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {LongList} list
 */
export function drawEntrants(state, tournament, list) {
  const entrants = [...tournament.standings].sort((a, b) => a.seed - b.seed);
  const canSeed = hostAccount() !== undefined && entrants.length > 1;
  const drawEntrant = (/** @type {TournamentStanding} */ standing) =>
    h(
      "li",
      { key: standing.person ?? standing.name, class: classes({ seed: true, own: isHere(standing.person) }) },
      h("span", { class: "board-number" }, standing.seed),
      h(
        "span",
        { class: "name" },
        drawEntrantName(state, standing),
        standing.state === "withdrawn" && h("small", {}, "withdrawn"),
      ),
      canSeed && drawMoves(state, entrants, standing),
    );
  const seeding = [
    note("The best seed is first. Seeding keeps the strongest players apart at the start."),
    row(
      button("Seed by rating", () => state.act({ action: "seed", by: "rating" })),
      button("Seed at random", () => state.act({ action: "seed", by: "random" })),
    ),
  ];
  return card(
    "Players",
    entrants.length === 0 && note("Nobody has entered yet."),
    canSeed && seeding,
    list.draw(entrants, STANDING_TRAITS, (shown) => h("ul", { class: "entries" }, shown.map(drawEntrant))),
  );
}

/**
 * @param {EventState} state
 * @param {TournamentStanding[]} entrants
 * @param {TournamentStanding} moved
 */
function drawMoves(state, entrants, moved) {
  const from = entrants.indexOf(moved);
  /** @param {number} to */
  const moveTo = (to) => {
    const reordered = entrants.filter((other) => other !== moved);
    reordered.splice(to, 0, moved);
    return state.act({ action: "seed", order: reordered.flatMap(({ person }) => person ?? []) });
  };
  const steps = [
    { face: "Top", where: "to the top", to: 0 },
    { face: "↑", where: "up", to: from - 1 },
    { face: "↓", where: "down", to: from + 1 },
  ];
  return steps.map(({ face, where, to }) => {
    const isUseful = to !== from && to >= 0 && to < entrants.length;
    return button(face, isUseful && (() => moveTo(to)), {
      class: "quiet",
      "aria-label": `Move ${moved.name} ${where}`,
    });
  });
}

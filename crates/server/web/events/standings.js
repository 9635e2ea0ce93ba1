// The table of an event, and what its tie-breaks mean.

import { named } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { isHere } from "./state.js";
import { inHalves } from "./words.js";

/** @import { Tournament, TournamentStanding } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */

/** How a `LongList` treats standings. */
export const STANDING_TRAITS = {
  names: (/** @type {TournamentStanding} */ { name }) => [name],
  isKept: (/** @type {TournamentStanding} */ { person }) => isHere(person),
};

/**
 * @param {Tournament} tournament
 * @param {TournamentStanding[]} standings those to show
 * @param {(standing: TournamentStanding) => Child} drawName
 */
export function drawStandings({ tie_breaks }, standings, drawName = ({ name }) => named(name)) {
  /** @type {(short: string, long: string, kind?: string) => Child} */
  const heading = (short, long, kind) =>
    h("th", { scope: "col", class: kind }, h("abbr", { title: long }, short));
  const head = h(
    "tr",
    {},
    heading("#", "Rank"),
    h("th", { scope: "col", class: "name" }, "Name"),
    heading("Pts", "Points"),
    ["Won", "Drawn", "Lost"].map((word) => heading(word[0], word, "detail")),
    tie_breaks.map(({ name }, index) => heading(tieBreakLabel(index), name)),
  );
  const rows = standings.map((standing) => {
    const { rank, seed, person, points, won, drawn, lost, state } = standing;
    const hasLeft = state === "withdrawn" || state === "out";
    return h(
      "tr",
      { key: `${person} ${seed}`, class: classes({ own: isHere(person) }) },
      h("td", {}, rank),
      h("th", { scope: "row", class: "name" }, drawName(standing), hasLeft && h("small", {}, state)),
      h("td", { class: "points" }, inHalves(points)),
      [won, drawn, lost].map((count) => h("td", { class: "detail" }, count)),
      standing.tie_breaks.map((value) => h("td", { class: "tie-break" }, inHalves(value))),
    );
  });
  return h("table", { class: "event-table" }, h("thead", {}, head), h("tbody", {}, rows));
}

/** @param {number} index */
const tieBreakLabel = (index) => `T${index + 1}`;

/** @param {Tournament} tournament */
export function drawTieBreaks({ tie_breaks }) {
  if (tie_breaks.length === 0) return null;
  const items = tie_breaks.map(({ name, explanation }, index) =>
    h("li", {}, h("strong", {}, `${tieBreakLabel(index)}, ${name}. `), explanation),
  );
  return h("div", { class: "tie-breaks note" }, "Ties are broken in this order:", h("ul", {}, items));
}

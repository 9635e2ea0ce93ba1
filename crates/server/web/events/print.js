// An event on paper: its results, or one round's pairings with room to write each result.

import { address } from "../app/address.js";
import { upTo } from "../board/geometry.js";
import { drawMissing } from "../pages/parts.js";
import { button, checkbox, linkButton, named, note, row, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { allOf } from "../ui/words.js";
import { drawStandings, drawTieBreaks } from "./standings.js";
import { EventState, knownPairings } from "./state.js";
import { drawWinners, shortResult, summary } from "./words.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Pairing, Tournament } from "../server/types.js" */

/** @type {PageMaker} */
export function eventPrintPage({ argument, filters }) {
  const state = new EventState(Number.parseInt(argument) || 0, true);
  const round = Number.parseInt(filters.get("round") ?? "") || undefined;
  const title = round ? "Pairings to print" : "Results to print";
  let hasEveryRound = false;
  return {
    title: () => title,
    isQuiet: true,
    tournament: { id: state.id, refresh: () => state.refresh() },
    leave: () => state.stop(),
    draw() {
      const { tournament } = state;
      if (!tournament) return drawMissing(title, state.reading.drawTrouble());
      const tools = row(
        !round && checkbox("With every pairing", hasEveryRound, (isTicked) => (hasEveryRound = isTicked)),
        linkButton("Back", address("event", state.id)),
        button("Print", () => window.print(), { class: "primary" }),
      );
      return stack(
        h("div", { class: "no-print" }, tools, state.reading.drawTrouble()),
        h(
          "article",
          { class: "card event-sheet" },
          h("h1", {}, named(tournament.name)),
          note(summary(tournament)),
          round ? drawRound(tournament, round) : drawResults(tournament, hasEveryRound),
        ),
      );
    },
  };
}

/**
 * @param {Tournament} tournament
 * @param {boolean} hasEveryRound
 */
function drawResults(tournament, hasEveryRound) {
  const rounds = hasEveryRound ? upTo(tournament.round).map((index) => index + 1) : [];
  return [
    drawWinners(tournament),
    drawStandings(tournament, tournament.standings),
    drawTieBreaks(tournament),
    rounds.map((round) => drawRound(tournament, round)),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 */
function drawRound(tournament, round) {
  const pairings = knownPairings(tournament).filter((pairing) => pairing.round === round);
  if (pairings.length === 0) return note(`Round ${round} has not been paired.`);
  const games = allOf([...new Set(pairings.map(({ rules }) => rules))]);
  const head = ["Board", "Starts", "Against", "Result"].map((text) => h("th", { scope: "col" }, text));
  return [
    h("h2", {}, `Round ${round}: `, named(games)),
    h(
      "table",
      { class: "round-sheet" },
      h("thead", {}, h("tr", {}, head)),
      h("tbody", {}, pairings.map(drawLine)),
    ),
  ];
}

/** @param {Pairing} pairing */
function drawLine(pairing) {
  const [first, second = ""] = pairing.players;
  const cells = [named(first), named(second), shortResult(pairing)].map((cell) => h("td", {}, cell));
  return h("tr", { key: pairing.id }, h("th", { scope: "row" }, pairing.board), cells);
}

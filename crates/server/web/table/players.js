// What stands round the board: the players with their clocks and reserves, and the scores.

import { describePiece, drawPiece } from "../board/pieces.js";
import { classes, h } from "../dom.js";
import { counted, named } from "../ui.js";

/** @import { View } from "../board/types.js" */
/** @import { Table } from "../types.js" */

const MARKS = ["X", "O", "Y", "Z"];
const HURRY_MS = 10_000;

/** The pixels that a board can take with the players above it and its buttons below. */
export function boardHeight() {
  const { clientWidth, clientHeight } = document.documentElement;
  return Math.max(280, clientHeight - (clientWidth < 860 ? 300 : 255));
}

/**
 * A side's mark, or its seat's number where it has none.
 * @param {{ seat: number, side: string }} side
 */
export function drawSide({ seat, side }) {
  const colour = MARKS.indexOf(side);
  const piece = drawPiece(colour < 0 ? { text: String(seat) } : { text: side, colour });
  return h("span", { class: colour < 0 ? "side numbered" : "side", role: "img", "aria-label": side }, piece);
}

/** @param {Table} table */
export function drawPlayers({ players, sides, turn, winners, series, view, clock }) {
  const begun = series.draws > 0 || series.wins.some(Boolean);
  return players.map(({ name }, index) => {
    const { seat, side } = sides[index];
    const won = winners?.includes(index);
    const facts = [!MARKS.includes(side) && side, begun && counted(series.wins[index], "win")].filter(
      Boolean,
    );
    const pieces = view.reserves.find((reserve) => reserve.seat === seat)?.pieces;
    const label = `In reserve: ${pieces?.map(describePiece).join(", ") || "nothing"}`;
    return h(
      "li",
      { class: classes({ player: true, won }), "aria-current": index === turn && "true" },
      drawSide(sides[index]),
      h(
        "span",
        { class: "who" },
        h("strong", {}, named(name), won && " ★"),
        h("small", {}, facts.join(" · ")),
      ),
      clock && h("span", { class: "clock", role: "timer" }),
      pieces && h("span", { class: "reserve", role: "img", "aria-label": label }, pieces.map(drawPiece)),
    );
  });
}

/**
 * Sets the clocks that `drawPlayers` made.
 * @param {Element} players
 * @param {Table} table
 * @param {number} age of `table`, in milliseconds
 */
export function setClocks(players, { clock, turn, elapsed_ms, fault }, age) {
  // The clock of a computer that is stuck stands still.
  const elapsed = fault ? elapsed_ms : elapsed_ms + age;
  players.querySelectorAll(".clock").forEach((face, index) => {
    const allowed = index === turn ? (clock?.allowed_ms ?? undefined) : undefined;
    const left = allowed === undefined ? clock?.game_ms?.[index] : Math.max(0, allowed - elapsed);
    const seconds = Math.ceil((left ?? 0) / 1000);
    const text =
      left === undefined ? "" : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (face.textContent !== text) face.textContent = text;
    face.classList.toggle("hurry", allowed !== undefined && Number(left) < HURRY_MS);
  });
}

/** @param {View} view */
export function drawScores({ scores }) {
  const items = scores.map(({ label, value }) => h("li", {}, `${label} `, h("strong", {}, value)));
  return scores.length > 0 && h("ul", { class: "scores", "aria-label": "Scores" }, items);
}

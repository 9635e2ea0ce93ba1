// One line of each of the projector's lists.

import { hasWon, seriesScore } from "../events/bracket.js";
import { inHalves } from "../events/words.js";
import { named } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";

/** @import { Pairing, PairingResult, TournamentStanding } from "../server/types.js" */

/** A name with more letters than this is set smaller, so that less of it is cut off. */
const LONG_NAME = 13;

/** @type {Record<PairingResult, string>} */
const RESULTS = { "1-0": "1–0", "0-1": "0–1", draw: "½–½", "0-0": "0–0", bye: "bye", unfinished: "–" };

/** @param {string} name */
export function drawName(name) {
  return h("span", { class: classes({ name: true, long: name.length > LONG_NAME }) }, named(name));
}

/** @param {TournamentStanding} standing */
export function drawEntrantRow({ name }) {
  return h("li", {}, drawName(name));
}

/** @param {TournamentStanding} standing */
export function drawStandingRow({ rank, name, points, state }) {
  return h(
    "li",
    { class: classes({ withdrawn: state === "withdrawn" }) },
    h("span", { class: "number" }, rank),
    drawName(name),
    h("strong", { class: "points" }, inHalves(points)),
  );
}

/** @param {Pairing} pairing */
export function drawPairingRow(pairing) {
  const [first, second] = pairing.players.map((name, player) =>
    h("span", { class: classes({ opponent: true, won: hasWon(pairing, player) }) }, drawName(name)),
  );
  return h(
    "li",
    { class: classes({ decided: pairing.result !== null }) },
    h("span", { class: "number" }, pairing.result !== "bye" && pairing.board),
    first,
    h("span", { class: "result" }, describeResult(pairing)),
    second,
  );
}

/** @param {Pairing} pairing */
function describeResult(pairing) {
  if (pairing.result !== null) return RESULTS[pairing.result];
  if (pairing.games.length === 0) return "v";
  return `(${seriesScore(pairing, 0)}–${seriesScore(pairing, 1)})`;
}

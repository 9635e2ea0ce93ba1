// One line of each of the projector's lists.

import { hasWon, seriesScore } from "../events/bracket.js";
import { inHalves, isBye, SCORES, shortResult } from "../events/words.js";
import { named } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";

/** @import { Pairing, TournamentStanding } from "../server/types.js" */

/** A name with more letters than this is set smaller, so that less of it is cut off. */
const LONG_NAME = 13;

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
  const [first, second] = pairing.players.map((name, player) => {
    const kind = { opponent: true, won: hasWon(pairing, player), absent: pairing.absent.includes(player) };
    return h("span", { class: classes(kind) }, drawName(name));
  });
  return h(
    "li",
    { class: classes({ decided: pairing.result !== null }) },
    h("span", { class: "number" }, !isBye(pairing) && pairing.board),
    first,
    h("span", { class: "result" }, drawResult(pairing)),
    second,
  );
}

/** @param {Pairing} pairing */
function drawResult(pairing) {
  const { result, forfeit } = pairing;
  if (isBye(pairing) || result === "cancelled") return shortResult(pairing);
  if (result !== null) {
    const reason = result === "unfinished" ? "unfinished" : forfeit && "forfeit";
    return [SCORES[result].join("–"), reason && h("span", { class: "reason" }, " ", reason)];
  }
  if (pairing.games.length === 0) return "v";
  return `(${seriesScore(pairing, 0)}–${seriesScore(pairing, 1)})`;
}

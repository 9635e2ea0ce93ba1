// Who plays whom, in this round or an earlier one.

import { hostAccount } from "../app/accounts.js";
import { address } from "../app/address.js";
import { upTo } from "../board/geometry.js";
import { checkbox, linkButton, named, note, row, select } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { allOf, roughly } from "../ui/words.js";
import { LongList } from "./long-list.js";
import { drawRulings } from "./rulings.js";
import { isHere, knownPairings } from "./state.js";
import { absentees, isBye, notSatDown, SCORES, shortResult } from "./words.js";

/** @import { Pairing, Tournament } from "../server/types.js" */
/** @import { EventState } from "./state.js" */

/** A table where nothing has happened for this long is pointed out to the host. */
const IDLE_SECONDS = 60;

export class PairingsCard {
  #state;
  #list = new LongList("Find a player's pairing");
  /**
   * The earlier round that is shown. Without one, the card follows the event from round to round.
   * @type {number | undefined}
   */
  #round;
  #showsWholeArena = false;

  /** @param {EventState} state */
  constructor(state) {
    this.#state = state;
  }

  /** @param {Tournament} tournament */
  draw(tournament) {
    const isArena = tournament.format === "arena";
    const round = Math.min(this.#round ?? tournament.round, tournament.round);
    const pairings = isArena
      ? arenaPairings(tournament, this.#showsWholeArena)
      : knownPairings(tournament).filter((pairing) => pairing.round === round);
    const traits = {
      names: (/** @type {Pairing} */ { players }) => players,
      isKept: (/** @type {Pairing} */ pairing) => isOwn(pairing) && (!isArena || pairing.result === null),
    };
    const drawList = (/** @type {Pairing[]} */ shown) =>
      h(
        "ul",
        { class: "entries" },
        shown.map((pairing) => drawPairing(this.#state, tournament, pairing)),
      );
    const printable = address("event-print", tournament.id, { round: String(round) });
    return h(
      "section",
      { class: "card pairings" },
      h(
        "div",
        { class: "heading" },
        h("h2", {}, "Pairings"),
        !isArena && this.#drawRounds(tournament, round),
      ),
      drawTally(pairings, isArena),
      this.#list.draw(pairings, traits, drawList),
      row(isArena ? this.#drawArenaSwitch() : linkButton("Print pairings", printable, "quiet")),
    );
  }

  /**
   * @param {Tournament} tournament
   * @param {number} shown
   */
  #drawRounds({ round }, shown) {
    const options = upTo(round).map((index) => ({ value: String(index + 1), label: `Round ${index + 1}` }));
    const choose = (/** @type {string} */ value) => {
      this.#round = Number(value) === round ? undefined : Number(value);
      return this.#state.includeEveryRound();
    };
    return round > 1 && select(options, String(shown), choose, { "aria-label": "Round" });
  }

  #drawArenaSwitch() {
    return checkbox("Show every game", this.#showsWholeArena, (isTicked) => {
      this.#showsWholeArena = isTicked;
      void this.#state.includeEveryRound();
    });
  }
}

/** @param {Pairing} pairing */
const isOwn = ({ people }) => people.some(isHere);

/**
 * Those in play come first, and then the latest.
 * @param {Tournament} tournament
 * @param {boolean} isWhole
 */
function arenaPairings({ earlier, pairings }, isWhole) {
  const all = isWhole ? [...earlier, ...pairings] : pairings;
  const ended = all.filter(({ result }) => result !== null).sort((a, b) => b.id - a.id);
  return [...all.filter(({ result }) => result === null), ...ended];
}

/**
 * @param {Pairing[]} pairings
 * @param {boolean} isArena
 */
function drawTally(pairings, isArena) {
  if (pairings.length === 0) return note("There are none to show yet.");
  const games = [...new Set(pairings.map(({ rules }) => rules))];
  const open = pairings.filter(({ result }) => result === null).length;
  const contested = pairings.filter((pairing) => !isBye(pairing)).length;
  const tally = isArena ? `${open} in play` : `${open} of ${contested} still to finish`;
  return note(named(allOf(games)), " · ", open === 0 ? "All finished" : tally);
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
function drawPairing(state, tournament, pairing) {
  const { id, board, players, result, table } = pairing;
  const scores = result ? SCORES[result] : [];
  const sides = players.map((name, index) =>
    h(
      "p",
      { class: classes({ winner: scores[index] === "1" }) },
      named(name),
      " ",
      h("span", { class: "score" }, scores[index]),
    ),
  );
  const visit =
    result === null &&
    table !== null &&
    linkButton(isOwn(pairing) ? "Play" : "Watch", address("table", table));
  return h(
    "li",
    { key: id, class: classes({ pairing: true, own: isOwn(pairing) }) },
    h("span", { class: "board-number" }, h("span", { class: "spoken" }, "Board "), board),
    h("div", { class: "sides" }, sides, h("small", {}, drawRemarks(tournament, pairing))),
    h("div", { class: "pairing-tools" }, visit, hostAccount() && drawRulings(state, tournament, pairing)),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 */
function drawRemarks(tournament, pairing) {
  const { players, result, forfeit, games, starts } = pairing;
  const isSeries = games.length > 1 || (games.length > 0 && (result === null || forfeit));
  const past = games.map((game, index) => {
    const text = isSeries ? `Game ${index + 1}: ${SCORES[game.result].join("–")}` : "Replay";
    if (game.game === null) return isSeries && h("span", {}, text);
    return h("a", { href: address("game", game.game) }, text);
  });
  const needsWords = isBye(pairing) || result === "unfinished" || result === "cancelled";
  const isStartNews = starts !== null && (tournament.paper || games.length > 0);
  const delay = hostAccount() && describeDelay(pairing);
  return [
    past,
    needsWords && h("span", {}, shortResult(pairing)),
    forfeit && h("span", {}, "Forfeit"),
    isStartNews && h("span", {}, named(players[starts]), " starts"),
    delay && h("span", { class: "delay" }, delay),
  ];
}

/** @param {Pairing} pairing */
function describeDelay(pairing) {
  const { result, table, absent, idle_seconds } = pairing;
  if (result !== null || table === null) return "";
  const idle = idle_seconds >= IDLE_SECONDS ? roughly(idle_seconds) : "";
  if (absent.length === 0) return idle && `No move for ${idle}`;
  return `${notSatDown(absentees(pairing))}${idle && ` (${idle})`}`;
}

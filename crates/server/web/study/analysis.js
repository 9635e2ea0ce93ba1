// The analysis board: any position, with moves to try and what the computer makes of them.

import { address } from "../app/address.js";
import { drawAnnouncements } from "../board/announcements.js";
import { describeMotions } from "../board/traces.js";
import { drawMissing } from "../pages/parts.js";
import { drawFrame } from "../table/frame.js";
import { Moving } from "../table/moving.js";
import { legend } from "../table/prompts.js";
import { button, symbolButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { damagedAddressPage, readStudyAddress } from "./address.js";
import { Computer } from "./computer.js";
import { drawDetails, drawGameGraph, tryBetterButton } from "./details.js";
import { listenForSteps } from "./keys.js";
import { revealCurrentMove } from "./move-list.js";
import { drawSides, isOver, turnIn } from "./positions.js";
import { Study } from "./study.js";
import { badgesFor, describeValue } from "./values.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { MoveValue, Subject } from "../server/types.js" */
/** @import { Shown } from "./study.js" */

/** @typedef {Shown & { study: Study, computer: Computer, moving: Moving }} Analysis */

const TITLE = "Analysis board";

/** @type {PageMaker} */
export function analysisPage(route) {
  const link = readStudyAddress(route);
  if (!link) return damagedAddressPage(TITLE);
  const study = new Study(link);
  const computer = new Computer(link.subject);
  computer.review(study.mainLine);
  /** @type {Analysis | undefined} */
  let analysis;
  /** @type {Shown | undefined} */
  let lastDrawn;
  const stopListening = listenForSteps(
    new Map([
      ["ArrowLeft", () => study.goTo(study.current.parent)],
      ["ArrowRight", () => study.goTo(study.current.children[0])],
      ["Home", () => study.goTo(study.root)],
      ["End", () => study.goTo(study.current.end)],
    ]),
  );

  /** @param {Shown} first */
  function startMoving(first) {
    const shown = () => study.shown.value ?? first;
    return new Moving(
      () => turnIn(shown().position),
      (move) => study.play(shown().node, move),
    );
  }

  return {
    title: () => (analysis ? `${TITLE}: ${analysis.position.name}` : TITLE),
    isQuiet: true,
    isFullScreen: () => study.shown.value !== undefined,
    leave() {
      stopListening();
      computer.stop();
      study.leave();
    },
    draw() {
      const shown = study.shown.value;
      if (!shown) return drawMissing(TITLE, study.shown.drawTrouble());
      const moving = analysis?.moving ?? startMoving(shown);
      moving.catchUp();
      const now = { ...shown, study, computer, moving };
      analysis = now;
      return drawAnalysis(now, () => analysis ?? now);
    },
    afterDraw() {
      const shown = study.shown.value;
      if (!shown || shown === lastDrawn) return;
      lastDrawn = shown;
      revealCurrentMove();
      computer.watch(shown.position);
      // A game that is played out here is reviewed when it ends, and not after each move.
      if (isOver(shown.position) && shown.node.isOnMainLine) computer.review(study.mainLine);
    },
  };
}

/**
 * @param {Analysis} analysis
 * @param {() => Analysis} latest for the details, whose dialog outlasts this drawing
 */
function drawAnalysis(analysis, latest) {
  const { study, computer, moving, position } = analysis;
  const { reachable } = moving;
  const judged = computer.valuesOf(position)?.moves.filter(({ move }) => reachable.has(move)) ?? [];
  moving.favourite = judged.at(0)?.move;
  const board = moving.drawBoard(badgesFor(judged, reachable));
  return drawFrame({
    kind: position.picture.scores.length > 0 ? "analysis scored" : "analysis",
    title: `Analysis: ${position.name}`,
    back: wayBack(study.link.subject),
    picture: position.picture,
    players: drawSides(position, study.link.names),
    prompt: drawPrompt(analysis, judged.at(0)),
    roll: moving.drawRoll(),
    board,
    hasKeypad: moving.hasKeypad,
    controls: [moving.drawTools(position.chance && rollButton(analysis)), drawTransport(analysis)],
    details: () => drawDetails(latest()),
  });
}

/** @param {Analysis} analysis */
function rollButton({ study, moving, node }) {
  const roll = () => moving.attempt(() => study.roll(node));
  return button("Roll", roll, { key: "roll", class: "button primary" });
}

/** @param {Subject} subject */
function wayBack({ game, rules }) {
  if (game !== undefined) return { label: "Back to the replay", href: address("game", game) };
  return { label: "Choose or paste another game", href: address("study", rules) };
}

/**
 * @param {Analysis} analysis
 * @param {MoveValue | undefined} best of the moves that the taps so far can become
 */
function drawPrompt(analysis, best) {
  const { study, computer, moving, node, position } = analysis;
  const { picture, headline } = position;
  const notes = node.isOnMainLine && !moving.isHalfMade ? computer.reviewOf(study.mainLine).notes : [];
  const coachNote = notes.find(({ index }) => index === node.depth - 1);
  const refusal = computer.isOn ? (computer.ban ?? computer.valuesRefusal) : undefined;
  const advice = moving.advice || coachNote?.text;
  const state = moving.isHalfMade ? [] : [picture.status, legend(picture)];
  const whatToTap = position.chance ? "Tap Roll, or pick the outcome yourself." : moving.prompt;
  const instructions = [...state, whatToTap].filter(Boolean).join(" ");
  const words = h(
    "div",
    {},
    h(
      "span",
      { class: "spoken" },
      node.parent && `Move ${node.depth}: ${node.move}. ${describeMotions(picture)}`,
    ),
    h("p", { class: "headline" }, headline, !node.isOnMainLine && h("small", {}, " Variation")),
    h("p", { class: "advice" }, advice),
    !advice && drawAnnouncements(picture),
    !advice &&
      !refusal &&
      position.turn !== null &&
      h("p", { class: "best-move" }, describeBest(analysis, best)),
    !advice && h("p", {}, refusal && !moving.isHalfMade ? refusal.message : instructions),
    h("span", { class: "spoken" }, moving.spoken),
  );
  const retry = refusal && button("Try again", () => computer.retry());
  return h("div", { class: "prompt-row" }, words, coachNote ? tryBetterButton(analysis, coachNote) : retry);
}

/**
 * @param {Analysis} analysis
 * @param {MoveValue | undefined} best
 */
function describeBest({ computer, position }, best) {
  if (best) return `Best: ${best.move}, ${describeValue(best)}.`;
  const isThinking = computer.isHelping && position.turn !== null && !computer.valuesOf(position);
  return isThinking && "Thinking…";
}

/** @param {Analysis} analysis */
function drawTransport(analysis) {
  const { study } = analysis;
  const { current } = study;
  const [next] = current.children;
  return h(
    "div",
    { class: "stepping" },
    symbolButton("«", "To the start", current.parent, () => study.goTo(study.root)),
    symbolButton("‹", "Back a move", current.parent, () => study.goTo(current.parent)),
    drawGameGraph(analysis),
    symbolButton("›", "On a move", next, () => study.goTo(next)),
    symbolButton("»", "To the end", next, () => study.goTo(current.end)),
    symbolButton("↩\uFE0E", "Back to the game", !current.isOnMainLine, () =>
      study.goTo(current.lastOnMainLine),
    ),
  );
}

// The screen on which a puzzle is solved, whether it is one of a set or the puzzle of the day.

import { describeMotions } from "../board/traces.js";
import { drawMissing } from "../pages/parts.js";
import { studyAddress } from "../study/address.js";
import { drawSides } from "../study/positions.js";
import { drawFrame } from "../table/frame.js";
import { legend } from "../table/prompts.js";
import { button, linkButton } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/** @import { ShownPosition } from "../server/types.js" */
/** @import { Moving } from "../table/moving.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Solving } from "./solving.js" */

/**
 * @typedef {object} Setting
 * @property {string} title
 * @property {{ label: string, href: string }} back
 * @property {string[]} names of the players, by seat, if it is from a game of theirs
 * @property {string} origin said under the task, until there is something to say of a move
 * @property {Child} onward the button for what comes next
 * @property {() => Child} details
 */

/**
 * @param {Solving} solving
 * @param {Setting} setting
 */
export function drawPuzzle(solving, { title, back, names, origin, onward, details }) {
  const position = solving.shown.value;
  if (!position) return drawMissing(title, solving.shown.drawTrouble());
  const moving = solving.movingFrom(position);
  moving.catchUp();
  const board = moving.drawBoard();
  return drawFrame({
    key: solving.key,
    kind: "puzzle",
    title: `${title} · ${position.name}`,
    back,
    picture: position.picture,
    players: drawSides(position, names),
    prompt: drawPrompt(solving, moving, position, origin),
    board,
    controls: [
      moving.drawTools(),
      h("div", { class: "actions" }, drawActions(solving, moving, position), onward),
    ],
    details,
  });
}

/**
 * @param {Solving} solving
 * @param {Moving} moving
 * @param {ShownPosition} position
 * @param {string} origin
 */
function drawPrompt(solving, moving, { picture, turn, headline }, origin) {
  const { verdict, unjudged, isBusy } = solving;
  const isWon = turn === null && !isBusy;
  const advice = moving.advice || (!moving.isHalfMade && (isWon ? headline : verdict));
  const state = moving.isHalfMade ? [] : [origin, picture.status, legend(picture)];
  const words = h(
    "div",
    {},
    h("p", { class: classes({ headline: true, yours: isWon }) }, isWon ? "Solved!" : taskNow(solving)),
    h("p", { class: "advice" }, advice),
    h("p", {}, !advice && [...state, moving.prompt].filter(Boolean).join(" ")),
    h("span", { class: "spoken" }, `${describeMotions(picture)} ${moving.spoken}`),
  );
  const retry = unjudged && button("Try again", () => moving.attempt(() => solving.tryMove(unjudged)));
  return h("div", { class: "prompt-row" }, words, retry);
}

/** @param {Solving} solving */
function taskNow({ puzzle, progress: { turns } }) {
  if (!turns) return puzzle.task;
  const left = puzzle.depth - turns;
  return left > 1 ? `Now win in ${counted(left, "turn")}.` : "Now win on this turn.";
}

/**
 * @param {Solving} solving
 * @param {Moving} moving
 * @param {ShownPosition} position
 */
function drawActions(solving, moving, { turn }) {
  const { subject, puzzle, progress, isBusy } = solving;
  const isWon = turn === null && !isBusy;
  const moves = [...puzzle.moves, ...progress.played];
  /** @type {(label: string, action: () => Promise<void>) => Child} */
  const control = (label, action) => button(label, !isBusy && (() => moving.attempt(action)), { key: label });
  // The analysis board shows the winning move.
  const isAnswerKnown = progress.isSolved || progress.sawAnswer;
  return [
    !isWon && control("Show answer", () => solving.showAnswer()),
    progress.played.length > 0 && control("Start again", () => solving.restart()),
    isAnswerKnown && linkButton("Analyse", studyAddress({ subject, moves, at: puzzle.moves.length })),
  ];
}

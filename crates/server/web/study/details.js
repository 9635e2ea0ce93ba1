// What stands beside the analysis board, or behind More: the best lines, the moves, the coach and the tools.

import { address } from "../app/address.js";
import { isRoomy } from "../table/frame.js";
import { button, checkbox, copyable, linkButton, note, problem, row } from "../ui/controls.js";
import { carefulButton, closeDialog } from "../ui/dialog.js";
import { classes, h } from "../ui/dom.js";
import { studyAddress } from "./address.js";
import { drawGraph } from "./graph.js";
import { drawMoveList } from "./move-list.js";
import { isOver } from "./positions.js";
import { NO_MARKS } from "./setup.js";
import { drawBestLines, drawOtherValues } from "./values.js";

/** @import { CoachNote } from "../server/types.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { MoveNode } from "./tree.js" */

/**
 * On a phone the details cover the board, so they close for whatever changes it.
 * @param {Analysis} analysis
 * @param {MoveNode} node
 */
function show({ study }, node) {
  closeDialog();
  return study.goTo(node);
}

/**
 * @param {Analysis} analysis
 * @param {MoveNode} from
 * @param {string} move
 */
function play({ study, moving }, from, move) {
  closeDialog();
  return moving.attempt(() => study.play(from, move));
}

/** @param {Analysis} analysis */
export function drawDetails(analysis) {
  const { study, computer, node, position } = analysis;
  const values = computer.valuesOf(position);
  const playHere = (/** @type {string} */ move) => play(analysis, node, move);
  const mainLine = study.root.end.path;
  const noted = new Set(computer.reviewOf(study.mainLine).notes.map(({ index }) => mainLine[index + 1]));
  const lines = values ? drawBestLines(values, playHere) : note(whyNoValues(analysis));
  return [
    checkbox("The computer's help", computer.isOn, (isOn) => computer.turn(isOn)),
    computer.isHelping && h("div", { class: classes({ "best-lines": true, over: isOver(position) }) }, lines),
    drawMoveList(study.root, { current: node, noted, goTo: (node) => show(analysis, node) }),
    study.link.remarks.map((remark) => h("p", {}, remark)),
    position.more_offers &&
      note("These rules have too many moves to offer here, so only some can be picked."),
    computer.isHelping && mainLine.length > 1 && drawReview(analysis),
    computer.isHelping && drawOtherValues(values, playHere),
    drawTools(analysis),
  ];
}

/** @param {Analysis} analysis */
function whyNoValues({ computer, position }) {
  if (position.chance) return "A roll is next, so there are no moves to judge.";
  if (isOver(position)) return "The game is over.";
  return computer.valuesRefusal ? "The moves have not been judged." : "Thinking…";
}

/** @param {Analysis} analysis */
export function drawGameGraph({ study, computer, position }) {
  const moves = study.mainLine;
  const { chances, notes } = computer.reviewOf(moves);
  const side = study.link.names[0] || position.sides[0].side;
  const at = study.current.lastOnMainLine.depth;
  return drawGraph({ side, moves, chances, notes, at, goTo: (depth) => study.goToMainLine(depth) });
}

/**
 * @param {Analysis} analysis
 * @param {CoachNote} coachNote
 */
export function tryBetterButton(analysis, { index, better }) {
  return button(`Try ${better}`, () => play(analysis, analysis.study.root.end.path[index], better));
}

/** @param {Analysis} analysis */
function drawReview(analysis) {
  const { study, computer } = analysis;
  const { summary, notes, chances, isWhole } = computer.reviewOf(study.mainLine);
  const drawnNotes = notes.map((coachNote) => {
    const node = study.root.end.path[coachNote.index + 1];
    const goThere = button(`Go to move ${node.depth}`, () => show(analysis, node));
    return h(
      "div",
      { class: "coach-note" },
      h("p", {}, coachNote.text),
      row(goThere, tryBetterButton(analysis, coachNote)),
    );
  });
  const ask = row(button("Review the game", () => computer.review(study.mainLine)));
  return [
    h("h2", { class: "eyebrow" }, "The coach"),
    !isRoomy() && chances.some(Boolean) && drawGameGraph(analysis),
    !notes.some(({ text }) => text === summary) && summary && h("p", {}, summary),
    drawnNotes,
    computer.reviewRefusal && problem(computer.reviewRefusal.message),
    !isWhole && (computer.isReviewing ? note("Reviewing the game…") : ask),
  ];
}

/** @param {Analysis} analysis */
function drawTools({ study, node, position }) {
  const { subject } = study.link;
  const canSetUp = Object.keys(position.marks).length > 0;
  const warning = `Move ${node.depth}, ${node.move}, and all that follows it will be taken off this board.`;
  return [
    row(
      !node.isOnMainLine && button("Make this the main line", () => study.promote(node)),
      node.parent && carefulButton("Delete from here", warning, () => study.remove(node)),
      canSetUp && linkButton("Set up a position", studyAddress({ subject, moves: node.moves }, "setup")),
      linkButton("Paste a game", address("study", subject.rules)),
    ),
    !canSetUp && note(NO_MARKS),
    node.parent &&
      h("details", {}, h("summary", {}, "The moves to here, to copy"), copyable(node.moves.join(" "))),
  ];
}

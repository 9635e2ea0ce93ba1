// One puzzle being solved: the server judges each move, and defends.

import * as api from "../server/api.js";
import { refusalOnly } from "../server/refusal.js";
import { Resource } from "../server/resource.js";
import { positionFetcher, turnIn } from "../study/positions.js";
import { Moving } from "../table/moving.js";
import { redraw } from "../ui/screen.js";

/** @import { Puzzle, ShownPosition, Subject } from "../server/types.js" */

/**
 * How far someone has got with a puzzle.
 * @typedef {object} Progress
 * @property {string[]} played the right moves so far, with the defence
 * @property {number} [turns] how many whole turns of the solver's those are
 * @property {boolean} isSolved
 * @property {boolean} sawAnswer
 */

/** @type {Progress} */
export const UNTRIED = { played: [], isSolved: false, sawAnswer: false };

/** @param {Progress} progress */
export const isSolvedUnaided = ({ isSolved, sawAnswer }) => isSolved && !sawAnswer;

/** How long a move stands by itself before it is answered, and a refutation before it is taken back. */
const BEFORE_REPLY_MS = 400;
const REFUTATION_MS = 1800;

const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

let puzzlesOpened = 0;

export class Solving {
  /** Each has a board of its own, which must not take over the elements of the last. */
  key = ++puzzlesOpened;
  #fetchPosition;
  #onProgress;
  /** @type {Moving | undefined} */
  #moving;
  /** A move is being judged, answered or taken back. */
  isBusy = false;
  /** What was said of the last move. */
  verdict = "";
  /** A move that could not be judged, and can be sent again. */
  unjudged = "";

  /**
   * @param {Subject} subject
   * @param {Puzzle} puzzle
   * @param {Progress} progress
   * @param {(progress: Progress) => void} onProgress
   */
  constructor(subject, puzzle, progress, onProgress) {
    this.subject = subject;
    this.puzzle = puzzle;
    this.progress = progress;
    this.#onProgress = onProgress;
    this.#fetchPosition = positionFetcher(subject);
    this.shown = new Resource(this.#fetchPosition, this.#moves);
  }

  /** From the start of the game, up to the last right move and its defence. */
  get #moves() {
    return [...this.puzzle.moves, ...this.progress.played];
  }

  /** @param {ShownPosition} first to be drawn */
  movingFrom(first) {
    const currentTurn = () => {
      const turn = turnIn(this.shown.value ?? first);
      return this.isBusy ? { ...turn, seat: undefined } : turn;
    };
    this.#moving ??= new Moving(currentTurn, (move) => this.tryMove(move));
    return this.#moving;
  }

  /** @param {Partial<Progress>} changes */
  #record(changes) {
    this.progress = { ...this.progress, ...changes };
    this.#onProgress(this.progress);
  }

  /**
   * It rejects if the position cannot be had, and then the board stays as it is.
   * @param {string[]} moves
   */
  async #show(moves) {
    await this.#fetchPosition(moves);
    await this.shown.choose(moves);
  }

  /**
   * It rejects if the rules do not allow the move, which is then no attempt.
   * @param {string} move
   */
  async tryMove(move) {
    const { moves } = await this.#fetchPosition([...this.#moves, move]);
    if (this.isBusy) return;
    this.isBusy = true;
    this.unjudged = "";
    this.verdict = "Checking…";
    try {
      await this.#judge(moves);
    } catch (error) {
      this.verdict = refusalOnly(error).message;
      this.unjudged = move;
    }
    // This takes back any move that was not right.
    await this.shown.choose(this.#moves);
    this.isBusy = false;
    redraw();
  }

  /** @param {string[]} moves that end with the one being tried */
  async #judge(moves) {
    const { puzzle } = this;
    await this.#show(moves);
    // A win that comes later in its last turn than the answer's does has more moves.
    const plies = Math.max(0, puzzle.moves.length + puzzle.plies - moves.length);
    const asked = api.tryPuzzle({ ...this.subject, moves, plies });
    const [{ progress, replies, text }] = await Promise.all([asked, pause(BEFORE_REPLY_MS)]);
    const answered = [...moves, ...replies];
    await this.#show(answered);
    this.verdict = text;
    if (progress === "unsure") {
      this.unjudged = moves[moves.length - 1];
    } else if (progress === "wrong") {
      redraw();
      await pause(REFUTATION_MS);
      this.verdict = `${text} Try another move.`;
    } else {
      const isSolved = this.progress.isSolved || progress === "solved";
      // A turn can have several moves. It is over when the defence replies.
      const turns = (this.progress.turns ?? 0) + (replies.length > 0 ? 1 : 0);
      this.#record({ played: answered.slice(puzzle.moves.length), turns, isSolved });
    }
  }

  async restart() {
    await this.#show(this.puzzle.moves);
    if (this.isBusy) return;
    this.#record({ played: [], turns: 0 });
    this.verdict = "";
    this.unjudged = "";
  }

  /** Goes back to the start and points the answer out, so that it can be played through. */
  async showAnswer() {
    await this.restart();
    if (this.isBusy) return;
    this.#record({ sawAnswer: this.progress.sawAnswer || !this.progress.isSolved });
    this.verdict = `The answer is ${this.puzzle.solution}`;
    this.#moving?.catchUp();
    this.#moving?.suggest(this.puzzle.answer);
  }
}

// Asks the computer about a study: the values of a position's moves, and a review of the main line.
//
// The server thinks about one thing at a time for each person, and limits how often they ask. So one request
// is out at a time, and every answer is kept under the moves that it is about, where it cannot be stale.

import { stored } from "../app/storage.js";
import * as api from "../server/api.js";
import { refusalOnly } from "../server/refusal.js";
import { redraw } from "../ui/screen.js";
import { keyOfLine } from "./positions.js";

/** @import { Refusal } from "../server/refusal.js" */
/** @import { GameReview, ShownPosition, Subject, Values } from "../server/types.js" */

/** Someone who is stepping through a game is not asking about the positions on the way. */
const REST_MS = 300;

const isWanted = stored("localStorage", "noughts.computer", true);

export class Computer {
  #subject;
  /** @type {Map<string, Values>} */
  #values = new Map();
  /** @type {{ moves: string[], review: GameReview } | undefined} */
  #reviewed;
  /** @type {string[] | undefined} */
  #toReview;
  /** @type {ShownPosition | undefined} */
  #watched;
  #hasRested = false;
  #timer = 0;
  #isAsking = false;
  /** @type {Refusal | undefined} */
  valuesRefusal;
  /** @type {Refusal | undefined} */
  reviewRefusal;
  /**
   * Why it may not help at all. Nothing more is asked until the person says to.
   * @type {Refusal | undefined}
   */
  ban;
  isOn = isWanted.get();

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
  }

  get isHelping() {
    return this.isOn && !this.ban;
  }

  get isReviewing() {
    return this.#toReview !== undefined && !this.reviewRefusal;
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    this.isOn = isOn;
    isWanted.set(isOn);
    this.retry();
  }

  /** @param {ShownPosition} position */
  valuesOf({ moves }) {
    return this.isHelping ? this.#values.get(keyOfLine(moves)) : undefined;
  }

  /**
   * As much of the last review as is true of this line, which may have grown or changed since.
   * @param {string[]} line
   * @returns {GameReview & { isWhole: boolean }}
   */
  reviewOf(line) {
    if (!this.#reviewed || !this.isHelping) return { summary: "", notes: [], chances: [], isWhole: false };
    const { moves, review } = this.#reviewed;
    const firstChange = line.findIndex((move, index) => move !== moves[index]);
    const shared = firstChange === -1 ? line.length : firstChange;
    const isWhole = keyOfLine(line) === keyOfLine(moves);
    return {
      summary: isWhole ? review.summary : "",
      notes: review.notes.filter(({ index }) => index < shared),
      chances: review.chances.slice(0, shared + 1),
      isWhole,
    };
  }

  /** @param {ShownPosition} position that is on the board */
  watch(position) {
    if (position === this.#watched) return;
    this.stop();
    this.#watched = position;
    this.valuesRefusal = undefined;
    this.#timer = setTimeout(() => {
      this.#hasRested = true;
      void this.#askWhatIsDue();
    }, REST_MS);
  }

  /** @param {string[]} line */
  review(line) {
    if (line.length === 0 || this.reviewOf(line).isWhole) return;
    this.#toReview = line;
    this.reviewRefusal = undefined;
    void this.#askWhatIsDue();
  }

  retry() {
    this.ban = undefined;
    this.valuesRefusal = undefined;
    this.reviewRefusal = undefined;
    void this.#askWhatIsDue();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#hasRested = false;
  }

  /** The position on the board comes first, since a review takes several times as long. */
  async #askWhatIsDue() {
    const position = this.#watched;
    if (!position || !this.#hasRested || !this.isHelping || this.#isAsking) return;
    const needsValues = position.turn !== null && !this.valuesOf(position) && !this.valuesRefusal;
    const line = this.reviewRefusal ? undefined : this.#toReview;
    if (!needsValues && !line) return;
    this.#isAsking = true;
    if (needsValues) await this.#askForValues(position);
    else if (line) await this.#askForReview(line);
    this.#isAsking = false;
    redraw();
    void this.#askWhatIsDue();
  }

  /**
   * What it said earlier goes too, or trying again would bring that back.
   * @param {Refusal} ban
   */
  #withhold(ban) {
    this.ban = ban;
    this.#values.clear();
    this.#reviewed = undefined;
  }

  /** @param {ShownPosition} position */
  async #askForValues(position) {
    const reply = await api.values(this.#subject, position.moves).catch(refusalOnly);
    if (!(reply instanceof Error)) this.#values.set(keyOfLine(position.moves), reply);
    else if (reply.code === "forbidden") this.#withhold(reply);
    else if (position === this.#watched) this.valuesRefusal = reply;
  }

  /** @param {string[]} moves */
  async #askForReview(moves) {
    const reply = await api.reviewGame(this.#subject, moves).catch(refusalOnly);
    if (reply instanceof Error) {
      if (reply.code === "forbidden") this.#withhold(reply);
      else this.reviewRefusal = reply;
      return;
    }
    this.#reviewed = { moves, review: reply };
    if (this.#toReview === moves) this.#toReview = undefined;
  }
}

// Making a move, at a table or in a study: from the first tap until the server has answered.

import { Die } from "../board/announcements.js";
import { Board } from "../board/board.js";
import { UNREACHABLE } from "../server/refusal.js";
import { attempt, button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { afterDraw, focusPage, moveFocus, redraw } from "../ui/screen.js";
import { areNumbers, choiceInWords, drawChoices } from "./choices.js";
import { howToGoOn, howToMove, isLeftToServer, picksOnePiece, whereItMayGo, whyNot } from "./prompts.js";
import { cellsOf, Taps } from "./taps.js";

/** @import { Offer, Picture, Tap } from "../server/types.js" */
/** @import { Badge } from "../board/cell.js" */
/** @import { Choosing } from "../board/pool.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Gesture } from "./taps.js" */

/**
 * The position in which a move is made.
 * @typedef {object} Turn
 * @property {number | string} step it changes when the position does
 * @property {Picture} picture
 * @property {Offer[]} offers
 * @property {string[]} moves
 * @property {number | undefined} seat of the player to move, if they may do so on this device
 * @property {boolean} [isRoll] the offers are the outcomes of a roll
 * @property {string} [whyWait] what to tell someone who taps when they may not move
 */

/** A move is usually answered before anyone could read that it is on its way. */
const SLOW_MS = 600;
/** More numbers than this are too small for a finger in one row on a phone. */
const MOST_IN_A_ROW = 6;

function focusFirstChoice() {
  afterDraw(() => moveFocus(document.querySelector(".choice:not([aria-disabled])")));
}

export class Moving {
  #currentTurn;
  #play;
  #board = new Board({
    onCell: (name, isClumsy) => this.#tapCell(name, isClumsy),
    onEscape: () => this.#cancel(),
    landing: (name) => this.#taps.landing(name),
  });
  #die = new Die();
  #taps = new Taps([]);
  /** The position that `#taps` is for. */
  #position = { step: /** @type {Turn["step"]} */ (-1), isOurTurn: false, moves: 0 };
  /** Rises when moves are taken back, since a tap that was on its way meant the old position. */
  #takebacks = 0;
  /** On small cells, a finger aims with one tap and plays with a second. */
  #aimed = "";
  /** @type {Gesture | undefined} */
  #suggested;
  /**
   * The cells of the move that is on its way to the server.
   * @type {string[] | undefined}
   */
  #sending;
  /** A refusal, a hint or the like, until the next tap or move. */
  advice = "";
  /**
   * A move whose buttons and tray pieces are pointed out, since they have no room for a badge.
   * @type {string | undefined}
   */
  favourite;
  /** Once a move has needed a keypad, its room is kept, so that the board stays put from turn to turn. */
  hasKeypad = false;

  /**
   * @param {() => Turn} currentTurn
   * @param {(move: string) => Promise<void>} play it rejects if the move is refused
   */
  constructor(currentTurn, play) {
    this.#currentTurn = currentTurn;
    this.#play = play;
  }

  /** A move that is half made survives anything but a change of position. */
  catchUp() {
    const { step, offers, moves, seat } = this.#currentTurn();
    const isOurTurn = seat !== undefined;
    if (step === this.#position.step && isOurTurn === this.#position.isOurTurn) return;
    if (moves.length < this.#position.moves) this.#takebacks++;
    this.#position = { step, isOurTurn, moves: moves.length };
    this.#taps = new Taps(isOurTurn ? offers : []);
    this.#aimed = "";
    this.#suggested = undefined;
    this.#sending = undefined;
    this.advice = "";
    this.hasKeypad ||= this.#picksNumber && this.#taps.choices.length > MOST_IN_A_ROW;
    // A step that is only a choice often follows a move on the board, where the keyboard still is.
    if (this.#taps.isOnlyChoices && document.activeElement?.matches("[data-cell]")) focusFirstChoice();
  }

  /** Whether the whole move is to pick a number, as a bid is. */
  get #picksNumber() {
    return this.#taps.isOnlyChoices && areNumbers(this.#taps.choices) && !this.#currentTurn().isRoll;
  }

  /** What to do next, if it is the turn of someone at this device. */
  get prompt() {
    const { picture } = this.#currentTurn();
    if (this.#aimed) return `Tap ${this.#aimed} again to pick it.`;
    if (this.#taps.made.length > 0) return howToGoOn(picture, this.#taps);
    // The picture's status is no substitute, since it may only tell of the last move.
    return howToMove(picture, this.#taps);
  }

  get isHalfMade() {
    return this.#aimed !== "" || this.#taps.made.length > 0;
  }

  get spoken() {
    return whereItMayGo(this.#currentTurn().picture, this.#taps);
  }

  /** Each move that the taps so far can still become, with the cells that would carry it on. */
  get reachable() {
    return this.#taps.reachable();
  }

  /** @param {Map<string, Badge>} [badges] by the name of the cell */
  drawBoard(badges) {
    const { picture, moves } = this.#currentTurn();
    const { made, next } = this.#taps;
    const picked = this.#sending ?? cellsOf(made).flatMap((cell) => this.#taps.alike(cell));
    const beforeAnyTap = picksOnePiece(picture, this.#taps) ? "can be picked" : "";
    const marking = {
      open: next.cells,
      picked: new Set(picked),
      suggested: new Set(this.#suggested?.cells),
      guidance: made.length > 0 ? "can go here" : beforeAnyTap,
      aimed: this.#aimed,
      meaning: this.#takebacks,
      moves: moves.length,
      badges,
    };
    return this.#board.draw(picture, marking, this.#choosing);
  }

  drawRoll() {
    const { picture, moves } = this.#currentTurn();
    return this.#die.draw(picture, moves.length);
  }

  /** @returns {Choosing} */
  get #choosing() {
    const taps = this.#taps;
    const pointedOut = this.#suggested ?? taps.gestures.find(({ move }) => move === this.favourite);
    return {
      isOpen: (choice) => taps.accepts({ choice }),
      isPicked: (choice) => taps.made.some((tap) => "choice" in tap && tap.choice === choice),
      isSuggested: (choice) => pointedOut?.choices.includes(choice) ?? false,
      pick: (choice) => this.#tap({ choice }),
      cancel: () => this.#cancel(),
    };
  }

  /**
   * Every button of the move is there from its start, so that none moves.
   * @param {Child} [first] a button to go before the others
   */
  drawTools(first) {
    const taps = this.#taps;
    const { picture, seat } = this.#currentTurn();
    const choices = drawChoices(taps.choices, picture, seat, this.#choosing, taps.hasSteps);
    const cancel = taps.hasSteps && this.#drawCancel();
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.#cancel();
    // Many choices need the whole row.
    const camera = !taps.isOnlyChoices && this.#board.drawCameraButtons();
    const keypad = this.hasKeypad && this.#picksNumber && h("div", { class: "keypad" }, choices);
    return h("div", { class: "board-tools", onkeydown }, first, keypad || choices, cancel, camera);
  }

  #drawCancel() {
    if (!this.isHalfMade) return this.drawUnavailable("Cancel", "Nothing is picked yet.", "cancel");
    return button("Cancel", () => this.#cancel(), { key: "Cancel", class: "cancel" });
  }

  /**
   * A greyed-out button. A tap on it says why, since a finger cannot hover to read a title.
   * @param {string} label
   * @param {string} reason
   * @param {string} [kind]
   */
  drawUnavailable(label, reason, kind) {
    const explain = () => {
      this.advice = `${reason} ${this.prompt}`;
    };
    return button(label, explain, { key: label, class: kind, title: reason, "aria-disabled": true });
  }

  /**
   * Points a move out on the board.
   * @param {string} move
   * @returns {string} its taps, in words
   */
  suggest(move) {
    const { picture } = this.#currentTurn();
    this.#taps.cancel();
    const gesture = this.#taps.gestures.find((gesture) => gesture.move === move);
    const taps = gesture?.taps.map((tap) => ("cell" in tap ? tap.cell : choiceInWords(picture, tap.choice)));
    this.#suggested = gesture;
    this.#board.reveal(gesture?.cells[0] ?? "");
    return taps?.join(", then ") ?? move;
  }

  /**
   * Does something, and shows any refusal where the prompt is.
   * @param {() => unknown} action
   */
  attempt(action) {
    this.advice = "";
    return attempt(action, (text) => (this.advice = text));
  }

  retractUnreachable() {
    if (this.advice === UNREACHABLE) this.advice = "";
  }

  #cancel() {
    this.#taps.cancel();
    this.#aimed = "";
    this.advice = "";
    this.#board.focus();
  }

  /**
   * @param {string} name
   * @param {boolean} isClumsy
   */
  #tapCell(name, isClumsy) {
    const { seat, whyWait } = this.#currentTurn();
    if (this.#sending) return;
    if (seat === undefined) {
      this.advice = whyWait ?? this.advice;
    } else if (isClumsy && name !== this.#aimed) {
      this.#aimed = name;
      this.advice = "";
    } else {
      this.#tap({ cell: name });
    }
  }

  /** @param {Tap} tap */
  #tap(tap) {
    const { picture, seat } = this.#currentTurn();
    if (seat === undefined || this.#sending) return;
    const taps = this.#taps;
    this.#aimed = "";
    this.advice = "";
    const { isUsed, move } = taps.add(tap);
    if (move !== undefined) {
      void this.#send(move);
    } else if (!isUsed && "cell" in tap) {
      if (isLeftToServer(picture, taps, tap.cell, seat)) void this.#send(tap.cell);
      else this.advice = whyNot(picture, taps, tap.cell, seat);
    }
    // The keyboard goes to wherever the next tap is due.
    const isChoiceDue = taps.made.length > 0 || (taps.isOnlyChoices && "cell" in tap);
    if (isChoiceDue && taps.next.cells.size === 0) {
      focusFirstChoice();
    } else if ("choice" in tap) {
      afterDraw(focusPage);
    }
  }

  /** @param {string} move */
  async #send(move) {
    const { step } = this.#currentTurn();
    const isCurrent = () => step === this.#currentTurn().step;
    const saySlow = () => {
      if (isCurrent()) this.advice = "Sending your move…";
      redraw();
    };
    const timer = setTimeout(saySlow, SLOW_MS);
    const gesture = this.#taps.gestures.find((gesture) => gesture.move === move);
    const hasChoice = gesture !== undefined && gesture.choices.length > 0;
    this.#sending = hasChoice
      ? gesture.cells.flatMap((cell) => this.#taps.alike(cell))
      : (gesture?.cells ?? [move]);
    // If the game has moved on, the board shows what happened, and a complaint would only mislead.
    const complain = (/** @type {string} */ text) => void (isCurrent() && (this.advice = text));
    await attempt(() => this.#play(move), complain);
    clearTimeout(timer);
    if (!isCurrent()) return;
    // The move was not made, so its squares must stop looking picked.
    this.#sending = undefined;
    redraw();
  }
}

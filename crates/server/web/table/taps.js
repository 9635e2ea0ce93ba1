// Turns taps into moves. All it knows of the rules is the gestures that the server offers.

/** @import { Offer, Tap } from "../server/types.js" */
/** @typedef {{ move: string, taps: Tap[], cells: string[], choices: string[] }} Gesture */

/** Buttons keep their order from turn to turn, whatever the order of the offers. */
const ORDER = new Intl.Collator("en", { numeric: true });

/** @type {(taps: Tap[]) => string[]} */
export const cellsOf = (taps) => taps.flatMap((tap) => ("cell" in tap ? tap.cell : []));
/** @type {(taps: Tap[]) => string[]} */
const choicesOf = (taps) => taps.flatMap((tap) => ("choice" in tap ? tap.choice : []));
/** @type {(tap: Tap | undefined) => string | undefined} */
const spell = (tap) => tap && ("cell" in tap ? `cell ${tap.cell}` : `choice ${tap.choice}`);
/** @type {(whole: string[], start: string[]) => boolean} */
const startsWith = (whole, start) => start.every((item, index) => whole[index] === item);

export class Taps {
  /**
   * Those of the move that is half made.
   * @type {Tap[]}
   */
  made = [];

  /** @param {Offer[]} offers */
  constructor(offers) {
    /** @type {Gesture[]} */
    this.gestures = offers.flatMap(({ name, gestures }) =>
      gestures.map((taps) => ({ move: name, taps, cells: cellsOf(taps), choices: choicesOf(taps) })),
    );
    /** Every button that any move needs. */
    this.choices = [...new Set(this.gestures.flatMap(({ choices }) => choices))].sort(ORDER.compare);
    this.hasSteps = this.gestures.some(({ taps }) => taps.length > 1);
    /** Whether every move on the board is one tap. Then a tap that is not offered can be left to the server. */
    this.isOneTapEach = this.gestures.every(({ taps, cells }) => cells.length === 0 || taps.length === 1);
    /** Whether there are moves, and none is made on the board. */
    this.isOnlyChoices = offers.length > 0 && this.gestures.every(({ cells }) => cells.length === 0);
    /** The cells and choices that can come next. */
    this.next = this.#whatFollows();
  }

  /**
   * The gestures that `start` begins. If it begins none as it stands, a square and a button may come in
   * either order.
   * @param {Tap[]} start
   */
  #matching(start) {
    const first = spell(start[0]);
    const exact = this.gestures.filter(({ taps }) => !first || spell(taps[0]) === first);
    const cells = cellsOf(start);
    const choices = choicesOf(start);
    const candidates = exact.length > 0 ? exact : this.gestures;
    return candidates.filter(
      (gesture) => startsWith(gesture.cells, cells) && startsWith(gesture.choices, choices),
    );
  }

  #whatFollows() {
    const matching = this.#matching(this.made);
    const cellCount = cellsOf(this.made).length;
    const choiceCount = choicesOf(this.made).length;
    return {
      cells: new Set(matching.flatMap(({ cells }) => cells[cellCount] ?? [])),
      choices: this.choices.filter((choice) =>
        matching.some(({ choices }) => choices[choiceCount] === choice),
      ),
    };
  }

  /** Each move that the taps so far can still become, with the cells that would carry it on. */
  reachable() {
    const cellCount = cellsOf(this.made).length;
    /** @type {Map<string, string[]>} */
    const found = new Map();
    for (const { move, cells } of this.#matching(this.made)) {
      const earlier = found.get(move);
      // Any square of a column drops a mark, but the move belongs on the first: where it lands.
      if (earlier && cells.length === 1) continue;
      found.set(move, [...(earlier ?? []), ...cells.slice(cellCount, cellCount + 1)]);
    }
    return found;
  }

  /** @param {Tap[]} made */
  #set(made) {
    this.made = made;
    this.next = this.#whatFollows();
  }

  cancel() {
    this.#set([]);
  }

  /**
   * Whether this could begin a move, or go on with the one that is half made.
   * @param {Tap} tap
   */
  accepts(tap) {
    return this.#matching([tap]).length > 0 || this.#matching([...this.made, tap]).length > 0;
  }

  /**
   * The cells that would do as well as this one in every move, such as those of a box that turns.
   * @param {string} cell
   */
  alike(cell) {
    /** @type {Map<string, string>} */
    const movesAt = new Map();
    for (const { move, cells } of this.gestures) {
      if (cells.length === 1) movesAt.set(cells[0], `${movesAt.get(cells[0]) ?? ""} ${move}`);
      else if (cells.includes(cell)) return [cell];
    }
    const moves = movesAt.get(cell);
    return moves ? [...movesAt.keys()].filter((other) => movesAt.get(other) === moves) : [cell];
  }

  /**
   * The cell that a click on `cell` really means, such as the foot of its column.
   * @param {string} cell
   */
  landing(cell) {
    const found =
      this.made.length === 0 &&
      this.gestures.find(({ taps, cells }) => taps.length === 1 && cells[0] === cell);
    const direct = found && this.gestures.find(({ move }) => move === found.move);
    return direct && direct.cells.length === 1 ? direct.cells[0] : cell;
  }

  /**
   * Repeating the last tap takes it back, and one that can only begin a move starts again.
   * @param {Tap} tap
   * @returns {{ isUsed: boolean, move?: string }} the move, once it is whole
   */
  add(tap) {
    const isRepeat = spell(this.made.at(-1)) === spell(tap);
    for (const start of isRepeat ? [[...this.made, tap]] : [[...this.made, tap], [tap]]) {
      const matching = this.#matching(start);
      if (matching.length === 0) continue;
      const whole = matching.find(({ taps }) => taps.length === start.length);
      // A tap that ends one move by abandoning another is more likely a slip than a wish.
      if (whole && start.length <= this.made.length) break;
      this.#set(whole ? [] : start);
      return { isUsed: true, move: whole?.move };
    }
    if (isRepeat) this.#set(this.made.slice(0, -1));
    return { isUsed: isRepeat };
  }
}

// Turns clicks into moves. All it knows of the rules is the gestures that the server offers.

/** @import { Offer, Pick } from "./types.js" */

/** Buttons keep their order from turn to turn, whatever the order of the offers. */
const ORDER = new Intl.Collator("en", { numeric: true });

/** @type {(a: Pick | undefined, b: Pick) => boolean} */
const same = (a, b) => a?.cell === b.cell && a?.choice === b.choice;

export class Picks {
  /** @param {Offer[]} offers */
  constructor(offers) {
    this.gestures = offers.flatMap((offer) => offer.gestures.map((picks) => ({ offer, picks })));
    /** @type {Pick[]} */
    this.made = [];
  }

  /** @param {Pick[]} start */
  #beginningWith(start) {
    return this.gestures.filter(({ picks }) => start.every((pick, index) => same(picks[index], pick)));
  }

  /** The cells and choices that can come next. */
  next() {
    const picks = this.#beginningWith(this.made).map(({ picks }) => picks[this.made.length]);
    return {
      cells: new Set(picks.flatMap((pick) => pick?.cell ?? [])),
      choices: [...new Set(picks.flatMap((pick) => pick?.choice ?? []))].sort(ORDER.compare),
    };
  }

  /**
   * The cell that a click on `cell` really means, such as the foot of its column.
   * @param {string} cell
   */
  landing(cell) {
    if (this.made.length > 0) return cell;
    const found = this.#beginningWith([{ cell }]).find(({ picks }) => picks.length === 1);
    return found?.offer.gestures[0][0]?.cell ?? cell;
  }

  /**
   * Adds a pick. Repeating the last one takes it back, and one that can only begin a move starts again.
   * @param {Pick} pick
   * @returns {{ move?: string, stray?: boolean }} the move, once it is whole
   */
  add(pick) {
    for (const start of [[...this.made, pick], [pick]]) {
      const matching = this.#beginningWith(start);
      const whole = matching.find(({ picks }) => picks.length === start.length);
      if (matching.length > 0) {
        this.made = whole ? [] : start;
        return { move: whole?.offer.name };
      }
      if (same(this.made.at(-1), pick)) {
        this.made.pop();
        return {};
      }
    }
    // The server explains why not, or accepts it: an unbounded board offers only the cells near marks.
    return this.made.length === 0 ? { move: pick.cell } : { stray: true };
  }
}

// Keeps a list of hundreds usable: it is cut short, can be searched, and always has the people at this device.

import { button, input, note, row } from "../ui/controls.js";

/** @import { Child } from "../ui/dom.js" */

/** A whole class fits. */
const AT_FIRST = 40;
const MORE_EACH_TIME = 100;

export class LongList {
  #label;
  #search = "";
  #limit = AT_FIRST;

  /** @param {string} label of the search field */
  constructor(label) {
    this.#label = label;
  }

  /**
   * @template Item
   * @param {Item[]} items
   * @param {{ names: (item: Item) => string[], isKept: (item: Item) => boolean }} traits
   * @param {(shown: Item[]) => Child} describe
   */
  draw(items, { names, isKept }, describe) {
    const wanted = this.#search.trim().toLowerCase();
    const found = items.filter((item) => names(item).some((name) => name.toLowerCase().includes(wanted)));
    const shown = found.filter((item, index) => index < this.#limit || isKept(item));
    const hidden = found.length - shown.length;
    const attributes = { type: "search", "aria-label": this.#label, placeholder: this.#label };
    const search = input(this.#search, (text) => (this.#search = text), attributes);
    const showMore = () => (this.#limit += MORE_EACH_TIME);
    return [
      (items.length > AT_FIRST || this.#search !== "") && search,
      shown.length > 0 ? describe(shown) : wanted && note("Nobody here has that name."),
      hidden > 0 && row(button("Show more", showMore), note(`${hidden} not shown`)),
    ];
  }
}

// A list that fills the room it is given with columns of rows, and turns its own pages if they do not all fit.

import { h } from "../ui/dom.js";
import { redraw } from "../ui/screen.js";

/** @import { Child } from "../ui/dom.js" */

const PAGE_MS = 7000;
/** A long ranking goes back to its leaders after this many other pages. */
const PAGES_BETWEEN_LEADERS = 3;
const ROW_REM = 1.45;
/** A short list is set larger, by up to this much. */
const MOST_ENLARGEMENT = 1.5;

export class PagedList {
  #name;
  #columnRem;
  #isRanking;
  /** In rem. */
  #room = { width: 0, height: 0 };
  #subject = "";
  #page = 0;
  #turnedAt = 0;
  /** Where to go on from, while a ranking is back at its leaders. */
  #bookmark = 0;

  /**
   * @param {string} name its class
   * @param {{ columnRem: number, isRanking?: boolean }} options `columnRem` is the least width of a column
   */
  constructor(name, { columnRem, isRanking = false }) {
    this.#name = name;
    this.#columnRem = columnRem;
    this.#isRanking = isRanking;
  }

  /** How many rows fit on a page. */
  get capacity() {
    return this.#mostRows * this.#mostColumns;
  }

  get #mostRows() {
    return Math.max(1, Math.floor(this.#room.height / ROW_REM));
  }

  get #mostColumns() {
    return Math.max(1, Math.floor(this.#room.width / this.#columnRem));
  }

  /**
   * @template Item
   * @param {string} subject its heading. A new one goes back to the first page.
   * @param {Item[]} items
   * @param {(item: Item) => Child} drawRow
   * @param {Child} [aside] to stand beside the heading
   */
  draw(subject, items, drawRow, aside) {
    const pages = Math.max(1, Math.ceil(items.length / this.capacity));
    if (subject !== this.#subject || this.#page >= pages) this.#turnTo(0, 0);
    else if (performance.now() - this.#turnedAt >= PAGE_MS) this.#turnPage(pages);
    this.#subject = subject;
    const page = this.#page;
    const shown = items.slice(page * this.capacity, (page + 1) * this.capacity);
    return h(
      "section",
      { key: this.#name, class: `paged ${this.#name}` },
      h(
        "div",
        { class: "paged-heading" },
        h("h2", {}, subject),
        aside && h("p", { class: "aside" }, aside),
        pages > 1 && h("p", { class: "page-number" }, `Page ${page + 1} of ${pages}`),
      ),
      h(
        "div",
        { class: "paged-room", onmount: (element) => this.#measure(element) },
        h("ul", { style: this.#gridStyle(items.length) }, shown.map(drawRow)),
      ),
    );
  }

  /** @param {number} pages */
  #turnPage(pages) {
    const next = (this.#bookmark || this.#page + 1) % pages;
    const isLeadersTurn = this.#isRanking && this.#page > 0 && this.#page % PAGES_BETWEEN_LEADERS === 0;
    if (isLeadersTurn) this.#turnTo(0, next);
    else this.#turnTo(next, 0);
  }

  /**
   * @param {number} page
   * @param {number} bookmark
   */
  #turnTo(page, bookmark) {
    this.#page = page;
    this.#bookmark = bookmark;
    this.#turnedAt = performance.now();
  }

  /** @param {number} count of the items on all pages */
  #gridStyle(count) {
    const onFullestPage = Math.max(1, Math.min(count, this.capacity));
    const columns = Math.ceil(onFullestPage / this.#mostRows);
    const rows = Math.ceil(onFullestPage / columns);
    const spareHeight = this.#room.height / (rows * ROW_REM);
    const spareWidth = this.#room.width / (columns * this.#columnRem);
    const enlargement = Math.max(1, Math.min(spareHeight, spareWidth, MOST_ENLARGEMENT));
    return {
      "--columns": String(columns),
      "--rows": String(rows),
      "--row": `${ROW_REM * enlargement}rem`,
      "font-size": `${enlargement}rem`,
    };
  }

  /** @param {Element} element */
  #measure(element) {
    const measure = () => {
      if (!element.isConnected) return observer.disconnect();
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      this.#room = { width: element.clientWidth / rem, height: element.clientHeight / rem };
      redraw();
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
  }
}

// Something that is fetched: on its way, here, or failed and ready to be tried again.

import { button, note, problem, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/screen.js";
import { toast } from "../ui/toast.js";
import { refusalOnly } from "./refusal.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Refusal } from "./refusal.js" */

/** @type {Set<{ reload: () => Promise<void> }>} */
const failed = new Set();

/** For when the server is back. */
export function reloadFailed() {
  for (const resource of [...failed]) void resource.reload();
}

/** For when the page that wanted them is gone. */
export const abandonFailed = () => failed.clear();

/**
 * @template Key, Value
 */
export class Resource {
  /** @type {Value | undefined} */
  value;
  /** @type {Refusal | undefined} */
  refusal;
  /** What is wanted, which controls should show. */
  key;
  /** What `value` is for. */
  #loadedKey;
  #fetch;
  /** @type {Promise<void> | undefined} */
  #loading;
  #isOutdated = false;

  /**
   * @param {(key: Key) => Promise<Value>} fetch
   * @param {Key} key
   */
  constructor(fetch, key) {
    this.#fetch = fetch;
    this.key = key;
    this.#loadedKey = key;
    void this.reload();
  }

  /**
   * @template Value
   * @param {() => Promise<Value>} fetch
   */
  static of(fetch) {
    return new Resource(fetch, undefined);
  }

  /**
   * Fetches for another key. If that fails, `key` goes back to the one that is still shown.
   * @param {Key} key
   */
  choose(key) {
    this.key = key;
    return this.reload();
  }

  /** One request at a time, however often this is called. It resolves once the last is answered. */
  reload() {
    this.#isOutdated = true;
    this.#loading ??= this.#load();
    return this.#loading;
  }

  async #load() {
    while (this.#isOutdated) {
      this.#isOutdated = false;
      failed.delete(this);
      const { key } = this;
      try {
        this.value = await this.#fetch(key);
        this.#loadedKey = key;
        this.refusal = undefined;
      } catch (error) {
        this.#fail(refusalOnly(error), key);
      }
      redraw();
    }
    this.#loading = undefined;
  }

  /**
   * @param {Refusal} refusal
   * @param {Key} key
   */
  #fail(refusal, key) {
    if (this.value !== undefined && key !== this.#loadedKey) {
      if (key === this.key) this.key = this.#loadedKey;
      return toast(refusal.message);
    }
    this.refusal = refusal;
    if (refusal.code === "not-found") this.value = undefined;
    else failed.add(this);
  }

  /**
   * The value, or why there is none. An old value stays, with a warning, if a new one cannot be had.
   * @param {(value: Value) => Child} describe
   * @returns {Child}
   */
  draw(describe) {
    return [this.drawTrouble(), this.value !== undefined && describe(this.value)];
  }

  drawTrouble() {
    const { refusal, value } = this;
    if (!refusal) return value === undefined && note("Loading…");
    const text = value === undefined ? refusal.message : `This may be out of date. ${refusal.message}`;
    const retry = refusal.code !== "not-found" && row(button("Try again", () => this.reload()));
    return h("div", { class: "trouble" }, problem(text), retry);
  }
}

/**
 * For a key that follows from other state, so that the value for an earlier one is no longer true.
 * @template Key, Value
 * @param {(key: Key) => Promise<Value>} fetch
 * @returns {(key: Key) => Resource<Key, Value>} the same resource until the key changes
 */
export function byLatestKey(fetch) {
  /** @type {Resource<Key, Value> | undefined} */
  let latest;
  return (key) => {
    if (!latest || latest.key !== key) latest = new Resource(fetch, key);
    return latest;
  };
}

/**
 * For values that never change, of which several are shown at once.
 * @template Key, Value
 * @param {(key: Key) => Promise<Value>} fetch
 * @returns {(key: Key) => Resource<Key, Value>} always the same resource for one key
 */
export function byKey(fetch) {
  /** @type {Map<Key, Resource<Key, Value>>} */
  const resources = new Map();
  return (key) => {
    const resource = resources.get(key) ?? new Resource(fetch, key);
    resources.set(key, resource);
    return resource;
  };
}

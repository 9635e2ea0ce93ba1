// Values that the browser keeps.

/**
 * Stands in for storage that the browser refuses, until the page is closed.
 * @type {Map<string, unknown>}
 */
const unstored = new Map();

/**
 * A value kept for every tab, or with `sessionStorage` for this one. Setting undefined removes it.
 * @template T
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {T} initial
 * @returns {{ get: () => T, set: (value: T) => void }}
 */
export function stored(area, key, initial) {
  return {
    get() {
      try {
        if (unstored.has(key)) return /** @type {T} */ (unstored.get(key)) ?? initial;
        return /** @type {T | null} */ (JSON.parse(window[area].getItem(key) ?? "null")) ?? initial;
      } catch {
        return initial;
      }
    },
    set(value) {
      try {
        if (value === undefined) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        unstored.delete(key);
      } catch {
        unstored.set(key, value);
      }
    },
  };
}

/** Enough for going back through a tab's history, and few enough not to fill its storage. */
const MOST_RECENT = 20;

/**
 * One of several values of a kind that this tab keeps. Those that were set longest ago are dropped.
 * @template T
 * @param {string} kind
 * @param {string} id
 * @param {T} initial
 * @returns {{ get: () => T, set: (value: T) => void }}
 */
export function storedRecent(kind, id, initial) {
  const all = stored("sessionStorage", kind, /** @type {{ id: string, value: T }[]} */ ([]));
  return {
    get: () => all.get().find((entry) => entry.id === id)?.value ?? initial,
    set(value) {
      const others = all.get().filter((entry) => entry.id !== id);
      all.set([{ id, value }, ...others].slice(0, MOST_RECENT));
    },
  };
}

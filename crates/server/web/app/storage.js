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

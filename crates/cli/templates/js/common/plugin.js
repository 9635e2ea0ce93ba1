// What every noughts plugin has in common. Seats are numbered from 1.

/**
 * @typedef {{ name: string, help: string } & (
 *   | { type: "integer", default: number, min: number, max: number }
 *   | { type: "boolean", default: boolean }
 *   | { type: "choice", default: string, choices: string[] }
 * )} Option
 *
 * @typedef {{ name: string, version: string, summary: string, options: Option[] }} About
 *
 * @typedef {object} Settings
 * @property {Record<string, any>} options
 * @property {string[]} marks Each seat's letter.
 * @property {Record<string, any>} [keys] For a house rule, the ruleset's keys, such as `line.length`.
 */

/** Throw this from `create`, with a sentence that says why the settings cannot be played. */
export class Unsuitable extends Error {}

/** @type {(text: string) => void} */
let write = console.error;

/**
 * Writes a line that `noughts --trace` shows. In a plugin, `console` writes nothing.
 * @param {string} text
 */
export function log(text) {
  write(text);
}

/** @param {(text: string) => void} destination */
export function logTo(destination) {
  write = destination;
}

/**
 * The name of the cell in column `x` and row `y`, from 0: a1 is bottom left.
 * @param {number} x
 * @param {number} y
 */
export function cellName(x, y) {
  let name = String(y + 1);
  for (let column = x + 1; column > 0; column = Math.floor((column - 1) / 26)) {
    name = String.fromCharCode(97 + ((column - 1) % 26)) + name;
  }
  return name;
}

/**
 * Equal values give equal bytes, as noughts requires of a state.
 * @param {unknown} value
 */
export const toBytes = (value) => new TextEncoder().encode(JSON.stringify(sorted(value)));

/** @type {(value: any) => unknown} */
function sorted(value) {
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map(sorted);
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, sorted(value[key])]));
}

/** @param {Uint8Array} bytes */
export const fromBytes = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * A trap carries no text, so an exception goes out through the log before it.
 * @template {Record<string, (...args: any[]) => unknown>} Calls
 * @param {Calls} calls
 * @returns {Calls}
 */
export function reported(calls) {
  /** @type {(call: (...args: unknown[]) => unknown) => typeof call} */
  const report =
    (call) =>
    (...args) => {
      try {
        return call(...args);
      } catch (error) {
        // A thrown string is how a refusal is returned.
        if (error instanceof Unsuitable) throw error.message;
        if (error instanceof Error) log(`${error} at ${error.stack?.split("\n")[0]}`);
        throw error;
      }
    };
  const entries = Object.entries(calls).map(([name, call]) => [name, report(call)]);
  return Object.fromEntries(entries);
}

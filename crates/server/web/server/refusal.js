// The server said no, or could not be reached.

/** @import { RefusalBody } from "./types.js" */

export const UNREACHABLE = "The server did not answer. Check that you are on its network, and try again.";

/** Its message is fit to show. */
export class Refusal extends Error {
  /** @param {RefusalBody} body */
  constructor({ error, code, diagnostics = [] }) {
    super(error);
    this.code = code;
    this.diagnostics = diagnostics;
  }

  static unreachable() {
    return new Refusal({ error: UNREACHABLE, code: "unreachable" });
  }

  /**
   * For what the page itself can see is wrong.
   * @param {string} error
   */
  static saying(error) {
    return new Refusal({ error, code: "illegal" });
  }
}

/**
 * Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function refusalOnly(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

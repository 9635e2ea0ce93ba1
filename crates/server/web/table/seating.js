// Which of a table's players this device acts for.

import { accountOf, currentAccount, kept } from "../accounts.js";

/** @import { Table } from "../types.js" */

export class Seating {
  #sharers;

  /** @param {number} table its id */
  constructor(table) {
    this.#sharers = kept("sessionStorage", `noughts.sharers.${table}`, /** @type {number[]} */ ([]));
  }

  /**
   * Whether a person is passing this device around. Holding their secret is not enough: they may
   * be playing from another.
   * @param {number} person
   */
  shares(person) {
    return this.#sharers.get().includes(person);
  }

  /**
   * @param {number} person
   * @param {boolean} sharing
   */
  share(person, sharing) {
    const others = this.#sharers.get().filter((other) => other !== person);
    this.#sharers.set(sharing ? [...others, person] : others);
  }

  /**
   * The players who are at this device, with the account that acts for each.
   * @param {Table} table
   */
  here({ players }) {
    return players.flatMap((player, index) => {
      const present = player.by !== null && (player.by === currentAccount()?.id || this.shares(player.by));
      const account = present && accountOf(player.by);
      return account ? [{ ...player, index, account }] : [];
    });
  }

  /**
   * The other members at the table who could share this device.
   * @param {Table} table
   */
  candidates({ players }) {
    return players.flatMap(({ kind, by, name }) =>
      kind === "person" && by !== null && by !== currentAccount()?.id && accountOf(by)
        ? [{ id: by, name }]
        : [],
    );
  }
}

// Who at a table is using this device, and what the server says that they may do.

import { accountOf, currentAccount, hostAccount, updateAccount } from "../app/accounts.js";
import { checkbox } from "../ui/controls.js";

/** @import { Account, Permission, Table } from "../server/types.js" */
/** @typedef {{ index: number, name: string, account: Account }} Local A player who is at this device. */

/**
 * Holding someone's secret is not enough: they may be playing from a device of their own.
 * @param {Table} table
 * @returns {Local[]}
 */
export function playersHere({ players }) {
  return players.flatMap(({ by, name }, index) => {
    const account = by === null ? undefined : accountOf(by);
    return account && (account.plays_here || account.id === currentAccount()?.id)
      ? [{ index, name, account }]
      : [];
  });
}

/**
 * The players at this device who may do something, the one to move first.
 * @param {Table} table
 * @param {Permission} permission
 */
export function playersWhoMay(table, permission) {
  const able = playersHere(table).filter(({ index }) => table.allowed.players[index].includes(permission));
  return able.sort((a, b) => Number(b.index === table.turn) - Number(a.index === table.turn));
}

/**
 * While a game has secrets, the player at this device whose board it should show: the one to move, or else
 * the one who was shown last.
 * @param {Table} table
 */
export function viewerHere(table) {
  if (!table.has_secrets) return undefined;
  const here = playersHere(table);
  const toMove = here.find(({ index }) => index === table.turn);
  const shown = here.find(({ index }) => index === table.viewer);
  return toMove ?? shown ?? here.at(0);
}

/**
 * An account at this device that may do something: as a player, the opener, an onlooker or the host.
 * @param {Table} table
 * @param {Permission} permission
 */
export function accountThatMay(table, permission) {
  const { allowed, players, opener } = table;
  const me = currentAccount();
  const id = me?.id ?? undefined;
  const own = players.flatMap(({ by }, index) => (by === id ? [allowed.players[index]] : []));
  const mine = [...own, opener === id ? allowed.opener : [], own.length === 0 ? allowed.others : []];
  if (id !== undefined && mine.flat().includes(permission)) return me;
  const player = permission === "sit" ? undefined : playersWhoMay(table, permission).at(0);
  return player?.account ?? (allowed.host.includes(permission) ? hostAccount() : undefined);
}

/**
 * A switch for each other member at the table whose secret this device holds.
 * @param {Table} table
 */
export function drawSharing({ players }) {
  return players.map(({ kind, by, name }) => {
    const account = kind === "person" && by !== null && by !== currentAccount()?.id && accountOf(by);
    if (!account) return null;
    const change = (/** @type {boolean} */ plays_here) => updateAccount(account, { plays_here });
    return checkbox(`${name} is playing on this device too`, account.plays_here, change);
  });
}

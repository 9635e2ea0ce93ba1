// Brings a member straight to a position, for the tests that are about what happens on the board.

import assert from "node:assert/strict";
import axe from "axe-core";
import { Club, uncover, visit } from "./support.js";

/** A member whose guests fill the other seats, so that one page makes every move. */
export async function seatedMember(test, options) {
  const club = await Club.open(test);
  const page = await club.member("Ada", options);
  const [me] = await page.evaluate(() => JSON.parse(localStorage.getItem("noughts.accounts")));
  let table;
  const act = (action) => club.ask("POST", `tables/${table.id}`, action, me.secret);

  /** Plays moves as if from another device. */
  async function send(...moves) {
    table = await club.ask("GET", `tables/${table.id}`, undefined, me.secret);
    for (const move of moves) table = await act({ action: "move", move, step: table.step });
    return table;
  }

  /** Leaves any other table, and shows a new game after these moves. */
  async function start(rules, moves = "", opponent = { guest: "Grandma" }) {
    await visit(page, "#/");
    if (table) await club.ask("DELETE", `tables/${table.id}`);
    const { seats, revision } = await club.ask("GET", `rules/${rules}`);
    const players = [{ person: me.id }, ...Array(seats - 1).fill(opponent)];
    table = await club.ask("POST", "tables", { rules, players }, me.secret);
    await act({ action: "accept", revision });
    await send(...moves.split(" ").filter(Boolean));
    await visit(page, `#/table/${table.id}`);
    if (table.has_secrets && opponent.guest) await uncover(page, table.players[table.viewer].name);
    await page.locator(".table .cell").first().waitFor();
  }

  const moves = async () => (await send()).moves.join(" ");
  return { club, page, start, send, moves };
}

/** Checks the screen round a board. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(".table"));
  assert.deepEqual(violations, []);
}

// Games with a die, a coin or a deal: at a table, in a replay and on the analysis board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, seatedMember } from "./seated.js";
import { analyse, assertOneScreen, hasMainLine } from "./studying.js";
import { button, Club, confirm, press, screenshot, see, SMALL_PHONE, tap, visit } from "./support.js";

/** Runs in the page. */
function countTumbles() {
  window.tumbles = 0;
  document.addEventListener("animationstart", ({ target }) => target.matches(".roll") && window.tumbles++);
}

const hasTumbled = (page, times) => page.waitForFunction((times) => window.tumbles === times, times);

/** Checks that the die and its sentence are those of the server's picture. */
async function assertShowsRoll(page, { announcements }) {
  const { text, face } = announcements.at(-1);
  await see(page.getByRole("status", { name: "What is happening" }), text);
  assert.equal(await page.locator(".roll circle").count(), Number(face));
}

test("a die tumbles once for each roll, leaves the board still, and is in the replay", async (t) => {
  const { club, page, start } = await seatedMember(t, { ...SMALL_PHONE, reducedMotion: "no-preference" });
  await page.evaluate(countTumbles);
  await start("dice-three");
  const opening = (await club.tableOf(page)).picture;
  await assertShowsRoll(page, opening);
  await hasTumbled(page, 1);
  const board = await page.locator(".grids").boundingBox();

  await press(page, "More");
  await press(page, "Close");
  await tap(page.locator(".cell.open").first());
  await hasTumbled(page, 2);
  await assertShowsRoll(page, (await club.tableOf(page)).picture);
  assert.deepEqual(await page.locator(".grids").boundingBox(), board);
  await assertAccessible(page);
  await screenshot(page, "die");
  assert.equal(await page.evaluate(() => window.tumbles), 2);

  await confirm(page, "Resign");
  await see(page, "Play again");
  await visit(page, "#/game/1?at=1");
  await see(page, "Move 1 of");
  await assertShowsRoll(page, opening);
});

test("a coin shows who moves, and keeps still for someone who wants less motion", async (t) => {
  const { club, page, start } = await seatedMember(t);
  await start("random-turn");
  const { sides, turn } = await club.tableOf(page);
  const coin = page.locator(".roll.coin");
  assert.equal(await coin.textContent(), sides[turn].side);
  assert.equal(await coin.evaluate((coin) => getComputedStyle(coin).animationName), "none");
  await screenshot(page, "coin");
});

test("on the analysis board an outcome is picked or rolled, and a deal takes one tap", async (t) => {
  const page = await (await Club.open(t)).member("Ada", SMALL_PHONE);
  await analyse(page, "dice-three");
  await assertOneScreen(page);
  await press(page, "2");
  await hasMainLine(page, "roll=2");
  assert.equal(await page.locator(".roll circle").count(), 2);

  await analyse(page, "random-turn");
  await press(page, "Roll");
  await see(page, /Best: b2, \d+% of the points, worked out exactly\./);
  await screenshot(page, "analysis-exact");

  await analyse(page, "gomoku-random-blocks");
  await press(page, "Roll");
  await see(page, "to move");
  assert.ok((await page.locator(".cell.blocked").count()) > 1);
  assert.equal(await button(page, "Roll").count(), 0);
});

test("games with luck or secrets are offered no puzzles", async (t) => {
  const page = await (await Club.open(t)).member("Ada");
  for (const game of ["dice-three", "phantom"]) {
    await visit(page, `#/rules/${game}`);
    await see(page, "In easy words");
    assert.equal(await page.getByRole("link", { name: "Puzzles" }).count(), 0);
    await visit(page, `#/puzzles/${game}`);
    await see(page, "so it has no puzzles");
    assert.equal(await button(page, "Start").count(), 0);
  }
});

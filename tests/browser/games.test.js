// Games whose turns have several steps, or whose pieces are no plain marks, by taps and by keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { centreOf, doubleTap, tapAt, type } from "./gestures.js";
import { assertAccessible, seatedMember } from "./seated.js";
import { breakRequests, button, cell, hear, phone, press, screenshot, see, settle, tap } from "./support.js";

const NARROW_PHONE = phone(360, 640);

const namesOf = (cells) => cells.evaluateAll((all) => all.map((one) => one.dataset.cell).sort());
const hearReserve = (page, pieces) =>
  page
    .getByRole("img", { name: `In reserve: ${pieces}`, exact: true })
    .first()
    .waitFor();

async function tapCells(page, ...names) {
  for (const name of names) await tap(cell(page, name).and(page.locator(".open")));
}

test("a box is picked by any of its squares and turned, whatever slips or fails on the way", async (t) => {
  const { page, start, moves } = await seatedMember(t, NARROW_PHONE);
  await start("pentago");
  await doubleTap(cell(page, "c3"), 300);
  await see(page, "Tap a box and Anticlockwise or Clockwise.");
  assert.deepEqual(await namesOf(page.locator(".cell[aria-selected]")), []);

  await page.reload();
  await tapCells(page, "b2");
  await see(page, "The box with b2 is picked.");
  assert.equal((await namesOf(page.locator(".cell[aria-selected]"))).join(" "), "a1 a2 a3 b1 b2 b3 c1 c2 c3");
  const mend = await breakRequests(page, /^POST tables\/\d+$/);
  await press(page, "Clockwise");
  await page.locator(".advice", { hasText: "server" }).waitFor();
  assert.deepEqual(await namesOf(page.locator(".cell[aria-selected]")), []);
  await mend();
  await press(page, "Clockwise");
  await tapCells(page, "a3");
  await hear(page, /^c1, X/);
  await see(page, "the box from a1 to c3 turned clockwise");

  await type(page, "ArrowUp", "Enter");
  await hear(page, /^a4, O/);
  await type(page, "Enter", "Enter");
  await hear(page, /^c4, O/);
  assert.equal(await moves(), "c3 a1=cw a4 a4=ccw");
});

test("a piece is given by tapping it in the tray, where the others keep their places", async (t) => {
  const { page, start, moves } = await seatedMember(t, NARROW_PHONE);
  await start("quarto");
  await see(page, "Tap a piece in the tray.");
  await tap(cell(page, "b2"));
  await see(page, "b2 cannot be picked now. Tap a piece in the tray.");
  const last = page.locator(".pool button").last();
  const before = await last.boundingBox();
  await doubleTap(button(page, "Tall dark round filled"), 200);
  await hearReserve(page, "tall dark round filled");
  assert.deepEqual(await last.boundingBox(), before);
  assert.ok(before.width >= 40);
  assert.equal(await moves(), "give=TDRF");

  await cell(page, "c3").focus();
  await type(page, "Enter");
  await hear(page, /^c3, tall dark round filled/);
  await page.locator(".pool button:focus").waitFor();
  await type(page, "ArrowDown");
  const chosen = (await page.locator(":focus").getAttribute("aria-label")).toLowerCase();
  await type(page, "Enter");
  await hearReserve(page, chosen);
  await page.locator(".cell:focus").waitFor();
  await assertAccessible(page);
});

test("a mill takes a highlighted piece, and its ghost stays", async (t) => {
  const { page, start, moves } = await seatedMember(t, NARROW_PHONE);
  await start("nine-mens-morris", "a1 a7 d1 d7");
  await hearReserve(page, "7 X");
  await doubleTap(cell(page, "g1"), 300);
  await see(page, "Tap a highlighted piece.");
  assert.deepEqual(await namesOf(page.locator(".cell.guide")), ["a7", "d7"]);
  await tapCells(page, "d7");
  await hear(page, /^d7, empty, O was here/);
  await see(page, "X took d7. Tap a point.");

  await page.reload();
  await cell(page, "d7").locator(".ghost").waitFor();
  await cell(page, "d7").focus();
  await type(page, "ArrowRight", "Enter");
  await hear(page, /^g7, O/);
  assert.equal(await page.locator(".ghost").count(), 0);
  assert.equal(await moves(), "a1 a7 d1 d7 g1 xd7 g7");
});

test("marks are pushed in, popped out and played on hexagons, and a side is picked", async (t) => {
  const { page, start, moves } = await seatedMember(t, NARROW_PHONE);
  await start("quixo", "a1-e1");
  await tapCells(page, "a1");
  assert.deepEqual(await namesOf(page.locator(".cell.guide")), ["a5", "e1"]);
  await tapCells(page, "e1");
  await see(page, "the piece on e1 went to d1");

  await start("pop-out", "d1 d2");
  await press(page, "Pop out");
  await tapCells(page, "d1");
  await hear(page, /^d1, O/);
  assert.equal(await moves(), "d1 d2 d1=pop");

  await start("yavalath");
  assert.equal(await page.locator(".cell.polygon").count(), 61);
  await tapCells(page, "e5");
  await hear(page, /^e5, X/);
  await type(page, "ArrowRight", "Enter");
  await hear(page, /^f5, O/);

  await start("gomoku-swap2", "h8 h9 j8");
  await see(page, "or pick a side. Tap a square; or Play as O or Play as X.");
  // Nobody has a mark until sides are picked.
  assert.deepEqual(await page.locator(".player .side.numbered").allTextContents(), ["1", "2"]);
  await press(page, "Play as X");
  await button(page, "Play as X").waitFor({ state: "hidden" });
  assert.equal(await moves(), "h8 h9 j8 side=X");
  // Each stone bears its mark, as does each player's card.
  assert.equal(await page.locator(".piece.stone path").count(), 5);
  await assertAccessible(page);
});

test("sizes are picked from buttons that show them, and cover or nest", async (t) => {
  const { page, start } = await seatedMember(t, NARROW_PHONE);
  await start("otrio", "b2=L");
  assert.deepEqual(await page.locator(".choice:has(.piece)").allTextContents(), ["Small", "Medium", "Large"]);
  await tapCells(page, "b2");
  await press(page, "Small");
  await hear(page, /^b2, large X, small O/);
  assert.equal(await cell(page, "b2").locator(".nested").count(), 2);

  await start("gobblet", "a1=L d4=L b1=M");
  await tapCells(page, "d4", "b1");
  await hear(page, /^b1, large O/);
  await press(page, "Small");
  await tapCells(page, "c3");
  await hear(page, /^c3, small X/);
});

test("a greyed-out button says why when it is tapped, and Cancel is a word that fits", async (t) => {
  const { page, start } = await seatedMember(t, phone(568, 320));
  await start("pentago", "c3", { computer: "beginner" });
  await settle();
  const reasons = {
    "Offer draw": "The computer never agrees to a draw. Tap a box",
    Cancel: "Nothing is picked yet. Tap a box",
  };
  for (const [name, reason] of Object.entries(reasons)) {
    assert.ok(await button(page, name).isDisabled());
    await tapAt(page, [await centreOf(button(page, name))]);
    await see(page, reason);
  }
  assert.equal(await button(page, "Cancel").textContent(), "Cancel");
  assert.ok(await page.locator(".board-tools").evaluate((row) => row.scrollWidth <= row.clientWidth));

  await tapCells(page, "b2");
  await press(page, "Cancel");
  assert.deepEqual(await namesOf(page.locator(".cell[aria-selected]")), []);
});

test("a house rule's own move is made by its button, and its marks on the board are read out", async (t) => {
  const { page, start, moves } = await seatedMember(t, NARROW_PHONE);
  await start("bomb-four", "d1 d2 e1");
  await press(page, "Bomb");
  assert.deepEqual(await namesOf(page.locator(".cell.guide")), ["d2"]);
  await doubleTap(cell(page, "d2"), 300);
  await see(page, "It goes off after this move.");

  await page.reload();
  await hear(page, /^e1, X.*in the blast/);
  await screenshot(page, "bomb");
  await assertAccessible(page);
  await tapCells(page, "a1");
  await hear(page, /^e1, empty/);
  assert.equal(await moves(), "d1 d2 e1 bomb=d2 a1");

  await start("trading-places", "a1 b1");
  await press(page, "Trade");
  await tapCells(page, "b1", "a1");
  await hear(page, /^a1, O/);
  assert.equal(await moves(), "a1 b1 trade=a1-b1");
});

test("a plugin's game shows what the last move pushed", async (t) => {
  const { page, start } = await seatedMember(t, NARROW_PHONE);
  await start("boop", "c3");
  await tapCells(page, "d4");
  await see(page, "c3 went to b2");
  await screenshot(page, "boop");
  await assertAccessible(page);
});

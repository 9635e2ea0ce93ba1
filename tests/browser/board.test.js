import assert from "node:assert/strict";
import { test } from "node:test";
import { type } from "./gestures.js";
import {
  cell,
  Club,
  confirm,
  hear,
  openTable,
  passAround,
  PHONE,
  play,
  press,
  see,
  tap,
  visit,
} from "./support.js";

const prompt = (page) => page.locator(".prompt").textContent();

test("moves of several steps are made from squares and buttons, in either order", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "gobblers");
  assert.match(await prompt(ada), /Tap a square and large, medium or small/);
  assert.doesNotMatch(await prompt(ada), /=|-b2|type/);
  await press(ada, "small");
  await play(ada, "a1");
  await tap(cell(ada, "a1"));
  await see(ada, "a1 is picked. Now tap large or medium.");
  await press(ada, "large");
  await hear(ada, "a1, large O, last move");
  await press(ada, "medium");
  await play(ada, "c3");
  await tap(cell(ada, "a1"));
  await play(ada, "b2");
  await hear(ada, "a1, small X, last move");
  // A size after one's own piece is a change of mind, and not a wish to cover that piece.
  await tap(cell(ada, "a1"));
  await press(ada, "large");
  await see(ada, "Large is picked.");
  await hear(ada, "a1, small X, last move, can go here");

  await passAround(ada, "quantum");
  for (const name of ["c1", "c1", "b2"]) await tap(cell(ada, name));
  await play(ada, "a1");
  await hear(ada, /^b2, maybe X.*last move$/);
  await hear(ada, "c1, empty");
});

test("the page says what to tap, what is stuck, where a piece may go and what dots mean", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "wild");
  await see(ada, "Tap a square and O or X.");

  await passAround(ada, "tapatan");
  await play(ada, "a1", "b2", "a2", "b1", "c3", "a3");
  await see(ada, "Tap a piece and where it goes.");
  await tap(cell(ada, "a1"));
  await see(ada, "The X on a1 is stuck.");
  await tap(cell(ada, "c3"));
  assert.match(
    await ada.getByRole("status", { name: "What is happening" }).textContent(),
    /It may go to b3 or c2\./,
  );
  await hear(ada, "c2, empty, can go here");
  await tap(cell(ada, "c1"));
  await see(ada, "It cannot go to c1.");

  await passAround(ada, "vanishing");
  await play(ada, "a1", "b2", "a2", "b1", "c3", "c1");
  await see(ada, "A dotted mark is the next to leave.");
});

test("the keyboard reaches cells, other layers and choices", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "cube");
  await type(ada, "ArrowUp", "PageDown", "Enter");
  await hear(ada, "2:b3, X, last move");
  await type(ada, "ArrowRight", "ArrowRight", "Space");
  await hear(ada, "3:a3, O, last move");

  await passAround(ada, "wild");
  await type(ada, "Enter", "Tab", "Enter");
  await hear(ada, "b2, X, last move");
  await type(ada, "ArrowLeft", "Enter", "Escape", "ArrowDown", "Enter", "Enter");
  await hear(ada, "a1, O, last move");
});

test("a tap anywhere in a column drops a mark, and the computer replies", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", PHONE);
  await openTable(ada, "connect-four", "Computer: beginner");
  await press(ada, "I agree to these rules");
  await tap(cell(ada, "d6").and(ada.locator(".open")));
  await hear(ada, "d1, X");
  await hear(ada, /, O, last move$/);
  await tap(cell(ada, "d1").and(ada.locator(".open")));
  await hear(ada, /^d[23], X/);
});

test("the unbounded board pans, takes a distant move, and returns to the play", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "five-in-a-row");
  await play(ada, "0,0");
  for (let times = 0; times < 4; times++) await press(ada, "Look left");
  await tap(cell(ada, "-20,3"));
  await hear(ada, "-20,3, O, last move");
  const [from, to] = [await cell(ada, "-26,0").boundingBox(), await cell(ada, "-14,0").boundingBox()];
  await ada.mouse.move(to.x + 5, to.y + 5);
  await ada.mouse.down();
  await ada.mouse.move(from.x + 1, from.y + 5, { steps: 4 });
  await ada.mouse.up();
  await hear(ada, "-1,0, empty");
  await press(ada, "Go to the last move");
  await hear(ada, "-20,3, O, last move");
});

test("a board of many grids shows some at a time", async (t) => {
  const club = await Club.open(t);
  await club.savePreset({ name: "deep", board: { size: [4, 4, 4, 4] } });
  const ada = await club.member("Ada", PHONE);
  await passAround(ada, "deep");
  while ((await cell(ada, "4:4:d4").count()) === 0) await press(ada, "Later grids");
  assert.equal(await cell(ada, "1:1:a1").count(), 0);
});

test("on tiny cells a finger aims first and plays second", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", PHONE);
  await passAround(ada, "connect6");
  await tap(cell(ada, "j10"));
  await see(ada, "Tap j10 again");
  await hear(ada, "j10, empty");
  await tap(cell(ada, "j10"));
  await hear(ada, "j10, X, last move");
});

test("on a shared device, a takeback undoes the last move and the player to move resigns", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "classic");
  await play(ada, "a1", "b2");
  await press(ada, "Take back");
  await hear(ada, "b2, empty");
  await hear(ada, "a1, X, last move");
  await press(ada, "Resign");
  await see(ada, "Guest will lose");
  await press(ada, "Resign");
  await ada.locator(".player.won", { hasText: "Ada" }).waitFor();
});

test("a replay shows the reserves, and gives no orders", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "gobblers");
  await press(ada, "large");
  await play(ada, "b2");
  await confirm(ada, "Resign");
  await see(ada, "O resigned.");
  await visit(ada, "#/game/1");
  await see(ada, "not counted");
  await ada
    .getByRole("img", { name: "In reserve: small X, small X, medium X, medium X, large X", exact: true })
    .waitFor();
  await press(ada, "To the start");
  await see(ada, "The start.");
  assert.doesNotMatch(await prompt(ada), /Play|Tap/);
});

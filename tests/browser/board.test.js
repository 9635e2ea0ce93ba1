import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, Club, hear, openTable, passAround, PHONE, play, press, see, visit } from "./support.js";

async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("moves of several steps are made from cells and choices", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "gobblers");
  await press(ada, "small");
  await play(ada, "a1");
  await press(ada, "large");
  await cell(ada, "a1").click();
  await hear(ada, "a1, large O, last move");
  await press(ada, "medium");
  await play(ada, "c3");
  await cell(ada, "a1").click();
  await play(ada, "b2");
  await hear(ada, "a1, small X, last move");

  await passAround(ada, "quantum");
  await cell(ada, "c1").click();
  await cell(ada, "c1").click();
  await cell(ada, "b2").click();
  await play(ada, "a1");
  await hear(ada, /^b2, maybe X.*last move$/);
  await hear(ada, "c1, empty");
});

test("the keyboard reaches cells, other layers and choices", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "cube");
  await ada.getByRole("link", { name: "Ada" }).focus();
  await type(ada, "Tab", "ArrowUp", "PageDown", "Enter");
  await hear(ada, "2:b3, X, last move");
  await type(ada, "ArrowRight", "ArrowRight", "Space");
  await hear(ada, "3:a3, O, last move");

  await passAround(ada, "wild");
  await cell(ada, "b2").focus();
  await type(ada, "Enter", "Tab", "Enter");
  await hear(ada, "b2, X, last move");
  await type(ada, "ArrowLeft", "Enter", "Escape", "ArrowDown", "Enter", "Enter");
  await hear(ada, "a1, O, last move");
});

test("a mark falls down its column, and the computer replies", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", PHONE);
  await openTable(ada, "connect-four", "Computer: beginner");
  await press(ada, "I agree to these rules");
  await cell(ada, "d6").and(ada.locator(".open")).tap();
  await hear(ada, "d1, X");
  await hear(ada, /, O, last move$/);
});

test("the unbounded board pans, takes a distant move, and returns to the play", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await passAround(ada, "five-in-a-row");
  await play(ada, "0,0");
  for (let times = 0; times < 4; times++) await press(ada, "Look left");
  await cell(ada, "-20,3").click();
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

test("on tiny cells a finger aims first and plays second", async (t) => {
  const ada = await (await Club.open(t)).member("Ada", PHONE);
  await passAround(ada, "connect6");
  await cell(ada, "j10").tap();
  await see(ada, "Tap j10 again");
  await hear(ada, "j10, empty");
  await cell(ada, "j10").tap();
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

test("every variant's board fits a phone", async (t) => {
  const club = await Club.open(t);
  await club.ask("POST", "presets", { ruleset: { name: "huge", board: { size: [100, 100] } } });
  const ada = await club.member("Ada", PHONE);
  const { variants } = await club.ask("GET", "variants");
  assert.ok(variants.length > 20);
  for (const { name } of variants) {
    const { text } = await club.ask("GET", `rules/${name}`);
    await visit(ada, `#/rules/${name}`);
    await ada.getByRole("heading", { name: text.name, exact: true, level: 1 }).waitFor();
    await ada.waitForFunction(() => document.querySelector(".cell").offsetWidth > 8);
    const { x, width } = await ada.locator(".grids").boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE.viewport.width, name);
  }
});

// Games in which something is kept from someone: on several devices, and on one that is passed round.

import assert from "node:assert/strict";
import { test } from "node:test";
import { makeEvent } from "./entrants.js";
import { doubleTap } from "./gestures.js";
import { assertAccessible, seatedMember } from "./seated.js";
import { everythingReceived, spyOn, takeMarksShown } from "./spying.js";
import {
  breakRequests,
  button,
  cell,
  Club,
  confirm,
  hear,
  play,
  press,
  screenshot,
  see,
  SMALL_PHONE,
  startGame,
  tap,
  uncover,
  visit,
} from "./support.js";

const listedMoves = (page) => page.locator(".moves li").allTextContents();

/** Checks all that a browser has received for any sign of marks on these squares of a 3×3 board. */
async function assertNeverTold(page, squares) {
  const received = await everythingReceived(page);
  const tables = received.filter(({ data }) => data.has_secrets && data.moves).map(({ data }) => data);
  assert.ok(tables.length > 1);
  for (const square of squares) {
    const place = [0, "abc".indexOf(square[0]), square[1] - 1].join();
    for (const { picture, offers } of tables) {
      const shownPlaces = picture.contents.flatMap(({ places }) => places.map(String));
      assert.ok(!shownPlaces.includes(place), `${square} is in a picture`);
      assert.ok(
        offers.length === 0 || offers.some(({ name }) => name === square),
        `${square} is not offered`,
      );
    }
    // Offers name empty squares too, and the rules may use any as an example.
    for (const { path, data } of received.filter(({ path }) => !path.includes("rules"))) {
      const text = JSON.stringify({ ...data, offers: undefined, join: undefined });
      assert.doesNotMatch(text, new RegExp(`\\b${square}\\b`), path);
    }
  }
}

/** Runs in the page. Like the last of a flurry of taps, it presses the cover's button as soon as it is there. */
function pressCoverAtOnce() {
  const observer = new MutationObserver(() => {
    const button = document.querySelector(".cover button");
    if (!button) return;
    observer.disconnect();
    button.click();
  });
  observer.observe(document, { subtree: true, childList: true });
}

async function assertCovered(page, name) {
  await button(page, `I am ${name}: show my board`).waitFor();
  assert.equal(await page.locator(".cell, .moves, .announcements, .roll, .choice, .scores").count(), 0);
  assert.doesNotMatch(await page.locator(".table").textContent(), /\b[a-c][1-3]\b/);
}

test("two phones and a spectator are each sent only what they may know, until the end", async (t) => {
  const club = await Club.open(t);
  const ada = await club.member("Ada", SMALL_PHONE);
  const ben = await club.member("Ben", SMALL_PHONE);
  const cleo = await club.member("Cleo");
  for (const page of [ada, ben, cleo]) await spyOn(page);
  await startGame(ada, ben, "phantom");
  await cleo.goto(ada.url());
  await see(cleo, "Spectators see no secret moves");

  await play(ada, "a1");
  await play(ben, "b2");
  const before = await ada.locator(".grids").boundingBox();
  await tap(cell(ada, "b2").and(ada.locator(".open")));
  await see(ada.getByRole("status", { name: "What is happening" }), "bumped into an O on b2");
  assert.deepEqual(await ada.locator(".grids").boundingBox(), before);
  await screenshot(ada, "phantom-bump");
  await play(ada, "b1");
  await play(ben, "c3");
  await cleo.locator(".moves li").nth(3).waitFor();
  await cell(ada, "c1").and(ada.locator(".open")).waitFor();
  await screenshot(cleo, "phantom-spectator");

  assert.deepEqual(await takeMarksShown(ada), ["a1", "b1", "b2"]);
  assert.deepEqual(await takeMarksShown(ben), ["b2", "c3"]);
  assert.deepEqual(await takeMarksShown(cleo), []);
  assert.deepEqual(await listedMoves(cleo), Array(4).fill("hidden"));
  assert.equal(await cleo.getByText(/Analys|bumped/).count(), 0);
  await assertNeverTold(ada, ["c3"]);
  await assertNeverTold(ben, ["a1", "b1"]);
  await assertNeverTold(cleo, ["a1", "b1", "b2", "c3"]);

  await play(ada, "c1");
  for (const page of [ada, ben, cleo]) {
    await hear(page, /^c1, X/);
    assert.deepEqual(await takeMarksShown(page), ["a1", "b1", "b2", "c1", "c3"]);
  }
  assert.deepEqual(await listedMoves(cleo), ["a1", "b2", "b2", "b1", "c3", "c1"]);
  await press(cleo, "Analyse");
  await see(cleo, "Analysis: phantom");
});

test("a device that is passed to a guest is covered, whatever slips or fails", async (t) => {
  const { page, start } = await seatedMember(t, SMALL_PHONE);
  await spyOn(page);
  // Ada's bump must not put her count of steps out of line with her guest's.
  await start("phantom", "a1 c3 c3");
  await press(page, "Hint");
  await see(page, /^Try /);

  const mend = await breakRequests(page, /^POST tables\/\d+$/);
  await tap(cell(page, "b1"));
  await page.locator(".advice", { hasText: "server" }).waitFor();
  await hear(page, /^a1, X/);
  await mend();

  await page.evaluate(pressCoverAtOnce);
  await doubleTap(cell(page, "b2"), 200);
  await assertCovered(page, "Grandma");
  assert.deepEqual(await takeMarksShown(page), ["a1", "c3"]);
  await press(page, "More");
  await see(page.getByRole("dialog"), "The rules");
  assert.deepEqual(await listedMoves(page), []);

  await page.reload();
  await assertCovered(page, "Grandma");
  await assertAccessible(page);
  await screenshot(page, "cover");
  assert.deepEqual(await takeMarksShown(page), []);
  await uncover(page, "Grandma");
  assert.deepEqual(await takeMarksShown(page), ["c3"]);
  await page.reload();
  await assertCovered(page, "Grandma");
});

test("a player who loses their turn by a bump is told so before the device is passed", async (t) => {
  const { page, start } = await seatedMember(t, SMALL_PHONE);
  await start("phantom-abrupt", "b2");
  await doubleTap(cell(page, "b2"), 200);
  await see(page, "O bumped into an X on b2.");
  await assertAccessible(page);
  await screenshot(page, "discovery");
  await press(page, "Done");
  await assertCovered(page, "Ada");
  await uncover(page, "Ada");
  assert.equal(await page.getByText("bumped").count(), 0);
});

test("two accounts share a tablet in an event, each with its own board and count of steps", async (t) => {
  const club = await Club.open(t);
  const page = await club.member("Ada");
  const { secret, person, group } = await club.ask("POST", "people", { name: "Finn" });
  const finn = { secret, group, id: person.id, label: "Finn", is_host: false, plays_here: true };
  const adaId = await page.evaluate((finn) => {
    const [ada] = JSON.parse(localStorage.getItem("noughts.accounts"));
    localStorage.setItem("noughts.accounts", JSON.stringify([ada, finn]));
    return ada.id;
  }, finn);
  await spyOn(page);
  const event = await makeEvent(club, {
    format: "swiss",
    rules: ["games/phantom"],
    people: [adaId, finn.id],
  });
  const { pairings, projector } = await event.act("start");
  const { players, starts, table } = pairings[0];
  const [first, second] = [players[starts], players[1 - starts]];
  const screen = await club.device(`projector.html${new URL(projector).hash}`);
  await visit(page, `#/table/${table}`);
  await press(page, "We agree to these rules");

  await uncover(page, first);
  await tap(cell(page, "a1"));
  await assertCovered(page, second);
  await takeMarksShown(page);
  await uncover(page, second);
  assert.deepEqual(await takeMarksShown(page), []);
  await tap(cell(page, "a1"));
  await see(page, "bumped into an X on a1");

  // After the bump, the two accounts' steps differ.
  await confirm(page, "Offer draw", "Offer a draw");
  await see(page, "The board is covered until the offer is answered.");
  await press(page, "No");
  await uncover(page, second);
  await tap(cell(page, "b2"));
  await assertCovered(page, first);
  await takeMarksShown(page);
  await uncover(page, first);
  assert.deepEqual(await takeMarksShown(page), ["a1"]);

  await see(screen, "Secret moves are hidden until the end.");
  assert.equal(await screen.locator(".cell:not(.vacant)").count(), 0);
  await screenshot(screen, "projector-phantom");
  await confirm(page, "Offer draw", "Offer a draw");
  await press(page, "Yes");
  await hear(page, /^b2, O/);
});

test("sealed bids are made on a keypad that suits a small phone, and leaves the board still", async (t) => {
  const club = await Club.open(t);
  const ada = await club.member("Ada", SMALL_PHONE);
  const ben = await club.member("Ben");
  await startGame(ada, ben, "bidding");
  await see(ada, "Tap a number.");
  const board = await ada.locator(".grids").boundingBox();
  for (const key of await ada.locator(".choice").all()) {
    const { y, width, height } = await key.boundingBox();
    assert.ok(width >= 44 && height >= 44 && y >= board.y + board.height);
  }
  await assertAccessible(ada);

  await press(ada, "5");
  await button(ben, "3").waitFor();
  assert.deepEqual(await listedMoves(ben), ["hidden"]);
  await press(ben, "3");
  await ada.locator(".announcements", { hasText: "3" }).waitFor();
  await play(ada, "b2");
  await hear(ben, /^b2, X/);
  await ada.locator(".choice").first().waitFor();
  assert.deepEqual(await ada.locator(".grids").boundingBox(), board);
  await screenshot(ada, "bidding");

  const cleo = await club.member("Cleo", SMALL_PHONE);
  await cleo.goto(ada.url());
  await press(ada, "0");
  await press(ben, "5");
  await see(ben, "O won the turn");
  await play(ben, "b1");
  await hear(cleo, /^b1, O/);
  await see(cleo, "O won the turn");
  const chips = await cleo.locator(".scores").boundingBox();
  const prompt = await cleo.locator(".prompt").boundingBox();
  await screenshot(cleo, "bidding-watched");
  assert.ok(chips.y + chips.height <= prompt.y + prompt.height + 1, "the chips are cut off");
});

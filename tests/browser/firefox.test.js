// The main path in Firefox. Ada uses it, and everyone else uses Chromium.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import * as firefox from "./firefox.js";
import { Club, follow, hear, LAN_NAME, play, press, see, settle, visit } from "./support.js";

/** Time for the server to answer the first click, and yet a double click. */
const BETWEEN_CLICKS_MS = 150;

let browser;
before(async () => {
  browser = await firefox.launch();
});
after(() => browser?.close());

async function joinByLink(t, club, name) {
  const page = await firefox.open(t, browser, club.invitation.link.replace("127.0.0.1", LAN_NAME));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await firefox.fill(page, "Your name", name);
  await firefox.press(page, "Join");
  await firefox.see(page, "Nobody is playing yet");
  return page;
}

async function proposeNoDiagonals(ada, host) {
  await firefox.follow(ada, "Rules");
  await firefox.follow(ada, "Make house rules");
  await firefox.fill(ada, "Name", "friday");
  await firefox.tap(ada, firefox.field("Diagonals"));
  await firefox.press(ada, "Propose to the host");
  await firefox.see(ada, "once the host approves");

  await follow(host, "Host");
  await follow(host, "Look at it");
  await press(host, "Approve");
  await firefox.follow(ada, "Go to the rules");
  await firefox.see(ada, "House rules, revision 1");
}

async function startGame(ada, ben) {
  await firefox.press(ada, "Play");
  await firefox.press(ada, "Open the table");
  await firefox.press(ada, "I agree to these rules");
  await follow(ben, "Join in");
  await press(ben, "Sit here");
  await press(ben, "I agree to these rules");
}

async function winDespiteReloading(ada, ben) {
  await firefox.play(ada, "a1");
  await play(ben, "a2");
  await firefox.play(ada, "b2");

  await ada.reload();
  await firefox.hear(ada, "b2, X, last move");
  await play(ben, "a3");

  // This makes a diagonal, which would end the usual game.
  await firefox.play(ada, "c3");
  await firefox.see(ada, "diagonals do not count");
  await play(ben, "b3");
  await firefox.play(ada, "b1");
  await play(ben, "c2");
  await firefox.play(ada, "c1");
  await firefox.hear(ada, "c1, X, last move, in a line");
  await hear(ben, "c1, X, last move, in a line");
}

async function playAgain(ada, ben) {
  await firefox.press(ada, "Play again");
  await see(ben, "Ada would like to play again");
  await press(ben, "Yes");
  // Ben keeps his mark, and it is his turn to start.
  await play(ben, "b2");
  await firefox.hear(ada, "b2, O, last move");
  await firefox.hear(ada, "a1, empty");
}

async function lookBack(ada) {
  await visit(ada, "#/standings");
  await firefox.find(ada, "tbody tr");
  const rows = await ada.$eval("tbody", (body) => [...body.rows].map((row) => row.innerText.split(/\s+/)));
  // The numbers are games played, won, drawn and lost, and then points.
  assert.deepEqual(rows, [
    ["Ada", "1", "1", "0", "0", "1"],
    ["Ben", "1", "0", "0", "1", "0"],
  ]);

  await firefox.follow(ada, "Replay");
  await firefox.hear(ada, "c1, X, last move, in a line");
  await firefox.press(ada, "Back a move");
  await firefox.hear(ada, "c1, empty");
  await firefox.see(ada, "Move 8 of 9");
}

async function comeBackWithOnlyTheCookie(ada) {
  await visit(ada, "#/");
  await firefox.see(ada, "Carry on");
  await ada.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
  });
  await ada.reload();
  await firefox.follow(ada, "Carry on");
  // Only Ada may make this move.
  await firefox.play(ada, "a1");
}

test("in Firefox, a member proposes rules, plays by them, looks back and is remembered", async (t) => {
  const club = await Club.open(t);
  const ada = await joinByLink(t, club, "Ada");
  const host = await club.host();
  const ben = await club.member("Ben");

  await proposeNoDiagonals(ada, host);
  await startGame(ada, ben);
  await winDespiteReloading(ada, ben);
  await playAgain(ada, ben);
  await lookBack(ada);
  await comeBackWithOnlyTheCookie(ada);
  await hear(ben, "a1, X, last move");
});

test("in Firefox, a double click plays one move", async (t) => {
  // Marks fall, and both players share the device. So a second click on a column would be a legal move.
  const club = await Club.open(t);
  await club.savePreset({ name: "falling", board: { gravity: true } });
  const ada = await joinByLink(t, club, "Ada");
  await visit(ada, "#/rules/falling");
  await firefox.see(ada, "In easy words");
  await firefox.press(ada, "Play");
  await firefox.find(ada, "dialog select");
  const [, secondPlayer] = await ada.$$("dialog select");
  await secondPlayer.select("guest");
  await firefox.press(ada, "Open the table");
  await firefox.press(ada, "We agree to these rules");

  const top = await firefox.find(ada, `${firefox.cell("a3")}.open`);
  await settle();
  await top.click({ count: 2, delay: BETWEEN_CLICKS_MS });
  await firefox.hear(ada, "a1, X, last move");
  await firefox.play(ada, "c1");
  assert.deepEqual((await club.tableOf(ada)).moves, ["a1", "c1"]);
});

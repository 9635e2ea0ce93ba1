// What the host does for an event, and what goes wrong.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { enter, entrants, eventWhen, makeEvent } from "./entrants.js";
import { doubleTap } from "./gestures.js";
import {
  breakRequests,
  button,
  Club,
  confirm,
  follow,
  PHONE,
  press,
  see,
  seeNo,
  SMALL_PHONE,
  tap,
  tick,
  unfold,
  visit,
} from "./support.js";

const NO_ANSWER = "The server did not answer.";
const HOSTILE = "<img src=x onerror=alert(1)>";

const board = (page, number) => page.locator(".pairing").nth(number - 1);
const resultButton = (page, number, score) =>
  board(page, number).getByRole("button", { name: new RegExp(`^${score}`) });

test("results from paper are entered, corrected, printed and saved, and names stay text", async (t) => {
  const club = await Club.open(t);
  const host = await club.host(SMALL_PHONE);
  await follow(host, "New event");
  await host.getByLabel("Name", { exact: true }).fill(`<b>Cup</b>`);
  await tap(host.getByRole("radio", { name: /^Round robin/ }));
  await tick(host, "Played on paper: I enter the results");
  await unfold(host, "Enter players now");
  await host.getByLabel("Names, one to a line").fill(`Ada\n\n  Ben \n${HOSTILE}\n${"W".repeat(30)}\n`);
  await see(host, "3 rounds for 4 players.");
  await press(host, "Create event");
  await confirm(host, "Start");
  await see(host, "Round 1 of 3");
  const [{ id }] = (await club.ask("GET", "tournaments")).tournaments;
  const read = () => club.ask("GET", `tournaments/${id}?all=true`);
  const isSound = async () => {
    await see(host, HOSTILE);
    assert.equal(await host.locator("main :is(img, b)").count(), 0);
    assert.ok(await host.evaluate(() => document.documentElement.scrollWidth <= 320), "it fits the screen");
  };
  await isSound();

  await tap(resultButton(host, 1, "1–0"));
  await see(host, "1 of 2 still to finish");
  await tap(resultButton(host, 2, "½–½"));
  await see(host, "Round 2 of 3");
  await host.getByLabel("Round", { exact: true }).selectOption("1");
  await tap(board(host, 1).getByRole("button", { name: /^Correct/ }));
  const [wrong] = (await read()).earlier;
  await tap(host.getByRole("radio", { name: `${wrong.players[1]} won` }));
  await press(host, "Save");
  await see(board(host, 1).locator(".winner"), wrong.players[1]);
  assert.deepEqual(
    (await read()).earlier.map(({ result }) => result),
    ["0-1", "draw"],
  );

  await follow(host, "Print pairings");
  await see(host.locator(".round-sheet"), "0–1");
  await isSound();
  await follow(host, "Back");
  await confirm(host, "Finish early");
  await see(host.locator(".event-winners"), wrong.players[1]);
  const download = host.waitForEvent("download");
  await press(host, "Save standings as CSV");
  assert.match(readFileSync(await (await download).path(), "utf8"), /^\ufeffrank,name,points/);
  await follow(host, "Print results");
  await tick(host, "With every pairing");
  await host.emulateMedia({ media: "print" });
  await see(host, "Round 1:");
  await seeNo(host, "With every pairing");
  await isSound();
});

test("a double tap enters one game of a series, and a failed request changes nothing", async (t) => {
  const club = await Club.open(t);
  const event = await makeEvent(club, { format: "swiss", games: 4, paper: true, names: ["Ada", "Ben"] });
  await event.act("start");
  const host = await club.host(PHONE);
  const gamesEntered = async () => (await event.read()).pairings[0].games.length;

  await visit(host, event.hash);
  await doubleTap(resultButton(host, 1, "1–0"), 300);
  await see(host, "Game 1: 1–0");
  assert.equal(await gamesEntered(), 1);

  let mend = await breakRequests(host, /^POST tournaments/);
  await tap(resultButton(host, 1, "0–1"));
  await see(host, NO_ANSWER);
  assert.equal(await gamesEntered(), 1);
  await mend();

  mend = await breakRequests(host, /^POST tournaments/, "lose");
  await press(host, "Add players");
  await host.getByLabel("Names, one to a line").fill("Cleo");
  await press(host, "Add");
  await see(host.getByRole("dialog"), NO_ANSWER);
  await mend();
  await press(host, "Add");
  await host.getByRole("dialog").waitFor({ state: "hidden" });
  assert.equal((await event.read()).standings.length, 3);
});

test("a player withdraws and comes back, and the host has the last word", async (t) => {
  const club = await Club.open(t);
  const event = await makeEvent(club, { format: "swiss", paper: true, names: ["Ben", "Cleo", "Dev"] });
  const { Ada: ada } = await entrants(club, event, ["Ada"], PHONE);
  const host = await club.host();
  await visit(host, event.hash);
  await follow(host, "Events");
  await see(host, "Not started");
  await event.act("start");
  await follow(host, "Under way");
  await see(ada, "Round 1 of");
  for (const label of ["Pause", "Add players", "Projector", "Remove event"])
    assert.equal(await button(ada, label).count(), 0);
  assert.equal(await ada.locator(".pairing button").count(), 0);

  await confirm(ada, "Withdraw");
  await see(host.getByRole("row", { name: "Ada" }), "withdrawn");
  await enter(ada, "Come back");
  await seeNo(host, "withdrawn");
  await press(host, "Ada");
  await see(host.getByRole("dialog"), "forfeit");
  await confirm(host, "Withdraw");
  await see(ada.getByRole("row", { name: "Ada" }), "withdrawn");
  await press(host, "Ada");
  await press(host, "Bring back");
  await button(ada, "Withdraw").waitFor();
  await press(host, "Close");

  const { projector } = await event.read();
  await press(host, "Projector");
  await confirm(host, "Replace the link");
  await eventWhen(event, (tournament) => tournament.projector !== projector);
  await confirm(host, "Remove event");
  await see(host, "Nothing is planned.");
  await ada.getByRole("link", { name: "Back to the tables" }).waitFor();
});

test("an event of 500 shows a few, always with oneself, and can be searched", async (t) => {
  const club = await Club.open(t);
  const names = Array.from({ length: 499 }, (_, index) => `Player ${index + 1}`);
  const event = await makeEvent(club, { format: "swiss", paper: true, names });
  const { Zoe: zoe } = await entrants(club, event, ["Zoe"], PHONE);
  await event.act("start");
  await see(zoe, "250 of 250 still to finish");
  await see(zoe.locator(".pairing.own"), "Zoe");
  await see(zoe.locator("tr.own"), "Zoe");
  assert.ok((await zoe.locator(".pairing, tbody tr").count()) < 100);
  await zoe.getByLabel("Find a player's pairing").fill("player 377");
  await see(zoe.locator(".pairing"), "Player 377");
  assert.equal(await zoe.locator(".pairing").count(), 1);
  await follow(zoe, "Print results");
  await see(zoe, "Player 499");
  assert.equal(await zoe.locator("tbody tr").count(), 500);
});

const FIVE = ["Ada", "Ben", "Cleo", "Dev", "Eve"];

test("an early finish warns of absentees, and shows what each pairing was worth", async (t) => {
  const club = await Club.open(t);
  const event = await makeEvent(club, { format: "swiss", grace_seconds: 0, names: FIVE });
  const [played, stopped] = (await event.act("start")).pairings;
  const host = await club.host(PHONE);
  await visit(host, event.hash);
  await see(host, "2 of 2 still to finish");
  await see(board(host, 3), "Bye, 1");
  await event.act("result", { pairing: played.id, game: 1, result: "1-0" });
  await press(host, "Finish early");
  await see(
    host.getByRole("dialog"),
    `${stopped.players.join(" and ")} have not sat down. They would get a draw`,
  );
  await tap(host.getByRole("dialog").getByRole("button", { name: "Finish early" }));
  await see(board(host, 2), "Unfinished, so a draw");
  await see(board(host, 3), "Bye, ½");
  assert.equal(await board(host, 3).getByRole("button").count(), 0);

  await follow(host, "Print pairings");
  for (const text of ["Unfinished, so a draw", "Bye, ½"]) await see(host.locator(".round-sheet"), text);
  await follow(host, "Back");
  await tap(board(host, 2).getByRole("button", { name: /^Correct/ }));
  await tap(host.getByRole("radio", { name: `${stopped.players[1]} forfeits` }));
  await seeNo(host, "Also withdraw them");
  await press(host, "Save");
  await see(board(host, 2).locator(".winner"), stopped.players[0]);

  const knockout = await makeEvent(club, { name: "Plate", format: "knockout", paper: true, names: FIVE });
  await knockout.act("start");
  await knockout.act("finish");
  await visit(host, knockout.hash);
  await see(host.locator(".pairing"), "Not counted");
  await see(host.getByRole("group", { name: "Bracket" }), "not counted");
  assert.equal(await host.locator(".bracket-player.out").count(), 0);
});

test("those who forfeit can be withdrawn before the next round is paired", async (t) => {
  const club = await Club.open(t);
  const names = [...FIVE, "Finn", "Gus", "Hal"];
  const event = await makeEvent(club, { format: "swiss", rounds: 3, paper: true, names });
  let { pairings } = await event.act("start");
  const host = await club.host(PHONE);
  await visit(host, event.hash);
  for (const round of [1, 2]) {
    const [last, ...others] = pairings.filter(({ result }) => result === null);
    for (const { id } of others) await event.act("result", { pairing: id, game: 1, result: "1-0" });
    await see(host, /· 1 of \d still to finish/);
    const absent = round === 1 ? last.players : [last.players[0]];
    await tap(host.getByRole("button", { name: /^Forfeit of/ }));
    await tap(host.getByRole("radio", { name: round === 1 ? "Both forfeit" : `${absent[0]} forfeits` }));
    await tick(host, "Also withdraw them");
    await press(host, "Save");
    const next = await eventWhen(event, (tournament) => tournament.round > round);
    const { result, forfeit } = next.earlier.find(({ id }) => id === last.id);
    assert.deepEqual([result, forfeit, next.paused], [round === 1 ? "0-0" : "0-1", true, false]);
    pairings = next.pairings;
    assert.ok(pairings.every(({ players }) => !players.some((name) => absent.includes(name))));
  }
});

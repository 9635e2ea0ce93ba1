// Events that are played on phones.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrivesAt, drawnGame, enter, entrants, eventWhen, makeEvent, playPairing } from "./entrants.js";
import {
  button,
  Club,
  confirm,
  follow,
  passAround,
  PHONE,
  play,
  press,
  see,
  settle,
  SMALL_PHONE,
  tap,
  visit,
} from "./support.js";

const isOnEvent = (page, event) => page.waitForURL((url) => url.hash === event.hash);
const pick = (page, name) => tap(page.getByRole("radio", { name }));

test("six phones and a projector go through a whole event", async (t) => {
  const club = await Club.open(t);
  const host = await club.host();
  await follow(host, "New event");
  await see(host, "There is no clock");
  await host.getByLabel("Name", { exact: true }).fill("Class 4 cup");
  await host.getByLabel("Rounds", { exact: true }).fill("2");
  await press(host, "Create event");
  await see(host, "Nobody has entered yet.");
  const event = { read: () => club.ask("GET", `tournaments/${/event\/(\d+)/.exec(host.url())[1]}`) };

  await press(host, "Projector");
  const address = await host.getByRole("link", { name: "Open the projector page" }).getAttribute("href");
  await press(host, "Close");
  const projector = await club.device(address, { viewport: { width: 1280, height: 720 } });
  await see(projector, club.invitation.code);

  const phones = {};
  for (const name of ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn"]) {
    phones[name] = await club.member(name, SMALL_PHONE);
    if (name === "Ben") {
      await follow(phones.Ben, "Enter");
      await see(phones.Ben.getByRole("dialog"), "How to play");
      await press(phones.Ben, "Agree and enter");
    } else {
      await follow(phones[name], "Class 4 cup");
      await enter(phones[name]);
    }
    await see(projector, name);
  }
  // Whoever waits in the lobby is fetched from there.
  await follow(phones.Ada, "Play");
  await confirm(host, "Start");

  for (const round of [1, 2]) {
    const { pairings } = await eventWhen(event, (tournament) => tournament.round === round);
    await see(host, `Round ${round} of 2`);
    await see(projector, `Round ${round}`);
    await Promise.all(pairings.map((pairing) => playPairing(phones, pairing)));
    const onBoardOne = phones[pairings[0].players[0]];
    await see(onBoardOne, `Round ${round}, board 1 · Class 4 cup`);
    await see(onBoardOne, /of 6/);
    assert.equal(await button(onBoardOne, "Play again").count(), 0);
  }

  const { winners, standings } = await eventWhen(event, ({ status }) => status === "finished");
  assert.equal(standings[0].points, 2);
  await see(projector, /winner/i);
  await see(host.locator(".event-winners"), winners[0]);
  await follow(phones.Finn, "Back to the event");
  await see(phones.Finn.locator(".event-winners"), winners[0]);
  await see(phones.Finn, "Ties are broken");
  await phones.Finn.getByLabel("Round", { exact: true }).selectOption("1");
  await follow(phones.Finn, "Replay");
  await see(phones.Finn, "Move 5 of 5");
  await tap(host.getByRole("button", { name: /^Correct/ }).first());
  await see(host.getByRole("dialog"), "are voided if you overrule them");
});

test("a drawn knockout match goes on to the deciding game", async (t) => {
  const club = await Club.open(t);
  await club.savePreset({ name: "square", extends: "classic", line: { diagonals: false } });
  const host = await club.host(PHONE);
  await follow(host, "New event");
  await pick(host, /^Knockout/);
  await pick(host, "They play a different game");
  await host.getByLabel("Deciding game").selectOption("square");
  await host.reload();
  await host.getByLabel("Deciding game").waitFor();
  await press(host, "Create event");
  await see(host, "The rules of square");
  const hash = new URL(host.url()).hash;
  const event = { hash, read: () => club.ask("GET", `tournaments/${hash.split("/").at(-1)}`) };
  const phones = await entrants(club, event, ["Ada", "Ben"], PHONE);
  await press(host, "Move Ben up");
  await eventWhen(event, ({ standings }) => standings.find(({ seed }) => seed === 1).name === "Ben");
  await confirm(host, "Start");

  const started = await eventWhen(event, ({ round }) => round === 1);
  await playPairing(phones, started.pairings[0], drawnGame);
  const [match] = (await eventWhen(event, ({ pairings }) => pairings[0].games.length === 1)).pairings;
  await playPairing(phones, match);
  assert.equal((await club.tableOf(phones.Ada)).rules.name, "square");
  await see(phones.Ada, "game 2");
  await see(host.locator(".event-winners"), match.players[match.starts]);
  await see(host.getByRole("group", { name: "Bracket" }), "Final");
  await host.getByRole("link", { name: "Game 1: ½–½" }).waitFor();
});

test("an arena pairs again, but not while paused, and lets a player go Back", async (t) => {
  const club = await Club.open(t);
  const event = await makeEvent(club, { format: "arena", minutes: 10, grace_seconds: 0 });
  const phones = await entrants(club, event, ["Ada", "Ben"], PHONE);
  const host = await club.host();
  await visit(host, event.hash);

  // Nobody is taken away from a question.
  await press(phones.Ada, "Withdraw");
  const [first] = (await event.act("start")).pairings;
  await arrivesAt(phones.Ben, first);
  await see(host.getByRole("timer"), /9:5\d left/);
  await see(host, "Ada has not sat down");
  assert.equal(new URL(phones.Ada.url()).hash, event.hash);
  await see(phones.Ada.getByRole("dialog"), "must be finished or resigned first");
  await press(phones.Ada, "Cancel");
  await arrivesAt(phones.Ada, first);

  await see(phones.Ada, "to move");
  await phones.Ada.goBack();
  await phones.Ada.reload();
  await see(phones.Ada, "Go to your game");
  await settle();
  await follow(phones.Ada, "Go to your game");

  await press(host, "Pause");
  await see(host, "Paused.");
  await playPairing(phones, first);
  await follow(phones.Ben, "Back to the event");
  await see(phones.Ben, "Paused.");
  await press(host, "Resume");
  const again = await eventWhen(event, ({ pairings }) => pairings.some(({ result }) => result === null));
  const second = again.pairings.find(({ result }) => result === null);
  for (const page of Object.values(phones)) await arrivesAt(page, second);
  await see(phones.Ada, "to move");

  await confirm(host, "Finish early");
  await isOnEvent(phones.Ada, event);
  await see(phones.Ada.locator(".event-winners"), first.players[first.starts]);
});

test("the host rules on a game, and its closed table leads to the event", async (t) => {
  const club = await Club.open(t);
  const ada = await club.member("Ada", PHONE);
  const [{ id }] = (await club.ask("GET", "group")).people;
  const event = await makeEvent(club, { format: "round-robin", people: [id], names: ["Ben"] });
  const host = await club.host();
  await visit(host, event.hash);
  const [pairing] = (await event.act("start")).pairings;
  await arrivesAt(ada, pairing);
  await see(ada, "Round 1, board 1 · Cup");
  for (const label of ["Leave", "Play something else", "Close table"])
    assert.equal(await button(ada, label).count(), 0);
  await press(ada, "I agree to these rules");
  await see(host, "Ben has not sat down");

  await tap(host.getByRole("button", { name: /^Result of/ }));
  await pick(host, "Ben forfeits");
  await press(host, "Save");
  await isOnEvent(ada, event);
  await see(ada, "Ben lost that game by forfeit");
  await see(ada.locator(".event-winners"), "Ada");
  await visit(ada, `#/table/${pairing.table}`);
  await isOnEvent(ada, event);
});

test("only an event that takes entries has Enter, and a result from the host is explained", async (t) => {
  const club = await Club.open(t);
  await makeEvent(club, { name: "By invitation", format: "swiss", closed: true });
  const event = await makeEvent(club, { format: "swiss", rounds: 2, names: ["Ben", "Cleo", "Dev"] });
  const ada = await club.member("Ada", SMALL_PHONE);
  await see(ada.locator(".listed-event", { hasText: "Cup" }), "Enter");
  await settle();
  assert.equal(await ada.getByRole("link", { name: "Enter", exact: true }).count(), 1);
  await follow(ada, "Enter");
  await see(ada.getByRole("dialog"), "How to play");
  await press(ada, "Agree and enter");
  await button(ada, "Withdraw").waitFor();
  await isOnEvent(ada, event);

  const pairing = (await event.act("start")).pairings.find(({ players }) => players.includes("Ada"));
  await see(ada, /Round 1, board \d · Cup/);
  await event.act("result", { pairing: pairing.id, game: 1, result: "draw" });
  await see(ada, "The host has ruled on that game");
});

test("a game that is on is never left for an event's", async (t) => {
  const club = await Club.open(t);
  const event = await makeEvent(club, { format: "swiss", names: ["Ben"] });
  const { Ada: ada } = await entrants(club, event, ["Ada"], PHONE);
  await passAround(ada, "classic");
  await play(ada, "a1", "a2", "b1", "b2");
  const friendly = ada.url();
  const [pairing] = (await event.act("start")).pairings;
  await see(ada.locator(".notice"), "Your game in Cup is ready.");
  await settle();
  assert.equal(ada.url(), friendly);
  await play(ada, "c1");
  await settle();
  assert.equal(ada.url(), friendly, "the result is in sight for a moment");
  await arrivesAt(ada, pairing);
});

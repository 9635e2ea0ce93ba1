// Events in which two players share a device.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrivesAt, enter, entrants, eventWhen, makeEvent, playPairing } from "./entrants.js";
import { Club, follow, pause, PHONE, press, see, seeNo, tap, unfold } from "./support.js";

/** Longer than a shared device waits for the rest of its news. */
const TIME_TO_PICK_MS = 1500;

/** On Ada's tablet, which Ben is then taken to be holding. */
async function enterBenToo(tablet) {
  await unfold(tablet, "Sharing this device?");
  await press(tablet, "Add a player on this device");
  await tablet.getByLabel("Name").fill("Ben");
  await press(tablet, "Add");
  await see(tablet.getByRole("group", { name: "Ben" }), "You have not entered yet.");
  await enter(tablet);
  await see(tablet.getByRole("group", { name: "Ada" }), "Withdraw");
}

/** Runs in the page. It passes each stream on, but for one member's notices, which wait for `window.release`. */
function holdBackNotices(person) {
  const released = new Promise((resolve) => (window.release = resolve));
  const realFetch = window.fetch;
  window.fetch = async (path, options) => {
    const response = await realFetch(path, options);
    if (!path.startsWith("api/live")) return response;
    let unfinished = "";
    const transform = (text, stream) => {
      const events = (unfinished + text).split("\n\n");
      unfinished = events.pop();
      for (const event of events) {
        const send = () => stream.enqueue(`${event}\n\n`);
        const isHeld = event.includes(`"person":${person},`);
        // The page may have left this stream by then.
        if (isHeld) released.then(send).catch(() => {});
        else send();
      }
    };
    const events = response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new TransformStream({ transform }));
    return new Response(events.pipeThrough(new TextEncoderStream()), response);
  };
}

/** Runs in the page. */
function releaseAtFirstNotice() {
  const look = () => document.querySelector(".notice") && window.release();
  new MutationObserver(look).observe(document, { subtree: true, childList: true });
}

/** An event for `seeds`, of whom Ada and Ben share a tablet. Its news for anyone who is `late` is held back. */
async function eventWithTablet(t, { seeds, late }) {
  const club = await Club.open(t);
  const others = seeds.filter((name) => !["Ada", "Ben"].includes(name));
  const event = await makeEvent(club, { format: "swiss", rounds: 1, names: others });
  const { Ada: tablet } = await entrants(club, event, ["Ada"], PHONE);
  await enterBenToo(tablet);
  const { people } = await club.ask("GET", "group");
  const idOf = (name) => people.find(({ label }) => label === name).id;
  await event.act("seed", { order: seeds.map(idOf) });
  if (late) await tablet.addInitScript(holdBackNotices, idOf(late));
  await tablet.reload();
  await see(tablet.getByRole("group", { name: "Ada" }), "Withdraw");
  return { event, tablet };
}

test("two who share a tablet play one after the other, and each other", async (t) => {
  const club = await Club.open(t);
  const event = await makeEvent(club, { format: "round-robin", grace_seconds: 0 });
  const { Ada: tablet, ...phones } = await entrants(club, event, ["Ada", "Cleo", "Dev"], PHONE);
  await enterBenToo(tablet);
  const pages = { ...phones, Ada: tablet, Ben: tablet };
  const sharers = ({ players }) => players.filter((name) => pages[name] === tablet).length;

  // Whoever was added last has the tablet.
  let holders = ["Ben"];
  const handOver = async ({ players, id }) => {
    const here = players.filter((name) => pages[name] === tablet);
    if (!here.some((name) => holders.includes(name))) {
      await see(tablet.getByRole("dialog"), `Pass to ${here[0]}`);
      await see(tablet.locator(".notice"), /(Ada|Ben): Your game in Cup is ready/);
      const { absent } = (await event.read()).pairings.find((other) => other.id === id);
      assert.ok(absent.includes(players.indexOf(here[0])), "their clock has not started");
      await press(tablet, "I am ready");
    }
    holders = here;
  };

  await event.act("start");
  const played = new Set();
  for (let round = 1; played.size < 2; round++) {
    const { pairings } = await eventWhen(event, (tournament) => tournament.round === round);
    const kind = pairings.some((pairing) => sharers(pairing) === 2) ? "together" : "apart";
    pairings.sort((a, b) => a.table - b.table);
    if (kind === "apart" && !played.has(kind)) {
      // A look at the standings does not start the other's game.
      await handOver(pairings[0]);
      await arrivesAt(tablet, pairings[0]);
      await see(tablet, "The game is Classic.");
      await follow(tablet, "Back to Cup");
      await see(tablet, "Go to your game");
      await pause(TIME_TO_PICK_MS);
      assert.equal(new URL(tablet.url()).hash, event.hash);
      assert.equal(await tablet.getByRole("dialog").count(), 0);
      await tap(tablet.locator(`.own-part a[href="#/table/${pairings[0].table}"]`));
    }
    for (const pairing of pairings) {
      if (sharers(pairing) > 0) await handOver(pairing);
      if (sharers(pairing) > 0) await playPairing(pages, pairing);
      else await event.act("result", { pairing: pairing.id, game: 1, result: "draw" });
    }
    played.add(kind);
  }
});

test("a tablet stops asking to be passed when it hears that its holder plays in that game too", async (t) => {
  const { event, tablet } = await eventWithTablet(t, { seeds: ["Ada", "Ben"], late: "Ben" });
  const [pairing] = (await event.act("start")).pairings;
  await see(tablet.getByRole("dialog"), "Pass to Ada");
  await tablet.evaluate(() => window.release());
  await arrivesAt(tablet, pairing);
  await seeNo(tablet, "Pass to Ada");
});

test("a tablet stops asking to be passed when it hears that its holder's game comes first", async (t) => {
  const { event, tablet } = await eventWithTablet(t, { seeds: ["Ben", "Ada", "Cleo", "Dev"], late: "Ben" });
  const [first] = (await event.act("start")).pairings;
  assert.ok(first.players.includes("Ben"));
  await see(tablet.getByRole("dialog"), "Pass to Ada");
  await tablet.evaluate(() => window.release());
  await arrivesAt(tablet, first);
});

test("a tablet picks the game that comes first, and not the one that it hears of first", async (t) => {
  const { event, tablet } = await eventWithTablet(t, { seeds: ["Ada", "Ben", "Cleo", "Dev"], late: "Ada" });
  await tablet.evaluate(releaseAtFirstNotice);
  const [first] = (await event.act("start")).pairings;
  assert.ok(first.players.includes("Ada"));
  await see(tablet.getByRole("dialog"), "Pass to Ada");
  await press(tablet, "I am ready");
  await arrivesAt(tablet, first);
});

test("a tablet that was asleep as one player's game ended asks to be passed for the other's", async (t) => {
  const { event, tablet } = await eventWithTablet(t, { seeds: ["Ben", "Ada", "Cleo", "Dev"] });
  const [first] = (await event.act("start")).pairings;
  await arrivesAt(tablet, first);
  await see(tablet.locator(".notice"), "Ada: Your game in Cup is ready");
  await see(tablet, "Round 1, board 1");
  const table = tablet.url();
  await tablet.goto("about:blank");
  await event.act("result", { pairing: first.id, game: 1, result: "draw" });
  await tablet.goto(table);
  await see(tablet.getByRole("dialog"), "Pass to Ada");
});

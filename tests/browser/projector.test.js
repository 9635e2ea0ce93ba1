import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { breakRequests, Club, hear, see, seeNo } from "./support.js";

const SCREENS = [
  { width: 1920, height: 1080 },
  { width: 1024, height: 768 },
  { width: 1280, height: 720 },
];
/** As a share of the screen's height: 26 pixels of 1080. */
const SMALLEST_TYPE = 0.024;
const AWKWARD_NAMES = ["<img src=x>", "W".repeat(24), "محمد بن عبد الله"];

const pupils = (count) =>
  Array.from({ length: count }, (_, index) => AWKWARD_NAMES[index] ?? `Pupil ${index}`);
const rowsOf = (page, list) => page.locator(`.${list} li`);

/** Plans an event, and opens its projector on a device of its own unless a `page` is given. */
async function project(club, plan, page) {
  const usual = { name: "Friday cup", format: "swiss", rules: ["classic"], grace_seconds: 0 };
  const event = await club.ask("POST", "tournaments", { ...usual, ...plan });
  const path = `tournaments/${event.id}`;
  const link = `projector.html${new URL(event.projector).hash}`;
  if (page) await page.goto(new URL(link, page.url()).href);
  else page = await club.device(link, { viewport: SCREENS[0] });
  await see(page, "Entered");
  return { page, path, act: (action, details) => club.ask("POST", path, { action, ...details }) };
}

/** Runs in the page. It lists text that is too small, off the screen, or outside its panel. */
function findFaults(smallestType) {
  const faults = [];
  const isWithin = (inner, outer) =>
    inner.left >= outer.left - 1 &&
    inner.top >= outer.top - 1 &&
    inner.right <= outer.right + 1 &&
    inner.bottom <= outer.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const texts = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement, data } = texts.currentNode;
    if (parentElement.closest(".board") || !parentElement.checkVisibility()) continue;
    const size = Number.parseFloat(getComputedStyle(parentElement).fontSize);
    if (size < smallestType * innerHeight) faults.push(`${data} is only ${size}px`);
    // A long name is cut short by the element round it.
    const box = (parentElement.closest(".name, .winner, h1") ?? parentElement).getBoundingClientRect();
    const panel = parentElement.closest(".paged-room, .panel, header, main").getBoundingClientRect();
    if (!isWithin(box, panel) || !isWithin(box, screen)) faults.push(`${data} overflows`);
  }
  return faults;
}

/** Measures the page on each screen. With SCREENSHOTS set to a folder, it saves a picture of each. */
async function assertLegible(page, name, check = async () => {}) {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    if (process.env.SCREENSHOTS) {
      mkdirSync(process.env.SCREENSHOTS, { recursive: true });
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `projector-${name}-${screen.width}.png`) });
    }
    assert.deepEqual(await page.evaluate(findFaults, SMALLEST_TYPE), [], `${name} at ${screen.width}`);
    await check();
  }
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`),
    [],
  );
}

/** Puts the page's clock forward, and has it drawn again. */
const skip = (page, ms) =>
  page.evaluate((ms) => {
    window.skippedMs += ms;
    window.dispatchEvent(new Event("resize"));
  }, ms);

test("a class of thirty can read the code, every pairing and the winners", async (t) => {
  const club = await Club.open(t);
  const name = "The <b>grand</b> end-of-term cup of 7C";
  const { page, act } = await project(club, { name, names: pupils(30) });
  await see(page, club.invitation.code);
  await page.getByRole("img", { name: "QR code" }).waitFor();
  await see(page, AWKWARD_NAMES[0]);
  const has = (list, count) => async () => assert.equal(await rowsOf(page, list).count(), count);
  await assertLegible(page, "planned", has("entrants", 30));

  const { pairings } = await act("start");
  await page.locator(".live-game .cell").first().waitFor();
  await act("result", { pairing: pairings[4].id, game: 1, result: "draw" });
  await act("forfeit", { pairing: pairings[3].id, absent: [1] });
  await act("pause");
  await see(page, "Paused");
  await see(rowsOf(page, "pairings").nth(3), "1–0 forfeit");
  await see(page, "Not sat down");
  assert.equal(await page.locator(".opponent.absent").count(), 26);
  await see(page, "½–½");
  await see(page, club.invitation.code);
  await assertLegible(page, "playing", has("pairings", 15));

  await act("resume");
  for (const { id } of pairings.slice(5)) await act("result", { pairing: id, game: 1, result: "1-0" });
  const { winners } = await act("finish");
  await see(page.locator(".winners"), winners[0]);
  await assertLegible(page, "finished", has("standings", 30));
});

test("a knockout shows its bracket and live boards, and holds the last before naming the winner", async (t) => {
  const club = await Club.open(t);
  await club.savePreset({ name: "timed", extends: "classic", table: { game_seconds: 300 } });
  const members = [];
  for (const name of ["Ada", "Ben"])
    members.push(await club.ask("POST", "join", { code: club.invitation.code, name }));
  const people = members.map(({ person }) => person.id);
  const plan = { format: "knockout", rules: ["timed"], people, names: pupils(11) };
  const { page, act } = await project(club, plan);
  let event = await act("start");
  await see(page, "Bye");
  await see(page.locator(".bracket"), "not here");
  await assertLegible(page, "bracket");

  while (event.round < event.rounds) {
    const pairing = event.pairings.find(({ result }) => result === null);
    const absent = people.includes(pairing.people[1]) ? [0] : [1];
    event = await act("forfeit", { pairing: pairing.id, absent });
  }
  const path = `tables/${event.pairings[0].table}`;
  let table = await club.ask("GET", path);
  for (const { secret } of members)
    table = await club.ask("POST", path, { action: "accept", revision: table.rules.revision }, secret);
  const play = async (...moves) => {
    for (const move of moves) {
      const { secret } = members.find(({ person }) => person.id === table.players[table.turn].by);
      table = await club.ask("POST", path, { action: "move", move, step: table.step }, secret);
    }
  };
  await play("a1", "a2");
  await hear(page, "a1, X");
  await see(page.getByRole("timer"), /^4:5\d$/);
  await see(page, "forfeit");
  await assertLegible(page, "final");

  await play("b1", "b2", "c1");
  await see(page.locator(".live-game"), "wins");
  await see(page, "Finished");
  assert.equal(await page.locator(".winners").count(), 0);
  await skip(page, 5000);
  await see(page.locator(".winners"), table.players[table.winners[0]].name);
  await assertLegible(page, "champion");
});

test("a large arena turns its own pages until everyone has been shown", async (t) => {
  const club = await Club.open(t);
  const names = pupils(200);
  const { page, act } = await project(club, { format: "arena", minutes: 20, names });
  await act("start");
  await see(page, /\d:\d\d left/);
  await assertLegible(page, "arena");
  const unranked = new Set(names);
  const unpaired = new Set(names);
  let leadersShown = 0;
  for (let turns = 0; turns < 22; turns++) {
    for (const name of await page.locator(".standings .name").allTextContents()) unranked.delete(name);
    for (const name of await page.locator(".pairings .name").allTextContents()) unpaired.delete(name);
    leadersShown += await page.locator(".standings").getByText("Page 1 of").count();
    await skip(page, 7000);
  }
  assert.deepEqual([...unranked], []);
  assert.ok(leadersShown >= 5);
  const { pairings } = await act("pause");
  assert.equal(names.length - unpaired.size, 2 * pairings.length);
});

test("on the host's own device it uses only its key, and has nothing to press", async (t) => {
  const club = await Club.open(t);
  const host = await club.host();
  const storage = () => host.evaluate(() => JSON.stringify(localStorage));
  const page = await club.tab(host.context(), "projector.html");
  await see(page, "This link is incomplete");
  const before = await storage();
  const requests = [];
  page.on("request", (request) => requests.push(request));
  const { act } = await project(club, { names: pupils(4) }, page);
  await act("start");
  await page.locator(".live-game .cell").first().waitFor();
  assert.equal(await page.locator("#app :is(a, button, input, select)").count(), 0);
  const key = new URL(page.url()).hash.slice(1);
  const headers = { Authorization: `Bearer ${key}` };
  assert.equal((await fetch(`${club.url}/api/group`, { headers })).status, 401);

  await act("replace-projector-link");
  await see(page, "This link no longer works");
  await seeNo(page, "Friday cup");
  assert.equal(await storage(), before);
  for (const request of requests) {
    assert.doesNotMatch(request.url(), /\/app\//);
    if (!request.url().includes("/api/")) continue;
    assert.match(`${request.method()} ${new URL(request.url()).pathname}`, /^GET \/api\/projector/);
    assert.equal(request.headers().authorization, headers.Authorization);
  }
});

test("it outlasts failed requests, a reload and a restart, and says when its event is gone", async (t) => {
  const club = await Club.open(t);
  const { page, path, act } = await project(club, { names: pupils(5), paper: true });
  await club.ask("POST", "group", { joining: false });
  await see(page, "Joining is closed");
  const mend = await breakRequests(page, /^GET projector/);
  await page.reload();
  await see(page, "The server is not answering");
  await mend();
  await act("start");
  await see(page, "Bye, 1");

  await club.kill();
  await see(page, "Reconnecting…");
  await see(page, "Round 1 of");
  await club.start();
  await seeNo(page, "Reconnecting…");
  await club.ask("DELETE", path);
  await see(page, "its event has been removed");
});

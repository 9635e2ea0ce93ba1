import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { type } from "./gestures.js";
import { busyClub, showScene } from "./scenes.js";
import {
  button,
  cell,
  Club,
  confirm,
  follow,
  openTable,
  press,
  see,
  SMALL_PHONE,
  tap,
  tick,
  unfold,
} from "./support.js";

const SIZES = [
  [320, 568],
  [375, 667],
  [1280, 800],
];
/** What is opened on a page, to check that as well. */
const OPENINGS = {
  lobby: (page) => press(page, "Play"),
  proposal: (page) => press(page, "Approve"),
  playing: (page) => press(page, "Resign"),
  study: async (page) => {
    await page.getByLabel("Moves, or the text").fill("a1 b2 b2");
    await press(page, "Read it");
    await see(page, "is not allowed");
  },
  analysis: async (page) => {
    await tap(cell(page, "c3"));
    await see(page, "Best:");
  },
  "event-planned": async (page) => {
    await press(page, "Enter");
    await see(page.getByRole("dialog"), "How to play");
  },
  event: (page) => tap(page.getByRole("button", { name: /^Forfeit of/ })),
  host: (page) => unfold(page, "Benedicta"),
  editor: async (page) => {
    await page.evaluate(() =>
      document.querySelectorAll("details").forEach((section) => (section.open = true)),
    );
    await tick(page, "Pente");
    await see(page, "Pairs");
    await page.getByLabel("Line length").fill("9");
    await see(page, "cannot fit");
  },
};

/** Runs axe-core at each size, light and dark. With SCREENSHOTS set to a folder, it saves a picture of each. */
async function inspect(page, name) {
  const faults = [];
  const hasAxe = await page.evaluate(() => "axe" in window);
  if (!hasAxe) await page.evaluate(axe.source);
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await page.evaluate(
        () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
      );
      const where = `${width}-${colorScheme}-${name}`;
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      faults.push(...violations.map(({ id, nodes }) => `${where}: ${id} at ${nodes[0].html.slice(0, 100)}`));
      if (await page.evaluate((width) => document.documentElement.scrollWidth > width, width))
        faults.push(`${where}: too wide`);
      if (!process.env.SCREENSHOTS) continue;
      mkdirSync(process.env.SCREENSHOTS, { recursive: true });
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${where}.png`) });
    }
  }
  return faults;
}

test("axe-core finds nothing on any page, and none is too wide", async (t) => {
  const { club, page, scenes } = await busyClub(t, SMALL_PHONE);
  const stranger = await club.device(new URL(club.invitation.link).hash, SMALL_PHONE);
  await see(stranger, "Your name");
  const faults = await inspect(stranger, "join");
  for (const scene of scenes) {
    await showScene(page, scene);
    faults.push(...(await inspect(page, scene.name)));
    if (!OPENINGS[scene.name]) continue;
    await OPENINGS[scene.name](page);
    faults.push(...(await inspect(page, `${scene.name}-opened`)));
  }
  assert.deepEqual(faults, []);
});

const focusIsOn = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

test("the focus goes to the board when a game starts, and back to a button after its question", async (t) => {
  const ada = await (await Club.open(t)).member("Ada");
  await openTable(ada, "classic", "A guest on this device");
  await see(ada, "How to play");
  await button(ada, "We agree to these rules").focus();
  await type(ada, "Enter");
  await focusIsOn(ada.getByRole("gridcell", { name: "b2, empty" }));
  await button(ada, "Resign").focus();
  await type(ada, "Enter", "Escape");
  await focusIsOn(ada.locator(".actions").getByRole("button", { name: "Resign" }));
  await confirm(ada, "Resign");
  await button(ada, "Play again").focus();
  await type(ada, "Enter");
  await see(ada, "Guest (O) to move.");
  await focusIsOn(ada.getByRole("gridcell", { name: "b2, empty" }));
});

test("the standings keep their place, filter and focus when a game ends, on Back and on a reload", async (t) => {
  const club = await Club.open(t);
  const ada = await club.member("Ada", SMALL_PHONE);
  const players = [];
  for (const name of ["Ben", "Cy"])
    players.push(await club.ask("POST", "join", { code: club.invitation.code, name }));
  const finishGame = async () => {
    const places = players.map(({ person }) => ({ person: person.id }));
    const { id, rules } = await club.ask("POST", "tables", { rules: "classic", players: places });
    for (const { secret } of players)
      await club.ask("POST", `tables/${id}`, { action: "accept", revision: rules.revision }, secret);
    await club.ask("POST", `tables/${id}`, { action: "resign", step: 1 }, players[0].secret);
  };
  for (let games = 0; games < 55; games++) await finishGame();
  await follow(ada, "Standings");
  await ada.getByLabel("Played by").selectOption({ label: "Cy" });
  await press(ada, "Older games");
  const link = ada.locator("#game-3");
  await link.scrollIntoViewIfNeeded();
  await link.focus();
  const place = (await link.boundingBox()).y;
  const isAsItWas = async () => {
    await ada.waitForFunction(
      (y) => Math.abs(document.getElementById("game-3")?.getBoundingClientRect().y - y) < 2,
      place,
    );
    assert.equal(await ada.getByLabel("Played by").locator("option:checked").textContent(), "Cy");
  };

  await finishGame();
  await ada.locator("#game-56").waitFor();
  await isAsItWas();
  await focusIsOn(link);
  await type(ada, "Enter");
  await see(ada, "X resigned.");
  await ada.goBack();
  await isAsItWas();
  await focusIsOn(link);
  await ada.reload();
  await isAsItWas();
});

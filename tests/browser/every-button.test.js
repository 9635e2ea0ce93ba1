import assert from "node:assert/strict";
import { test } from "node:test";
import { doubleTap, GAPS_MS } from "./gestures.js";
import { busyClub, showScene } from "./scenes.js";
import { PHONE, tap } from "./support.js";

const BUTTONS = ":is(button, a.button):not([aria-disabled], [data-repeats]):visible";
/** These change nothing on the server. */
const QUESTIONS = /^(GET |POST (device|preview|fairness|compare|study|puzzles))/;
/** These would leave the device with nobody to try the rest as. */
const LAST_RESORTS = ["Sign out here", "Stop hosting here"];

test("a double tap on any button of any page or dialog is one tap", async (t) => {
  const { page, scenes } = await busyClub(t, PHONE);
  await page.evaluate(() => (window.print = () => undefined));
  // Changes are refused, so that every button is still there to be tried.
  let changes = 0;
  await page.route("**/api/**", (route) => {
    const request = `${route.request().method()} ${route.request().url().split("/api/")[1]}`;
    if (QUESTIONS.test(request)) return route.fallback();
    changes++;
    return route.fulfill({ status: 503, json: { error: "Not now.", code: "not-stored" } });
  });
  const tried = new Set();
  const tryButton = async (button, name) => {
    if (tried.has(name)) return;
    const gap = GAPS_MS[tried.size % GAPS_MS.length];
    tried.add(name);
    const before = await page.evaluate(() => window.clicksHeeded);
    changes = 0;
    await doubleTap(button, gap);
    assert.equal(await page.evaluate(() => window.clicksHeeded), before + 1, `${name} at ${gap} ms`);
    assert.ok(changes <= 1, `${name} sent ${changes} changes`);
  };

  // Each button takes two seconds, and event-hosting.test.js has the double tap that matters in an event.
  for (const scene of scenes.filter(({ name }) => !name.includes("event"))) {
    await showScene(page, scene);
    const buttons = page.getByRole("main").locator(BUTTONS);
    for (const label of new Set(await buttons.allTextContents())) {
      if (tried.has(label)) continue;
      const button = buttons.filter({ hasText: new RegExp(`^${label}$`) }).first();
      await showScene(page, scene);
      await tryButton(button, label);
      const answers = page.getByRole("dialog").locator(BUTTONS);
      for (const answer of (await answers.allTextContents()).reverse()) {
        if (LAST_RESORTS.includes(answer)) continue;
        if (!(await page.getByRole("dialog").isVisible())) await tap(button);
        const target = answers.filter({ hasText: new RegExp(`^${answer}$`) });
        if ((await target.count()) === 1) await tryButton(target, `${answer}, in a dialog`);
      }
    }
  }
  for (const name of [
    "Resign",
    "Resign, in a dialog",
    "Yes",
    "Play again",
    "Save",
    "Erase the group, in a dialog",
  ]) {
    assert.ok(tried.has(name), `${name} is not among ${[...tried]}`);
  }
  t.diagnostic(`${tried.size} buttons`);
});

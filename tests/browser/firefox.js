// Acts as a person does in Firefox, with the words that support.js has for Chromium.
//
// Playwright can drive only its own build of Firefox. Puppeteer drives the one that people have.

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { countClicks, findProgram, LAN_NAME, PATIENCE_MS, settle } from "./support.js";

export function launch() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "FIREFOX"),
    extraPrefsFirefox: {
      // This name leads to loopback. No other is looked up, so Firefox cannot call its own services.
      "network.dns.localDomains": LAN_NAME,
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "ui.prefersReducedMotion": 1,
    },
  });
}

/** A new tab, with `url` open. The test fails if the page throws or logs an error. */
export async function open(test, browser, url) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.evaluateOnNewDocument(countClicks);
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(url);
  return page;
}

export const find = (page, selector) => page.waitForSelector(selector, { visible: true });

/** Clicks. A test is far quicker than a person, so if the page ignores it, it settles and tries again. */
export async function tap(page, selector) {
  const heeded = () => page.evaluate(() => window.clicksHeeded);
  for (let tries = 0; tries < 5; tries++) {
    const element = await find(page, selector);
    // At the edge of the window, it could be under a bar that is pinned there.
    await element.scrollIntoView();
    const before = await heeded();
    await element.click();
    if ((await heeded()) !== before) return;
    await settle();
  }
  assert.fail(`the page keeps ignoring ${selector}`);
}

const labelled = (label) => `//label[normalize-space()="${label}"]`;
const named = (name) => `normalize-space()="${name}" or @aria-label="${name}"`;

export const field = (label) => `xpath/${labelled(label)}//input | //input[@id=${labelled(label)}/@for]`;
export const cell = (name) => `.table [data-cell="${name}"]`;

export const press = (page, name) => tap(page, `xpath///button[${named(name)}][not(@aria-disabled)]`);
export const follow = (page, name) => tap(page, `xpath///a[contains(., "${name}")]`);
export const see = (page, text) => find(page, `::-p-text("${text}")`);

/** Waits for a cell that a screen reader calls `label`. */
export const hear = (page, label) => find(page, `[role="gridcell"][aria-label="${label}"]`);

/** Types over whatever is in a field. */
export async function fill(page, label, text) {
  const input = await find(page, field(label));
  await input.evaluate((element) => element.select());
  await input.type(text);
}

/** Waits until the move can be made on this page, makes it, and waits until it shows. */
export async function play(page, name) {
  await tap(page, `${cell(name)}.open`);
  await find(page, `${cell(name)}.last`);
}

// What the tests of the analysis board and of puzzles share.

import assert from "node:assert/strict";
import { button, cell, tap, visit } from "./support.js";

/** Opens the analysis board on a game's moves, by default at their end. */
export async function analyse(page, game, moves = "", at = undefined) {
  const filters = new URLSearchParams({ moves, ...(at !== undefined && { at }) });
  const earlier = await page.locator("main").elementHandle();
  await visit(page, `#/analysis/games/${game}?${filters}`);
  await earlier.waitForElementState("hidden");
  await page.locator(".analysis .cell").first().waitFor();
}

/** Taps cells and buttons in turn. The name of a cell has a digit. */
export async function tapEach(page, names) {
  for (const name of names.split(" ")) await tap(/\d/.test(name) ? cell(page, name) : button(page, name));
}

/** Waits until the address has this main line. */
export function hasMainLine(page, moves) {
  return page.waitForFunction(
    (moves) => new URLSearchParams(location.hash.split("?")[1]).get("moves") === moves,
    moves,
  );
}

/** Waits until the graph's cursor is after so many moves. */
export const isAtMove = (page, count) => page.locator(`.stepping [aria-valuenow="${count}"]`).waitFor();

/** The page's requests to a route from now on. */
export function requestsTo(page, route) {
  const requests = [];
  page.on("request", (request) => request.url().endsWith(`/api/${route}`) && requests.push(request));
  return requests;
}

/** Checks that the board and its controls are in sight together, on small phones and on a desktop. */
export async function assertOneScreen(page) {
  const original = page.viewportSize();
  const findCutOff = () => {
    const parts = document.querySelectorAll(".grids, .prompt, .palette > *, .actions > *, .stepping > *");
    const isCutOff = (part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    };
    return [...parts].filter(isCutOff).map((part) => part.outerHTML.slice(0, 80));
  };
  for (const [width, height] of [
    [320, 568],
    [375, 553],
    [568, 320],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    assert.deepEqual(await page.evaluate(findCutOff), [], `at ${width}×${height}`);
    assert.ok((await page.locator(".table .cell").first().boundingBox()).width >= 12);
  }
  await page.setViewportSize(original);
}

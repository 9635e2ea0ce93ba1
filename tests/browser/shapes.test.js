// Boards that are not grids of squares. No bundled game has one, so the editor is sent sample pictures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { Club, hear, press, tap, visit } from "./support.js";

const SAMPLES = JSON.parse(readFileSync(new URL("pictures.json", import.meta.url), "utf8"));

/** Opens the dialog in which squares are picked, on a sample picture. */
async function picker(t, sample) {
  const club = await Club.open(t);
  const rules = { ...(await club.ask("GET", "rules/classic")), picture: SAMPLES[sample] };
  const page = await club.host();
  await page.route(/\/api\/(preview|rules\/)/, (route) => route.fulfill({ json: rules }));
  await visit(page, "#/edit/");
  await press(page, "Pick on the board");
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("gridcell").first().waitFor();
  const cell = (name) => dialog.locator(`[data-cell="${name}"]`);
  const centreOf = async (name) => {
    const { x, y, width, height } = await cell(name).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  return { page, dialog, cell, centreOf };
}

/** Presses each key, and gives the name of the cell that it leads to. */
async function walk(page, ...keys) {
  const focused = () => document.activeElement.getAttribute("data-cell");
  const names = [];
  for (const key of keys) {
    const before = await page.evaluate(focused);
    await page.keyboard.press(key);
    await page.locator(`.cell:focus:not([data-cell="${before}"])`).waitFor();
    names.push(await page.evaluate(focused));
  }
  return names;
}

async function checkAccessibility(page, sample) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${sample}.png`) });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run("dialog .board"));
  assert.deepEqual(violations, []);
}

test("hexagons are drawn at their places, and take taps up to their corners", async (t) => {
  const { page, dialog, cell, centreOf } = await picker(t, "hexagons");
  await hear(page, "hive, X, in a line");
  await hear(page, "south-east, blocked");
  assert.equal(await dialog.locator(".cell-shape polygon").count(), 7);
  const [hive, east, northEast] = await Promise.all(["hive", "east", "north-east"].map(centreOf));
  const width = east.x - hive.x;
  assert.ok(Math.abs(northEast.x - hive.x - width / 2) < 1);
  assert.ok(Math.abs(hive.y - northEast.y - width * 0.87) < 1);

  const cellAt = ([x, y]) => document.elementFromPoint(x, y).closest("[data-cell]")?.dataset.cell;
  assert.equal(await page.evaluate(cellAt, [hive.x, hive.y - width * 0.53]), "hive");
  assert.equal(await page.evaluate(cellAt, [hive.x + width * 0.45, hive.y - width * 0.45]), "north-east");

  await tap(cell("east"));
  await cell("east").and(page.locator("[aria-selected]")).waitFor();
  const route = await walk(page, "ArrowLeft", "ArrowUp", "ArrowDown", "ArrowDown");
  assert.deepEqual(route, ["hive", "north-west", "hive", "south-east"]);
  await checkAccessibility(page, "hexagons");
});

test("points are joined by their paths, and the arrows go from one to the next", async (t) => {
  const { page, dialog, cell, centreOf } = await picker(t, "paths");
  await hear(page, "port, empty, not allowed: The port is shut.");
  const ends = await dialog
    .locator(".markings polyline")
    .nth(1)
    .evaluate((path) => [...path.points].map((point) => point.matrixTransform(path.getScreenCTM()).y));
  const [peak, ford] = await Promise.all(["peak", "ford"].map(centreOf));
  assert.deepEqual(ends.map(Math.round), [peak.y, ford.y].map(Math.round));

  await tap(cell("mill"));
  const route = await walk(page, "ArrowRight", "ArrowUp", "ArrowUp", "ArrowLeft");
  assert.deepEqual(route, ["ford", "well", "peak", "wood"]);
  await checkAccessibility(page, "paths");
});

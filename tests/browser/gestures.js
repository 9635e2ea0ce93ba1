// Taps and keys at exact times and places, whatever the page makes of them.

import { pause, settle } from "./support.js";

/** The times between the halves of a double tap that every test of one tries. */
export const GAPS_MS = [100, 200, 300, 400];

export async function centreOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Taps each point `gap` after the last. The events carry their own times, so a busy machine stretches no gap. */
export async function tapAt(page, points, gap = 0) {
  const input = await page.context().newCDPSession(page);
  const start = Date.now();
  for (const [index, point] of points.entries()) {
    const time = start + index * gap;
    await pause(time - Date.now());
    const timestamp = time / 1000;
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point], timestamp });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
  }
  await input.detach();
}

/** Looks, taps twice, and waits for whatever follows. A finger never lands on quite the same spot. */
export async function doubleTap(locator, gap) {
  await centreOf(locator);
  await settle();
  const { x, y } = await centreOf(locator);
  await tapAt(
    locator.page(),
    [
      { x, y },
      { x: x + 2, y: y + 2 },
    ],
    gap,
  );
  await settle();
}

/** Presses keys at a person's pace. */
export async function type(page, ...keys) {
  for (const key of keys) {
    if (key === "Enter" || key === "Space") await settle();
    await page.keyboard.press(key);
  }
}

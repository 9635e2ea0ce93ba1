// A person's rating after each of their games, inside a band that shows how sure it is.

import { h, svg } from "../ui/dom.js";
import { counted, dateAndTime } from "../ui/words.js";

/** @import { RatingPoint } from "../server/types.js" */

/** The picture's size, and the part of it that is inside the axes. */
const SIZE = { width: 320, height: 200 };
const AREA = { left: 44, right: 312, top: 10, bottom: 174 };
/** The gaps that the lines across may have, in rating points. */
const STEPS = [25, 50, 100, 200, 250, 500, 1000];
const MOST_STEPS = 5;
/** With more games than this, their dots would run together. */
const MOST_DOTS = 30;

/**
 * How far from a rating the truth may be: two deviations either way hold it 19 times in 20.
 * @param {{ deviation: number }} rating
 */
export const margin = ({ deviation }) => Math.round(2 * deviation);

/**
 * @param {string} name
 * @param {RatingPoint[]} history oldest first, and not empty
 */
export function drawPlot(name, history) {
  const ratings = history.map(({ rating }) => rating);
  // The first games' wide band is cut off, since making room for it would flatten the line.
  const latestMargin = margin(history[history.length - 1]);
  const levels = levelsAround(Math.min(...ratings) - latestMargin, Math.max(...ratings) + latestMargin);
  const lowest = levels[0];
  const highest = levels[levels.length - 1];
  const highs = history.map((point) => Math.min(highest, point.rating + margin(point)));
  const lows = history.map((point) => Math.max(lowest, point.rating - margin(point)));

  /** @param {number} rating */
  const yOf = (rating) => between(AREA.bottom, AREA.top, (rating - lowest) / (highest - lowest));
  // Games are evenly spaced. By the clock, all of an evening's would be in one heap.
  /** @param {number} index */
  const xOf = (index) =>
    between(AREA.left, AREA.right, history.length > 1 ? index / (history.length - 1) : 0.5);
  /** @param {number[]} values */
  const pointsOf = (values) => {
    if (values.length > 1) return values.map((value, index) => `${xOf(index)},${yOf(value)}`);
    // A single game is drawn right across, since its band would have no width.
    return [AREA.left, AREA.right].map((x) => `${x},${yOf(values[0])}`);
  };

  const grid = levels.map((level) => [
    svg("path", { class: "level", d: `M${AREA.left} ${yOf(level)}H${AREA.right}` }),
    svg("text", { x: AREA.left - 6, y: yOf(level), dy: "0.35em", "text-anchor": "end" }, level),
  ]);
  const band = [...pointsOf(highs), ...pointsOf(lows).reverse()];
  const dots = ratings.map((rating, index) => svg("circle", { cx: xOf(index), cy: yOf(rating), r: 3 }));
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${SIZE.width} ${SIZE.height}`, role: "img", "aria-label": describe(name, history) },
    svg("polygon", { class: "band", points: band.join(" ") }),
    grid,
    svg("polyline", { points: pointsOf(ratings).join(" ") }),
    dots.length <= MOST_DOTS && dots,
    drawDates(history),
  );
  const caption = "The line is the rating after each game. The true strength is very likely within the band.";
  return h("figure", { class: "rating-plot" }, picture, h("figcaption", { class: "note" }, caption));
}

/**
 * @param {number} start
 * @param {number} end
 * @param {number} share of the way
 */
function between(start, end, share) {
  return start + (end - start) * share;
}

/**
 * Round numbers at even steps, from below `low` to above `high`.
 * @param {number} low
 * @param {number} high
 */
function levelsAround(low, high) {
  const step = STEPS.find((step) => high - low <= step * MOST_STEPS) ?? Math.max(...STEPS);
  const levels = [Math.floor(low / step) * step];
  while (levels[levels.length - 1] <= high) levels.push(levels[levels.length - 1] + step);
  return levels;
}

/**
 * Of the first game and the last, or their times if they were on one day.
 * @param {RatingPoint[]} history
 */
function drawDates(history) {
  const first = new Date(history[0].ended);
  const last = new Date(history[history.length - 1].ended);
  const isOneDay = first.toDateString() === last.toDateString();
  const start = first.toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: isOneDay ? "short" : undefined,
  });
  const end = last.toLocaleString(undefined, isOneDay ? { timeStyle: "short" } : { dateStyle: "medium" });
  const y = SIZE.height - 6;
  return [
    svg("text", { x: AREA.left, y }, start),
    history.length > 1 && svg("text", { x: AREA.right, y, "text-anchor": "end" }, end),
  ];
}

/**
 * The plot in words, for a screen reader.
 * @param {string} name
 * @param {RatingPoint[]} history
 */
function describe(name, history) {
  const first = history[0];
  const last = history[history.length - 1];
  const now = `The rating of ${name} is ${last.rating}, give or take ${counted(margin(last), "point")}.`;
  if (history.length === 1) return now;
  const ratings = history.map(({ rating }) => rating);
  const then = `It was ${first.rating} on ${dateAndTime(first.ended)}.`;
  return `${now} ${then} It has been between ${Math.min(...ratings)} and ${Math.max(...ratings)}.`;
}

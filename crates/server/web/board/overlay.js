// What is drawn across cells: lines, and the large pieces that claim sub-boards.

import { svg } from "../ui/dom.js";
import { locate } from "./geometry.js";
import { drawPiece } from "./pieces.js";

/** @import { View } from "../server/types.js" */
/** @typedef {(name: string) => { x: number, y: number } | undefined} CentreOf In pixels, if the cell is shown. */

/**
 * @param {View} view
 * @param {CentreOf} centreOf
 * @param {number} cell the size of a cell in pixels
 */
export function drawOverlay(view, centreOf, cell) {
  const claims = view.claims.map(({ from, to, piece }) => {
    const [a, b] = [centreOf(from), centreOf(to)];
    if (!a || !b) return null;
    const corner = { x: Math.min(a.x, b.x) - cell / 2, y: Math.min(a.y, b.y) - cell / 2 };
    const box = { ...corner, width: Math.abs(a.x - b.x) + cell, height: Math.abs(a.y - b.y) + cell };
    return svg("g", { class: "claim" }, svg("rect", { ...box, rx: cell / 6 }), drawPiece(piece, box));
  });
  return [...claims, ...view.lines.map((line) => drawLine(view, line, centreOf, cell))];
}

/**
 * @param {View} view
 * @param {string[]} line
 * @param {CentreOf} centreOf
 * @param {number} cell
 */
function drawLine(view, line, centreOf, cell) {
  const spots = line.flatMap((name) => locate(view, name) ?? []);
  if (spots.length < line.length) return null;
  const through = spots.some((spot) => spot.grid !== spots[0].grid);
  const steps = spots.slice(1).map((to, index) => [to.x - spots[index].x, to.y - spots[index].y]);
  const points = line.flatMap((name) => centreOf(name) ?? []);
  const strides = points.slice(1).map((to, index) => [to.x - points[index].x, to.y - points[index].y]);
  const straight = strides.every(([x, y]) => Math.hypot(x - strides[0][0], y - strides[0][1]) < cell / 2);
  // A line that wraps round an edge, a shape, or a zigzag between grids is joined only where its cells touch.
  const path = steps.map((step, index) => {
    const [from, to] = [centreOf(line[index]), centreOf(line[index + 1])];
    const joined = straight || (!through && step.every((distance) => Math.abs(distance) <= 1));
    return from && to && joined ? `M${from.x} ${from.y}L${to.x} ${to.y}` : "";
  });
  const width = Math.max(3, cell * (through ? 0.06 : 0.08));
  return svg("path", { class: "stroke", d: path.join(""), "stroke-width": width });
}

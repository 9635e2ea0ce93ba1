// The buttons that move a board's camera.

import { h } from "../ui/dom.js";

/** @import { Camera } from "./camera.js" */

const PANS = [
  { face: "←", label: "Look left", right: -1, up: 0 },
  { face: "↑", label: "Look up", right: 0, up: 1 },
  { face: "↓", label: "Look down", right: 0, up: -1 },
  { face: "→", label: "Look right", right: 1, up: 0 },
];

/**
 * One that can do nothing is greyed out and not removed, so that the others stay where they are.
 * @param {string} face
 * @param {string} label
 * @param {unknown} isUseful
 * @param {() => void} change
 */
function control(face, label, isUseful, change) {
  const onclick = () => void (isUseful && change());
  const attributes = { "aria-label": label, title: label, "aria-disabled": !isUseful, "data-repeats": true };
  return h("button", { type: "button", class: "symbol", onclick, ...attributes }, face);
}

/**
 * @param {Camera} camera
 * @param {number} boardCount
 * @param {number} boardsShown at a time
 */
export function drawCameraButtons(camera, boardCount, boardsShown) {
  /** @param {number | undefined} span */
  const zoomTo = (span) => {
    if (!camera.isCropped) camera.centreOnLastMove();
    camera.span = span ?? camera.span;
  };
  const stride = Math.floor(camera.span / 3);
  const zooming = [
    control("−", "Zoom out", camera.further, () => zoomTo(camera.further)),
    control("+", "Zoom in", camera.closer, () => zoomTo(camera.closer)),
    PANS.map(({ face, label, right, up }) =>
      control(face, label, camera.isCropped, () => camera.pan(right * stride, up * stride)),
    ),
    control("◎", "Go to the last move", camera.isCropped, () => camera.centreOnLastMove()),
  ];
  const first = camera.board - (camera.board % boardsShown);
  const next = first + boardsShown;
  const paging = [
    control("‹", "Earlier grids", first > 0, () => (camera.board = first - boardsShown)),
    control("›", "Later grids", next < boardCount, () => (camera.board = next)),
  ];
  return [boardsShown < boardCount && paging, camera.canZoom && zooming];
}

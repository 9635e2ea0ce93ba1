// The buttons that move a board's camera.

import { symbolButton } from "../ui/controls.js";

/** @import { Camera } from "./camera.js" */

const PANS = [
  { face: "←", label: "Look left", right: -1, up: 0 },
  { face: "↑", label: "Look up", right: 0, up: 1 },
  { face: "↓", label: "Look down", right: 0, up: -1 },
  { face: "→", label: "Look right", right: 1, up: 0 },
];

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
    symbolButton("−", "Zoom out", camera.further, () => zoomTo(camera.further)),
    symbolButton("+", "Zoom in", camera.closer, () => zoomTo(camera.closer)),
    PANS.map(({ face, label, right, up }) =>
      symbolButton(face, label, camera.isCropped, () => camera.pan(right * stride, up * stride)),
    ),
    symbolButton("◎", "Go to the last move", camera.isCropped, () => camera.centreOnLastMove()),
  ];
  const first = camera.board - (camera.board % boardsShown);
  const next = first + boardsShown;
  const paging = [
    symbolButton("‹", "Earlier grids", first > 0, () => (camera.board = first - boardsShown)),
    symbolButton("›", "Later grids", next < boardCount, () => (camera.board = next)),
  ];
  return [boardsShown < boardCount && paging, camera.canZoom && zooming];
}

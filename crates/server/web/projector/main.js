// The projector page: one event, for a whole room to watch. It has no controls, and holds nobody's secret.

import { h } from "../ui/dom.js";
import { redraw, startDrawing } from "../ui/screen.js";
import { Feed } from "./feed.js";
import { drawHeader } from "./header.js";
import { KEY } from "./routes.js";
import { boardsWanted, drawScene } from "./scenes.js";

/** Clocks tick and pages turn between the server's replies. */
const TICK_MS = 500;
const WHERE_TO_FIND_LINK = "The host can open the projector from the event's page.";

const feed = KEY ? new Feed(boardsWanted) : undefined;

/**
 * @param {string} heading
 * @param {string[]} sentences
 */
function drawMessage(heading, ...sentences) {
  const paragraphs = sentences.map((text) => h("p", {}, text));
  return [h("main", { key: "message", class: "message" }, h("h1", {}, heading), paragraphs)];
}

function draw() {
  if (!feed) return drawMessage("This link is incomplete", WHERE_TO_FIND_LINK);
  if (feed.isRevoked) {
    const why = "It has been replaced, or its event has been removed.";
    return drawMessage("This link no longer works", why, WHERE_TO_FIND_LINK);
  }
  const { projection } = feed;
  if (projection) return [drawHeader(projection, feed), drawScene(projection, feed)];
  if (feed.isOutOfTouch) return drawMessage("The server is not answering", "This page will keep trying.");
  return drawMessage("Loading…");
}

function nameTab() {
  const title = `${feed?.projection?.tournament.name ?? "Projector"} · noughts`;
  if (document.title !== title) document.title = title;
}

// A browser does not load a page afresh for a link that differs only in its key.
window.addEventListener("hashchange", () => location.reload());
setInterval(redraw, TICK_MS);
startDrawing(/** @type {HTMLElement} */ (document.getElementById("app")), draw, nameTab);

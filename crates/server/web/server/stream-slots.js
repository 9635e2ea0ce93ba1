// Which tabs may hold a stream open.
//
// A browser makes six connections to a server, for all its tabs together. If each tab held one, the
// seventh request would wait for ever. So the tabs used last get a stream, and the others poll.

import { stored } from "../app/storage.js";
import { randomId } from "./request.js";

const MOST_STREAMS = 3;
const KEY = "noughts.streams";

const thisTab = randomId();
/** The one used last comes first. A tab that died without leaving is pushed out in time. */
const holders = stored("localStorage", KEY, /** @type {string[]} */ ([]));

const others = () => holders.get().filter((tab) => tab !== thisTab);
const claim = () => holders.set([thisTab, ...others()].slice(0, MOST_STREAMS));

/** Takes a slot if one is free. */
export function hasStreamSlot() {
  if (!holders.get().includes(thisTab) && others().length < MOST_STREAMS) claim();
  return holders.get().includes(thisTab);
}

/** @param {() => void} listener called when this tab may have gained or lost its slot */
export function watchStreamSlot(listener) {
  claim();
  window.addEventListener("focus", () => {
    claim();
    listener();
  });
  window.addEventListener("pagehide", () => holders.set(others()));
  window.addEventListener("storage", (event) => event.key === KEY && listener());
}

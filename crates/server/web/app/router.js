// Chooses the page from the address. Going back returns to the same place on it.

import { editorPage } from "../editor/editor.js";
import { eventPage } from "../events/event.js";
import { eventsPage } from "../events/list.js";
import { newEventPage } from "../events/new.js";
import { eventPrintPage } from "../events/print.js";
import { historyPage } from "../pages/history.js";
import { hostPage } from "../pages/host.js";
import { libraryPage } from "../pages/library.js";
import { lobbyPage } from "../pages/lobby.js";
import { playerPage } from "../pages/player.js";
import { proposalPage } from "../pages/proposal.js";
import { replayPage } from "../pages/replay.js";
import { rulesPage } from "../pages/rules.js";
import { sheetPage } from "../pages/sheet.js";
import { standingsPage } from "../pages/standings.js";
import { puzzlesPage } from "../puzzles/choosing.js";
import { dailyPage } from "../puzzles/daily.js";
import { solvePage, worksheetPage } from "../puzzles/set-pages.js";
import { ratingsPage } from "../ratings/ratings.js";
import { forgetUnanswered } from "../server/request.js";
import { abandonFailed } from "../server/resource.js";
import { analysisPage } from "../study/analysis.js";
import { setupPage } from "../study/setup.js";
import { studyPage } from "../study/start.js";
import { tablePage } from "../table/table.js";
import { closeDialog } from "../ui/dialog.js";
import { afterDraw, focusPage, moveFocus } from "../ui/screen.js";
import { currentRoute, entryId } from "./address.js";
import { session } from "./session.js";
import { stored } from "./storage.js";

/** @import { Group } from "../server/types.js" */
/** @import { Page, PageMaker } from "./page.js" */

/** @type {Map<string, { make: PageMaker, menuItem: string }>} */
const PAGES = new Map([
  ["table", { make: tablePage, menuItem: "" }],
  ["events", { make: eventsPage, menuItem: "events" }],
  ["new-event", { make: newEventPage, menuItem: "events" }],
  ["event", { make: eventPage, menuItem: "events" }],
  ["event-print", { make: eventPrintPage, menuItem: "events" }],
  ["library", { make: libraryPage, menuItem: "library" }],
  ["rules", { make: rulesPage, menuItem: "library" }],
  ["history", { make: historyPage, menuItem: "library" }],
  ["sheet", { make: sheetPage, menuItem: "library" }],
  ["proposal", { make: proposalPage, menuItem: "library" }],
  ["edit", { make: editorPage, menuItem: "library" }],
  ["standings", { make: standingsPage, menuItem: "standings" }],
  ["ratings", { make: ratingsPage, menuItem: "standings" }],
  ["game", { make: replayPage, menuItem: "standings" }],
  ["study", { make: studyPage, menuItem: "" }],
  ["analysis", { make: analysisPage, menuItem: "" }],
  ["setup", { make: setupPage, menuItem: "" }],
  ["puzzles", { make: puzzlesPage, menuItem: "" }],
  ["solve", { make: solvePage, menuItem: "" }],
  ["worksheet", { make: worksheetPage, menuItem: "" }],
  ["daily", { make: dailyPage, menuItem: "" }],
  ["host", { make: hostPage, menuItem: "host" }],
  ["player", { make: playerPage, menuItem: "player" }],
]);
const LOBBY = { make: lobbyPage, menuItem: "" };
const MOST_VISITS_KEPT = 10;

/**
 * One entry in the browser's history.
 * @typedef {{ id: string, path: string, page: Page | undefined, scroll: number, focusId: string }} Visit
 */

/** @type {Visit[]} */
let earlierVisits = [];
/** @type {Visit | undefined} */
let visit;
/** The page is still too short for the place that it is to be scrolled to. */
let isScrollPending = false;
const beforeReload = stored("sessionStorage", "noughts.scroll", { id: "", scroll: 0 });

history.scrollRestoration = "manual";
// A reload first breaks off the page's requests, whose complaints would shift it. Safari on a phone gives no
// warning before that.
window.addEventListener("onbeforeunload" in window ? "beforeunload" : "pagehide", () => {
  beforeReload.set({ id: visit?.id ?? "", scroll: scrollY });
});
for (const type of ["pointerdown", "wheel", "keydown"]) {
  window.addEventListener(type, () => (isScrollPending = false), { passive: true });
}

export const currentMenuItem = () => (PAGES.get(currentRoute().page) ?? LOBBY).menuItem;
export const currentVisit = () => visit;

/** The address without its filters. */
const currentPath = () => location.hash.split("?")[0];

/** The address changes a moment before the page does. This suits only pages that restate no more than filters. */
export const isPageBeingLeft = () => visit?.path !== currentPath();

/** For when the address has changed. */
export function leavePage() {
  closeDialog();
  if (!visit) return;
  const page = visit.page?.isKept ? visit.page : undefined;
  const left = { ...visit, page, scroll: scrollY, focusId: document.activeElement?.id ?? "" };
  earlierVisits = [left, ...earlierVisits.filter(({ id }) => id !== left.id)].slice(0, MOST_VISITS_KEPT);
  visit.page?.leave?.();
  visit = undefined;
  abandonFailed();
  forgetUnanswered();
}

/** For when someone else takes over the tab. */
export function forgetPages() {
  leavePage();
  earlierVisits = [];
}

/**
 * The page at the present address, which is made when it is first needed.
 * @param {Group} group
 */
export function currentPage(group) {
  if (visit?.page) return visit.page;
  const id = entryId();
  const earlier = earlierVisits.find((other) => other.id === id);
  const route = currentRoute();
  const page = earlier?.page ?? (PAGES.get(route.page) ?? LOBBY).make(route, group);
  const reloaded = beforeReload.get();
  const scroll = earlier?.scroll ?? (reloaded.id === id ? reloaded.scroll : 0);
  const focusId = earlier?.focusId ?? "";
  visit = { id, path: currentPath(), page, scroll, focusId };
  earlier?.page?.refresh?.();
  session.attach(page);
  isScrollPending = true;
  afterDraw(() => {
    const focused = document.getElementById(focusId);
    if (focused) moveFocus(focused);
    else focusPage();
  });
  return page;
}

/** A page grows as its parts arrive, so this is tried after each draw until it works. */
export function restoreScroll() {
  if (!isScrollPending || !visit) return;
  window.scrollTo(0, visit.scroll);
  isScrollPending = scrollY < visit.scroll - 1;
}

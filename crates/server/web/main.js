// Puts the page together: who is using it, which page they are on, and drawing that.

import { currentAccount, watchAccounts } from "./app/accounts.js";
import { linkIn } from "./app/address.js";
import { restoreAccounts } from "./app/backup.js";
import { soundNewNotices, topNotice } from "./app/notices.js";
import {
  currentPage,
  currentVisit,
  forgetPages,
  isPageBeingLeft,
  leavePage,
  restoreScroll,
} from "./app/router.js";
import { session } from "./app/session.js";
import { drawShell } from "./app/shell.js";
import { goToNextGame } from "./events/next-game.js";
import { Entrance } from "./pages/entrance.js";
import { Resource } from "./server/resource.js";
import { h } from "./ui/dom.js";
import { redraw, startDrawing } from "./ui/screen.js";
import { clearOldToast } from "./ui/toast.js";

/** @import { Child } from "./ui/dom.js" */

/** Nobody is asked to join until it is known that this device has nobody to bring back. */
const startUp = Resource.of(async () => {
  await restoreAccounts();
  watchAccounts(followAccount);
  followAccount();
  return true;
});

/** @type {Entrance | undefined} */
let entrance;
/** @type {string | undefined} */
let secretInUse;

function followAccount() {
  const secret = currentAccount()?.secret;
  if (secret !== secretInUse) {
    secretInUse = secret;
    forgetPages();
    if (secret) session.start();
    else session.stop();
  }
  redraw();
}

/** @param {Child} progress */
function drawWaiting(progress) {
  return drawShell(
    "waiting",
    h("div", { class: "stack narrow" }, h("h1", { class: "spoken" }, "noughts"), progress),
  );
}

function draw() {
  if (!startUp.value) return drawWaiting(startUp.drawTrouble());
  if (linkIn() || !session.group) {
    entrance ??= new Entrance(linkIn());
    return drawShell("entrance", entrance.draw());
  }
  entrance = undefined;
  const group = session.group.value;
  if (!group) return drawWaiting(session.group.drawTrouble());
  const page = currentPage(group);
  return drawShell(currentVisit()?.id ?? "", page.draw(group), page.isFullScreen?.());
}

function afterEachDraw() {
  const page = currentVisit()?.page;
  const notice = topNotice(page?.isUrgent?.() ?? false);
  const title = `${notice ? `● ${notice}` : (page?.title() ?? "Welcome")} · noughts`;
  if (document.title !== title) document.title = title;
  soundNewNotices();
  restoreScroll();
  page?.afterDraw?.();
  if (page && !isPageBeingLeft()) goToNextGame(page);
}

function followAddress() {
  entrance = undefined;
  clearOldToast();
  leavePage();
  redraw();
}

window.addEventListener("hashchange", followAddress);
startDrawing(/** @type {HTMLElement} */ (document.getElementById("app")), draw, afterEachDraw);

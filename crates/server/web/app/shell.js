// What stands round every page: the menu, news, and any dialog.

import { drawDialog } from "../ui/dialog.js";
import { classes, h } from "../ui/dom.js";
import { drawToast } from "../ui/toast.js";
import { currentAccount, hostAccount } from "./accounts.js";
import { address } from "./address.js";
import { drawNotice } from "./notices.js";
import { currentMenuItem } from "./router.js";
import { session } from "./session.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * @param {string} key changes when the page does
 * @param {Child} content
 * @param {boolean} isFullScreen
 */
export function drawShell(key, content, isFullScreen = false) {
  const { trouble } = session;
  const news = trouble ? h("p", { class: "notice connection" }, trouble) : drawNotice();
  return [
    h(
      "div",
      { class: classes({ shell: true, "full-screen": isFullScreen, "has-news": news }) },
      !isFullScreen && drawHeader(),
      h("main", { key, tabindex: -1 }, content),
      h("aside", { class: "news", "aria-label": "News" }, drawToast(), h("div", { role: "status" }, news)),
    ),
    drawDialog(),
  ];
}

function drawHeader() {
  const logo = h("img", { src: "icon.svg", alt: "", width: 30, height: 30 });
  const menu = drawMenu();
  const brand = h("a", { class: "brand", href: address("") }, logo, h("span", {}, "noughts"));
  return h("header", { class: classes({ "has-menu": menu }) }, brand, menu);
}

function drawMenu() {
  const account = currentAccount();
  if (!account) return null;
  const current = currentMenuItem();
  const hasEvents = hostAccount() !== undefined || Boolean(session.group?.value?.tournaments.length);
  /** @type {(page: string, label: string, kind?: string) => Child} */
  const item = (page, label, kind) =>
    h("a", { href: address(page), class: kind, "aria-current": page === current && "page" }, label);
  return h(
    "nav",
    { "aria-label": "Main" },
    item("", "Play"),
    hasEvents && item("events", "Events", hostAccount() && "if-room"),
    item("library", "Rules"),
    item("standings", "Standings"),
    hostAccount() && item("host", "Host"),
    item("player", account.id === null ? "Players" : account.label, "own"),
  );
}

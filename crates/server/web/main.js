// Chooses the page from the address, after taking in any secret that a link brought.

import { allAccounts, currentAccount, hostAccount, remember, switchTo } from "./accounts.js";
import { get, Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { editorPage } from "./editor/editor.js";
import { hostPage } from "./pages/host.js";
import { join, joinPage } from "./pages/join.js";
import { libraryPage } from "./pages/library.js";
import { lobbyPage } from "./pages/lobby.js";
import { playerPage } from "./pages/player.js";
import { replayPage } from "./pages/replay.js";
import { proposalPage, rulesPage, sheetPage } from "./pages/rules.js";
import { standingsPage } from "./pages/standings.js";
import { tablePage } from "./table/table.js";
import { address, button, byId, linkButton, reload, row, toast } from "./ui.js";

/** @import { Group, Page } from "./types.js" */

/** @type {Map<string, [page: Page, menuItem: string]>} */
const PAGES = new Map([
  ["", [lobbyPage, ""]],
  ["table", [tablePage, ""]],
  ["library", [libraryPage, "library"]],
  ["rules", [rulesPage, "library"]],
  ["sheet", [sheetPage, "library"]],
  ["proposal", [proposalPage, "library"]],
  ["edit", [editorPage, "library"]],
  ["standings", [standingsPage, "standings"]],
  ["game", [replayPage, "standings"]],
  ["host", [hostPage, "host"]],
  ["player", [playerPage, "player"]],
]);

let visit = new AbortController();

/**
 * Acts on a link's secret, and takes it out of the address bar and the history.
 * @returns {Promise<string | undefined>} the key to join with, if this person has yet to
 */
async function followLink() {
  const [, kind, secret] = /^#(join|host|pass)=([\w-]+)/.exec(location.hash) ?? [];
  try {
    if (kind === "join") {
      for (const account of [currentAccount(), ...allAccounts()]) {
        const group = account?.id && (await get("group", account).catch(() => undefined));
        if (!account || !group || !group.join.link.endsWith(`=${secret}`)) continue;
        switchTo(account);
        return void history.replaceState(null, "", address(""));
      }
      return secret;
    }
    if (kind === "pass") await join(secret);
    if (kind === "host") {
      const host = { secret, id: null, label: "Host", group: (await get("group", { secret })).name };
      remember(host);
      switchTo(allAccounts().find(({ group, id }) => group === host.group && id !== null) ?? host);
    }
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "unreachable") throw error;
    toast(error.message);
  }
  if (kind) history.replaceState(null, "", address(""));
  return undefined;
}

/** @param {string} current the menu item to mark */
function drawMenu(current) {
  const account = currentAccount();
  /** @type {(page: string, label: string) => HTMLElement} */
  const item = (page, label) =>
    h(
      "a",
      { href: address(page), class: page === "player" && "own", "aria-current": page === current && "page" },
      label,
    );
  const pages = [item("", "Play"), item("library", "Rules"), item("standings", "Standings")];
  const own = account && item("player", account.id === null ? "Players" : account.label);
  fill(byId("menu"), account && [...pages, hostAccount() && item("host", "Host"), own]);
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
async function build(signal) {
  const key = await followLink();
  const [, name = "", argument = ""] = location.hash.split("/");
  const [page, menuItem] = PAGES.get(name) ?? [lobbyPage, ""];
  const account = currentAccount();
  drawMenu(menuItem);
  if (key || !account) return joinPage(key);
  /** @type {Group} */
  const group = await get("group");
  if (group.me && group.me.label !== account.label) {
    remember({ ...account, label: group.me.label });
    drawMenu(menuItem);
  }
  return page({ argument: new URLSearchParams(`_=${argument}`).get("_") ?? "", group, signal });
}

/**
 * @param {Refusal} refusal
 * @param {AbortSignal} signal
 */
function troublePage(refusal, signal) {
  if (refusal.code === "unknown-secret" || refusal.code === "unreachable") {
    if (refusal.code === "unknown-secret") toast(refusal.message);
    const timer = setTimeout(reload, refusal.code === "unreachable" ? 3000 : 0);
    signal.addEventListener("abort", () => clearTimeout(timer));
  }
  return h(
    "div",
    { class: "card narrow" },
    h("h1", {}, refusal.code === "not-found" ? "Nothing here" : "That did not work"),
    h("p", {}, refusal.message),
    row(linkButton("Back to the tables", address(""), "primary"), button("Try again", reload)),
  );
}

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const content = await build(signal).catch((error) => {
    if (error instanceof Refusal) return troublePage(error, signal);
    throw error;
  });
  if (signal.aborted) return;
  fill(byId("page"), content).focus({ preventScroll: true });
  document.title = `${content.querySelector("h1")?.textContent ?? "Play"} · noughts`;
  window.scrollTo(0, 0);
}

window.addEventListener("hashchange", show);
window.addEventListener("popstate", () => document.querySelector("dialog")?.close());
void show();

// Every preset, proposal and variant.

import { hostAccount } from "../accounts.js";
import { get } from "../api.js";
import { h, refill } from "../dom.js";
import { watchGroup } from "../live.js";
import { address, linkButton, note, row } from "../ui.js";

/** @import { Page, Variants } from "../types.js" */
/** @typedef {{ href: string, title: string, summary: string, tag?: string | false }} Tile */

/** @type {Page} */
export async function libraryPage({ group, signal }) {
  /** @type {Variants} */
  const { variants } = await get("variants");
  const shelves = h("div", { class: "stack" });
  const search = h("input", { type: "search", "aria-label": "Find a game", placeholder: "Find a game" });
  const draw = () => {
    const wanted = search.value.trim().toLowerCase();
    const presets = group.presets.map(({ name, summary }) => {
      return { href: address("rules", name), title: name, summary, tag: name === group.tonight && "Tonight" };
    });
    const proposals = group.proposals.map(({ id, name, summary, by }) => {
      return { href: address("proposal", id), title: name, summary, tag: `From ${by}` };
    });
    const games = variants
      .filter(({ origin }) => origin !== "preset")
      .map(({ name, title, summary }) => ({ href: address("rules", name), title, summary }));
    const found = [
      shelf("Our house rules", presets, wanted),
      shelf(hostAccount() ? "Waiting for your approval" : "Waiting for the host", proposals, wanted),
      shelf("Games", games, wanted),
    ];
    refill(shelves, found.some(Boolean) ? found : note("No game has those words. Try fewer."));
  };
  search.addEventListener("input", draw);
  await watchGroup(group, signal, (latest) => {
    group = latest;
    draw();
  });
  const tools = row(search, linkButton("Make house rules", address("edit"), "primary"));
  return h("div", { class: "stack" }, h("div", { class: "heading" }, h("h1", {}, "Rules"), tools), shelves);
}

/**
 * @param {string} heading
 * @param {Tile[]} tiles
 * @param {string} wanted
 */
function shelf(heading, tiles, wanted) {
  const links = tiles
    .filter(({ href, title, summary }) =>
      `${href.split("/")[2]} ${title} ${summary}`.toLowerCase().includes(wanted),
    )
    .map(({ href, title, summary, tag }) => {
      const badge = tag && h("span", { class: "tag strong" }, tag);
      return h("a", { class: "tile", href }, h("strong", {}, title), h("small", {}, summary), badge);
    });
  const list = h("div", { class: "tiles" }, links);
  return links.length > 0 && h("section", { class: "stack" }, h("h2", {}, heading), list);
}

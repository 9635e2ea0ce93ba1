// Every preset, proposal and variant.

import { hostAccount } from "../app/accounts.js";
import { address, restate } from "../app/address.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { input, linkButton, note, row, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gameReference } from "./parts.js";

/** @import { PageMaker } from "../app/page.js" */
/** @typedef {{ href: string, title: string, summary: string, names?: string[], tag?: string | false }} Tile */

/** @type {PageMaker} */
export function libraryPage({ filters }) {
  const variants = Resource.of(api.variants);
  let search = filters.get("find") ?? "";
  const changeSearch = (/** @type {string} */ text) => {
    search = text;
    restate(address("library", "", { find: text }));
  };
  return {
    title: () => "Rules",
    isQuiet: true,
    isKept: true,
    refresh: () => void (variants.refusal && variants.reload()),
    draw(group) {
      const presets = group.presets.map(({ name, summary }) => {
        return {
          href: address("rules", name),
          title: name,
          summary,
          tag: name === group.tonight && "Tonight",
        };
      });
      const proposals = group.proposals.map(({ id, name, summary, by }) => {
        return { href: address("proposal", id), title: name, summary, tag: `From ${by}` };
      });
      const games = (variants.value?.variants ?? [])
        .filter(({ origin }) => origin !== "preset")
        .map(({ name, title, summary, aliases }) => {
          return { href: address("rules", gameReference(name)), title, summary, names: [name, ...aliases] };
        });
      const found = [
        drawTiles("Our house rules", presets, search),
        drawTiles(hostAccount() ? "Waiting for your approval" : "Waiting for the host", proposals, search),
        drawTiles("Games", games, search),
      ];
      const box = input(search, changeSearch, {
        type: "search",
        "aria-label": "Find a game",
        placeholder: "Find a game",
      });
      return stack(
        h(
          "div",
          { class: "heading" },
          h("h1", {}, "Rules"),
          row(box, linkButton("Make house rules", address("edit"), "primary")),
        ),
        found,
        variants.draw(() => !found.some(Boolean) && note("No game has those words. Try fewer.")),
      );
    },
  };
}

/**
 * Text as it is matched: without letter case, accents, spaces or punctuation.
 * @param {string} text
 */
const plain = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "");

/**
 * 2 if the search is one of the tile's names, 1 if the tile has all its words, and else 0.
 * @param {Tile} tile
 * @param {string} search
 */
function relevance({ title, summary, names = [] }, search) {
  const plainNames = [title, ...names].map(plain);
  if (plainNames.includes(plain(search))) return 2;
  const text = [...plainNames, plain(summary)].join(" ");
  return Number(search.split(/\s+/).every((word) => text.includes(plain(word))));
}

/**
 * @param {string} heading
 * @param {Tile[]} tiles
 * @param {string} search
 */
function drawTiles(heading, tiles, search) {
  const found = tiles
    .filter((tile) => relevance(tile, search) > 0)
    .sort((a, b) => relevance(b, search) - relevance(a, search));
  const links = found.map(({ href, title, summary, tag }) => {
    const badge = tag && h("span", { class: "tag strong" }, tag);
    return h(
      "a",
      { key: href, id: `tile-${href}`, class: "tile", href },
      h("strong", {}, title),
      h("small", {}, summary),
      badge,
    );
  });
  return (
    links.length > 0 &&
    h("section", { class: "stack" }, h("h2", {}, heading), h("div", { class: "tiles" }, links))
  );
}

// The sheet to print. It is part of the page, since a browser prints only as much of a frame as shows.

import { address } from "../app/address.js";
import * as api from "../server/api.js";
import { byLatestKey } from "../server/resource.js";
import { button, linkButton, row, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { resolveRules } from "./parts.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Resource } from "../server/resource.js" */

/** @type {PageMaker} */
export function sheetPage({ argument: name }) {
  const sheetOf = byLatestKey(api.sheet);
  return {
    title: () => "Sheet to print",
    draw(group) {
      const { reference } = resolveRules(name, group);
      return drawSheet("Sheet to print", address("rules", name), sheetOf(reference));
    },
  };
}

/**
 * @template Key
 * @param {string} title
 * @param {string} back an address
 * @param {Resource<Key, string>} sheet its HTML
 */
export function drawSheet(title, back, sheet) {
  const print = sheet.value !== undefined && (() => window.print());
  const tools = row(linkButton("Back", back), button("Print", print, { class: "primary" }));
  return stack(
    h("div", { class: "heading no-print" }, h("h1", {}, title), tools),
    sheet.draw((html) =>
      h("div", { key: String(sheet.key), class: "sheet", onmount: (element) => show(html, element) }),
    ),
  );
}

/**
 * The server has escaped all that people wrote. A shadow root keeps the sheet's style to itself.
 * @param {string} html
 * @param {Element} element
 */
function show(html, element) {
  const sheet = new DOMParser().parseFromString(html, "text/html");
  element.attachShadow({ mode: "open" }).append(...sheet.querySelectorAll("head style"), sheet.body);
}

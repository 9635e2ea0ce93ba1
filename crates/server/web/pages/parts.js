// Parts that several pages show.

import { get, request } from "../api.js";
import { Board } from "../board/board.js";
import { h } from "../dom.js";
import { card, note, select } from "../ui.js";

/** @import { View } from "../board/types.js" */
/** @import { Group, RulesText, Variants } from "../types.js" */

/** The game that is offered until the group picks another. */
export const USUAL_RULES = "classic";

/**
 * A board that is only looked at.
 * @param {View} view
 * @param {number} height in pixels, at most
 */
export function picture(view, height) {
  const board = new Board({ height: () => height });
  board.show(view);
  return board;
}

/** @param {RulesText["sections"]} sections */
export function rulesSections(sections) {
  return sections.map(({ heading, sentences }) =>
    h(
      "div",
      { class: "rules" },
      h("h3", {}, heading),
      h(
        "ul",
        {},
        sentences.map((text) => h("li", {}, text)),
      ),
    ),
  );
}

/**
 * A list of every preset and variant.
 * @param {string} selected
 */
export async function rulesSelect(selected) {
  /** @type {Variants} */
  const { variants } = await get("variants");
  return select(
    variants.map(({ name, title }) => [name, title]),
    variants.find(({ name, title }) => name === selected || title === selected)?.name ?? USUAL_RULES,
  );
}

/** @param {Group} group */
export async function invitation({ joining, join }) {
  if (!joining) return card("Invite someone", note("The host has closed joining."));
  const src = URL.createObjectURL(await (await request("GET", "group/qr.svg")).blob());
  const onload = () => URL.revokeObjectURL(src);
  const local = /^(localhost|127\.|\[::1\])/.test(new URL(join.link).hostname);
  return card(
    "Invite someone",
    h(
      "div",
      { class: "invitation" },
      h("img", { src, onload, alt: "The join link as a QR code", width: 132, height: 132 }),
      h(
        "div",
        {},
        note(`Scan this, or open ${new URL(join.link).host} and type`),
        h("p", { class: "code" }, join.code),
        h("a", { href: join.link }, "Join link"),
      ),
    ),
    local && note("Only this computer can open that address. To let phones in, start the server with --lan."),
  );
}

/**
 * Text to pass on. The clipboard cannot be written over plain HTTP, so a tap selects it.
 * @param {string} text
 */
export const copyable = (text) => h("p", { class: "copyable" }, text);

// What entrants agree to: how the event works, and the rules of its games.

import { leadingSections, rulesSections } from "../pages/parts.js";
import * as api from "../server/api.js";
import { byKey } from "../server/resource.js";
import { card, named, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Rules, Tournament } from "../server/types.js" */

export class Terms {
  #rulesOf = byKey(api.rules);
  /**
   * Rules can be large, so each is fetched only once it is unfolded.
   * @type {Set<string>}
   */
  #unfolded = new Set();

  /** @param {Tournament} tournament */
  drawCard(tournament) {
    const games = tournament.rules.map(({ name, reference }) =>
      h(
        "details",
        { key: reference, ontoggle: () => this.#unfolded.add(reference) },
        h("summary", {}, "The rules of ", named(name)),
        this.#unfolded.has(reference) &&
          stack(this.#rulesOf(reference).draw(({ text }) => rulesSections(text.sections, "h3"))),
      ),
    );
    return card("How it works", drawSentences(tournament), h("div", {}, games));
  }

  /**
   * For someone who is about to agree.
   * @param {Tournament} tournament
   */
  drawInFull(tournament) {
    const games = tournament.rules.map(({ reference }) => this.#rulesOf(reference).draw(drawGame));
    return [drawSentences(tournament), games];
  }

  /** @param {Tournament} tournament */
  hasLoaded({ rules }) {
    return rules.every(({ reference }) => this.#rulesOf(reference).value !== undefined);
  }
}

/** @param {Tournament} tournament */
function drawSentences({ terms }) {
  const items = terms.map((sentence) => h("li", {}, sentence));
  return h("div", { class: "rules" }, h("ul", {}, items));
}

/** @param {Rules} rules */
function drawGame({ text }) {
  const shown = leadingSections(text.sections);
  const rest = text.sections.slice(shown.length);
  return [
    h("h3", {}, named(text.name)),
    rulesSections(shown, "h3"),
    rest.length > 0 && h("details", {}, h("summary", {}, "All the rules"), rulesSections(rest, "h3")),
  ];
}

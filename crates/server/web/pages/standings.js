// Standings, head-to-head records and the list of past games.

import { address, restate } from "../app/address.js";
import { ratingsLink } from "../ratings/links.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { button, card, dataTable, entries, field, named, note, row, select, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { allOf, counted, dateAndTime } from "../ui/words.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Game, Group, PastGame, Standings } from "../server/types.js" */

/**
 * @typedef {object} Filters
 * @property {string} rules empty for all
 * @property {string} by the id of the member whose games are listed, or empty for all
 * @property {number} of the member whose records against the others are shown
 * @property {number} pages of games
 */

/** @typedef {{ standings: Standings, subject: number, games: Game[], more: boolean }} Results */

/** No member has this id. */
const NOBODY = 0;
const MOST_PAGES = 20;

/** @type {PageMaker} */
export function standingsPage({ argument, filters: given }, group) {
  const results = new Resource(fetchResults, {
    rules: argument,
    by: /^\d+$/.exec(given.get("by") ?? "")?.[0] ?? "",
    of: Number.parseInt(given.get("of") ?? "") || (group.me?.id ?? NOBODY),
    pages: Math.min(MOST_PAGES, Number.parseInt(given.get("pages") ?? "") || 1),
  });
  const choose = (/** @type {Partial<Filters>} */ changes) => results.choose({ ...results.key, ...changes });

  /** @param {Results} results */
  function drawRivals({ standings: { rows, head_to_head }, subject }) {
    const options = rows.map(({ person, name }) => ({ value: String(person), label: name }));
    const wanted = rows.some(({ person }) => person === results.key.of) ? results.key.of : subject;
    const lines = head_to_head.map(({ opponent, won, drawn, lost }) => {
      const name = rows.find(({ person }) => person === opponent)?.name ?? "";
      return { key: opponent, cells: [named(name), won, drawn, lost] };
    });
    const picker = field(
      "Record of",
      select(options, String(wanted), (id) => choose({ of: Number(id) })),
    );
    return (
      rows.length > 0 && card("Head to head", picker, dataTable(["Against", "Won", "Drawn", "Lost"], lines))
    );
  }

  /**
   * @param {Results} results
   * @param {Group} group
   */
  function drawGames({ games, more }, { people }) {
    const { rules, by, pages } = results.key;
    const options = [
      { value: "", label: "Everyone" },
      ...people.map(({ id, label }) => ({ value: String(id), label })),
    ];
    if (!options.some(({ value }) => value === by))
      options.push({ value: by, label: "Someone who was erased" });
    const save = () =>
      api.download(`games.csv?${api.query({ rules, person: by, excel: true })}`, "games.csv");
    return card(
      "Past games",
      field(
        "Played by",
        select(options, by, (id) => choose({ by: id, pages: 1 })),
      ),
      entries(games.map(drawGame)) || note("No such game has finished yet."),
      more &&
        (pages < MOST_PAGES
          ? button("Older games", () => choose({ pages: pages + 1 }))
          : note("The CSV has the older games too.")),
      row(button("Save games as CSV", save, { class: "quiet" })),
    );
  }

  return {
    title: () => "Standings",
    isKept: true,
    refresh: () => void results.reload(),
    afterDraw() {
      const { rules, by, of, pages } = results.key;
      const own = group.me?.id ?? NOBODY;
      restate(
        address("standings", rules, {
          by,
          of: of === own ? "" : String(of),
          pages: pages > 1 ? String(pages) : "",
        }),
      );
    },
    draw(group) {
      const { rules } = results.key;
      const names = [...new Set(["", ...(results.value?.standings.rules ?? []), rules])];
      const options = names.map((name) => ({ value: name, label: name || "Every game" }));
      const picker = select(options, rules, (name) => choose({ rules: name, pages: 1 }), {
        "aria-label": "Which rules",
      });
      return stack(
        h("div", { class: "heading" }, h("h1", {}, "Standings"), picker),
        results.draw((loaded) =>
          h(
            "div",
            { class: "columns" },
            stack(drawPoints(loaded.standings, rules, group), drawRivals(loaded)),
            drawGames(loaded, group),
          ),
        ),
      );
    },
  };
}

/**
 * @param {Filters} filters
 * @returns {Promise<Results>}
 */
async function fetchResults({ rules, by, of, pages }) {
  let subject = of;
  let standings = await api.standings(rules, subject);
  // Whoever has no results gives way to the leader.
  if (standings.rows.length > 0 && !standings.rows.some(({ person }) => person === subject)) {
    subject = standings.rows[0].person;
    standings = await api.standings(rules, subject);
  }
  /** @type {Game[]} */
  const games = [];
  let more = true;
  for (let page = 0; page < pages && more; page++) {
    const older = await api.games({ rules, person: by, before: games.at(-1)?.id });
    games.push(...older.games);
    more = older.more;
  }
  return { standings, subject, games, more };
}

/**
 * @param {Standings} standings
 * @param {string} rules
 * @param {Group} group
 */
function drawPoints({ rows }, rules, group) {
  const lines = rows.map(({ person, name, played, won, drawn, lost, points }) => {
    return { key: person, cells: [named(name), played, won, drawn, lost, points] };
  });
  const save = () => api.download(`standings.csv?${api.query({ rules, excel: true })}`, "standings.csv");
  return card(
    "Points",
    lines.length > 0 && dataTable(["Name", "Played", "Won", "Drawn", "Lost", "Points"], lines),
    note("A win is a point and a draw is half. Games with a computer or a guest do not count."),
    row(ratingsLink(group, "Ratings"), button("Save standings as CSV", save, { class: "quiet" })),
  );
}

/** @param {Game} game */
export function outcome({ players }) {
  /** @param {boolean} won */
  const names = (won) =>
    allOf(players.filter(({ result }) => (result === "won") === won).map(({ name }) => name));
  if (!names(true)) return `${names(false)} drew`;
  return names(false) ? `${names(true)} beat ${names(false)}` : `${names(true)} won`;
}

/** @param {PastGame & { counted?: boolean }} game */
export function particulars(game) {
  const standing = game.void ? "void" : game.counted === false && "not counted";
  return [game.rules, counted(game.moves, "move"), dateAndTime(game.ended), standing]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Game} game */
function drawGame(game) {
  const what = h("span", {}, h("strong", {}, outcome(game)), h("small", {}, particulars(game)));
  const link = h(
    "a",
    { id: `game-${game.id}`, class: "entry", href: address("game", game.id) },
    what,
    h("span", { class: "tag" }, "Replay"),
  );
  return h("li", { key: game.id }, link);
}

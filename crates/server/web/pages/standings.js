// Standings, head-to-head records and the list of past games.

import { download, get } from "../api.js";
import { h, refill } from "../dom.js";
import { onChange } from "../live.js";
import {
  address,
  attempt,
  button,
  card,
  counted,
  field,
  go,
  listed,
  named,
  note,
  row,
  select,
  toast,
} from "../ui.js";

/** @import { Children } from "../dom.js" */
/** @import { Game, Page, Standings } from "../types.js" */

/** How many games the server lists at a time. */
const PAGE = 50;
/** No member has this id. */
const NOBODY = 0;

/** @type {Page} */
export async function standingsPage({ argument: rules, group, signal }) {
  /** @type {(more?: Record<string, string>) => string} */
  const query = (more = {}) => {
    const pairs = Object.entries({ rules, ...more }).filter(([, value]) => value);
    return pairs.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&");
  };
  const [filter, ranking, rivals, history] = [h("div"), h("div"), h("div"), h("div")];
  let person = group.me?.id ?? NOBODY;
  let requests = 0;
  let whose = "";
  let drawn = "";

  /**
   * Fetches again when `choice` changes. If that fails, it goes back to what the page still shows.
   * @param {HTMLSelectElement} choice
   * @param {(value: string) => void} choose
   */
  const refreshOnChange = (choice, choose) => {
    let shown = choice.value;
    const change = async () => {
      const wanted = choice.value;
      choose(wanted);
      await refresh();
      shown = wanted;
    };
    /** @param {string} complaint */
    const goBack = (complaint) => {
      choice.value = shown;
      choose(shown);
      toast(complaint);
    };
    choice.addEventListener("change", () => void attempt(change, goBack)());
  };

  /** @param {Standings} standings */
  const drawRivals = ({ rows, head_to_head }) => {
    const choice = select(
      rows.map((row) => [String(row.person), row.name]),
      String(person),
    );
    refreshOnChange(choice, (value) => (person = Number(value)));
    const lines = head_to_head.map(({ opponent, won, drawn, lost }) => {
      return [named(rows.find((row) => row.person === opponent)?.name ?? ""), won, drawn, lost];
    });
    const figures = table(["Against", "Won", "Drawn", "Lost"], lines);
    refill(rivals, rows.length > 0 && card("Head to head", field("Record of", choice), figures));
  };

  /**
   * @param {Game[]} games
   * @param {boolean} more there may be older ones
   */
  const drawGames = (games, more) => {
    const older = async () => {
      const next = await get(`games?${query({ person: whose, before: String(games.at(-1)?.id) })}`);
      drawGames([...games, ...next.games], next.games.length === PAGE);
    };
    refill(
      history,
      games.length > 0
        ? h("ul", { class: "entries" }, games.map(gameEntry))
        : note("No game has finished yet."),
      more && button("Older games", older),
    );
  };

  /**
   * The standings, with the head-to-head records of one person alone. Whoever has no results gives
   * way to the leader.
   * @returns {Promise<Standings>}
   */
  const fetchStandings = async () => {
    /** @type {Standings} */
    const standings = await get(`standings?${query({ head_to_head: String(person) })}`);
    const { rows } = standings;
    if (rows.length === 0 || rows.some((row) => row.person === person)) return standings;
    person = rows[0].person;
    return get(`standings?${query({ head_to_head: String(person) })}`);
  };

  const refresh = async () => {
    const request = ++requests;
    /** @type {[Standings, { games: Game[] }]} */
    const [standings, { games }] = await Promise.all([
      fetchStandings(),
      get(`games?${query({ person: whose })}`),
    ]);
    const latest = JSON.stringify([standings, games, person]);
    // An answer that a later request has overtaken may be about someone else.
    if (request !== requests || latest === drawn) return;
    drawn = latest;
    const names = [...new Set(["", rules, ...standings.rules])];
    const choice = select(
      names.map((name) => [name, name || "Every game"]),
      rules,
    );
    choice.ariaLabel = "Which rules";
    choice.addEventListener("change", () => go(address("standings", choice.value)));
    refill(filter, choice);
    const lines = standings.rows.map((row) => [
      named(row.name),
      row.played,
      row.won,
      row.drawn,
      row.lost,
      row.points,
    ]);
    refill(ranking, lines.length > 0 && table(["Name", "Played", "Won", "Drawn", "Lost", "Points"], lines));
    drawRivals(standings);
    drawGames(games, games.length === PAGE);
  };
  await refresh();
  onChange(signal, refresh);

  const everyone = [{ id: "", label: "Everyone" }, ...group.people];
  const players = select(
    everyone.map(({ id, label }) => [String(id), label]),
    "",
  );
  refreshOnChange(players, (value) => (whose = value));
  /** @type {(name: string, filters: () => Record<string, string>) => HTMLElement} */
  const csv = (name, filters) => {
    const save = () => download(`${name}.csv?${query({ ...filters(), excel: "true" })}`, `${name}.csv`);
    return row(button(`Save ${name} as CSV`, save, "quiet"));
  };
  const saveStandings = csv("standings", () => ({}));
  const saveGames = csv("games", () => ({ person: whose }));
  const scoring = note("A win is a point and a draw is half. Games with a computer or a guest do not count.");
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "heading" }, h("h1", {}, "Standings"), filter),
    h(
      "div",
      { class: "columns" },
      h("div", { class: "stack" }, card("Points", ranking, scoring, saveStandings), rivals),
      card("Past games", field("Played by", players), history, saveGames),
    ),
  );
}

/**
 * @param {string[]} headings
 * @param {Children[][]} lines each led by what it is about
 */
function table(headings, lines) {
  const body = lines.map(([name, ...figures]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      figures.map((figure) => h("td", {}, figure)),
    ),
  );
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, body));
}

/** @param {Game} game */
export function outcome({ players }) {
  /** @param {boolean} won */
  const names = (won) =>
    listed(players.filter(({ result }) => (result === "won") === won).map(({ name }) => name));
  if (!names(true)) return `${names(false)} drew`;
  return names(false) ? `${names(true)} beat ${names(false)}` : `${names(true)} won`;
}

/** @param {Game} game */
export function particulars({ rules, moves, ended }) {
  const when = new Date(ended).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${rules} · ${counted(moves, "move")} · ${when}`;
}

/** @param {Game} game */
function gameEntry(game) {
  const what = h("span", {}, h("strong", {}, outcome(game)), h("small", {}, particulars(game)));
  const tag = h("span", { class: "tag" }, game.void ? "Void" : "Replay");
  return h("li", {}, h("a", { class: "entry", href: address("game", game.id) }, what, tag));
}

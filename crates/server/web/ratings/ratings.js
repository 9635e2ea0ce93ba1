// The ratings in one family of games, and how one person's has changed.

import { address, redirect, restate } from "../app/address.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { card, dataTable, field, linkButton, named, note, row, select, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { canSeeRatings } from "./links.js";
import { drawPlot, margin } from "./plot.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { RatingRow, Ratings } from "../server/types.js" */

/**
 * @typedef {object} Filters
 * @property {string} family empty for the one that is most played
 * @property {number | undefined} person whose history is wanted
 */

/** @typedef {{ ratings: Ratings, subject: RatingRow | undefined }} Loaded `subject` is whose history it has. */

/** @type {PageMaker} */
export function ratingsPage({ argument, filters }, group) {
  const own = group.me?.id;
  const person = Number.parseInt(filters.get("of") ?? "") || own;
  const loaded = new Resource(fetchRatings, { family: argument, person });
  const choose = (/** @type {Partial<Filters>} */ changes) => loaded.choose({ ...loaded.key, ...changes });
  let isAllowed = canSeeRatings(group);

  /** @param {Ratings} ratings */
  function drawFamilyPicker({ families, family }) {
    if (families.length === 0) return null;
    const chosen = loaded.key.family || (family ?? "");
    const options = [...new Set([...families, chosen])].map((name) => ({ value: name, label: name }));
    return select(options, chosen, (name) => choose({ family: name }), { "aria-label": "Which games" });
  }

  /** @param {Loaded} loaded */
  function drawHistory({ ratings: { rows, history }, subject }) {
    if (!subject || history.length === 0) return null;
    const options = rows.map(({ person, name }) => ({ value: String(person), label: name }));
    const wanted = rows.find(({ person }) => person === loaded.key.person) ?? subject;
    const picker = select(options, String(wanted.person), (id) => choose({ person: Number(id) }));
    return card("Over time", field("Rating of", picker), drawPlot(subject.name, history));
  }

  return {
    title: () => (isAllowed ? "Ratings" : "Standings"),
    refresh: () => void loaded.reload(),
    afterDraw() {
      if (!isAllowed) return redirect(address("standings"));
      const { family, person } = loaded.key;
      restate(address("ratings", family, { of: person === own ? "" : String(person) }));
    },
    draw(group) {
      isAllowed = canSeeRatings(group);
      if (!isAllowed) return null;
      const picker = loaded.value && drawFamilyPicker(loaded.value.ratings);
      return stack(
        h("div", { class: "heading" }, h("h1", {}, "Ratings"), picker),
        !group.ratings &&
          h("p", { class: "warning" }, "Ratings are hidden. Only you, the host, can see them."),
        loaded.draw((value) => h("div", { class: "columns" }, drawTable(value.ratings), drawHistory(value))),
        row(linkButton("Back to the standings", address("standings"))),
      );
    },
  };
}

/**
 * @param {Filters} filters
 * @returns {Promise<Loaded>}
 */
async function fetchRatings({ family, person }) {
  const ratings = await api.ratings(family, person);
  const subject = ratings.rows.find((row) => row.person === person);
  const leader = ratings.rows.at(0);
  if (subject || !leader) return { ratings, subject };
  // Whoever has no rating gives way to the leader.
  return { ratings: await api.ratings(family, leader.person), subject: leader };
}

/** @param {Ratings} ratings */
function drawTable({ family, rows }) {
  const lines = rows.map((row) => {
    const cells = [named(row.name), drawRating(row), `±${margin(row)}`, row.games];
    return { key: row.person, cells };
  });
  return card(
    family ?? "No ratings yet",
    lines.length > 0
      ? dataTable(["Name", "Rating", "Give or take", "Games"], lines, "ratings")
      : note("Ratings appear once two members have finished a game."),
    note(
      "These are Glicko-2 ratings. Everyone starts at 1500, and gains more by beating someone stronger. ",
      "A rating with a ? is provisional: it takes more games to be sure of it.",
    ),
  );
}

/** @param {RatingRow} row */
function drawRating({ rating, provisional }) {
  const mark =
    provisional && h("span", { class: "provisional", role: "img", "aria-label": "provisional" }, "?");
  return h("strong", {}, rating, mark);
}

// The first page: tonight's rules, and the tables.

import { allAccounts, identity, switchTo } from "../app/accounts.js";
import { address } from "../app/address.js";
import { Board } from "../board/board.js";
import { drawEventsCard, isUnfinished, OpenEvents } from "../events/list.js";
import { isDailySolved } from "../puzzles/daily.js";
import * as api from "../server/api.js";
import { byLatestKey } from "../server/resource.js";
import { openTable } from "../table/places.js";
import { button, card, entries, linkButton, named, note, row, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { drawCover, leadingSections, resolveRules, rulesSections, tableNames, USUAL_RULES } from "./parts.js";
import { addPlayer } from "./people.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Group, ListedTable } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */

/** @type {PageMaker} */
export function lobbyPage() {
  const rulesOf = byLatestKey(api.rules);
  const qrCodeOf = byLatestKey((/** @type {string} */ _link) => api.qrCode());
  const board = new Board();
  const openEvents = new OpenEvents();

  /** @param {Group} group */
  function drawFeatured(group) {
    const name = group.tonight ?? USUAL_RULES;
    const resource = rulesOf(resolveRules(name, group).reference);
    const rules = resource.value;
    return h(
      "section",
      { class: "card featured" },
      rules
        ? drawCover(group.tonight ? "Our rules for tonight" : "Ready when you are", rules, board)
        : h("h1", {}, "Play"),
      resource.drawTrouble(),
      rules && button("Play", () => openTable(name, rules, group), { class: "primary large" }),
      rules && group.tonight && rulesSections(leadingSections(rules.text.sections)),
      row(
        linkButton("Read the rules", address("rules", name), "quiet"),
        linkButton("Pick another game", address("library"), "quiet"),
      ),
    );
  }

  /** @param {Group} group */
  function drawInvitation({ joining, join }) {
    if (!joining) return card("Invite someone", note("The host has closed joining."));
    const { host, hostname } = new URL(join.link);
    const qrCode = qrCodeOf(join.link);
    const src = qrCode.value && `data:image/svg+xml,${encodeURIComponent(qrCode.value)}`;
    const isLocal = /^(localhost|127\.|\[::1\])/.test(hostname);
    return card(
      "Invite someone",
      h(
        "div",
        { class: "invitation" },
        h("div", { class: "qr-code" }, src && h("img", { src, alt: "The join link as a QR code" })),
        h(
          "div",
          {},
          note(`Scan this, or open ${host} and type`),
          h("p", { class: "code" }, join.code),
          h("a", { href: join.link }, "Join link"),
        ),
      ),
      qrCode.refusal && qrCode.drawTrouble(),
      isLocal &&
        note("Only this computer can open that address. To let phones in, start the server with --lan."),
    );
  }

  return {
    title: () => "Play",
    canBeLeftForGame: () => true,
    draw(group) {
      const tables = group.tables.map((table) => describeTable(table, group)).sort((a, b) => a.rank - b.rank);
      const forMe = tables.filter(({ isForMe }) => isForMe);
      const others = tables.filter(({ isForMe }) => !isForMe);
      const none = note(
        forMe.length > 0 ? "There are no others." : "Nobody is playing yet. Tap Play to open a table.",
      );
      const hasEventOn = group.tournaments.some(isUnfinished);
      // On a phone, whatever wants an answer must come before the fold.
      return stack(
        !group.me && drawHosting(group),
        forMe.length > 0 && card("For you", entries(forMe.map(({ entry }) => entry))),
        hasEventOn && drawEventsCard(group, openEvents),
        h(
          "div",
          { class: "columns" },
          drawFeatured(group),
          stack(
            card("Tables", entries(others.map(({ entry }) => entry)) || none),
            !hasEventOn && drawEventsCard(group, openEvents),
            drawStudy(),
            drawInvitation(group),
          ),
        ),
      );
    },
  };
}

function drawStudy() {
  /** @type {(page: string, title: string, summary: string, tag?: string | false) => Child} */
  const entry = (page, title, summary, tag) => {
    const what = h("span", {}, h("strong", {}, title), h("small", {}, summary));
    return h(
      "li",
      {},
      h("a", { class: "entry", href: address(page) }, what, tag && h("span", { class: "tag" }, tag)),
    );
  };
  return card(
    "On your own",
    entries([
      entry("daily", "Puzzle of the day", "The same one for the whole group", isDailySolved() && "Solved"),
      entry("puzzles", "Puzzles", "Find the win, in any game"),
      entry("study", "Analysis board", "Try moves, and see what each is worth"),
    ]),
  );
}

/** @param {Group} group */
function drawHosting(group) {
  // Whoever was added as just another player is not offered the host's tools.
  const members = allAccounts().filter(
    ({ group: name, id, plays_here, is_host }) =>
      name === group.name && id !== null && (is_host || !plays_here),
  );
  const claims = members.map((account) =>
    button(`I am ${account.label}`, () => switchTo({ ...account, is_host: true }), {
      key: identity(account),
    }),
  );
  return card(
    "You are the host",
    note("To play as well, you need a name. The host's tools will go with it, and with nobody else's."),
    row(
      button("Add yourself as a player", () => addPlayer(group, true), { class: "primary" }),
      claims,
    ),
  );
}

/**
 * @param {ListedTable} table
 * @param {Group} group
 */
function describeTable(table, group) {
  const { id, rules, tournament } = table;
  const { rank, tag } = invitation(table, group);
  const isForMe = rank < 3;
  const link = h(
    "a",
    { class: "entry", href: address("table", id) },
    h(
      "span",
      {},
      h("strong", {}, tableNames(table)),
      h("small", {}, tournament && [named(tournament.name), " · "], rules),
    ),
    h("span", { class: isForMe ? "tag strong" : "tag" }, tag),
  );
  return { rank, isForMe, entry: h("li", { key: id }, link) };
}

/**
 * What a table offers this member. The lowest rank is listed first.
 * @param {ListedTable} table
 * @param {Group} group
 */
function invitation({ phase, players }, { me }) {
  const own = players.find(({ by }) => by === me?.id);
  const hasFreeSeat = me !== null && players.some(({ kind }) => kind === "open");
  if (phase === "over") return { rank: 4, tag: "Finished" };
  if (own && !own.accepted) return { rank: 0, tag: "Get ready" };
  if (own) return { rank: 1, tag: phase === "playing" ? "Carry on" : "Waiting" };
  if (hasFreeSeat) return { rank: 2, tag: "Join in" };
  return { rank: 3, tag: "Watch" };
}

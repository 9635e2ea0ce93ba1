// Tells people what concerns them, on any page: in a strip, in the tab's title, and with a sound.

import * as api from "../server/api.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { companions, hostAccount } from "./accounts.js";
import { address } from "./address.js";
import { session } from "./session.js";
import { chime } from "./sound.js";
import { stored } from "./storage.js";

/** @import { Group, Notice, NoticeKind, ProposalStatus } from "../server/types.js" */

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} text
 * @property {string} href
 * @property {boolean} isUrgent it is worth a sound
 * @property {() => Promise<unknown>} [dismiss] tells the server too
 */

/** @type {NoticeKind[]} */
const MOST_PRESSING_FIRST = ["started", "turn", "question", "invitation", "ended", "declined", "starting"];
const MOST_DISMISSED = 100;

/** @type {Record<ProposalStatus, string>} */
export const FATES = {
  waiting: "is waiting for the host",
  approved: "was approved",
  "turned-down": "was turned down",
  "sent-back": "was sent back",
  withdrawn: "was withdrawn",
};

const dismissed = stored("localStorage", "noughts.dismissed", /** @type {string[]} */ ([]));

/**
 * Those that have had their sound. Whatever was there when the page opened needs none.
 * @type {Set<string> | undefined}
 */
let sounded;

/**
 * An event's game is a call to come and play, which names the event rather than the rules.
 * @param {Notice} notice
 * @param {Group} group
 */
function wording({ tournament, kind, text }, { tournaments }) {
  if (tournament === null) return text;
  const event = tournaments.find(({ id }) => id === tournament)?.name ?? "the event";
  if (["invitation", "starting", "started"].includes(kind)) return `Your game in ${event} is ready.`;
  if (kind === "turn") return `Your turn in ${event}.`;
  return `In ${event}, ${text}`;
}

/**
 * One for each table, whichever of the people at this device it concerns.
 * @param {Group} group
 * @returns {Item[]}
 */
function tableItems(group) {
  const { me } = group;
  const people = [...(me ? [me] : []), ...companions()];
  const all = people.flatMap(({ id, label }) =>
    (session.notices.get(id ?? 0) ?? []).map((notice) => {
      // A shared device changes hands during an event, so "your" could be anyone's.
      const needsName = id !== me?.id || (notice.tournament !== null && people.length > 1);
      return { ...notice, person: id, text: (needsName ? `${label}: ` : "") + wording(notice, group) };
    }),
  );
  const rank = (/** @type {NoticeKind} */ kind) => MOST_PRESSING_FIRST.indexOf(kind);
  return all
    .sort((a, b) => rank(a.kind) - rank(b.kind))
    .filter((notice) => all.find(({ table }) => table === notice.table) === notice)
    .map(({ person, table, kind, number, text }) => ({
      id: [person, table, number, text].join(" "),
      text,
      href: address("table", table),
      isUrgent: kind !== "starting",
    }));
}

/** @returns {Item[]} */
function currentItems() {
  const group = session.group?.value;
  if (!group) return [];
  const decisions = group.decisions.map(({ id, name, status }) => ({
    id: `decision ${id}`,
    text: `Your proposal ${FATES[status]}: “${name}”.`,
    href: address("proposal", id),
    isUrgent: true,
    dismiss: () => api.markDecisionRead(id),
  }));
  const proposals = (hostAccount() ? group.proposals : []).map(({ id, name, by }) => ({
    id: `proposal ${id}`,
    text: `${by ?? "Someone"} proposes “${name}”.`,
    href: address("proposal", id),
    isUrgent: true,
  }));
  const hidden = dismissed.get();
  return [...tableItems(group), ...decisions, ...proposals].filter(({ id }) => !hidden.includes(id));
}

/**
 * The news for the tab's title: that of this very page, or else the most pressing.
 * @param {boolean} isPageUrgent its own title matters more than news from elsewhere
 */
export function topNotice(isPageUrgent) {
  const items = currentItems();
  const own = items.find(({ href }) => href === location.hash);
  return (own ?? (isPageUrgent ? undefined : items.at(0)))?.text;
}

export function soundNewNotices() {
  const group = session.group?.value;
  if (!group || (group.me && !session.notices.has(group.me.id))) {
    sounded = undefined;
    return;
  }
  const items = currentItems();
  if (items.some(({ id, isUrgent }) => isUrgent && sounded?.has(id) === false)) chime();
  sounded = new Set(items.map(({ id }) => id));
}

/** The most pressing news that is not about this very page. */
export function drawNotice() {
  const [item, ...rest] = currentItems().filter(({ href }) => href !== location.hash);
  if (!item) return null;
  const dismiss = () => {
    dismissed.set([item.id, ...dismissed.get()].slice(0, MOST_DISMISSED));
    return item.dismiss?.();
  };
  return h(
    "div",
    { class: "notice", key: item.id },
    h("a", { href: item.href }, h("span", {}, item.text, rest.length > 0 && ` (and ${rest.length} more)`)),
    button("Hide", dismiss),
  );
}

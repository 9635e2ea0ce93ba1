// The group's events: on a page of their own, and in the lobby.

import { currentAccount, hostAccount } from "../app/accounts.js";
import { address } from "../app/address.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { card, entries, linkButton, named, note, row, stack } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { canEnter } from "./state.js";
import { FORMAT_NAMES } from "./words.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Group, ListedTournament, Tournament } from "../server/types.js" */

const WHAT_THEY_ARE = "An event is a tournament: players are paired round by round, until there is a winner.";

/** @param {ListedTournament} listed */
export const isUnfinished = ({ status }) => status !== "finished";

/** A list does not say which events take entries, so each that the member is not in is asked. */
export class OpenEvents {
  /** @type {Map<string, Resource<undefined, Tournament>>} */
  #readings = new Map();

  /** @param {ListedTournament} listed */
  has({ id, status, entered }) {
    const member = currentAccount()?.id ?? null;
    if (member === null || entered || status === "finished") return false;
    const key = `${id} ${status}`;
    const reading = this.#readings.get(key) ?? Resource.of(() => api.tournament(id, false));
    this.#readings.set(key, reading);
    return reading.value !== undefined && canEnter(reading.value, member);
  }
}

/** @type {PageMaker} */
export function eventsPage() {
  const list = Resource.of(api.tournaments);
  const openEvents = new OpenEvents();
  const drawListed = (/** @type {ListedTournament} */ listed) => drawEntry(listed, openEvents);
  return {
    title: () => "Events",
    isQuiet: true,
    canBeLeftForGame: () => true,
    refresh: () => void list.reload(),
    draw() {
      const create = hostAccount() && linkButton("New event", address("new-event"), "primary");
      return stack(
        h("div", { class: "heading" }, h("h1", {}, "Events"), create),
        list.draw(({ tournaments }) => {
          const current = entries(tournaments.filter(isUnfinished).map(drawListed));
          const past = entries(tournaments.filter((listed) => !isUnfinished(listed)).map(drawListed));
          const none = note(`Nothing is planned. ${WHAT_THEY_ARE} The host makes them.`);
          return h("div", { class: "columns" }, card("Now", current || none), past && card("Finished", past));
        }),
      );
    },
  };
}

/**
 * The events that are planned or on, or else the latest. A member sees nothing until there is one.
 * @param {Group} group
 * @param {OpenEvents} openEvents
 */
export function drawEventsCard({ tournaments }, openEvents) {
  const isHost = hostAccount() !== undefined;
  if (tournaments.length === 0 && !isHost) return null;
  const current = tournaments.filter(isUnfinished);
  const shown = current.length > 0 ? current : tournaments.slice(0, 1);
  return card(
    "Events",
    entries(shown.map((listed) => drawEntry(listed, openEvents))) || note(WHAT_THEY_ARE),
    row(
      isHost && linkButton("New event", address("new-event")),
      tournaments.length > shown.length && linkButton("All events", address("events"), "quiet"),
    ),
  );
}

/**
 * @param {ListedTournament} listed
 * @param {OpenEvents} openEvents
 */
function drawEntry(listed, openEvents) {
  const { id, name, format, players } = listed;
  const facts = `${FORMAT_NAMES[format]} · ${counted(players, "player")}`;
  const link = h(
    "a",
    { class: "entry", href: address("event", id) },
    h("span", {}, h("strong", {}, named(name)), h("small", {}, facts)),
    h("span", { class: isUnfinished(listed) ? "tag strong" : "tag" }, tagOf(listed)),
  );
  const enter =
    openEvents.has(listed) && linkButton("Enter", address("event", id, { enter: "1" }), "primary");
  return h("li", { key: id, class: "listed-event" }, link, enter);
}

/** @param {ListedTournament} listed */
function tagOf({ status, entered }) {
  if (status === "finished") return "Results";
  if (entered) return "You are in";
  return status === "planned" ? "Not started" : "Under way";
}

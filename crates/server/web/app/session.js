// What every page needs of the server, kept fresh: the group, the notices, and whether it can be reached.

import * as api from "../server/api.js";
import { Live } from "../server/live.js";
import { UNREACHABLE } from "../server/refusal.js";
import { reloadFailed, Resource } from "../server/resource.js";
import { retractUnreachable } from "../ui/dialog.js";
import { redraw } from "../ui/screen.js";
import { retractToast } from "../ui/toast.js";
import { allAccounts, updateAccount } from "./accounts.js";

/** @import { LiveEvent } from "../server/live.js" */
/** @import { Account, Group, Notice } from "../server/types.js" */
/** @import { Page } from "./page.js" */

const RETRY_MS = 3000;

class Session {
  /** @type {Resource<undefined, Group> | undefined} */
  group;
  /**
   * For each member at this device, once the server has said.
   * @type {Map<number, Notice[]>}
   */
  notices = new Map();
  #lostBecause = "";
  /** @type {number | undefined} */
  #stamp;
  /** @type {number | undefined} */
  #tournamentStamp;
  /** @type {Page | undefined} */
  #page;
  #retry = 0;
  #live = new Live({
    onEvent: (event) => this.#hear(event),
    onConnection: (trouble) => this.#setTrouble(trouble),
  });

  /** Starts afresh, for whoever is now using this tab. */
  start() {
    this.stop();
    this.group = Resource.of(() => this.#fetchGroup());
    this.#live.follow({});
  }

  stop() {
    this.#live.stop();
    this.group = undefined;
    this.notices.clear();
    this.#page = undefined;
    this.#stamp = undefined;
    this.#lostBecause = "";
  }

  /** @param {Page | undefined} page to tell of changes from now on */
  attach(page) {
    const hasOwnSubject = [page, this.#page].some((either) => either?.table || either?.tournament);
    const isSameStream = !hasOwnSubject && page?.isQuiet === this.#page?.isQuiet;
    this.#page = page;
    this.#tournamentStamp = undefined;
    if (this.group && !isSameStream) this.followAs(undefined);
  }

  /**
   * Connects again, and hears no more of what was on its way to anyone else.
   * @param {Account | undefined} caller by default, whoever is using this tab
   */
  followAs(caller) {
    const page = this.#page;
    this.#live.follow({
      table: page?.table?.id,
      tournament: page?.tournament?.id,
      quiet: page?.isQuiet,
      caller,
    });
  }

  get isConnected() {
    return this.#lostBecause === "";
  }

  /** Why what is shown may be out of date, if it may. */
  get trouble() {
    return this.#lostBecause || (this.group?.value && this.group.refusal ? "Reconnecting…" : "");
  }

  /** For after a change of one's own, so that the page need not wait to hear of it. */
  async refresh() {
    await this.group?.reload();
  }

  async #fetchGroup() {
    clearTimeout(this.#retry);
    const group = await api.group().catch((/** @type {unknown} */ error) => {
      this.#retry = setTimeout(() => void this.refresh(), RETRY_MS);
      throw error;
    });
    for (const account of allAccounts().filter((account) => account.group === group.name)) {
      const person = group.people.find(({ id }) => id === account.id);
      if (person && person.label !== account.label) updateAccount(account, { label: person.label });
    }
    return group;
  }

  /** @param {LiveEvent} event */
  #hear(event) {
    if (event.name === "notices") this.notices.set(event.data.person, event.data.notices);
    if (event.name === "table") this.#page?.table?.receive(event.data);
    if (event.name === "closed") this.#page?.table?.close();
    if (event.name === "tournament" && event.data.stamp !== this.#tournamentStamp) {
      this.#tournamentStamp = event.data.stamp;
      this.#page?.tournament?.refresh();
    }
    if (event.name === "changed" && event.data.stamp !== this.#stamp) {
      this.#stamp = event.data.stamp;
      void this.refresh();
      this.#page?.refresh?.();
    }
    redraw();
  }

  /** @param {string} trouble */
  #setTrouble(trouble) {
    if (trouble === this.#lostBecause) return;
    this.#lostBecause = trouble;
    if (trouble) {
      this.#page?.table?.disconnect();
    } else {
      retractToast(UNREACHABLE);
      retractUnreachable();
      reloadFailed();
    }
    redraw();
  }
}

export const session = new Session();

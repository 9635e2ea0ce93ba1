// Asks for a name or a code. Wherever it is shown, a pass or a newer code can be typed.

import { accountOf, currentAccount, hostAccount, switchTo } from "../app/accounts.js";
import { go, linkIn } from "../app/address.js";
import * as api from "../server/api.js";
import { Refusal } from "../server/refusal.js";
import { field, input } from "../ui/controls.js";

/** @import { Account, Joined } from "../server/types.js" */

/**
 * Makes someone who has just been let in the one who is using this tab.
 * @param {Joined} joined
 * @param {Partial<Account>} flags
 */
export function welcome({ secret, person, group }, flags = {}) {
  const known = currentAccount()?.group === group ? accountOf(person.id) : undefined;
  switchTo({
    is_host: false,
    plays_here: false,
    ...known,
    secret,
    group,
    id: person.id,
    label: person.label,
    ...flags,
  });
}

export class JoinForm {
  #name = "";
  #code = "";
  /** The last entry that was checked. To send it again is to mean it, or to retry a reply that was lost. */
  #checked = "";

  /**
   * @param {boolean} needsCode there is no link to join by
   * @param {string} nameLabel
   */
  draw(needsCode, nameLabel) {
    const name = field(
      nameLabel,
      input(this.#name, (name) => (this.#name = name), { maxlength: 60 }),
    );
    const attributes = { required: needsCode, autocapitalize: "characters", spellcheck: "false" };
    const code = input(this.#code, (code) => (this.#code = code), attributes);
    return needsCode
      ? [field("Join code or pass", code), name]
      : [name, field("Or a pass, if you have one", code)];
  }

  /**
   * @param {string} key of the join link, for when no code is typed
   * @param {Partial<Account>} flags for someone new
   * @returns {Promise<boolean>} false if what was typed is the host's link, which is then followed
   */
  async submit(key, flags = {}) {
    const link = linkIn(this.#code);
    if (link?.kind === "host") {
      go(`#host=${link.secret}`);
      return false;
    }
    const typed = this.#code.trim();
    const name = this.#name.trim();
    const code = typed || key;
    const entry = `${code} ${name}`;
    if (entry !== this.#checked) {
      const { kind, name_is_taken } = await api.checkCode(code, name);
      if (kind !== "pass" && !name) throw Refusal.saying("Type a name too.");
      this.#checked = entry;
      if (name_is_taken) {
        const advice =
          "If that is you, get a pass from your other device or from the host, to keep your games.";
        throw Refusal.saying(`Someone called ${name} is here already. ${advice} If not, go ahead again.`);
      }
    }
    // The host can add someone even while joining is closed.
    const isByHost = hostAccount() && !typed && !linkIn();
    welcome(
      await (isByHost ? api.addPerson(name) : api.join(code, name)),
      typed ? { ...flags, plays_here: false } : flags,
    );
    return true;
  }
}

// A preset's revisions, and going back to one.

import { hostAccount } from "../app/accounts.js";
import { address } from "../app/address.js";
import * as api from "../server/api.js";
import { byLatestKey } from "../server/resource.js";
import { button, card, linkButton, note, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { dateAndTime } from "../ui/words.js";
import { drawChanges, resolveRules } from "./parts.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { PastRevision } from "../server/types.js" */

/** @type {PageMaker} */
export function historyPage({ argument: name }) {
  const historyAt = byLatestKey((/** @type {string} */ _newest) => api.history(name));
  return {
    title: () => `History of ${name}`,
    draw(group) {
      const history = historyAt(resolveRules(name, group).reference);
      return h(
        "div",
        { class: "stack narrow" },
        h(
          "div",
          { class: "heading" },
          h("h1", {}, `History of ${name}`),
          linkButton("The rules", address("rules", name)),
        ),
        history.draw(({ revisions }) => revisions.map((revision) => drawRevision(revision, revisions[0]))),
      );
    },
  };
}

/**
 * @param {PastRevision} past
 * @param {PastRevision} newest
 */
function drawRevision(past, newest) {
  const restore = async () => {
    const { saved } = await api.restore(newest.name, past.number, newest.revision);
    toast(`Restored, as revision ${saved?.number}.`);
  };
  const content = () => [
    h("p", {}, "It is saved as a new revision, so nothing is lost."),
    drawChanges(past.if_restored),
  ];
  const ask = () =>
    openDialog({
      title: `Restore revision ${past.number}?`,
      content,
      submit: { label: "Restore", action: restore },
    });
  const contents = card(
    `Revision ${past.number}${past === newest ? ", in use" : ""}`,
    note(`Saved ${dateAndTime(past.saved)}`),
    past.number > 1 && drawChanges(past.changes),
    hostAccount() && past.revision !== newest.revision && row(button(`Restore revision ${past.number}`, ask)),
  );
  return h("div", { key: past.number }, contents);
}

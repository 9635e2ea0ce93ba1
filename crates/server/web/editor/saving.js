// Saving or proposing a draft. Nothing is replaced until the person has seen what would change.

import { hostAccount } from "../app/accounts.js";
import { address, goLater } from "../app/address.js";
import { session } from "../app/session.js";
import { drawComparison } from "../pages/parts.js";
import * as api from "../server/api.js";
import { refusalOnly } from "../server/refusal.js";
import { note } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";

/** @import { FilledForm, Group } from "../server/types.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @param {FilledForm} form
 * @param {Draft} draft that it was made from
 * @param {Group} group
 */
export async function saveDraft(form, draft, group) {
  const { edits } = draft;
  const goOn = goLater();
  let comparison = await api.compare(form);

  /** @type {(message: string, href: string) => Promise<void>} */
  const finish = async (message, href) => {
    await session.refresh();
    if (draft.edits !== edits) return toast(`${message} What you have changed since is still a draft.`);
    draft.discard();
    toast(message);
    goOn(href);
  };
  const send = async () => {
    const { saved, proposed } = await api.save(form, comparison.base);
    await (saved
      ? finish("Saved.", address("rules", saved.name))
      : finish("Sent to the host.", address("proposal", proposed)));
  };
  const sendOrLookAgain = () =>
    send().catch(async (/** @type {unknown} */ error) => {
      if (refusalOnly(error).code === "stale") comparison = await api.compare(form);
      throw error;
    });

  const { replaces, changes } = comparison;
  if (!replaces) return send();
  if (changes.length === 0)
    return finish("These rules are already saved, just as they are.", address("rules", replaces.name));
  const isHost = hostAccount() !== undefined;
  openDialog({
    title: isHost ? "Replace these rules?" : "Propose to replace these rules?",
    content: () => [drawComparison(comparison, group), note("To keep both, cancel and choose another name.")],
    submit: { label: isHost ? "Replace them" : "Propose", action: sendOrLookAgain },
  });
}

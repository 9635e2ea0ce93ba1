// A proposal: what it would change, the host's answer, and what became of it.

import { currentAccount, hostAccount } from "../app/accounts.js";
import { address, goLater } from "../app/address.js";
import { FATES } from "../app/notices.js";
import * as api from "../server/api.js";
import { Resource } from "../server/resource.js";
import { attempt, button, field, linkButton, note, row, textArea } from "../ui/controls.js";
import { carefulButton, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { describeMerging, drawComparison, drawMissing } from "./parts.js";
import { RulesLayout } from "./rules.js";

/** @import { PageMaker } from "../app/page.js" */
/** @import { Comparison, Group, Review } from "../server/types.js" */

/** @type {PageMaker} */
export function proposalPage({ argument }) {
  const id = Number.parseInt(argument) || 0;
  const resource = Resource.of(() => api.review(id));
  const layout = new RulesLayout();
  let isMarkedRead = false;
  return {
    title: () => "A proposal",
    isQuiet: true,
    refresh: () => void resource.reload(),
    draw(group) {
      const review = resource.value;
      if (!review) return drawMissing("A proposal", resource.drawTrouble());
      const by = group.people.find((person) => person.id === review.author)?.label ?? "someone";
      const { comparison } = review;
      const body = comparison ? drawWaiting(id, review, comparison, group) : drawFate(id, review, group);
      return layout.draw(`Proposed by ${by}`, review.rules, [resource.drawTrouble(), body]);
    },
    afterDraw() {
      const review = resource.value;
      const isReadByAuthor =
        review?.comparison === null && review.author === currentAccount()?.id && !document.hidden;
      if (!isReadByAuthor || isMarkedRead) return;
      isMarkedRead = true;
      // If this fails, they are only told once more.
      void attempt(
        () => api.markDecisionRead(id),
        () => undefined,
      );
    },
  };
}

/**
 * @param {number} id
 * @param {Review} review
 * @param {Comparison} comparison
 * @param {Group} group
 */
function drawWaiting(id, { author, can_be_approved }, comparison, group) {
  const host = hostAccount();
  const approve = async () => {
    const goOn = goLater();
    const { saved } = await api.approve(id, comparison.base);
    toast("Approved. Everyone can play it now.");
    goOn(address("rules", saved?.name));
  };
  const difference = () => drawComparison(comparison, group);
  const ask = () =>
    openDialog({
      title: "Replace these rules?",
      content: difference,
      submit: { label: "Replace them", action: approve },
    });
  const hostTools = host && [
    can_be_approved
      ? button("Approve", comparison.replaces ? ask : approve, { class: "primary large" })
      : note("Approving it would undo that, so send it back for its author to look again."),
    row(
      button("Send back", () => sendBack(id, can_be_approved ? "" : describeMerging(comparison.merging))),
      carefulButton("Turn down", "Its author will be told.", () => api.dropProposal(id, host)),
    ),
  ];
  const withdraw = () => api.dropProposal(id, currentAccount());
  return [
    h("div", { class: "stack comparison" }, difference()),
    hostTools || note("It can be played once the host approves it."),
    author === group.me?.id &&
      row(carefulButton("Withdraw", "The host will no longer be asked about it.", withdraw)),
  ];
}

/**
 * @param {number} id
 * @param {string} text to begin the note with
 */
function sendBack(id, text) {
  const content = () =>
    field(
      "What should change? (optional)",
      textArea(text, (typed) => (text = typed), { maxlength: 500 }),
    );
  openDialog({
    title: "Send it back",
    content,
    submit: { label: "Send back", action: () => api.sendBack(id, text) },
  });
}

/**
 * @param {number} id
 * @param {Review} review
 * @param {Group} group
 */
function drawFate(id, { status, note, author, rules }, { me, presets }) {
  const isPlayable = status === "approved" && presets.some(({ name }) => name === rules.name);
  const canRevise = status !== "approved" && author === me?.id;
  return [
    h(
      "p",
      { class: "warning", role: "status" },
      `This proposal ${FATES[status]}.`,
      note && ` The host says: “${note}”`,
    ),
    isPlayable && linkButton("Go to the rules", address("rules", rules.name), "primary"),
    canRevise && linkButton("Change it and propose again", address("edit", `proposals/${id}`), "primary"),
  ];
}

// The ways to the ratings from other pages, and the host's switch that hides them.

import { hostAccount } from "../app/accounts.js";
import { address } from "../app/address.js";
import { session } from "../app/session.js";
import * as api from "../server/api.js";
import { button, card, linkButton, note, row } from "../ui/controls.js";

/** @import { Group } from "../server/types.js" */

/** @param {Group} group */
export const canSeeRatings = (group) => group.ratings || hostAccount() !== undefined;

/**
 * Nothing, for someone from whom ratings are hidden.
 * @param {Group} group
 * @param {string} label
 */
export function ratingsLink(group, label) {
  if (!canSeeRatings(group)) return null;
  return linkButton(group.ratings ? label : `${label} (hidden)`, address("ratings"));
}

/** @param {Group} group */
export function drawRatingsSwitch({ ratings }) {
  const toggle = () => api.changeGroup({ ratings: !ratings }).then(() => session.refresh());
  return card(
    "Ratings",
    note(ratings ? "Everyone can see the ratings." : "Ratings are hidden. Only you can see them."),
    row(
      button(ratings ? "Hide ratings" : "Show ratings", toggle),
      linkButton("See the ratings", address("ratings")),
    ),
  );
}

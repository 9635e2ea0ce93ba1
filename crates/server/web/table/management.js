// Changing a table's rules, and closing it. Each says first what would be lost.

import { address, goAfter } from "../app/address.js";
import { session } from "../app/session.js";
import { rulesOptions } from "../pages/parts.js";
import * as api from "../server/api.js";
import { Refusal } from "../server/refusal.js";
import { byLatestKey, Resource } from "../server/resource.js";
import { button, field, note, select } from "../ui/controls.js";
import { carefulButton, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { allOf } from "../ui/words.js";
import { hasSeries } from "./players.js";
import { accountThatMay } from "./seating.js";

/** @import { Account, Rules, Table } from "../server/types.js" */
/** @import { TableState } from "./state.js" */

/** @param {TableState} state */
export function rulesButton(state) {
  const account = accountThatMay(state.table, "rules");
  return account && button("Play something else", () => chooseRules(state, account));
}

/**
 * @param {TableState} state
 * @param {Account} account
 */
function chooseRules(state, account) {
  const variants = Resource.of(api.variants);
  const rulesOf = byLatestKey(api.rules);
  let choice = "";
  const content = () =>
    variants.draw((listed) => {
      const options = [
        { value: "", label: "Pick a game" },
        ...rulesOptions(listed, session.group?.value?.presets ?? []),
      ];
      return [
        field(
          "Rules",
          select(options, choice, (value) => (choice = value), { required: true }),
        ),
        choice && rulesOf(choice).draw((rules) => drawLosses(state.table, rules)),
        note("Everyone will be asked to agree again."),
      ];
    });
  const action = async () => {
    if (!choice || !rulesOf(choice).value) throw Refusal.saying("Pick a game, and wait until it has loaded.");
    await state.act({ action: "rules", rules: choice }, account);
  };
  openDialog({
    title: "Play something else",
    content,
    submit: { label: "Use these rules", action },
    applies: () => accountThatMay(state.table, "rules") !== undefined,
  });
}

/**
 * @param {Table} table
 * @param {Rules} rules
 */
function drawLosses(table, { seats }) {
  const unseated = table.players.slice(seats).filter(({ kind }) => kind !== "open");
  const losses = [
    hasSeries(table) && `The score (${table.series.score}) will start again from nothing.`,
    unseated.length > 0 &&
      `It is for ${seats} players, so ${allOf(unseated.map(({ name }) => name))} will have no seat.`,
  ];
  return losses.map((loss) => loss && h("p", { class: "warning" }, loss));
}

/** @param {TableState} state */
export function closeButton({ table }) {
  const account = accountThatMay(table, "close");
  if (!account) return null;
  const close = () => goAfter(api.closeTable(table.id, account), address(""));
  return carefulButton("Close table", "Finished games are kept. An unfinished one counts for nobody.", close);
}

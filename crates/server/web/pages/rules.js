// One ruleset: as a preset or variant, as a proposal, and as a sheet to print.

import { hostAccount } from "../accounts.js";
import { get, mostTrusted, post, remove, request } from "../api.js";
import { fill, h } from "../dom.js";
import { openTable } from "../table/places.js";
import { address, button, carefulButton, go, linkButton, note, reload, row, toast } from "../ui.js";
import { picture, rulesSections } from "./parts.js";

/** @import { Children } from "../dom.js" */
/** @import { Page, Rules } from "../types.js" */

/** @type {Page} */
export async function rulesPage({ argument: name, group }) {
  const path = encodeURIComponent(name);
  /** @type {Rules} */
  const rules = await get(`rules/${path}`);
  const preset = group.presets.find((preset) => preset.name === name);
  const tonight = group.tonight === name;
  const host = hostAccount();
  const pick = () => post("group", { tonight: tonight ? "" : name }, host).then(reload);
  const discard = () => remove(`presets/${path}`, host).then(() => go(address("library")));
  const kind = tonight ? "Our rules for tonight" : preset ? `House rules, revision ${preset.number}` : "";
  return layout(rules, kind, [
    button("Play", () => openTable(name, rules.seats), "primary large"),
    row(
      linkButton("Change the rules", address("edit", name)),
      linkButton("Sheet to print", address("sheet", name)),
      host && preset && button(tonight ? "Not tonight" : "Use tonight", pick),
      host && preset && carefulButton("Remove", "Past games and open tables keep these rules.", discard),
    ),
  ]);
}

/** @type {Page} */
export async function proposalPage({ argument: id, group }) {
  const path = `proposals/${Number(id)}`;
  /** @type {Rules} */
  const rules = await get(path);
  const by = group.proposals.find((proposal) => proposal.id === Number(id))?.by;
  const host = hostAccount();
  const approve = async () => {
    const { saved } = await post(`${path}/approve`, {}, host);
    toast("Approved. Everyone can play it now.");
    go(address("rules", saved.name));
  };
  const discard = () => remove(path, mostTrusted()).then(() => go(address("library")));
  const replaces = group.presets.some(({ name }) => name === rules.name);
  return layout(rules, `Proposed by ${by ?? "someone"}`, [
    replaces && note("This would be a new revision of the house rules with the same name."),
    host ? button("Approve", approve, "primary large") : note("It can be played once the host approves it."),
    row(
      (host || by === group.me?.label) &&
        carefulButton(host ? "Turn down" : "Withdraw", "The proposal will be deleted.", discard),
    ),
  ]);
}

/** @type {Page} */
export async function sheetPage({ argument: name }) {
  const srcdoc = await (await request("GET", `rules/${encodeURIComponent(name)}/sheet`)).text();
  const frame = h("iframe", { title: "The sheet", sandbox: "allow-same-origin allow-modals", srcdoc });
  const tools = row(
    linkButton("Back", address("rules", name)),
    button("Print", () => frame.contentWindow?.print(), "primary"),
  );
  return h("div", { class: "stack" }, h("div", { class: "heading" }, h("h1", {}, name), tools), frame);
}

/**
 * @param {Rules} rules
 * @param {string} kind
 * @param {Children} actions
 */
function layout(rules, kind, actions) {
  const text = h("div", { class: "stack" }, rulesSections(rules.text.sections));
  const easy = h("input", { type: "checkbox" });
  easy.addEventListener("change", () =>
    fill(text, rulesSections(rules[easy.checked ? "easy" : "text"].sections)),
  );
  return h(
    "div",
    { class: "columns" },
    h(
      "section",
      { class: "card featured" },
      kind !== "" && h("p", { class: "eyebrow" }, kind),
      h("h1", {}, rules.text.name),
      rules.text.summary !== "" && note(rules.text.summary),
      picture(rules.view, 300).element,
      actions,
    ),
    h(
      "section",
      { class: "card" },
      h("label", { class: "check" }, easy, "In easy words"),
      text,
      h("details", {}, h("summary", {}, "As a ruleset file"), h("pre", {}, rules.toml)),
    ),
  );
}

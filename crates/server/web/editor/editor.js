// Making or proposing house rules, with the board, the rules and their fairness shown as they change.

import { hostAccount } from "../accounts.js";
import { get, mostTrusted, post, Refusal } from "../api.js";
import { fill, h } from "../dom.js";
import { picture, rulesSections, rulesSelect, USUAL_RULES } from "../pages/parts.js";
import { address, attempt, card, field, go, note, toast } from "../ui.js";
import { RulesetForm } from "./form.js";

/** @import { Page, Rules } from "../types.js" */

const PREVIEW_DELAY_MS = 200;
/** Longer, since an estimate takes the server a second. */
const FAIRNESS_DELAY_MS = 900;

/** @type {Page} */
export async function editorPage({ argument, group, signal }) {
  const name = argument || USUAL_RULES;
  const [{ house_rules }, schema, rules, start] = await Promise.all([
    get("variants"),
    get("schema"),
    get(`rules/${encodeURIComponent(name)}`),
    rulesSelect(name),
  ]);
  start.addEventListener("change", () => go(address("edit", start.value)));
  const isPreset = group.presets.some((preset) => preset.name === name);
  const form = new RulesetForm(schema, { name, rules, isPreset }, house_rules);

  const board = picture(rules.view, document.documentElement.clientWidth < 600 ? 170 : 240);
  const text = h("div", { class: "stack" }, rulesSections(rules.text.sections));
  const fairness = h("div", { class: "stack" });
  const problems = h("div", { role: "alert" });
  const preview = h(
    "div",
    { class: "stack preview" },
    card("The board", board.element),
    card("Is it fair?", fairness),
    card("The rules", text),
  );

  /** @param {Refusal} [refusal] */
  const showProblems = (refusal) => {
    const found = refusal?.diagnostics.length
      ? refusal.diagnostics
      : refusal
        ? [{ message: refusal.message, help: null, key: null }]
        : [];
    const worded = found.map(({ message, help, key }) => ({
      key,
      text: [message, help]
        .filter(Boolean)
        .map((part) => sentence(String(part)))
        .join(" "),
    }));
    form.fields.forEach((field) => field.mark(worded.find(({ key }) => key === field.key)?.text ?? ""));
    fill(
      problems,
      worded.map(({ text }) => h("p", { class: "problem" }, text)),
    );
  };

  let edits = 0;
  let estimated = "";
  const refresh = async () => {
    const edit = ++edits;
    /** @param {number} delay */
    const settled = (delay) => new Promise((resolve) => setTimeout(() => resolve(current()), delay));
    const current = () => edit === edits && !signal.aborted;
    if (!(await settled(PREVIEW_DELAY_MS))) return;
    const draft = { ruleset: form.ruleset };
    /** @type {Rules | Refusal} */
    const reply = await post("preview", draft).catch(refusalOnly);
    if (!current()) return;
    preview.classList.toggle("outdated", reply instanceof Refusal);
    if (reply instanceof Refusal) return showProblems(reply);
    showProblems();
    board.show(reply.view);
    fill(text, rulesSections(reply.text.sections));
    const played = JSON.stringify({ ...draft.ruleset, name: "", summary: "", about: "" });
    if (played === estimated) return;
    estimated = "";
    fill(fairness, note("The computer is trying these rules…"));
    if (!(await settled(FAIRNESS_DELAY_MS))) return;
    const estimate = await post("fairness", draft).catch(refusalOnly);
    if (!current()) return;
    estimated = estimate instanceof Refusal ? "" : played;
    fill(fairness, estimate instanceof Refusal ? note(estimate.message) : drawFairness(estimate));
  };
  form.element.addEventListener("input", refresh);
  void refresh();

  const save = async () => {
    edits += 1;
    const reply = await post("presets", { ruleset: form.ruleset }, mostTrusted()).catch(refusalOnly);
    if (reply instanceof Refusal) return showProblems(reply);
    toast(reply.saved ? "Saved." : "Sent to the host.");
    go(reply.saved ? address("rules", reply.saved.name) : address("proposal", reply.proposed));
  };
  form.fields.find(({ key }) => key === "name")?.control.setAttribute("required", "");
  const submit = h("button", { class: "primary" }, hostAccount() ? "Save" : "Propose to the host");
  const editor = h(
    "form",
    { class: "card", onsubmit: attempt(save) },
    field("Start from", start),
    isPreset && note("Keep the name to make a new revision, or change it to make a copy."),
    form.element,
    h("div", { class: "submit" }, problems, submit),
  );
  return h(
    "div",
    { class: "stack" },
    h("h1", {}, "Make house rules"),
    h("div", { class: "columns" }, editor, preview),
  );
}

/** @param {unknown} error */
function refusalOnly(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @param {string} text */
function sentence(text) {
  const capital = text.replace(/^[a-z](?=[a-z]*\s)/, (letter) => letter.toUpperCase());
  return /[.?!]$/.test(capital) ? capital : `${capital}.`;
}

/** @param {{ games: number, wins: number[], draws: number, mean_length: number }} estimate */
function drawFairness({ games, wins, draws, mean_length }) {
  if (games === 0) return note("These games are too long for a quick estimate.");
  /** @type {(label: string, count: number) => HTMLElement} */
  const bar = (label, count) => {
    const share = h("strong", {}, `${Math.round((100 * count) / games)}%`);
    return h(
      "label",
      { class: "share" },
      h("span", {}, label),
      h("progress", { max: games, value: count }),
      share,
    );
  };
  const bars = wins.map((count, seat) =>
    bar(`${["First", "Second", "Third", "Fourth"][seat]} player wins`, count),
  );
  const method = `A rough guide, from ${games} quick computer games of about ${Math.round(mean_length)} moves.`;
  return [h("div", {}, bars, bar("Draws", draws)), note(method)];
}

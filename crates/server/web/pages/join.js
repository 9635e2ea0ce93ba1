// Joining a group, with its link, its code or a pass.

import { switchTo } from "../accounts.js";
import { post } from "../api.js";
import { drawPiece } from "../board/pieces.js";
import { h, set } from "../dom.js";
import { address, attempt, field, go, nameInput, note } from "../ui.js";

/**
 * Joins, and makes that person the one who is using this tab.
 * @param {string} code
 * @param {string} [name] not needed with a pass
 */
export async function join(code, name) {
  const { secret, person, group } = await post("join", { code: code.trim(), name });
  switchTo({ secret, group, id: person.id, label: person.label });
}

export const codeInput = () =>
  h("input", { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });

/** @param {string | undefined} key from the join link */
export function joinPage(key) {
  const code = codeInput();
  const name = set(nameInput(), { required: Boolean(key) });
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = async () => {
    await join(key ?? code.value, name.value || undefined);
    if (key) history.replaceState(null, "", address(""));
    go(location.hash || address(""));
  };
  return h(
    "form",
    { class: "card narrow welcome", onsubmit: attempt(submit, (text) => (problem.textContent = text)) },
    h(
      "div",
      { class: "banner" },
      [..."XOX"].map((text, index) => drawPiece({ text, colour: index % 2 })),
    ),
    h("h1", {}, "Come and play"),
    !key && field("Join code or pass", code),
    field("Your name", name),
    problem,
    h("button", { class: "primary large" }, "Join"),
    note(
      "Played here before on another device? Tap your name there, or ask the host, for a pass. " +
        "It brings your games with you, and needs no name.",
    ),
  );
}

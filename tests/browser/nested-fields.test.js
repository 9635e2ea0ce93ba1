// The form's controls for values that hold other values. The server is made to offer a field of each shape.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { Club, PATIENCE_MS, pause, press, SMALL_PHONE, tick, visit } from "./support.js";

function field(key, label, input, usual) {
  return {
    key,
    label,
    input,
    default: usual,
    help: "",
    if_empty: "None",
    describes: false,
    needs_grid: false,
  };
}

const choices = (...labels) => labels.map((label) => ({ value: label.toLowerCase(), label }));

/** Opens the editor with one more field. `sends` waits until the page tries out that value for it. */
async function editorWith(test, extra) {
  const club = await Club.open(test);
  const form = await club.ask("GET", "form");
  const rules = await club.ask("GET", "rules/classic");
  form.groups[0].fields.push(extra);

  const page = await club.host(SMALL_PHONE);
  let sent;
  await page.route("**/api/form", (route) => route.fulfill({ json: form }));
  await page.route("**/api/fairness", (route) => route.abort());
  await page.route("**/api/preview", (route) => {
    sent = route.request().postDataJSON().form.keys[extra.key];
    return route.fulfill({ json: rules });
  });
  await visit(page, "#/edit/");

  async function sends(value) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!isDeepStrictEqual(sent, value) && Date.now() < deadline) await pause(50);
    assert.deepEqual(sent, value);
  }
  return { page, sends };
}

test("a key can be off, on, or a list of ticked choices", async (t) => {
  const alternatives = [
    { label: "Off", value: false, input: null },
    { label: "On", value: true, input: null },
    { label: "Only some", value: [], input: { type: "ticks", choices: choices("Across", "Down") } },
  ];
  const { page, sends } = await editorWith(t, field("axes", "Axes", { type: "either", alternatives }, false));
  const menu = page.getByRole("combobox", { name: "Axes" });

  await menu.selectOption({ label: "Only some" });
  await tick(page, "Down");
  await sends(["down"]);
  await tick(page, "Across");
  await sends(["across", "down"]);

  await page.reload();
  await tick(page, "Down");
  await sends(["across"]);
  await menu.selectOption({ label: "On" });
  await sends(true);
  assert.equal(await page.getByRole("checkbox", { name: "Down" }).count(), 0);
});

test("tables in a list are added, told apart by their tags, filled in and removed", async (t) => {
  function step(tag, measure) {
    const fields = [
      field("do", "Do", { type: "choice", choices: choices(tag) }, null),
      field(measure.toLowerCase(), measure, { type: "number" }, null),
    ];
    return { label: tag, value: { do: tag.toLowerCase() }, input: { type: "record", fields } };
  }
  const item = { type: "either", alternatives: [step("Slide", "Reach"), step("Rotate", "Side")] };
  const steps = field("steps", "Steps", { type: "repeated", item, blank: { do: "slide" } }, []);
  const { page, sends } = await editorWith(t, steps);

  await press(page, "Add an entry");
  await page.getByLabel("Reach").fill("2");
  await press(page, "Add an entry");
  await page.getByRole("combobox", { name: "Entry 2" }).selectOption({ label: "Rotate" });
  await page.getByLabel("Side", { exact: true }).fill("3");
  await sends([
    { do: "slide", reach: "2" },
    { do: "rotate", side: "3" },
  ]);

  await press(page, "Remove entry 1");
  await sends([{ do: "rotate", side: "3" }]);
  assert.equal(await page.getByLabel("Side", { exact: true }).inputValue(), "3");
});

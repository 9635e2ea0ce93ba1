import { readFile, writeFile } from "node:fs/promises";

import { componentize } from "@bytecodealliance/componentize-js";

import { EXPORTS } from "./calls.js";

// A plugin exports only the optional interfaces that it uses, and each mix of them has its world.
const optional = ["chance", "secrets"].filter((name) => EXPORTS.includes(name));
const suffix = optional.length > 0 ? `-with-${optional.join("-and-")}` : "";

const options = {
  sourcePath: "glue.js",
  witWorld: await readFile("noughts.wit", "utf8"),
  worldName: `{{kind}}-plugin${suffix}`,
};
const { component } = await componentize({
  ...options,
  // noughts refuses a plugin that imports any of WASI.
  disableFeatures: ["stdio", "random", "clocks", "http", "fetch-event"],
});
await writeFile("{{wasm}}", component);

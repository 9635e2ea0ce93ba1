import { readFile, writeFile } from "node:fs/promises";

import { componentize } from "@bytecodealliance/componentize-js";

const options = {
  sourcePath: "glue.js",
  witWorld: await readFile("noughts.wit", "utf8"),
  worldName: "{{kind}}-plugin",
};
const { component } = await componentize({
  ...options,
  // noughts refuses a plugin that imports any of WASI.
  disableFeatures: ["stdio", "random", "clocks", "http", "fetch-event"],
});
await writeFile("{{wasm}}", component);

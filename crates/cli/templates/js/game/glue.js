// Connects rules.js to the game world of noughts.wit.

import { about, start } from "./calls.js";
import { reported } from "./sandbox.js";

/** @type {ReturnType<typeof start>} */
let running;

export const plugin = {
  about: reported(about),
  configure: reported((/** @type {string} */ settings) => {
    running = start(settings);
    return running.reply;
  }),
};

/** @param {Exclude<keyof typeof running, "reply">} name */
const forwarded = (name) => reported((...args) => Reflect.apply(running[name], running, args));

export const game = {
  start: forwarded("start"),
  play: forwarded("play"),
  describe: forwarded("describe"),
  parse: forwarded("parse"),
  view: forwarded("picture"),
};

export const pictures = { picture: forwarded("picture") };

// The build leaves out whichever of these is not among the `abilities` of rules.js.
export const chance = { odds: forwarded("odds"), tell: forwarded("tell") };
export const secrets = { known: forwarded("known"), secrecy: forwarded("secrecy") };

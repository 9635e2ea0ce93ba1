// A short chime for news.

import { checkbox } from "../ui/controls.js";
import { stored } from "./storage.js";

const PITCHES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;
const VOLUME = 0.15;

const isOn = stored("localStorage", "noughts.sound", true);

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the person has touched the page.
for (const type of ["click", "keydown"]) window.addEventListener(type, wake);

function wake() {
  if (!isOn.get()) return;
  audio ??= new AudioContext();
  // It is no fault if there is nothing to play it on.
  if (audio.state !== "running") audio.resume().catch(() => undefined);
}

export function chime() {
  if (!audio || !isOn.get()) return;
  for (const [index, frequency] of PITCHES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

export const soundSwitch = () => checkbox("Play a sound for my turn and for news", isOn.get(), isOn.set);

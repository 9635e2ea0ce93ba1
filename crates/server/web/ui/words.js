// Small pieces of English.

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(words: string[]) => string} */
export const allOf = (words) => new Intl.ListFormat("en-GB").format(words);

/** @type {(words: string[]) => string} */
export const anyOf = (words) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Text with a capital and a full stop. The name of a square keeps its small letter.
 * @param {string} text
 */
export function sentence(text) {
  const begun = /^[a-z]+[\s,]/.test(text) ? capital(text) : text;
  return /[.?!]$/.test(begun) ? begun : `${begun}.`;
}

export const ORDINALS = ["First", "Second", "Third", "Fourth"];

/** @param {string} time in RFC 3339 */
export function dateAndTime(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} seconds */
export function roughly(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return counted(Math.floor(hours / 24), "day");
  return hours >= 2 ? counted(hours, "hour") : counted(minutes, "minute");
}

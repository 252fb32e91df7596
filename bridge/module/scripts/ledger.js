/** This browser's record of commands. It outlives the page, which is what keeps a resend from repeating one. */
/** @import { Outcome } from "../types/module" */
/** @import { PartResult } from "../types/protocol" */

/**
 * A command that is under way has the results of its finished parts, and what stood before the next.
 * @typedef {{at: number, parts?: PartResult[], before?: unknown, outcome?: Outcome}} Entry
 */

const BROWSER = "headlong-browser";
const PREFIX = "headlong-command-";
const KEPT = 500;
const TRIM_EVERY = 100;

let sinceTrim = TRIM_EVERY;

/** Stored beside the record, so that a browser which loses the record also gets a new name. */
export function browserId() {
  if (!localStorage.getItem(BROWSER)) localStorage.setItem(BROWSER, foundry.utils.randomID());
  return localStorage.getItem(BROWSER) ?? "";
}

/** @param {string} id @returns {Entry | null} */
export function read(id) {
  return JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
}

/** @param {string} id @param {Omit<Entry, "at">} entry */
export function write(id, entry) {
  localStorage.setItem(PREFIX + id, JSON.stringify({ at: Date.now(), ...entry }));
  if (entry.outcome && ++sinceTrim >= TRIM_EVERY) {
    sinceTrim = 0;
    setTimeout(trim);
  }
}

function trim() {
  const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  const newestFirst = ids.map((id) => ({ id, at: read(id)?.at ?? 0 })).sort((a, b) => b.at - a.at);
  for (const { id } of newestFirst.slice(KEPT)) localStorage.removeItem(PREFIX + id);
}

/** What the self-check's probes are written with. */

import { fail } from "./world.js";

/** @typedef {[name: string, attempt: () => unknown]} Probe Whatever text the attempt returns is its detail. */

/** The arguments of a hook that the work must set off. @param {any} hook @param {() => unknown} work */
export async function heard(hook, work) {
  /** @type {any[] | undefined} */
  let last;
  const id = Hooks.on(hook, (/** @type {any[]} */ ...values) => void (last = values));
  await Promise.resolve().then(work).finally(() => Hooks.off(hook, id));
  return last ?? fail(`The hook ${hook} was not called.`);
}

/** @param {string} what @param {unknown} found @param {unknown} wanted */
export function expect(what, found, wanted) {
  const [is, should] = [JSON.stringify(found), JSON.stringify(wanted)];
  if (is !== should) fail(`${what}: expected ${should}, found ${is}.`);
}

/** Waits that always end. */

export class Timeout extends Error {}

/** @template T @param {number} ms @param {Promise<T>} promise @returns {Promise<T>} */
export function within(ms, promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Timeout("Foundry did not finish it in time.")), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Waits for an animation, but not past the deadline, nor in a hidden tab, which draws no frames.
 * @param {Promise<unknown> | null | undefined} animation
 * @param {number} deadline On the clock of `performance.now()`.
 */
export async function watch(animation, deadline) {
  if (!animation || document.hidden) return;
  const { promise: hidden, resolve } = Promise.withResolvers();
  document.addEventListener("visibilitychange", resolve);
  await within(deadline - performance.now(), Promise.race([animation, hidden])).catch(() => {});
  document.removeEventListener("visibilitychange", resolve);
}

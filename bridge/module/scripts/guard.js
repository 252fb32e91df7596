import { reasonOf } from "./world.js";

/**
 * Keeps one feature's faults from Foundry and from the other features. The first error in anything that
 * it wraps switches the feature off: its listeners go, it clears up, and Headlong is told.
 */
export class Guard {
  #off = new AbortController();
  #failed;

  /** @param {(reason: string) => void} failed */
  constructor(failed) {
    this.#failed = failed;
  }

  /** Aborted when the feature is switched off. Give it to `addEventListener`. */
  get signal() {
    return this.#off.signal;
  }

  /**
   * The same function, but it never throws or rejects, and does nothing once the feature is off.
   * @template {any[]} Values @template Result
   * @param {(...values: Values) => Result} work
   * @returns {(...values: Values) => Result | undefined}
   */
  wrap(work) {
    return (...values) => {
      if (this.signal.aborted) return undefined;
      try {
        const result = work(...values);
        return result instanceof Promise ? /** @type {Result} */ (result.catch((error) => this.#fail(error))) : result;
      } catch (error) {
        return this.#fail(error);
      }
    };
  }

  /**
   * Listens to a hook. Foundry never sees what the listener returns, so it cannot veto anything.
   * @template {Hooks.HookName} Name @param {Name} hook @param {Hooks.Function<Name>} listener
   */
  on(hook, listener) {
    const guarded = this.wrap(/** @type {(...values: any[]) => unknown} */ (listener));
    const hooks = /** @type {any} */ (Hooks);
    const id = hooks.on(hook, (/** @type {any[]} */ ...values) => void guarded(...values));
    this.whenOff(() => hooks.off(hook, id));
  }

  /** @param {() => unknown} clearUp It takes what the feature shows off the screen. */
  whenOff(clearUp) {
    this.signal.addEventListener("abort", () => {
      try {
        clearUp();
      } catch (error) {
        console.warn("Headlong could not clear up after a feature.", error);
      }
    });
  }

  /** @param {unknown} error @returns {undefined} */
  #fail(error) {
    if (this.signal.aborted) return;
    console.warn("Headlong has switched off a feature that failed.", error);
    this.#off.abort();
    this.#failed(reasonOf(error));
  }
}

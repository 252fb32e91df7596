/**
 * dnd5e 6 marks as falling whoever ends a move above its own idea of the floor, and offers the GM damage.
 * It knows nothing of Headlong's ledges and jumps, and it sets the mark in a later write of its own.
 */
/** @import { Feature } from "../../types/module" */

const SETTLING_MS = 5000;

/** @type {WeakMap<Actor, number>} Until when the mark is refused, on the clock of `performance.now()`. */
const landed = new WeakMap();

/** @type {Feature} */
export const landing = {
  ready(guard) {
    // Deleting the mark afterwards would only have dnd5e set it again on a prone creature.
    const allow = guard.wrap((/** @type {ActiveEffect} */ { parent, statuses }) => {
      return !(statuses.has("falling") && performance.now() < (landed.get(/** @type {Actor} */ (parent)) ?? 0));
    });
    Hooks.on("preCreateActiveEffect", allow);
  },
};

/** Runs a move whose landing Headlong has ruled on. @param {TokenDocument} token @param {() => Promise<void>} move */
export async function landSafely({ actor }, move) {
  if (!actor) return move();
  landed.set(actor, Infinity);
  await move().finally(() => landed.set(actor, performance.now() + SETTLING_MS));
  if (actor.statuses.has("falling")) await actor.toggleStatusEffect("falling", { active: false });
}

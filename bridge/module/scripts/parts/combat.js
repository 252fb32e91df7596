/** Bringing tokens into a combat, and taking them out again. */
/** @import { AboutTokens, Handler } from "../../types/module" */

import { combatOf, fail, idOf, sceneOf } from "../world.js";
import { verdict } from "./verdict.js";

/** @type {Handler<"combat", string[]>} */
export const combat = {
  before: (part) => outsiders(part).map(idOf),

  async apply(part) {
    const scene = sceneOf(part);
    if (!part.token_ids.some((id) => scene.tokens.has(id))) fail("None of the tokens is still in Foundry.");
    const fight = combatOf(scene) ?? (await Combat.create({ scene: scene.id, active: scene.isView }));
    if (!fight) return;
    const joining = outsiders(part).map(({ id, actorId, hidden }) => ({ tokenId: id, sceneId: scene.id, actorId, hidden }));
    if (joining.length) await fight.createEmbeddedDocuments("Combatant", joining);
    const unrolled = combatants(part).filter(({ initiative }) => part.roll_initiative && initiative === null);
    const seen = unrolled.filter(({ hidden }) => !hidden);
    if (seen.length) await fight.rollInitiative(seen.map(idOf));
    // The combat would whisper a hidden creature's roll, which players see a stub of. Its own roll posts nothing.
    for (const combatant of unrolled.filter(({ hidden }) => hidden)) await combatant.rollInitiative();
    if (!fight.started) await fight.startCombat();
  },

  readBack(part, { before }) {
    const begun = Boolean(combatOf(sceneOf(part))?.started) && combatants(part).length > 0;
    return verdict(begun && outsiders(part).length === 0, { joined: before ?? [] });
  },
};

/** @type {Handler<"leave-combat">} */
export const leaveCombat = {
  async apply(part) {
    const fight = combatOf(sceneOf(part));
    const leaving = combatants(part).map(idOf);
    if (!fight || !leaving.length) return;
    if (leaving.length === fight.combatants.size) await fight.delete();
    else await fight.deleteEmbeddedDocuments("Combatant", leaving);
  },

  readBack: (part) => verdict(combatants(part).length === 0),
};

/** @param {AboutTokens} part */
function combatants(part) {
  return combatOf(sceneOf(part))?.combatants.filter(({ tokenId }) => part.token_ids.includes(tokenId ?? "")) ?? [];
}

/** @param {AboutTokens} part */
function outsiders(part) {
  const inside = new Set(combatants(part).map(({ tokenId }) => tokenId));
  return sceneOf(part).tokens.filter((token) => part.token_ids.includes(idOf(token)) && !inside.has(token.id));
}

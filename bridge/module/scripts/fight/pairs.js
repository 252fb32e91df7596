/** Reports who rides or is held by whom, where the Rideable module keeps that. It moves those tokens itself. */
/** @import { Feature } from "../../types/module" */
/** @import { Pair } from "../../types/protocol" */

import { addReport } from "../follow.js";
import { idOf } from "../world.js";

/** @type {Feature} */
export const pairs = {
  ready(guard) {
    // Its flags stay on the tokens when it is switched off, and then mean nothing.
    if (!game.user.isGM || !game.modules.get("Rideable")?.active) return;
    const changed = addReport(guard, (scene) => ({
      kind: "pairs",
      scene_id: idOf(scene),
      pairs: Object.fromEntries(pairsOn(scene)),
    }));
    guard.on("updateToken", (_, changes) => "flags" in changes && changed());
    guard.on("deleteToken", changed);
  },
};

/** @param {Scene} scene @returns {Generator<[string, Pair]>} */
function* pairsOn(scene) {
  /** @param {TokenDocument | undefined} token */
  const flagsOf = (token) => /** @type {any} */ (token?.flags)?.Rideable ?? {};
  for (const carrier of scene.tokens) {
    for (const id of flagsOf(carrier).RidersFlag ?? []) {
      const { RidingFlag, GrappledFlag } = flagsOf(scene.tokens.get(id));
      if (RidingFlag) yield [id, { carrier_id: idOf(carrier), grappled: Boolean(GrappledFlag) }];
    }
  }
}

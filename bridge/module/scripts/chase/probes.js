/** The self-check's probes for the calls that chases make. */
/** @import { Part, PartResult } from "../../types/protocol" */
/** @import { Probe } from "../probing.js" */

import { expect } from "../probing.js";
import { combatOf, idOf, placeOf, tokenOf } from "../world.js";
import { actorLike, artLike } from "./likeness.js";

/** @param {Scene} scene @param {Actor} actor Both are scratch. @param {(wanted: Part) => Promise<PartResult>} part @returns {Probe[]} */
export function chaseProbes(scene, actor, part) {
  const it = { scene_id: idOf(scene), token_id: foundry.utils.randomID() };
  return [
    ["Chase: make a token with a chosen id", async () => {
      const place = { x: 300, y: 300, elevation: 0, level: "" };
      await part({ kind: "place-token", ...it, name: actor.name, place, hidden: true, friendly: false, actor_id: idOf(actor), actor: {} });
      expect("its actor and place", [tokenOf(it).actorId, placeOf(tokenOf(it)).x], [actor.id, place.x]);
    }],
    ["Chase: a runner's actor and art", () => {
      const named = { scene_id: "", token_id: "", actor_id: "", actor_name: actor.name };
      const found = [actorLike(named)?.id, Boolean(artLike(named)), Boolean(artLike({ ...named, ...it, actor_name: "" }))];
      expect("the actor, its art and its token's", found, [actor.id, true, true]);
    }],
    ["Chase: roll initiative", async () => {
      try {
        await part({ kind: "combat", scene_id: it.scene_id, token_ids: [it.token_id], roll_initiative: true });
        // The token is hidden, so nothing is posted. The call for those who are seen would post, and is only looked for.
        const fight = combatOf(scene);
        expect("the types", [typeof fight?.combatants.contents[0].initiative, typeof fight?.rollInitiative], ["number", "function"]);
      } finally {
        await combatOf(scene)?.delete();
      }
    }],
    ["Chase: remove a token", () => part({ kind: "remove-token", ...it })],
    ["Chase: importing from a compendium", () => expect("its type", typeof game.actors.importFromCompendium, "function")],
  ];
}

/** Making a token for a creature that has none on the scene, and taking it away again. */
/** @import { Handler } from "../../types/module" */
/** @import { PlaceTokenPart } from "../../types/protocol" */

import { fail, sceneOf } from "../world.js";
import { verdict } from "./verdict.js";

/** @type {Handler<"place-token">} */
export const placeToken = {
  async apply(part) {
    const scene = sceneOf(part);
    if (scene.tokens.has(part.token_id)) return;
    const { x, y, elevation, level } = part.place;
    const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
    const given = { name: part.name, x, y, elevation, hidden: part.hidden, disposition: part.friendly ? FRIENDLY : HOSTILE };
    const token = await (await actorFor(part)).getTokenDocument({ ...given, ...(level ? { level } : {}) });
    // Headlong has chosen the id, so that the same command can bring the token into the combat.
    await scene.createEmbeddedDocuments("Token", [{ ...token.toObject(), _id: part.token_id }], { keepId: true });
  },

  readBack: (part) => verdict(sceneOf(part).tokens.has(part.token_id)),
};

/** @type {Handler<"remove-token">} */
export const removeToken = {
  apply: async (part) => sceneOf(part).tokens.get(part.token_id)?.delete(),
  readBack: (part) => verdict(!sceneOf(part).tokens.has(part.token_id)),
};

/** The world's own, or else a compendium's of that name, or else a new one with Headlong's figures. @param {PlaceTokenPart} part */
async function actorFor({ actor_id, actor }) {
  const own = game.actors.get(actor_id) ?? game.actors.getName(actor.name);
  if (own) return own;
  for (const pack of game.packs.filter(({ documentName }) => documentName === "Actor")) {
    const listed = (await pack.getIndex()).find(({ name }) => name === actor.name);
    if (listed) return game.actors.importFromCompendium(/** @type {any} */ (pack), listed._id);
  }
  return (await Actor.create(/** @type {any} */ (actor))) ?? fail(`Foundry made no actor for ${actor.name}.`);
}

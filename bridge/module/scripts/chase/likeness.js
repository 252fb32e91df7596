/** Finding a runner's actor and art among this page's own documents. */
/** @import { Likeness } from "../../types/protocol" */

/** @param {Likeness} likeness */
export function actorLike(likeness) {
  const { actor_id, actor_name } = likeness;
  return tokenLike(likeness)?.actor ?? game.actors.get(actor_id) ?? (actor_name ? game.actors.getName(actor_name) : undefined);
}

/** @param {Likeness} likeness @returns {string} The path of its picture, or nothing. */
export function artLike(likeness) {
  return (tokenLike(likeness) ?? actorLike(likeness)?.prototypeToken)?.texture.src ?? "";
}

/** @param {Likeness} likeness */
function tokenLike({ scene_id, token_id }) {
  return game.scenes.get(scene_id)?.tokens.get(token_id);
}

/** Chat cards. Each is found again by its key, and the note for the GM by the key with a suffix. */
/** @import { Handler } from "../../types/module" */

import { verdict } from "./verdict.js";

const NOTE = "/gm";

/** @type {Handler<"card">} */
export const card = {
  async apply(part, stamp) {
    const token = game.scenes.get(part.scene_id)?.tokens.get(part.token_id);
    const speaker = token ? ChatMessage.getSpeaker({ token }) : { alias: "Headlong" };
    const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
    // A token that has been deleted may have been a hidden one.
    const concealed = token ? token.hidden : Boolean(part.scene_id && part.token_id);
    await post(part.key, stamp, {
      content: part.html,
      speaker,
      rolls: part.rolls.map((data) => Roll.fromData(/** @type {Roll.Data} */ (data))),
      whisper: concealed || part.visibility !== "public" ? gms : [],
      blind: part.visibility === "blind",
    });
    if (part.gm_html) await post(part.key + NOTE, stamp, { content: part.gm_html, speaker, whisper: gms });
    else await find(part.key + NOTE)?.delete();
  },

  readBack: (part, { stamp }) => verdict(find(part.key)?.getFlag("headlong", "stamp") === stamp),
};

/** @type {Handler<"remove-card">} */
export const removeCard = {
  async apply({ key }) {
    await find(key + NOTE)?.delete();
    await find(key)?.delete();
  },

  readBack: ({ key }) => verdict(!find(key)),
};

/** A player can write flags too, so only a GM's message counts. @param {string} key */
function find(key) {
  return game.messages.find((message) => message.getFlag("headlong", "key") === key && !!message.author?.isGM);
}

/** @param {string} key @param {string} stamp @param {ChatMessage.CreateData} fields */
function post(key, stamp, fields) {
  const data = { ...fields, flags: { headlong: { key, stamp } } };
  return find(key)?.update(data) ?? ChatMessage.create(data);
}

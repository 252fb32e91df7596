/** How a creature comes into a fight: imported from a compendium, given a token, and rolled for. */

import { Actor } from "./actors.js";
import { Roll } from "./dice.js";
import { classes, world } from "./documents.js";
import { ChatMessage, Combat } from "./records.js";
import { violate } from "./strict.js";

/** The import gets an id of its own. */
world.Actor.importFromCompendium = async (pack, id) => {
  const listed = (await pack.getIndex()).get(id) ?? violate(`${pack.title} has no ${id}`);
  const { _id, ...data } = (await fromUuid(listed.uuid)).toObject();
  return Actor.create(data);
};

/** The token is not saved, and so has no id. */
Actor.prototype.getTokenDocument = async function (data = {}) {
  return new classes.Token({ name: this.name, ...this.prototypeToken, actorId: this.id, ...data, _id: null });
};

const tokenOf = (combatant) => game.scenes.get(combatant.sceneId).tokens.get(combatant.tokenId);

function initiativeOf(combatant) {
  const bonus = tokenOf(combatant).actor?.system.abilities.dex.mod ?? 0;
  return new Roll(`1d20 ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`).evaluate();
}

classes.Combatant.prototype.rollInitiative = async function () {
  return this.update({ initiative: (await initiativeOf(this)).total });
};

/** Unlike a combatant's own, it posts each roll: a hidden one's as a whisper. */
Combat.prototype.rollInitiative = async function (ids) {
  for (const id of [ids].flat()) {
    const combatant = this.combatants.get(id) ?? violate(`There is no combatant ${id}`);
    const [token, roll] = [tokenOf(combatant), await initiativeOf(combatant)];
    await combatant.update({ initiative: roll.total });
    const whisper = combatant.hidden ? game.users.filter((user) => user.isGM).map((user) => user.id) : [];
    await ChatMessage.create({ content: `${token.name} rolls for initiative`, speaker: ChatMessage.getSpeaker({ token }), rolls: [roll], whisper });
  }
  return this;
};

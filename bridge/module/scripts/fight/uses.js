/** Reports each use of an item. dnd5e's own hooks fire only on the user's page, so its chat card is watched. */
/** @import { Feature } from "../../types/module" */

import { report, viewedScene } from "../follow.js";
import { idOf } from "../world.js";
import { tokensOfActor, usedItem, useOf } from "./items.js";

/** @type {Feature} */
export const uses = {
  ready(guard) {
    if (game.user.isGM) guard.on("createChatMessage", reportUse);
  },
};

/** @param {ChatMessage} message */
function reportUse(message) {
  const scene = viewedScene();
  const flags = /** @type {any} */ (message.flags).dnd5e ?? {};
  const isUsage = `${message.type}` === "usage" || flags.messageType === "usage";
  const use = useOf(isUsage ? flags.activity?.uuid : flags.use?.itemUuid);
  if (!scene || !use) return;
  const { item, activity } = use;
  const own = tokensOfActor(scene, item.actor.uuid);
  const token = own.find(({ id }) => id === message.speaker.token) ?? own[0];
  if (!token) return;
  const targets = /** @type {{uuid: string}[]} */ (flags.targets ?? []);
  report({
    kind: "used",
    scene_id: idOf(scene),
    item: usedItem(use, token),
    activation: (activity ?? item.system).activation?.type ?? "",
    activity: item.flags.babele?.originalName ? "" : (activity?._source.name ?? ""),
    target_ids: targets.flatMap(({ uuid }) => tokensOfActor(scene, uuid).map(idOf)),
  });
}

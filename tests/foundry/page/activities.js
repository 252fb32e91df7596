/** Using dnd5e's items: the card, the concentration and the area, as each version of the system makes them. */

import "./actors.js";
import { classes, Collection, Document } from "./documents.js";
import { ChatMessage } from "./records.js";
import { Scene } from "./scenes.js";
import { generation, isNewerVersion, sealed, setup } from "./strict.js";

const since = (version) => !isNewerVersion(version, setup.system);
const HAS_ACTIVITIES = since("4.0.0");

class MeasuredTemplate extends Document {
  static fields = { t: "circle", x: 0, y: 0, elevation: 0, distance: 0, direction: 0, angle: 0, width: 0, hidden: false };
}

class Item extends classes.Item {
  get actor() { return this.parent; }
  get identifier() { return this._source.system.identifier || this.name.toLowerCase().replace(/[^a-z0-9]+/g, "-"); }

  get system() {
    const { activities = {}, ...system } = structuredClone(this._source.system);
    if (!HAS_ACTIVITIES) return system;
    return { ...system, activities: new Collection(Object.entries(activities).map(([id, data]) => [id, activity(this, id, data)])) };
  }

  child(name, id) {
    return name === "Activity" ? this.system.activities?.get(id) : super.child(name, id);
  }
}

/** An unnamed one is shown under its type, and a save's DC is derived. */
function activity(item, id, data) {
  const save = data.type === "save" ? { save: { dc: { value: Number(data.save.dc.formula) } } } : {};
  const derived = { documentName: "Activity", id, uuid: `${item.uuid}.Activity.${id}`, item, name: data.name || data.type };
  return sealed("Activity", { ...data, ...save, ...derived, _source: { name: "", ...data } });
}

/**
 * @param how `activity` is a name. `area` has a template's fields, and becomes a region on 14.
 * @returns The id of the area.
 */
export async function use(token, name, { activity: wanted, targets = [], area, concentrates = false } = {}) {
  const { actor } = token;
  const item = actor.items.getName(name);
  const used = HAS_ACTIVITIES ? (wanted ? item.system.activities.getName(wanted) : item.system.activities.contents[0]) : undefined;
  const about = ({ type, id, uuid }) => ({ type, id, uuid });
  if (concentrates) {
    const earlier = actor.effects.filter(({ statuses }) => statuses.has("concentrating"));
    const flags = { dnd5e: used ? { activity: about(used), item: about(item) } : { itemData: item.id } };
    await actor.createEmbeddedDocuments("ActiveEffect", [{ name: `Concentrating: ${name}`, statuses: ["concentrating"], origin: item.uuid, flags }]);
    await actor.deleteEmbeddedDocuments("ActiveEffect", earlier.map(({ id }) => id));
  }
  const described = targets.map((id) => token.parent.tokens.get(id)).map((each) => ({ name: each.name, uuid: each.actor.uuid }));
  const dnd5e = used
    ? { activity: about(used), item: about(item), targets: described, ...(since("5.3.0") ? {} : { messageType: "usage" }) }
    : { use: { type: item.type, itemId: item.id, itemUuid: item.uuid } };
  const type = since("5.3.0") ? "usage" : "base";
  await ChatMessage.create({ type, content: name, speaker: ChatMessage.getSpeaker({ token }), flags: { dnd5e } });
  return area && place(token.parent, area, { dnd5e: used ? { item: item.uuid, origin: used.uuid } : { origin: item.uuid } });
}

async function place(scene, area, flags) {
  if (generation < 14) return (await scene.createEmbeddedDocuments("MeasuredTemplate", [{ ...area, flags }]))[0].id;
  const shapes = [{ type: "polygon", points: outline(area, scene.grid.size / scene.grid.distance) }];
  return (await scene.createEmbeddedDocuments("Region", [{ shapes, flags }]))[0].id;
}

function outline({ t, x, y, distance, direction = 0 }, scale) {
  const toward = (degrees) => [Math.cos, Math.sin].map((part, axis) => [x, y][axis] + distance * scale * part((degrees * Math.PI) / 180));
  if (t === "circle") return Array.from({ length: 64 }, (_, step) => toward((step * 360) / 64)).flat();
  const [farX, farY] = toward(direction);
  return [x, y, farX, y, farX, farY, x, farY];
}

Item.register("Item");
if (generation < 14) {
  MeasuredTemplate.register("MeasuredTemplate");
  Scene.embedded.templates = "MeasuredTemplate";
}

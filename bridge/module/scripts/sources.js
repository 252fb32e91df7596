/** An actor's items and effects, cut down to the fields that Headlong's importer reads in an exported file. */

const ITEM_TYPES = ["class", "race", "feat", "spell", "weapon", "equipment", "consumable", "tool"];
const ITEM_FIELDS = [
  "identifier", "source", "levels", "spellcasting", "equipped", "attunement", "attuned", "type", "armor",
  "strength", "weaponType", "actionType", "range", "properties", "mastery", "save", "level", "method", "prepared", "preparation",
];
const ACTIVITY_FIELDS = ["type", "attack", "range", "save", "activation"];
const MOST_LETTERS = 3000;

/** Its numbers are the derived ones, so no effect's values are sent. @param {Actor} actor */
export function sourceOf(actor) {
  const { abilities, attributes, details, traits, source } = /** @type {any} */ (actor.system);
  const stored = /** @type {any} */ (actor._source);
  const items = /** @type {any[]} */ (actor.items.contents);
  return {
    type: actor.type,
    flags: pick(stored.flags, ["dnd5e"]),
    system: {
      abilities: Object.fromEntries(Object.entries(abilities ?? {}).map(([key, { value }]) => [key, { value }])),
      attributes: pick(attributes, ["senses", "spellcasting", "spell", "spelldc"]),
      details: { cr: details?.cr, source: stored.system.details?.source },
      traits: { weaponProf: { mastery: { value: [...(traits?.weaponProf?.mastery?.value ?? [])] } } },
      source: pick(source, ["book", "custom"]),
    },
    items: items.filter(({ type }) => ITEM_TYPES.includes(type)).map(itemSource),
    effects: actor.appliedEffects.map((effect) => ({ ...effectSource(effect), cause: causeOf(effect) })),
  };
}

/** As stored, because dnd5e's derived reach follows the reach property and not the attack's text. @param {any} item */
function itemSource(item) {
  const { name, type, flags, system } = item._source;
  const described = ["feat", "weapon"].includes(type);
  return {
    name,
    type,
    flags: { babele: pick(flags.babele, ["originalName"]), ddbimporter: pick(flags.ddbimporter, ["originalName"]) },
    system: {
      ...pick(system, ITEM_FIELDS),
      description: { value: described ? system.description?.value?.slice(0, MOST_LETTERS) : "" },
      activities: Object.values(system.activities ?? {}).map((activity) => pick(activity, ACTIVITY_FIELDS)),
    },
    effects: item.effects.map(effectSource),
  };
}

/** @param {any} effect */
function effectSource(effect) {
  const { name, statuses, changes, system } = effect._source;
  return { name, statuses, changes: (system?.changes ?? changes ?? []).map((/** @type {any} */ { key }) => ({ key })) };
}

/** The item that an effect came from, which for a spell is on its caster. @param {any} effect */
function causeOf(effect) {
  const find = (/** @type {any} */ uuid) => (uuid ? /** @type {any} */ (fromUuidSync(uuid, { strict: false })) : null);
  const origin = effect.parent?.documentName === "Item" ? effect.parent : find(effect._source.origin);
  // The origin is the item, one of its effects, or the caster's concentration on it.
  const candidates = [origin, origin?.parent, find(origin?._source?.flags?.dnd5e?.item?.uuid)];
  const item = candidates.find((each) => each?.documentName === "Item");
  return item ? itemSource(item) : null;
}

/** @param {Record<string, unknown> | undefined} holder @param {string[]} keys */
function pick(holder, keys) {
  return Object.fromEntries(keys.filter((key) => holder && key in holder).map((key) => [key, holder?.[key]]));
}

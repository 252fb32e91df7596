/** Doors, painted terrain and handouts. */
/** @import { DoorState, Handler } from "../../types/module" */

import { difficultTerrain, onLevel } from "../versions.js";
import { DOOR_STATES, doorOf, doorState, idOf, isPainted, sceneOf } from "../world.js";
import { verdict } from "./verdict.js";

const HTML = 1;

/** @type {Handler<"door", DoorState>} */
export const door = {
  before: doorState,
  apply: (part) => doorOf(part).update({ ds: /** @type {CONST.WALL_DOOR_STATES} */ (DOOR_STATES.indexOf(part.state)) }),
  readBack: (part, { before }) => verdict(doorState(part) === part.state, { altered: before !== part.state }),
};

/** @type {Handler<"terrain">} The new regions come before the old ones go, so a failure loses nothing. */
export const terrain = {
  async apply(part, stamp) {
    const scene = sceneOf(part);
    const old = scene.regions.filter(isPainted).map(idOf);
    const regions = part.regions.map(({ name, colour, outlines, difficult, bottom, top, level }) => ({
      name,
      color: colour,
      shapes: outlines.map(({ points, hole }) => ({ type: /** @type {const} */ ("polygon"), points, hole })),
      elevation: { bottom, top },
      behaviors: difficult ? difficultTerrain() : [],
      flags: { headlong: { stamp } },
      ...onLevel(level),
    }));
    if (regions.length) await scene.createEmbeddedDocuments("Region", regions);
    if (old.length) await scene.deleteEmbeddedDocuments("Region", old);
  },

  readBack(part, { stamp }) {
    const painted = sceneOf(part).regions.filter(isPainted);
    const allNew = painted.every((region) => region.getFlag("headlong", "stamp") === stamp);
    return verdict(allNew && painted.length === part.regions.length);
  },
};

/** @type {Handler<"journal">} The entry itself stays, with its folder, its sharing and the links to it. */
export const journal = {
  async apply({ title, pages }, stamp) {
    const entry = findEntry(title) ?? (await JournalEntry.create({ name: title, flags: { headlong: { key: title, stamp: "" } } }));
    if (!entry) return;
    const old = entry.pages.filter((page) => "headlong" in page.flags).map(idOf);
    await entry.createEmbeddedDocuments(
      "JournalEntryPage",
      pages.map(([name, content], sort) => ({
        name,
        type: /** @type {const} */ ("text"),
        text: { content, format: /** @type {CONST.JOURNAL_ENTRY_PAGE_FORMATS} */ (HTML) },
        sort,
        flags: { headlong: { stamp } },
      })),
    );
    if (old.length) await entry.deleteEmbeddedDocuments("JournalEntryPage", old);
    await entry.update({ flags: { headlong: { stamp } } });
  },

  readBack: ({ title }, { stamp }) => verdict(findEntry(title)?.getFlag("headlong", "stamp") === stamp),
};

/** @param {string} title */
function findEntry(title) {
  return game.journal.find((entry) => entry.getFlag("headlong", "key") === title);
}

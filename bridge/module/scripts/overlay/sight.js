/** What this user knows of the viewed scene. The overlay lies above the fog, so it must ask before it draws. */

import { generation } from "../versions.js";

/** Foundry 12 cannot say what was explored earlier, and 13 said it wrongly at first. */
export function knowsExplored() {
  return generation() >= 13 && !foundry.utils.isNewerVersion("13.346", game.version);
}

/** Whether the fog hides anything from this user. */
export function hasFog() {
  return !game.user.isGM && Boolean(canvas.visibility?.tokenVision);
}

/** @param {{x: number, y: number}} point */
export function isKnown({ x, y }) {
  if (!hasFog()) return true;
  if (knowsExplored() && canvas.fog?.isPointExplored({ x, y })) return true;
  return Boolean(canvas.visibility?.testVisibility({ x, y }, { tolerance: 0 }));
}

/** The token as drawn, if this user can see it now. @param {string} id */
export function visibleToken(id) {
  const drawn = canvas.scene?.tokens.get(id)?.object;
  return drawn?.visible ? drawn : undefined;
}

/** Gives a test of whether a token that this user can see is at a point, as the tokens now stand. */
export function occupancy() {
  const spaces = canvas.scene?.tokens.contents.flatMap(({ object }) => (object ? { object, bounds: object.bounds } : [])) ?? [];
  return (/** @type {number} */ x, /** @type {number} */ y) => spaces.some(({ object, bounds }) => bounds.contains(x, y) && object.visible);
}

/** Only 14 has levels. @param {string} level */
export function isViewedLevel(level) {
  return generation() < 14 || /** @type {any} */ (canvas).level?.id === level;
}

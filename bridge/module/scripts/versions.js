/** Everything that differs between Foundry 12, 13 and 14, or between the versions of dnd5e. */
/** @import { Action, Feature, Trial } from "../types/module" */
/** @import { Place, Waypoint } from "../types/protocol" */
/** @import { Guard } from "./guard.js" */

import { watch, within } from "./waiting.js";
import { asPlace, placeOf } from "./world.js";

/** @typedef {{user: User | undefined, method: string, origin: Place, path: (Place & {action: string})[]}} Move */

const FORCED = "headlongForced";
const ANIMATION_MS = 8000;
const MOVEMENT_MS = 15_000;

/** @type {Partial<Record<Action, string>>} dnd5e 6 has a `fall`, but that belongs to its own falling. */
const OTHER_NAMES = { forced: FORCED, fall: FORCED, place: "displace" };

/** @type {Set<TokenDocument>} The tokens that Headlong is moving now. */
const steered = new Set();

const generation = () => game.release.generation;

/** @type {Feature} Every page needs the action, to draw the move. */
export const forcedMovement = { init: registerForcedMovement };

function registerForcedMovement() {
  if (generation() < 13) return;
  /** @type {any} */ (CONFIG.Token).movement.actions[FORCED] = {
    label: "HEADLONG.Forced",
    icon: "fa-solid fa-wind",
    order: 1000,
    teleport: true, // So it passes through no region on the way. Unlike blink, it keeps its animation.
    measure: false,
    walls: null,
    visualize: false,
    getAnimationOptions: () => ({}),
    canSelect: () => false,
    deriveTerrainDifficulty: () => 1,
    getCostFunction: () => () => 0,
  };
}

/** Ends once the token has stopped, wherever that is. @param {TokenDocument} token @param {Waypoint[]} path @param {string} stamp */
export async function travel(token, path, stamp) {
  const rounded = path.map((stop) => ({ ...stop, x: Math.round(stop.x), y: Math.round(stop.y) }));
  await (generation() < 13 ? travelByUpdates : travelByWaypoints)(token, rounded, stamp);
}

/** @param {TokenDocument} token @param {Waypoint[]} path @param {string} stamp */
async function travelByUpdates(token, path, stamp) {
  const deadline = performance.now() + ANIMATION_MS;
  for (const { x, y, elevation, action } of path) {
    const teleport = action === "place";
    const animate = !teleport && !document.hidden && performance.now() < deadline;
    const options = { animate, teleport, forced: action in OTHER_NAMES, headlong: stamp };
    await token.update({ x, y, elevation }, options);
    if (token._source.x !== x || token._source.y !== y) return;
    const drawn = /** @type {any} */ (token.object);
    if (animate) await watch(drawn?.animationContexts.get(drawn.animationName)?.promise, deadline);
  }
}

/** @param {TokenDocument} token @param {Waypoint[]} path @param {string} stamp */
async function travelByWaypoints(token, path, stamp) {
  const deadline = performance.now() + ANIMATION_MS;
  /** @type {Partial<TokenDocument.MovementWaypoint>[]} */
  const waypoints = path.map(({ x, y, elevation, level, action }) => ({
    x, y, elevation,
    action: OTHER_NAMES[action] ?? action,
    ...(level && generation() >= 14 ? { level } : {}),
  }));
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  const options = { animate: !document.hidden, constrainOptions, headlong: stamp };

  // A region can add a checkpoint. There 13's promise resolves too soon, and 14's never does if it pauses.
  const { promise: rested, resolve } = Promise.withResolvers();
  const onHalt = (/** @type {TokenDocument} */ which) => void (which === token && resolve(undefined));
  /** @param {TokenDocument} which @param {TokenDocument.MovementOperation} movement */
  const onMove = (which, movement) => void (movement.pending.waypoints.length || onHalt(which));
  const hooks = [Hooks.on("moveToken", onMove), Hooks.on("stopToken", onHalt), Hooks.on("pauseToken", onHalt)];
  steered.add(token);
  try {
    const started = token.move(waypoints, /** @type {any} */ (options));
    await within(MOVEMENT_MS, Promise.race([rested, started.then(() => isUnderWay(token) && rested)]));
  } finally {
    steered.delete(token);
    Hooks.off("moveToken", hooks[0]);
    Hooks.off("stopToken", hooks[1]);
    Hooks.off("pauseToken", hooks[2]);
    // It must not set off again after Headlong has been told where it ended.
    if (isUnderWay(token) && token.movement.user?.isSelf) token.stopMovement();
  }
  await watch(/** @type {any} */ (token.object)?.movementAnimationPromise, deadline);
}

/** @param {TokenDocument} token */
function isUnderWay(token) {
  return token.movement.state === "pending" || token.movement.state === "paused";
}

/** The hook that `watchMoves` relies on. */
export function moveHook() {
  return generation() < 13 ? "updateToken" : "moveToken";
}

/**
 * Reports each move that is not Headlong's.
 * @param {Guard} guard
 * @param {(token: TokenDocument, move: Move) => void} report
 * @param {(token: TokenDocument) => Place | undefined} lastPlace Foundry 12 does not say where a move began.
 */
export function watchMoves(guard, report, lastPlace) {
  if (generation() >= 13) {
    guard.on("moveToken", (token, { method, origin, passed }, operation, user) => {
      // The rest of a move after a checkpoint may come without the options that it began with.
      if ("headlong" in operation || (steered.has(token) && user.isSelf && method === "api")) return;
      const path = passed.waypoints
        .filter((waypoint) => !waypoint.intermediate)
        .map((waypoint) => ({ ...asPlace(waypoint), action: waypoint.action }));
      report(token, { user, method, origin: asPlace(origin), path });
    });
    return;
  }
  guard.on("updateToken", (token, changes, operation, userId) => {
    const origin = lastPlace(token);
    if (!origin || "headlong" in operation || !["x", "y", "elevation"].some((key) => key in changes)) return;
    const { teleport, forced, isUndo } = /** @type {Record<string, unknown>} */ (operation);
    const path = [{ ...placeOf(token), action: teleport || forced ? "displace" : "" }];
    report(token, { user: game.users.get(userId), method: isUndo ? "undo" : "", origin, path });
  });
}

/** @param {Guard} guard @param {(scene: Scene) => void} changed */
export function watchLevels(guard, changed) {
  if (generation() < 14) return;
  for (const hook of ["createLevel", "updateLevel", "deleteLevel"]) {
    guard.on(/** @type {any} */ (hook), (/** @type {{parent: Scene}} */ level) => changed(level.parent));
  }
}

/** @param {Scene} scene @returns {{level: string, source: string}[]} */
export function backgroundsOf(scene) {
  const data = /** @type {any} */ (scene._source);
  const holders = generation() < 14 ? [{ _id: "", background: data.background }] : data.levels;
  return holders.flatMap((/** @type {any} */ { _id, background }) =>
    background.src ? { level: _id, source: background.src } : [],
  );
}

/** A region's fields that keep it to one level. @param {string} level */
export function onLevel(level) {
  return level && generation() >= 14 ? { levels: [level] } : {};
}

/** A region's behaviours. Foundry 12 has none that prices movement. @returns {any[]} */
export function difficultTerrain() {
  const known = CONFIG.RegionBehavior.dataModels;
  if ("dnd5e.difficultTerrain" in known) return [{ type: "dnd5e.difficultTerrain" }];
  return "modifyMovementCost" in known ? [{ type: "modifyMovementCost", system: { difficulties: { walk: 2 } } }] : [];
}

/** dnd5e 6 moved the speeds. @param {any} movement @param {string} key */
export function speedOf(movement, key) {
  return (movement.speeds ?? movement)[key];
}

/** A number in dnd5e 3, an object later. @param {any} ability */
export function saveOf(ability) {
  return ability.save?.value ?? ability.save;
}

/** A melee weapon's, in its own units. Before dnd5e 4 there was only its range. @param {any} weapon */
export function reachOf({ range, actionType, properties }) {
  if (range && "reach" in range) return range.reach;
  return actionType === "mwak" && !properties?.has("thr") ? range?.value : null;
}

/** Rolls with all that the sheet adds, and with no dialog or message. @param {any} actor @param {Trial} trial @returns {Promise<Roll | undefined>} */
export async function rollTrial(actor, { skill, ability, save, edge }) {
  const edges = edge === "normal" ? {} : { [edge]: true };
  if (foundry.utils.isNewerVersion("4.1.0", game.system.version)) {
    const options = { ...edges, fastForward: true, chatMessage: false };
    if (skill) return actor.rollSkill(skill, options);
    return save ? actor.rollAbilitySave(ability, options) : actor.rollAbilityTest(ability, options);
  }
  const method = skill ? "rollSkill" : save ? "rollSavingThrow" : "rollAbilityCheck";
  const rolls = await actor[method]({ ...(skill ? { skill } : { ability }), ...edges }, { configure: false }, { create: false });
  return rolls?.[0];
}

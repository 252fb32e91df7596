/** Reports the viewed scene: whole at first, then only what changes. */
/** @import { Feature, Send } from "../types/module" */
/** @import { Message, Place, TokenMoved } from "../types/protocol" */
/** @import { Guard } from "./guard.js" */

import { liveActor } from "./actors.js";
import { watchMoves } from "./moves/watch.js";
import { readArt, readPicture } from "./pictures.js";
import { backgroundsOf, regionData, watchLevels } from "./versions.js";
import { combatOf, idOf, isPainted, placeOf, reasonOf } from "./world.js";

/** A change to any of these fields of a scene has the whole of it sent again. */
const FRAME = [
  "name", "width", "height", "padding", "grid", "background", "shiftX", "shiftY", "initialLevel",
  "levels", "walls", "regions", "tokens",
];

/** The behaviours that make stairs and ceilings. These rest on several regions, so they too come with the whole. */
const FLOORS = ["teleportToken", "changeLevel", "defineSurface"];

/** @type {Follower | undefined} */
let follower;

/** @type {Map<string, (scene: Scene) => Message | undefined>} The reports that other features have added. */
const added = new Map();

// A message, unlike a timer, is not slowed in a hidden tab. It lets one operation's changes go together.
const later = new MessageChannel();
later.port1.onmessage = () => flush();

/** Tells Headlong of all that has changed. */
export let flush = () => {};

/** @type {Feature} */
export const following = {
  ready(guard) {
    if (!game.user.isGM) return;
    flush = guard.wrap(() => follower?.flush());
    watchWorld(guard);
  },
};

/** @param {Send} send */
export function follow(send) {
  follower = new Follower(send);
  later.port2.postMessage(null);
}

export function unfollow() {
  follower = undefined;
}

/** The scene that the GM views. While that is the self-check's, it is still the one before. */
export function viewedScene() {
  const scene = game.scenes.viewed;
  return scene?.getFlag("headlong", "stamp") ? follower?.scene : scene;
}

/** Whether this is the page that acts for a linked Headlong. */
export function isFollowing() {
  return Boolean(follower);
}

/** Tells Headlong of an event, after all that came before it. With no link it is lost. @param {Message} message */
export function report(message) {
  flush();
  follower?.send(message);
}

/**
 * Adds a report of how something stands. It follows each whole scene, and is not repeated while it is the same.
 * @param {Guard} guard @param {(scene: Scene) => Message} read
 * @returns {() => void} Call this when it may have changed.
 */
export function addReport(guard, read) {
  const name = `added ${added.size}`;
  added.set(name, guard.wrap(read));
  return () => follower?.mark(name);
}

/** @param {Guard} guard */
function watchWorld(guard) {
  const combatChanged = addReport(guard, combatReport);
  for (const verb of /** @type {const} */ (["create", "update", "delete"])) {
    guard.on(`${verb}Wall`, (/** @type {WallDocument} */ wall) => follower?.touch("walls", wall));
    guard.on(`${verb}Region`, (/** @type {RegionDocument} */ region) => touchRegion(region));
    guard.on(`${verb}RegionBehavior`, (/** @type {RegionBehavior} */ behavior) => touchRegion(behavior.parent, behavior));
    guard.on(`${verb}Actor`, touchActor);
    guard.on(`${verb}Item`, touchActor);
    guard.on(`${verb}ActiveEffect`, touchActor);
    guard.on(`${verb}Combat`, combatChanged);
    guard.on(`${verb}Combatant`, combatChanged);
    guard.on(`${verb}Setting`, (/** @type {Setting} */ { key }) => {
      if (key === "core.gridDiagonals") follower?.mark("scene");
    });
  }
  watchMoves(
    guard,
    (token, { user, ...move }) => follower?.reportMove(token, { ...move, user: user?.name ?? "", by_gm: !!user?.isGM }),
    (token) => follower?.places.get(idOf(token)),
  );
  guard.on("createToken", (token) => touchToken(token, true));
  guard.on("updateToken", (token, changes) => touchToken(token, ["actorId", "actorLink", "delta"].some((key) => key in changes)));
  guard.on("deleteToken", (token) => touchToken(token, false));
  guard.on("combatTurnChange", combatChanged);
  guard.on("controlToken", addReport(guard, selectionReport));
  guard.on("canvasReady", () => follower?.mark("view"));
  guard.on("deleteScene", () => follower?.mark("view"));
  guard.on("updateScene", (scene, changes) => FRAME.some((key) => key in changes) && touchScene(scene));
  watchLevels(guard, touchScene);
}

/** @param {Scene} scene @returns {Message} */
function combatReport(scene) {
  const combat = combatOf(scene);
  /** @param {Combatant | null | undefined} combatant */
  const tokenId = (combatant) => (combatant?.sceneId === scene.id && combatant.tokenId) || "";
  const turn = combat?.started && {
    combat_id: idOf(combat),
    round: combat.round,
    turn: combat.turn ?? 0,
    token_id: tokenId(combat.combatant),
    token_ids: combat.turns.map(tokenId).filter(Boolean),
    initiatives: combat.turns.filter(tokenId).map(({ initiative }) => initiative ?? null),
  };
  return { kind: "combat", scene_id: idOf(scene), turn: turn || null };
}

/** @param {Scene} scene @returns {Message} */
function selectionReport(scene) {
  return { kind: "selection", scene_id: idOf(scene), token_ids: canvas.tokens?.controlled.map(idOf) ?? [] };
}

/** @param {Scene} scene */
function touchScene(scene) {
  if (follower?.shows(scene)) follower.mark("scene");
}

/** @param {RegionDocument | null} region @param {RegionBehavior} [changed] It may have just been deleted. */
function touchRegion(region, changed) {
  if (!region?.parent || isPainted(region)) return;
  const own = [...region.behaviors, ...(changed ? [changed] : [])];
  const leadsHere = (/** @type {RegionBehavior} */ { _source }) => JSON.stringify(_source.system).includes(idOf(region));
  if (own.some(({ type }) => FLOORS.includes(type)) || region.parent.regions.some(({ behaviors }) => behaviors.some(leadsHere))) {
    touchScene(region.parent);
  } else {
    follower?.touch("regions", region);
  }
}

/** @param {TokenDocument} token @param {boolean} actorToo */
function touchToken(token, actorToo) {
  follower?.touch("tokens", token);
  if (actorToo) follower?.touch("actors", token);
  if (follower?.shows(token.parent)) follower.places.set(idOf(token), placeOf(token));
}

/** @param {any} document An actor, or something that it holds. */
function touchActor(document) {
  let actor = document;
  while (actor && actor.documentName !== "Actor") actor = actor.parent;
  if (!actor) return;
  const tokens = actor.isToken ? [actor.token] : follower?.scene?.tokens.filter(({ actorId }) => actorId === actor.id);
  for (const token of tokens ?? []) follower?.touch("actors", token);
}

/** @param {TokenDocument} token */
function tokenData(token) {
  const { delta, _movementHistory, ...data } = /** @type {Record<string, unknown>} */ (token._source);
  return data;
}

/** One actor that cannot be read must not keep the others from being reported. @param {TokenDocument} token */
function actorData(token) {
  try {
    return token.actor ? liveActor(token.actor) : null;
  } catch (error) {
    console.warn(`Headlong could not read the actor of ${token.name}.`, error);
    return null;
  }
}

/** @template T @param {Iterable<string>} ids @param {(id: string) => T} value */
function byId(ids, value) {
  return Object.fromEntries(Array.from(ids, (id) => [id, value(id)]));
}

/** @returns {Record<"walls" | "regions" | "tokens" | "actors", Set<string>>} */
function nothingTouched() {
  return { walls: new Set(), regions: new Set(), tokens: new Set(), actors: new Set() };
}

/** What one link has been told, and what it has yet to be. */
class Follower {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Map<string, Place>} */
  places = new Map();
  send;
  #stale = new Set(["scene"]);
  #touched = nothingTouched();
  /** @type {Map<string, string>} The latest report of each kind, and the picture sent for each level. */
  #told = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {Scene | null} scene */
  shows(scene) {
    return Boolean(scene) && scene === this.scene;
  }

  /** @param {string} what "scene", "view", "changes", or the name of an added report. */
  mark(what) {
    if (!this.#stale.size) later.port2.postMessage(null);
    this.#stale.add(what);
  }

  /** @param {keyof ReturnType<typeof nothingTouched>} kind @param {WallDocument | RegionDocument | TokenDocument} document */
  touch(kind, { id, parent }) {
    if (!id || !this.shows(parent)) return;
    this.#touched[kind].add(id);
    this.mark("changes");
  }

  /**
   * Whatever came before the move is told first, and the token's new place after.
   * @param {TokenDocument} token @param {Omit<TokenMoved, "kind" | "scene_id" | "token_id">} move
   */
  reportMove(token, move) {
    if (!this.shows(token.parent)) return;
    this.#touched.tokens.delete(idOf(token));
    this.flush();
    this.send({ kind: "moved", scene_id: token.parent?.id ?? "", token_id: idOf(token), ...move });
    this.touch("tokens", token);
  }

  flush() {
    const stale = this.#stale;
    if (!stale.size) return;
    this.#stale = new Set();
    if (stale.has("scene") || (stale.has("view") && viewedScene() !== this.scene)) return this.#reportScene();
    if (!this.scene) return;
    if (stale.has("changes")) this.#reportChanges(this.scene);
    this.#reportAdded(this.scene, stale);
  }

  #reportScene() {
    const scene = (this.scene = viewedScene());
    this.#touched = nothingTouched();
    for (const name of added.keys()) this.#told.delete(name);
    this.places = new Map(scene?.tokens.map((token) => [idOf(token), placeOf(token)]));
    if (!scene) return this.send({ kind: "scene", scene: null });
    const { drawings, lights, notes, sounds, templates, tiles, ...data } = /** @type {any} */ (scene.toObject());
    const regions = scene.regions.filter((region) => !isPainted(region)).map(regionData);
    this.send({
      kind: "scene",
      scene: { ...data, regions, tokens: scene.tokens.map(tokenData) },
      dimensions: scene.getDimensions(),
      diagonals: game.settings.get("core", "gridDiagonals"),
      actors: Object.fromEntries(scene.tokens.map((token) => [token.id, actorData(token)])),
    });
    this.#reportAdded(scene);
    for (const { level, source } of backgroundsOf(scene)) this.#reportPicture(scene, level, source);
    for (const token of scene.tokens) this.#reportArt(scene, token);
  }

  /** @param {Scene} scene */
  #reportChanges(scene) {
    const { walls, regions, tokens, actors } = this.#touched;
    this.#touched = nothingTouched();
    if (walls.size + regions.size + tokens.size + actors.size === 0) return;
    /** @template T @param {(token: TokenDocument) => T} read */
    const ofToken = (read) => (/** @type {string} */ id) => {
      const token = scene.tokens.get(id);
      return token ? read(token) : null;
    };
    this.send({
      kind: "changes",
      scene_id: idOf(scene),
      walls: byId(walls, (id) => scene.walls.get(id)?.toObject() ?? null),
      regions: byId(regions, (id) => (scene.regions.has(id) ? regionData(scene.regions.get(id, { strict: true })) : null)),
      tokens: byId(tokens, ofToken(tokenData)),
      actors: byId([...actors].filter((id) => scene.tokens.has(id)), ofToken(actorData)),
    });
    for (const token of scene.tokens.filter((each) => tokens.has(idOf(each)))) this.#reportArt(scene, token);
  }

  /** @param {Scene} scene @param {Set<string>} [only] The names of those to send, if not all. */
  #reportAdded(scene, only) {
    for (const [name, read] of added) {
      const message = !only || only.has(name) ? read(scene) : undefined;
      if (message && this.#isNew(name, JSON.stringify(message))) this.send(message);
    }
  }

  /** @param {Scene} scene @param {string} level @param {string} source */
  async #reportPicture(scene, level, source) {
    const key = `${scene.id}/${level}`;
    if (!this.#isNew(key, source)) return;
    const picture = await readPicture(source).then(
      (content) => ({ content }),
      (error) => ({ problem: reasonOf(error) }),
    );
    if (this.#told.get(key) === source) this.send({ kind: "picture", scene_id: idOf(scene), level, source, ...picture });
  }

  /** A token whose picture cannot be read shows its initials, which needs no report. @param {Scene} scene @param {TokenDocument} token */
  async #reportArt(scene, token) {
    const source = token._source.texture.src ?? "";
    if (!source || source.endsWith(".svg") || !this.#isNew(`art ${source}`, idOf(scene))) return;
    const content = await readArt(source).catch(() => "");
    if (content) this.send({ kind: "art", scene_id: idOf(scene), source, content });
  }

  /** @param {string} key @param {string} value */
  #isNew(key, value) {
    if (this.#told.get(key) === value) return false;
    this.#told.set(key, value);
    return true;
  }
}

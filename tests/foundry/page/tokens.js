/** Tokens and their movement: by updates in 12, and by waypoints from 13. */

import { Actor } from "./actors.js";
import { Document, state, world } from "./documents.js";
import { Hooks } from "./hooks.js";
import { generation, known, onlyKeys, randomID, setup, violate } from "./strict.js";
import { request } from "./wire.js";

const WAYPOINT = known("x y elevation width height shape action snapped explicit checkpoint depth@14 level@14");
const OPTIONS = [...known("method autoRotate showRuler constrainOptions animate animation id@14 planned@14 pan@14"), ...setup.modules];
const CONSTRAINTS = known("ignoreWalls ignoreCost ignoreTokens maxCost@14 maxDistance@14");
const ACTION_KEYS = known(`label icon img order teleport measure walls visualize canSelect getAnimationOptions
  deriveTerrainDifficulty getCostFunction costMultiplier@14 terrainAction@14 speedMultiplier@14`);

export const ACTIONS = Object.fromEntries(
  "walk fly swim burrow crawl climb jump blink displace".split(" ").map((name) => [name, { label: name, icon: "" }]),
);
/** By token, every place that it has gone to, for the tests to read. */
export const trails = {};

export function checkActions() {
  for (const [name, action] of Object.entries(ACTIONS)) {
    onlyKeys(`The action ${name}`, action, ACTION_KEYS);
    if (!("label" in action && "icon" in action)) violate(`The action ${name} needs a label and an icon`);
  }
}

/** The token as drawn. An animation takes a few frames, and so never ends in a page that draws none. */
class Placeable {
  #animation = null;

  constructor(id) {
    this.id = id;
    const contexts = { get: () => (this.#animation ? { promise: this.#animation } : undefined) };
    if (generation < 13) Object.assign(this, { animationName: `Token.${id}.animate`, animationContexts: contexts });
    else Object.defineProperty(this, "movementAnimationPromise", { get: () => this.#animation });
  }

  async animate() {
    if (!setup.animations) return;
    const frame = () => new Promise((resolve) => document.hidden || requestAnimationFrame(resolve));
    await (this.#animation = frame().then(frame));
    this.#animation = null;
  }
}

class Token extends Document {
  static fields = {
    name: "", x: 0, y: 0, elevation: 0, width: 1, height: 1, disposition: -1, hidden: false,
    actorId: null, actorLink: false, delta: {}, ...(generation >= 14 ? { level: "defaultLevel0000" } : {}),
  };

  constructor(data, parent) {
    super(data, parent);
    const base = world.Actor.get(this.actorId);
    this._synthetic = base && !this.actorLink ? new Actor(base.toObject(), this) : null;
    this._drawn = new Placeable(this.id);
  }

  static cleaned(data) {
    for (const key of ["x", "y"]) if (key in data && !Number.isInteger(data[key])) violate(`A token's ${key} must be whole`);
    return data;
  }

  get actor() { return world.Actor.has(this.actorId) ? this._synthetic ?? world.Actor.get(this.actorId) : null; }
  get object() { return this.parent.isView ? this._drawn : null; }

  child(name) {
    return name === "Actor" ? this.actor : null;
  }

  updated({ before, changes, options, user, movement }) {
    if (!["x", "y", "elevation"].some((key) => key in changes) && !movement) return;
    const waypoints = movement?.waypoints ?? [{ ...place(this._source), action: generation < 13 ? "" : "walk" }];
    const marks = generation < 13 ? { forced: Boolean(options.forced), teleport: Boolean(options.teleport) } : {};
    (trails[this.id] ??= []).push(...waypoints.map((waypoint) => ({ ...waypoint, ...marks })));
    if (!state.live) return;
    if (options.animate !== false) this._drawn.animate();
    if (generation < 13) return;
    const operation = {
      id: randomID(), chain: [], method: options.method ?? "api", origin: place(before), destination: place(this._source),
      passed: { waypoints }, pending: { waypoints: [] }, constrained: Boolean(movement?.constrained),
    };
    Hooks.call("moveToken", this, operation, options, game.users.get(user));
  }
}

class MovingToken extends Token {
  get movement() { return { state: "completed", user: game.user }; }

  stopMovement() {
    return false;
  }

  async move(given, options = {}) {
    onlyKeys("A move's options", options, OPTIONS);
    onlyKeys("constrainOptions", options.constrainOptions, CONSTRAINTS);
    let last = { ...place(this._source), action: "walk" };
    const wanted = [given].flat().map((waypoint) => {
      onlyKeys("A waypoint", Token.cleaned(waypoint), WAYPOINT);
      if ("action" in waypoint && !(waypoint.action in ACTIONS)) violate(`There is no movement action ${waypoint.action}`);
      return (last = { ...last, ...waypoint });
    });
    const stop = wanted.findIndex((to, index) => blocked(this, wanted[index - 1] ?? this._source, to, options.constrainOptions ?? {}));
    const waypoints = stop < 0 ? wanted : wanted.slice(0, stop);
    if (!waypoints.length || !Hooks.call("preMoveToken", this, { passed: { waypoints } }, options)) return false;
    const movement = { waypoints, constrained: stop >= 0 };
    await request({ kind: "change", verb: "update", uuid: this.uuid, data: place(waypoints.at(-1)), options, movement });
    return generation < 14 || stop < 0;
  }
}

function place({ x, y, elevation, level }) {
  return { x, y, elevation, ...(generation >= 14 ? { level } : {}) };
}

/** Walls stop a move, and under dnd5e so do tokens of another disposition. */
function blocked(token, from, to, { ignoreWalls, ignoreTokens }) {
  if (to.action === "displace") return false;
  const half = token.parent.grid.size / 2;
  const line = [from.x + half, from.y + half, to.x + half, to.y + half];
  const walled = token.parent.walls.some((wall) => wall.move && wall.ds !== 1 && cross(line, wall.c));
  const diagonals = ({ x, y }) => [[x + 1, y + 1, x + 2 * half - 1, y + 2 * half - 1], [x + 1, y + 2 * half - 1, x + 2 * half - 1, y + 1]];
  const met = token.parent.tokens.some((other) => other.disposition !== token.disposition && diagonals(other).some((each) => cross(line, each)));
  return (walled && !ignoreWalls) || (met && !ignoreTokens);
}

function cross(one, other) {
  const side = ([ax, ay, bx, by], x, y) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
  const splits = (line, [ax, ay, bx, by]) => side(line, ax, ay) !== side(line, bx, by);
  return splits(one, other) && splits(other, one);
}

(generation >= 13 ? MovingToken : Token).register("Token");

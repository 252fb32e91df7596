/** @import { Note, ReachView, Spot } from "../../types/protocol" */

import { isKnown, visibleToken } from "./sight.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{index: number, steps: {spot: Spot, notes: Note[]}[], target: string}} Route */

/** The part of a view's tree of routes that this user may see. It traces routes, and rules on none. */
export class Tree {
  /** @type {number[]} The spots that a move can end on, by a route that is explored all the way. */
  #ends = [];
  #view;
  #radius;

  /** @param {ReachView} view @param {number} cell A cell's width, in pixels. */
  constructor(view, cell) {
    this.#view = view;
    this.#radius = Math.max(...view.tile.map(([x, y]) => Math.hypot(x, y)));
    /** @type {boolean[]} */
    const known = [];
    for (const [index, spot] of view.spots.entries()) {
      known.push(index === 0 || (known[spot.before] && pointsAlong(view.spots[spot.before], spot, cell).every(isKnown)));
      if (known[index] && spot.way !== "passing") this.#ends.push(index);
    }
  }

  /** @param {...Spot["way"]} ways */
  ends(...ways) {
    return this.#ends.map((index) => this.#view.spots[index]).filter(({ way }) => ways.includes(way));
  }

  /** The route to the enemy under the pointer, or else to the place. @param {Point} point @returns {Route | undefined} */
  routeTo(point) {
    for (const { token_id, spot } of this.#view.targets) {
      const enemy = visibleToken(token_id);
      if (enemy?.bounds.contains(point.x, point.y)) return this.#ends.includes(spot) ? this.#trace(spot, token_id) : undefined;
    }
    const away = (/** @type {number} */ index) => Math.hypot(this.#view.spots[index].x - point.x, this.#view.spots[index].y - point.y);
    const nearest = this.#ends.reduce((best, index) => (away(index) < away(best) ? index : best), 0);
    const { x, y } = this.#view.spots[nearest];
    const isOnIt = away(nearest) <= this.#radius && new PIXI.Polygon(this.#view.tile.flat()).contains(point.x - x, point.y - y);
    return isOnIt ? this.#trace(nearest, "") : undefined;
  }

  /** @param {number} index @param {string} target @returns {Route} */
  #trace(index, target) {
    const { spots, notes } = this.#view;
    const way = [index];
    while (way[0] > 0) way.unshift(spots[way[0]].before);
    const steps = way.map((each) => ({
      spot: spots[each],
      notes: spots[each].notes.map((note) => notes[note]).filter(({ token_id }) => !token_id || visibleToken(token_id)),
    }));
    return { index, steps, target };
  }
}

/** About one for each cell, ending with `to`, since a jump passes over several. @param {Point} from @param {Point} to @param {number} cell */
function pointsAlong(from, to, cell) {
  const count = Math.max(1, Math.round(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / cell));
  return Array.from({ length: count }, (_, step) => {
    const share = (step + 1) / count;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
}

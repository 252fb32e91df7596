/** Passing the turn, and going back to an earlier one. */
/** @import { Handler } from "../../types/module" */
/** @import { Moment, TurnPart } from "../../types/protocol" */

import { verdict } from "../parts/verdict.js";
import { combatOf, fail, sceneOf } from "../world.js";

/** @type {Handler<"turn">} */
export const turn = {
  before(part) {
    if (!isSame(momentOf(part), part.at)) fail("The turn has already passed in Foundry.");
  },

  apply: (part) => (part.to ? fightOf(part).update(part.to) : fightOf(part).nextTurn()),

  readBack(part) {
    const moment = momentOf(part);
    return verdict(part.to ? isSame(moment, part.to) : !isSame(moment, part.at), { moment });
  },
};

/** @param {TurnPart} part */
function fightOf(part) {
  const fight = combatOf(sceneOf(part));
  return fight?.started ? fight : fail("No combat is under way in Foundry.");
}

/** @param {TurnPart} part @returns {Moment} */
function momentOf(part) {
  const fight = fightOf(part);
  return { round: fight.round, turn: fight.turn ?? 0 };
}

/** @param {Moment} one @param {Moment} other */
function isSame(one, other) {
  return one.round === other.round && one.turn === other.turn;
}

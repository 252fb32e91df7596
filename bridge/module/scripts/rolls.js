/**
 * Asking a player for a roll, over the module's socket, which all three versions have.
 * This is all that a player's page does, and all that the GM's page takes from one is dice that it asked for.
 */
/** @import { AskRoll, Trial } from "../types/protocol" */

import { actorByUuid, ownersOf } from "./actors.js";
import { confirm } from "./dialog.js";
import { rollTrial } from "./versions.js";
import { actorOf, fail, reasonOf } from "./world.js";

/**
 * @typedef {{faces: number, results: number[], bonus: number, edge: Trial["edge"]}} Dice
 * @typedef {{kind: "ask", id: string, user: string, actor: string, prompt: string, trial: Trial}} Question
 * @typedef {Question | {kind: "close", id: string} | {kind: "answer", id: string, dice?: Dice}} Signal
 */

const SOCKET = "module.headlong";

/** @type {Map<string, {player: User, resolve: (dice: Dice) => void, reject: (error: Error) => void}>} */
const awaited = new Map();
/** @type {Map<string, AbortController>} */
const shown = new Map();

export function listenForRolls() {
  game.socket.on(SOCKET, take);
  Hooks.on("userConnected", (user, connected) => {
    if (connected) return;
    for (const { player, reject } of awaited.values()) {
      if (player.id === user.id) reject(new Error(`${player.name} left Foundry.`));
    }
    if (user.isGM) shown.forEach((prompt) => prompt.abort());
  });
}

/** @param {string} id @param {AskRoll} request */
export async function askRoll(id, request) {
  const actor = request.token_id ? actorOf(request) : actorNamed(request.actor_name);
  const present = ownersOf(actor).filter((user) => user.active);
  const player = present.find((user) => user.character?.id === actor.id) ?? present.at(0);
  if (!player) fail(`No player who owns ${actor.name} is in Foundry now.`);
  const { skill, ability, save, edge, prompt } = request;
  emit({ kind: "ask", id, user: player.id, actor: actor.uuid, prompt, trial: { skill, ability, save, edge } });
  try {
    const roll = await new Promise((resolve, reject) => awaited.set(id, { player, resolve, reject }));
    return { player: player.name, roll };
  } finally {
    awaited.delete(id);
    emit({ kind: "close", id });
  }
}

/** @param {string} id */
export function cancelRoll(id) {
  awaited.get(id)?.reject(new Error("The request was withdrawn."));
}

export function cancelRolls() {
  for (const id of awaited.keys()) cancelRoll(id);
}

/** The d20 that counted and any rival to it. Whatever else the sheet added is the bonus. @param {Roll} roll @returns {Dice} */
export function diceOf(roll) {
  const [d20] = roll.dice;
  const results = d20.results.filter(({ rerolled }) => !rerolled).map(({ result }) => result);
  const counted = d20.results.find(({ active }) => active)?.result ?? results[0];
  const edge = results.length === 1 ? "normal" : counted === Math.max(...results) ? "advantage" : "disadvantage";
  return { faces: 20, results, bonus: Math.floor(roll.total ?? 0) - counted, edge };
}

/** @param {string} name */
function actorNamed(name) {
  const named = game.actors.filter((actor) => actor.name === name);
  return named.length === 1 ? named[0] : fail(`Foundry has ${named.length || "no"} actors named ${name}.`);
}

/** @param {Signal} signal */
function emit(signal) {
  game.socket.emit(SOCKET, signal);
}

/** @param {Signal} signal @param {string} [senderId] Added by Foundry's server, which does not document it. */
function take(signal, senderId) {
  const sender = senderId ? game.users.get(senderId) : undefined;
  if (signal?.kind === "answer") {
    const asked = awaited.get(signal.id);
    if (!asked || (sender && sender.id !== asked.player.id)) return;
    if (isD20(signal.dice)) asked.resolve(signal.dice);
    else asked.reject(new Error(`${asked.player.name} did not roll.`));
  } else if (!sender || sender.isGM) {
    if (signal?.kind === "close") shown.get(signal.id)?.abort();
    else if (signal?.kind === "ask" && signal.user === game.user.id) answer(signal);
  }
}

/** @param {any} dice @returns {dice is Dice} */
function isD20(dice) {
  const isFace = (/** @type {any} */ face) => Number.isInteger(face) && face >= 1 && face <= 20;
  return (
    dice?.faces === 20 && Object.keys(dice).length === 4 && Number.isInteger(dice.bonus) &&
    Array.isArray(dice.results) && dice.results.every(isFace) &&
    (dice.edge === "normal"
      ? dice.results.length === 1
      : ["advantage", "disadvantage"].includes(dice.edge) && [2, 3].includes(dice.results.length))
  );
}

/** @param {Question} question */
async function answer({ id, actor: uuid, prompt, trial }) {
  const withdrawn = new AbortController();
  shown.set(id, withdrawn);
  let dice;
  try {
    const actor = await actorByUuid(uuid);
    const question = { title: "The GM asks for a roll", text: prompt, yes: "Roll", no: "Decline" };
    const roll = (await confirm(question, withdrawn.signal)) && (await rollTrial(actor, trial));
    if (roll) dice = diceOf(roll);
  } catch (error) {
    console.warn(`Headlong could not roll: ${reasonOf(error)}`);
  }
  shown.delete(id);
  if (!withdrawn.signal.aborted) emit({ kind: "answer", id, dice });
}

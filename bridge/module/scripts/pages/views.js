/** Each page's end of the channel: the views that Headlong shows this user, and the user's wishes. */
/** @import { Feature } from "../../types/module" */
/** @import { View, Wish } from "../../types/protocol" */
/** @import { Guard } from "../guard.js" */
/** @import { Signal } from "./socket.js" */

import { within } from "../waiting.js";
import { say } from "../words.js";
import { idOf } from "../world.js";
import { onSignal, send } from "./socket.js";

const ANSWER_MS = 10_000;

/** @type {Map<string, any>} By topic. */
const shown = new Map();
/** @type {{topic: string, draw: (view: any) => unknown}[]} */
const drawers = [];
/** @type {Map<string, (refusal: string) => void>} */
const awaited = new Map();
/** @type {Map<string, Signal>} What stands true of this page, kept for a Headlong that links later. */
const standing = new Map();
/** @type {User | undefined} The GM whose page passes on Headlong's views. */
let relayer;

/** @type {Feature} */
export const views = {
  ready(guard) {
    onSignal(guard, "view", ({ topic, view }, sender) => sender === relayer && set(topic, view));
    onSignal(guard, "relay", ({ open }, sender) => {
      if (sender.isGM && (open || sender === relayer)) relayThrough(open ? sender : undefined);
    });
    onSignal(guard, "wish-answer", ({ id, refusal }, sender) => sender === relayer && awaited.get(id)?.(refusal));
    guard.on("userConnected", (user, connected) => {
      if (!connected && user === relayer) relayThrough(undefined);
    });
    guard.whenOff(() => relayThrough(undefined));
    send(game.users.filter(({ isGM, isSelf }) => isGM && !isSelf).map(idOf), { kind: "arrived" });
  },
};

/**
 * Calls `draw` with this user's view of a topic each time that it changes, and with null when it goes.
 * It goes when Headlong or the GM does, and comes back after a reload.
 * @template {View["kind"]} Topic
 * @param {Guard} guard @param {Topic} topic @param {(view: Extract<View, {kind: Topic}> | null) => unknown} draw
 */
export function onView(guard, topic, draw) {
  const drawer = { topic, draw: guard.wrap(draw) };
  drawers.push(drawer);
  if (shown.has(topic)) drawer.draw(shown.get(topic));
}

/** Asks Headlong for something. @param {Wish} wanted @returns {Promise<string>} Why not, or "" if it was granted. */
export async function wish(wanted) {
  if (!relayer) return say("Wish.Unanswered");
  const id = foundry.utils.randomID();
  /** @type {Promise<string>} */
  const answer = new Promise((resolve) => awaited.set(id, resolve));
  toRelayer({ kind: "wish", id, wish: wanted });
  const refusal = await within(ANSWER_MS, answer).catch(() => say("Wish.Unanswered"));
  awaited.delete(id);
  return refusal;
}

/** @param {string} feature @param {string} reason */
export function reportFailure(feature, reason) {
  keepTelling({ kind: "switched-off", feature, reason }, feature);
}

/** Tells the GM's page now, and again whenever it links. @param {Signal} signal @param {string} subject A later signal about it replaces this one. */
export function keepTelling(signal, subject = signal.kind) {
  if (JSON.stringify(standing.get(subject)) === JSON.stringify(signal)) return;
  standing.set(subject, signal);
  toRelayer(signal);
}

/** @param {User | undefined} gm */
function relayThrough(gm) {
  relayer = gm;
  for (const topic of shown.keys()) set(topic, null);
  for (const resolve of awaited.values()) resolve(say("Wish.Unanswered"));
  for (const signal of standing.values()) toRelayer(signal);
}

/** @param {Signal} signal */
function toRelayer(signal) {
  if (relayer) send([idOf(relayer)], signal);
}

/** @param {string} topic @param {unknown} view */
function set(topic, view) {
  if (view) shown.set(topic, view);
  else shown.delete(topic);
  for (const drawer of drawers) if (drawer.topic === topic) drawer.draw(view);
}

/** The linked GM's end of the channel: it passes Headlong's views to the users, and their wishes back. */
/** @import { Feature } from "../../types/module" */
/** @import { Show, User as UserReport, WishAnswered } from "../../types/protocol" */
/** @import { Signal } from "./socket.js" */

import { addReport, isFollowing, report, viewedScene } from "../follow.js";
import { idOf } from "../world.js";
import { Limits } from "./limits.js";
import { emit, emitHere, onSignal } from "./socket.js";

const MOST_WISH_CHARACTERS = 2000;
const MOST_ID_CHARACTERS = 64;

/** @type {Map<string, Show["views"]>} By topic, kept for a user who reloads. */
const shown = new Map();
/** @type {Set<string>} The failures that this link has been told of. */
const told = new Set();
const limits = new Limits();
let link = "";

/**
 * What the link asks of the relay. It is set, under the relay's guard, once that has started.
 * @type {{open(): void, close(): void, show(message: Show): void, answerWish(message: WishAnswered): void}}
 */
export let relaying = { open() {}, close() {}, show() {}, answerWish() {} };

/** @type {Feature} */
export const relay = {
  ready(guard) {
    if (!game.user.isGM) return;
    relaying = { open: guard.wrap(open), close: guard.wrap(close), show: guard.wrap(show), answerWish: guard.wrap(answerWish) };
    /** @param {string} kind @param {(signal: Signal, sender: User) => unknown} listener */
    const onLimited = (kind, listener) =>
      onSignal(guard, kind, (signal, sender) => isFollowing() && limits.admit(idOf(sender)) && listener(signal, sender));
    onLimited("arrived", (_, sender) => greet(idOf(sender)));
    onLimited("wish", passOnWish);
    onLimited("switched-off", passOnFailure);
    const present = () => game.users.filter((user) => user.active).map(describe);
    const usersChanged = addReport(guard, (scene) => {
      return { kind: "room", users: present(), world: game.world.id, scene_id: idOf(scene), paused: game.paused, link };
    });
    for (const hook of /** @type {const} */ (["userConnected", "updateUser", "pauseGame", "createToken", "deleteToken", "createActor", "deleteActor"])) {
      guard.on(hook, usersChanged);
    }
    guard.on("updateActor", (_, changes) => ("ownership" in changes || "name" in changes) && usersChanged());
    guard.on("updateToken", (_, changes) => ["actorId", "actorLink", "delta"].some((key) => key in changes) && usersChanged());
    // It does not always arrive, but then the server says that the GM has left.
    window.addEventListener("pagehide", () => isFollowing() && close(), { signal: guard.signal });
    guard.whenOff(close);
  },
};

function open() {
  link = foundry.utils.randomID();
  toAll({ kind: "relay", open: true });
}

function close() {
  shown.clear();
  told.clear();
  toAll({ kind: "relay", open: false });
}

/** Users who see the same get it in one message, and those whose view is as it was get none. @param {Show} message */
function show({ topic, views }) {
  const before = shown.get(topic) ?? {};
  shown.set(topic, views);
  /** @type {Map<string, string[]>} */
  const usersByView = new Map();
  for (const user of Object.keys({ ...before, ...views })) {
    const view = JSON.stringify(views[user] ?? null);
    if (view !== JSON.stringify(before[user])) usersByView.set(view, [...(usersByView.get(view) ?? []), user]);
  }
  for (const users of usersByView.values()) toUsers(users, { kind: "view", topic, view: views[users[0]] ?? null });
}

/** @param {WishAnswered} message */
function answerWish({ id, user_id, refusal }) {
  toUsers([user_id], { kind: "wish-answer", id, refusal });
}

/** @param {string} user */
function greet(user) {
  if (user === game.user.id) return;
  emit({ kind: "relay", open: true, user });
  for (const [topic, views] of shown) if (views[user]) toUsers([user], { kind: "view", topic, view: views[user] });
}

/** @param {Signal} signal @param {User} sender */
function passOnWish({ id, wish }, sender) {
  if (typeof id !== "string" || id.length > MOST_ID_CHARACTERS || typeof wish?.kind !== "string") return;
  if (JSON.stringify(wish).length > MOST_WISH_CHARACTERS || limits.isRepeat(idOf(sender), id)) return;
  report({ kind: "wish", id, sender: describe(sender), wish });
}

/** @param {Signal} signal @param {User} sender */
function passOnFailure({ feature, reason }, sender) {
  const key = `${sender.id} ${JSON.stringify(feature)}`;
  if (typeof feature !== "string" || typeof reason !== "string" || told.has(key)) return;
  told.add(key);
  report({ kind: "switched-off", feature: feature.slice(0, 50), user: sender.name, reason: reason.slice(0, 300) });
}

/** @param {User} user @returns {UserReport} */
function describe(user) {
  const owns = (/** @type {Actor | null} */ actor) => !user.isGM && Boolean(actor?.testUserPermission(user, "OWNER"));
  return {
    id: idOf(user),
    name: user.name,
    is_gm: user.isGM,
    is_linked: user.isSelf,
    token_ids: viewedScene()?.tokens.filter(({ actor }) => owns(actor)).map(idOf) ?? [],
    actor_ids: game.actors.filter(owns).map(idOf),
    actor_names: game.actors.filter(owns).map(({ name }) => name),
  };
}

/** What is for this page's own user stays off the socket. @param {string[]} users @param {Signal} signal */
function toUsers(users, signal) {
  const others = users.filter((user) => user !== game.user.id);
  if (others.length) emit({ ...signal, users: others });
  if (others.length < users.length) emitHere({ ...signal, users });
}

/** @param {Signal} signal */
function toAll(signal) {
  emit(signal);
  emitHere(signal);
}

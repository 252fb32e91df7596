/** The module's socket between pages. Every client can read what is sent on it. */
/** @import { Guard } from "../guard.js" */

const SOCKET = "module.headlong";

/** @typedef {{kind: string, [field: string]: any}} Signal */

/** @type {((signal: Signal, sender: User) => unknown)[]} */
const listeners = [];

/** To every other page. @param {Signal} signal */
export function emit(signal) {
  game.socket.emit(SOCKET, signal);
}

/** To this page alone, as if its user had sent it. @param {Signal} signal */
export function emitHere(signal) {
  take(signal, game.user.id);
}

/**
 * Anyone can send anything, so a listener checks both the sender and the fields.
 * @param {Guard} guard @param {string} kind @param {(signal: Signal, sender: User) => unknown} listener
 */
export function onSignal(guard, kind, listener) {
  if (!listeners.length) game.socket.on(SOCKET, take);
  listeners.push(guard.wrap((signal, sender) => signal.kind === kind && listener(signal, sender)));
}

/** @param {Signal | null} signal @param {string} [senderId] Foundry's server adds it. */
function take(signal, senderId = "") {
  const sender = game.users.get(senderId);
  if (signal && sender) for (const listener of listeners) listener(signal, sender);
}

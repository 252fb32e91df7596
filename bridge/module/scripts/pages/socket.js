/** The module's socket between pages. */
/** @import { Guard } from "../guard.js" */

const SOCKET = "module.headlong";

/** @typedef {{kind: string, [field: string]: any}} Signal */

/** @type {((signal: Signal, sender: User) => unknown)[]} */
const listeners = [];

/**
 * Foundry's server passes it to these users alone. What is for this page's own user stays off the socket.
 * @param {string[]} users @param {Signal} signal
 */
export function send(users, signal) {
  const recipients = users.filter((user) => user !== game.user.id);
  if (recipients.length) game.socket.emit(SOCKET, { ...signal, users: recipients }, { recipients });
  if (recipients.length < users.length) take({ ...signal, users }, game.user.id);
}

/**
 * Anyone can send anything, so a listener checks both the sender and the fields.
 * @param {Guard} guard @param {string} kind @param {(signal: Signal, sender: User) => unknown} listener
 */
export function onSignal(guard, kind, listener) {
  if (!listeners.length) game.socket.on(SOCKET, take);
  listeners.push(guard.wrap((signal, sender) => signal.kind === kind && listener(signal, sender)));
}

/** A signal names its users too, in case the server passes it to all. @param {Signal | null} signal @param {string} [senderId] The server adds it. */
function take(signal, senderId = "") {
  const sender = game.users.get(senderId);
  const isOurs = Array.isArray(signal?.users) && signal.users.includes(game.user.id);
  if (signal && sender && isOurs) for (const listener of listeners) listener(signal, sender);
}

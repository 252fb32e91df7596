/** The page's line to the stand-in's server, which orders every change and sends it to all pages. */

import { randomID } from "./strict.js";

const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
const waiting = new Map();
export const handlers = {};

export const joined = new Promise((resolve) => {
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.kind === "joined") return resolve(message);
    ready.then(() => {
      const result = handlers[message.kind](message);
      waiting.get(message.ticket)?.(result);
      waiting.delete(message.ticket);
    });
  };
});

export const { promise: ready, resolve: becomeReady } = Promise.withResolvers();

export function request(message) {
  const ticket = randomID();
  socket.send(JSON.stringify({ ...message, ticket }));
  return new Promise((resolve) => waiting.set(ticket, resolve));
}

export function emit(message) {
  socket.send(JSON.stringify(message));
}

import { DEFAULT_PORT, link, relink } from "./connection.js";
import { watchWorld } from "./follow.js";
import { listenForRolls } from "./rolls.js";
import { registerForcedMovement } from "./versions.js";

Hooks.once("init", () => {
  game.settings.register("headlong", "port", {
    name: "Port",
    hint: "Change it only to match the port in Headlong's Foundry set-up.",
    scope: "client",
    config: true,
    type: Number,
    default: DEFAULT_PORT,
    onChange: relink,
  });
  // Every other scope is sent to the players.
  game.settings.register("headlong", "secret", { scope: "client", config: false, type: String, default: "" });
  registerForcedMovement();
});

Hooks.once("ready", () => {
  listenForRolls();
  if (!game.user.isGM) return;
  watchWorld();
  link();
});

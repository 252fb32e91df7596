/** Tells Headlong which tokens this player can see, so that no other bends their reach. */
/** @import { Feature } from "../../types/module" */

import { keepTelling } from "../pages/views.js";
import { idOf } from "../world.js";

const SETTLE_MS = 500; // No more often than the GM's page takes them.

/** @type {Feature} */
export const seen = {
  ready(guard) {
    if (game.user.isGM) return;
    let timer = 0;
    const tell = guard.wrap(() => {
      timer = 0;
      const tokens = canvas.ready ? canvas.scene?.tokens.filter(({ object }) => Boolean(object?.visible)) : undefined;
      keepTelling({ kind: "seen", scene_id: tokens ? canvas.scene?.id : "", token_ids: tokens?.map(idOf) ?? [] });
    });
    const tellSoon = () => (timer ||= window.setTimeout(tell, SETTLE_MS));
    for (const hook of /** @type {const} */ (["canvasReady", "sightRefresh", "createToken", "updateToken"])) guard.on(hook, tellSoon);
    guard.whenOff(() => keepTelling({ kind: "seen", scene_id: "", token_ids: [] }));
    tell();
  },
};

/** The reach's buttons: the bar for the turn, and the one on the token's HUD. */
/** @import { ReachView, Rival } from "../../types/protocol" */

import { generation } from "../versions.js";
import { say } from "../words.js";
import { button, element } from "./dock.js";
import { hasFog, knowsExplored } from "./sight.js";

/** @typedef {"" | "route" | Rival["contest"]} Pointing What the user is pointing out, if anything. */

/**
 * @param {ReachView} view @param {string} name @param {Pointing} pointing
 * @param {{point: (what: Pointing) => unknown, use: (offer: string) => unknown}} to
 */
export function barOf(view, name, pointing, to) {
  /** @param {Pointing} what @param {string} label @param {string} title */
  const toggle = (what, label, title) =>
    Object.assign(button(say(label), () => to.point(what === pointing ? "" : what)), { ariaPressed: String(what === pointing), title });
  const key = game.keybindings.get("headlong", "point").at(0)?.key.replace("Key", "");
  const move = toggle("route", view.may_move ? "Reach.Move" : "Reach.Measure", key ? say("Reach.Key", { key }) : "");
  const offers = view.offers.map(({ id, name, price }) =>
    Object.assign(button(name || say(`Reach.${id}`), () => to.use(id)), { title: price }),
  );
  const contests = Array.from(new Set(view.rivals.map(({ contest }) => contest)), (contest) => {
    const notes = view.rivals.flatMap((rival) => (rival.contest === contest ? rival.notes.map(({ text }) => text) : []));
    return toggle(contest, `Reach.${contest}`, [...new Set(notes)].join("\n"));
  });
  const bar = element("section", "headlong-panel headlong-row headlong-bar", element("b", "", name), view.left, move, ...offers, ...contests);
  if (pointing && hasFog() && !knowsExplored()) bar.append(element("span", "headlong-quiet", say("Reach.InSightOnly")));
  return bar;
}

/** @param {any} hud The HUD's element, which 12 wraps in jQuery. @param {() => unknown} press */
export function addHudButton(hud, press) {
  const made = button("", press);
  Object.assign(made, { className: "control-icon headlong-hud", ariaLabel: say("Reach.Hud") });
  made.dataset.tooltip = say("Reach.Hud");
  made.append(element("i", "fa-solid fa-route"));
  (generation() < 13 ? hud[0] : hud).querySelector(".col.left").append(made);
}

/** The reach's words: the bar for the turn, the tip at the pointer, and the button on the token's HUD. */
/** @import { Note, ReachView } from "../../types/protocol" */
/** @import { Route } from "./tree.js" */

import { generation } from "../versions.js";
import { say } from "../words.js";
import { button, element } from "./dock.js";
import { hasFog, knowsExplored, visibleToken } from "./sight.js";

const TIP_GAP = 18;

/**
 * @param {ReachView} view @param {string} name @param {boolean} pointing
 * @param {{point: () => unknown, use: (offer: string) => unknown}} to
 */
export function barOf(view, name, pointing, to) {
  const point = button(say(view.may_move ? "Reach.Move" : "Reach.Measure"), to.point);
  const key = game.keybindings.get("headlong", "point").at(0)?.key.replace("Key", "");
  Object.assign(point, { ariaPressed: String(pointing), title: key ? say("Reach.Key", { key }) : "" });
  const offers = view.offers.map(({ id, name, price }) =>
    Object.assign(button(name || say(`Reach.${id}`), () => to.use(id)), { title: price }),
  );
  const bar = element("section", "headlong-panel headlong-row headlong-bar", element("b", "", name), view.left, point, ...offers);
  if (pointing && hasFog() && !knowsExplored()) bar.append(element("span", "headlong-quiet", say("Reach.InSightOnly")));
  return bar;
}

export class Tip {
  #element = element("div", "headlong-panel headlong-tip");

  /** @param {Route | undefined} route @param {ReachView} view @param {PointerEvent} event */
  show(route, view, { clientX, clientY }) {
    const tip = document.body.appendChild(this.#element);
    tip.replaceChildren(...linesOf(route, view));
    // It lies on the side away from the route, if there is room.
    const [start, end] = [route?.steps[0].spot, route?.steps.at(-1)?.spot];
    tip.style.left = beside(clientX, tip.offsetWidth, innerWidth, Boolean(start && end && start.x > end.x));
    tip.style.top = beside(clientY, tip.offsetHeight, innerHeight, Boolean(start && end && start.y > end.y));
  }

  hide() {
    this.#element.remove();
  }
}

/** Along one axis. @param {number} pointer @param {number} size @param {number} room @param {boolean} preferBefore */
function beside(pointer, size, room, preferBefore) {
  const [before, after] = [pointer - TIP_GAP - size, pointer + TIP_GAP];
  return `${before >= 0 && (preferBefore || after + size > room) ? before : after}px`;
}

/** @param {Route | undefined} route @param {ReachView} view */
function linesOf(route, view) {
  if (!route) return [element("p", "headlong-quiet", say(view.is_whole ? "Reach.TooFar" : "Reach.Working"))];
  if (route.index === 0) return [element("p", "headlong-quiet", say(route.target ? "Reach.InReach" : "Reach.Here"))];
  const notes = route.steps.flatMap((step) => step.notes);
  /** @param {Note} note */
  const lineOf = (note) => {
    const times = notes.filter((each) => each === note).length;
    return element("p", `headlong-note-${note.sort}`, times > 1 ? `${note.text} × ${times}` : note.text);
  };
  const lines = [element("p", "", element("b", "", route.steps[route.steps.length - 1].spot.cost))];
  if (visibleToken(route.target)) lines.push(element("p", "", say("Reach.ToAttack")));
  lines.push(...Array.from(new Set(notes), lineOf));
  return view.may_move ? [...lines, element("p", "headlong-quiet", say("Reach.Click"))] : lines;
}

/** @param {any} hud The HUD's element, which 12 wraps in jQuery. @param {() => unknown} press */
export function addHudButton(hud, press) {
  const made = button("", press);
  Object.assign(made, { className: "control-icon headlong-hud", ariaLabel: say("Reach.Hud") });
  made.dataset.tooltip = say("Reach.Hud");
  made.append(element("i", "fa-solid fa-route"));
  (generation() < 13 ? hud[0] : hud).querySelector(".col.left").append(made);
}

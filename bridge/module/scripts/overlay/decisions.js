/** The GM's buttons for whatever waits in Headlong, so that they need not switch windows. */
/** @import { Feature } from "../../types/module" */
/** @import { Decision } from "../../types/protocol" */
/** @import { Guard } from "../guard.js" */

import { onView } from "../pages/views.js";
import { say } from "../words.js";
import { button, element, Slot } from "./dock.js";
import { wishAloud } from "./notices.js";

/** @type {Feature} */
export const decisions = {
  ready(guard) {
    const slot = new Slot();
    onView(guard, "decisions", (view) => slot.fill(...(view?.decisions ?? []).map((each) => panelOf(guard, each))));
    guard.whenOff(() => slot.fill());
  },
};

/** @param {Guard} guard @param {Decision} decision */
function panelOf(guard, { id, title, lines, choices }) {
  const buttons = choices.map((choice) =>
    button(say(`Decision.${choice}`), guard.wrap(() => wishAloud({ kind: "decide", id, choice }))),
  );
  return element(
    "section",
    "headlong-panel headlong-decision",
    element("b", "", title),
    ...lines.map((line) => element("p", "", line)),
    element("div", "headlong-row", ...buttons),
  );
}

/** @import { Guard } from "../guard.js" */
/** @import { Point } from "./tree.js" */

/**
 * Lends the left button on the canvas to the overlay. Panning, zooming and the rest of the page go on as ever.
 * @param {Guard} guard
 * @param {{hover: (at: Point | undefined, event: PointerEvent) => unknown, click: (at: Point) => unknown, escape: () => unknown}} to
 * @returns {() => void} Gives it back.
 */
export function borrowPointer(guard, to) {
  const board = /** @type {HTMLElement} */ (/** @type {unknown} */ (canvas.app?.view));
  const lent = new AbortController();
  // The window hears an event on its way down, before Foundry does.
  const options = { capture: true, signal: lent.signal };
  /** @param {PointerEvent} event */
  const pointOf = ({ target, clientX: x, clientY: y }) => (target === board ? canvas.canvasCoordinatesFromClient({ x, y }) : undefined);

  window.addEventListener("pointermove", guard.wrap((event) => to.hover(pointOf(event), event)), options);
  window.addEventListener("pointerdown", guard.wrap((event) => {
    const at = event.button === 0 && pointOf(event);
    if (!at) return;
    event.stopPropagation();
    return to.click(at);
  }), options);
  window.addEventListener("keydown", guard.wrap((event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    return to.escape();
  }), options);
  board.classList.add("headlong-pointing");
  return () => {
    lent.abort();
    board.classList.remove("headlong-pointing");
  };
}

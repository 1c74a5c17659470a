// Presses and drags on the board, by pointer and by keyboard. Either gives the chosen tool a path.

import { ledTo, snapped, stepped } from "./places.js";

/** @import { Place, Tool } from "./types.js" */

/** @type {Record<string, Place>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// A finger that presses may slip this far.
const SLIP_PIXELS = 8;

/**
 * @param {ReturnType<typeof import("./surface.js").makeSurface>} surface
 * @param {ReturnType<typeof import("./session.js").makeSession>} session
 * @param {{
 *   tool: () => Tool, stride: () => number, useTool: (tool: Tool, path: Place[]) => Promise<void>,
 *   useKey: (key: string) => Promise<void>, tell: (text: string) => void
 * }} editor
 */
export function followGestures(surface, session, { tool, stride, useTool, useKey, tell }) {
  const { node } = surface;
  /** @type {{ path: Place[], from?: PointerEvent, now: (at: Place) => Place } | undefined} */
  let drag;
  let isPreviewWanted = false;

  const placeOf = (/** @type {PointerEvent} */ event) => snapped(surface.pointOf(event), stride(), session.view()?.spots ?? []);

  /** @param {Place[]} path */
  function lead(path) {
    const mine = drag;
    if (!mine || String(path) === String(mine.path)) return;
    surface.drag((mine.path = path).map(mine.now));
    if (isPreviewWanted) return;
    isPreviewWanted = true;
    session.next(async () => {
      isPreviewWanted = false;
      if (drag !== mine) return;
      const view = await session.preview({ action: tool().name, path: mine.path.map(mine.now) });
      if (drag !== mine) return;
      surface.drag(mine.path.map(mine.now), view);
      tell(view.reason || view.status);
    });
  }

  /** @type {(path: Place[], now: (at: Place) => Place) => void} */
  function finish(path, now) {
    const chosen = tool();
    drag = undefined;
    session.next(() => useTool(chosen, path.map(now)));
  }

  function cancel() {
    if (drag) surface.drag([], session.view(), [0, 0]);
    drag = undefined;
  }

  node.onpointerdown = (event) => {
    // A second finger pans or zooms, and the scroll bars are the surface's own.
    cancel();
    if (!event.isPrimary || event.button || event.target === node) return;
    isPreviewWanted = false;
    drag = { path: [placeOf(event)], from: event, now: session.pin() };
    node.setPointerCapture(event.pointerId);
    node.focus({ preventScroll: true });
    surface.drag(drag.path);
  };
  node.onpointermove = (event) => {
    if (!drag) return void surface.point(placeOf(event));
    if (!drag.from || Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY) < SLIP_PIXELS) return;
    lead(ledTo(drag.path, stepped(surface.pointOf(event), drag.now([0, 0]), -1), stride()));
  };
  node.onpointerup = () => drag?.from && finish(drag.path, drag.now);
  node.onpointerleave = () => void (drag || surface.point(undefined));
  node.onpointercancel = node.onblur = cancel;
  // Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
  node.addEventListener("touchmove", (event) => drag && event.cancelable && event.preventDefault(), { passive: false });

  node.onkeydown = (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in STEPS || /^(.|Enter|Escape|Delete|Backspace)$/.test(key))) return;
    event.preventDefault();
    if (key === "Escape" && drag?.from) return cancel();
    const [chosen, length] = [tool(), stride()];
    session.next(async ({ selected, spots }) => {
      const ahead = stepped(drag?.path.at(-1) ?? selected, STEPS[key] ?? [0, 0], length);
      if (key === "Escape") {
        cancel();
      } else if (key === " " && !drag) {
        isPreviewWanted = false;
        drag = { path: [selected], now: session.pin() };
        surface.drag(drag.path);
      } else if (key === " " || key === "Enter") {
        const path = drag?.path ?? [selected];
        drag = undefined;
        await useTool(chosen, path);
      } else if (drag) {
        if (surface.holds(ahead)) lead(ledTo(drag.path, ahead, length));
      } else if (!(key in STEPS)) {
        await useKey(key === "Backspace" ? "Delete" : key);
      } else if (surface.holds(ahead)) {
        await session.send({ selected: snapped(ahead, length, spots) });
        surface.revealSelected();
      }
    });
  };

  const isOver = (/** @type {PointerEvent} */ event) => node.contains(document.elementFromPoint(event.clientX, event.clientY));
  return {
    /** For a tool that is dragged from the palette. */
    onDrag: (/** @type {PointerEvent} */ event) => void surface.point(isOver(event) ? placeOf(event) : undefined),
    /** @param {PointerEvent} event */
    onDrop(event) {
      if (!isOver(event)) return;
      node.focus({ preventScroll: true });
      finish([placeOf(event)], session.pin());
    },
  };
}

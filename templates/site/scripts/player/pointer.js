// Turns taps and drags on the board into requests. Only the rules know what they come to.

import { holds, middle } from "./boxes.js";

/** @import { Board } from "./board.js" */
/** @import { Control, Point, Request } from "./types.js" */

const LEAST_DRAG_PIXELS = 10;
const LONG_PRESS = 420;

/**
 * Of those that overlap there: the smallest, then the nearest, then the last.
 * @param {Control[]} controls
 * @param {Point} at
 */
function controlAt(controls, at) {
  /** @param {Control} control */
  const rank = ({ box }) => {
    const [x, y] = middle(box ?? []);
    return box ? box[2] * box[3] + Math.hypot(x - at[0], y - at[1]) : 0;
  };
  return controls.filter(({ box }) => box && holds(box, at)).sort((a, b) => rank(b) - rank(a)).at(-1);
}

/** @param {Control} control */
const isPiece = ({ role }) => role === "piece" || role === "held";

/**
 * @param {SVGSVGElement} layer
 * @param {Board} board
 * @param {() => Control[]} controls
 * @param {(request: Request | (() => Request | undefined)) => void} ask
 * @param {(control?: Control) => void} onHover
 */
export function followPointer(layer, board, controls, ask, onHover) {
  /** @type {{ event: PointerEvent, at: Point, timer?: number, pulled?: number[], isStroke?: boolean } | undefined} */
  let down;
  const { pointOf, inScene, isInWindow } = board.camera;

  /** @param {boolean} other */
  function press(other) {
    if (down) ask({ do: "press", control: controlAt(controls(), down.at)?.id, at: inScene(down.at), other });
    end();
  }

  function end() {
    clearTimeout(down?.timer);
    down = undefined;
  }

  /**
   * The piece there, and any smaller ones that stand on it.
   * @param {Point} at
   */
  function pickUp(at) {
    const pieces = controls().filter(isPiece);
    const taken = controlAt(pieces, at);
    ask({ do: "hold", control: taken?.id });
    if (!taken?.box) return [];
    const under = taken.box;
    const riders = pieces.filter(({ box }) => box && box[2] * box[3] < under[2] * under[3] && holds(under, middle(box)));
    return [taken, ...riders].flatMap(({ piece }) => piece ?? []);
  }

  /**
   * A stroke across a table presses each offer that it passes, once the last has been answered.
   * @param {Point} at
   */
  function stroke(at) {
    ask(() => {
      const control = controlAt(controls(), at);
      return control?.role === "offer" ? { do: "press", control: control.id } : undefined;
    });
  }

  layer.oncontextmenu = (event) => event.preventDefault();
  layer.onpointerleave = () => onHover();
  layer.onpointerdown = (event) => {
    // A second finger pinches.
    if (!event.isPrimary) return down?.pulled ? undefined : end();
    end();
    down = { event, at: pointOf(event) };
    if (event.button) return event.button === 2 ? press(true) : end();
    layer.setPointerCapture(event.pointerId);
    const touched = controlAt(controls(), down.at);
    if (touched?.role === "place" && !controls().some(isPiece)) down.timer = setTimeout(press, LONG_PRESS, true);
  };
  layer.onpointermove = (event) => {
    const at = pointOf(event);
    if (!down) return onHover(event.pointerType === "mouse" ? controlAt(controls(), at) : undefined);
    event.preventDefault();
    if (down.isStroke) return stroke(at);
    const gone = Math.hypot(event.clientX - down.event.clientX, event.clientY - down.event.clientY);
    if (!event.isPrimary || (!down.pulled && gone < LEAST_DRAG_PIXELS)) return;
    clearTimeout(down.timer);
    onHover();
    if (!down.pulled && isInWindow(down.at)) {
      const touched = controlAt(controls(), down.at);
      down.isStroke = touched?.role === "offer";
      if (down.isStroke) return [down.at, at].forEach(stroke);
      // The table itself is being dragged.
      if (!touched) return end();
    }
    down.pulled ??= pickUp(down.at);
    board.pull(down.pulled, [at[0] - down.at[0], at[1] - down.at[1]]);
  };
  layer.onpointerup = layer.onpointercancel = (event) => {
    if (!down || !event.isPrimary) return;
    const isCancelled = event.type === "pointercancel";
    if (!down.pulled) return isCancelled || down.isStroke ? end() : press(event.shiftKey);
    ask(isCancelled ? { do: "hold" } : { do: "drop", from: inScene(down.at), to: inScene(pointOf(event)) });
    end();
  };
}

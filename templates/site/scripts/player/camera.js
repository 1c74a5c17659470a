// Zooms and pans a game's table in its window, and keeps all lettering large enough to read.

import { setAttributes } from "../element.js";
import { carried, holds } from "./boxes.js";
import { CELL } from "./types.js";

/** @import { Box, Point, Table } from "./types.js" */
/** @import { Dialog } from "./dialog.js" */

const LEAST_TEXT_PIXELS = 12.5;
/** Spare lettering that would have to grow more than this is left out. */
const MOST_SPARE_GROWTH = 1.15;
/** With smaller cells than this, a table shows its badges and the buttons that zoom. */
const SMALL_CELL_PIXELS = 27;
const MOST_CELL_PIXELS = 72;
const STEP = 1.6;

/** @type {(value: number, least: number, most: number) => number} */
const clamped = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * A place is either in the scene, where the rules put it, or on the stage, where it is seen.
 * @param {Dialog} dialog
 * @param {SVGSVGElement} picture
 * @param {SVGSVGElement} pane in the picture, for the table's pieces
 * @param {() => void} onMove
 */
export function makeCamera(dialog, picture, pane, onMove) {
  const stage = dialog.find(".player-stage");
  /** @type {Table | null | undefined} */
  let table;
  let zoom = 1;
  /** The top left of what is seen, as fractions of the table's box. */
  let corner = [0, 0];
  /** @type {Map<number, Point>} Where each finger is on the stage. */
  const fingers = new Map();

  /** @param {Table} table */
  const seen = ({ box: [left, top, width, height] }) => [left + corner[0] * width, top + corner[1] * height, width / zoom, height / zoom];
  const stagePixels = () => picture.getScreenCTM()?.a || 1;
  const scale = () => (table ? (zoom * table.window[2]) / table.box[2] : 1);
  const cellPixels = () => CELL * scale() * stagePixels();
  /** @param {Point} at in the scene */
  const isOnTable = (at) => Boolean(table && holds(table.box, at, CELL / 2));
  /** @param {Point} at on the stage */
  const isInWindow = (at) => Boolean(table && holds(table.window, at));

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    return [x, y];
  }

  function refresh() {
    const [pixels, cell] = [stagePixels(), cellPixels()];
    if (table) {
      const [x, y, width, height] = table.window;
      setAttributes(pane, { x, y, width, height, viewBox: seen(table).join(" ") });
    }
    for (const node of picture.querySelectorAll("[data-size]")) {
      const size = Number(node.getAttribute("data-size")) * (pane.contains(node) ? cell / CELL : pixels);
      const growth = Math.max(1, LEAST_TEXT_PIXELS / size);
      node.setAttribute("transform", `scale(${growth})`);
      node.setAttribute("display", growth > MOST_SPARE_GROWTH && node.matches(".spare") ? "none" : "inline");
    }
    stage.classList.toggle("small", cell < SMALL_CELL_PIXELS);
    dialog.find(".player-zoom").hidden = !table || (zoom === 1 && cell >= SMALL_CELL_PIXELS);
    dialog.enable({ larger: cell < MOST_CELL_PIXELS - 1, smaller: zoom > 1 });
    onMove();
  }

  /**
   * What is at one place on the stage goes to another, and the table grows about it.
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  function shift(from, to, factor) {
    if (!table) return;
    const { window } = table;
    const held = carried(from, window, [...corner, 1 / zoom, 1 / zoom]);
    zoom = clamped(zoom * factor, 1, (zoom * MOST_CELL_PIXELS) / cellPixels());
    corner = carried(to, window, [0, 0, 1, 1]).map((part, axis) => clamped(held[axis] - part / zoom, 0, 1 - 1 / zoom));
    refresh();
  }

  /** @param {number} factor */
  function enlarge(factor) {
    const middle = carried([0.5, 0.5], [0, 0, 1, 1], table?.window ?? []);
    shift(middle, middle, factor);
  }

  dialog.on({ larger: () => enlarge(STEP), smaller: () => enlarge(1 / STEP) });
  stage.addEventListener("wheel", (event) => {
    const at = pointOf(event);
    if (!isInWindow(at)) return;
    event.preventDefault();
    shift(at, at, Math.exp(-clamped(event.deltaY, -25, 25) / 100));
  }, { passive: false });
  stage.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    if (isInWindow(pointOf(event))) fingers.set(event.pointerId, pointOf(event));
  });
  // A move that `pointer.js` has taken is dragging a piece.
  stage.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), pointOf(event)];
    if (!from || !event.buttons || event.defaultPrevented) return;
    const other = [...fingers.values()].find((at) => at !== from);
    fingers.set(event.pointerId, to);
    if (!other) return shift(from, to, 1);
    const [was, now] = [from, to].map(([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1);
    const [start, end] = [from, to].map(([x, y]) => [(x + other[0]) / 2, (y + other[1]) / 2]);
    return shift(start, end, now / was);
  });
  stage.onpointerup = stage.onpointercancel = ({ pointerId }) => fingers.delete(pointerId);

  return {
    refresh,
    scale,
    stagePixels,
    pointOf,
    isOnTable,
    isInWindow,
    /** @param {Table | null} [shown] With none, the next table starts whole. */
    show(shown) {
      table = shown;
      if (!table) [zoom, corner] = [1, [0, 0]];
    },
    showAll: () => enlarge(0),
    /** @param {Point} at */
    inScene: (at) => (table && isInWindow(at) ? carried(at, table.window, seen(table)) : at),
    /** @param {Point} at on the stage, even outside the window */
    onTable: (at) => (table ? carried(at, table.window, seen(table)) : at),
    /** @param {Box} box in the scene */
    onStage([left, top, width, height]) {
      if (!table || !isOnTable([left, top])) return [left, top, width, height];
      return [...carried([left, top], seen(table), table.window), width * scale(), height * scale()];
    },
  };
}

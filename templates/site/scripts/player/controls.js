// What can be pressed: marks on the board that the keyboard can reach, and buttons under it.

import { element, svgElement } from "../element.js";
import { outline } from "./board.js";
import { middle, overlap } from "./boxes.js";
import { followPointer } from "./pointer.js";
import { CELL } from "./types.js";

/** @import { Board } from "./board.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Box, Control, Point, Request } from "./types.js" */
/** @typedef {Control & { at: Point, node: SVGGElement, inScene: Box }} Spot Its `box` and `at` are on the stage. */

const LEAST_SPOT_PIXELS = 26;
/** A step aside costs less than a step ahead up to this length, so half a square is still in line. */
const ASIDE = 0.7 * CELL;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} cost
 * @returns {Item | undefined}
 */
const cheapest = (items, cost) => items.toSorted((a, b) => cost(a) - cost(b))[0];

/**
 * The nearest that way. Of two as near, it is the one that keeps to the `line` that the keys began on.
 * @param {Spot[]} spots
 * @param {Point} from
 * @param {Point} way
 * @param {Point} line
 */
function nextSpot(spots, from, [dx, dy], line) {
  /** @type {(spot: Spot) => number} */
  const along = ({ at }) => (at[0] - from[0]) * dx + (at[1] - from[1]) * dy;
  /** @type {(spot: Spot, origin: Point) => number} */
  const across = ({ at }, origin) => Math.abs((at[0] - origin[0]) * dy + (at[1] - origin[1]) * dx);
  return cheapest(
    spots.filter((spot) => along(spot) > 1),
    (spot) => along(spot) + across(spot, from) ** 2 / ASIDE + across(spot, line) / CELL,
  );
}

/**
 * @param {Dialog} dialog
 * @param {Board} board
 * @param {(request: Request | (() => Request | undefined)) => void} ask
 * @returns {(controls: Control[]) => void}
 */
export function makeControls(dialog, board, ask) {
  const layer = /** @type {SVGSVGElement} */ (dialog.node.querySelector(".player-touch"));
  const { camera } = board;
  const choices = dialog.find(".player-choices > span");
  /** @type {Spot[]} */
  let spots = [];
  /** @type {Spot | undefined} */
  let current;
  let line = { axis: -1, at: [0, 0] };

  /** @param {Control} [control] */
  function hover(control) {
    for (const { id, node } of spots) node.classList.toggle("hover", id === control?.id);
    layer.style.cursor = control ? (control.piece === null ? "pointer" : "grab") : "";
  }
  followPointer(layer, board, () => spots, ask, hover);

  /**
   * @param {Spot | undefined} spot
   * @param {boolean} isFocused
   */
  function makeCurrent(spot, isFocused) {
    current = spot ?? current;
    for (const each of spots) each.node.tabIndex = each === current ? 0 : -1;
    if (isFocused && spot && !spot.box) camera.showAll();
    if (isFocused) spot?.node.focus({ preventScroll: true });
  }

  layer.addEventListener("focusin", ({ target }) => makeCurrent(spots.find(({ node }) => node === target), false));
  layer.onkeydown = (event) => {
    const way = ARROWS[event.key];
    if (!current || event.altKey || event.ctrlKey || event.metaKey) return;
    const { id, at } = current;
    if (way && event.shiftKey) {
      const to = [at[0] + way[0] * CELL, at[1] + way[1] * CELL];
      ask({ do: "hold", control: id });
      ask({ do: "drop", from: camera.inScene(at), to: camera.inScene(to) });
      current = { ...current, id: "", at: to };
    } else if (way) {
      if (line.axis !== Math.abs(way[0])) line = { axis: Math.abs(way[0]), at };
      const ways = spots.filter(({ role }) => role !== "piece");
      const next = nextSpot(ways.length > 1 ? ways : spots, at, way, line.at);
      makeCurrent(next ?? (current.role === "held" ? spots.find(({ role }) => role === "offer") : undefined), true);
    } else if (event.key === "Enter" || event.key === " ") ask({ do: "press", control: id, other: event.shiftKey });
    else if (event.key.toLowerCase() === "r") ask({ do: "press", control: "turn" });
    else return;
    event.preventDefault();
  };
  dialog.node.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !spots.some(({ role }) => role === "held")) return;
    event.preventDefault();
    ask({ do: "hold" });
  });

  /**
   * @param {Control} control
   * @param {number[]} box
   */
  function spotFor(control, box) {
    const { id, role, label } = control;
    const node = spots.find((old) => old.id === id)?.node ?? layer.appendChild(svgElement("g", { role: "button" }));
    node.setAttribute("class", role);
    node.setAttribute("aria-label", label);
    if (role === "held" || role === "piece") node.setAttribute("aria-pressed", String(role === "held"));
    // A screen reader clicks with no pointer.
    node.onclick = (event) => event.detail || ask({ do: "press", control: id });
    return place({ ...control, at: [], node, inScene: box });
  }

  /**
   * On a table it is large enough to press, and it has no box while it is out of sight.
   * @param {Spot} spot
   */
  function place(spot) {
    const isOnTable = camera.isOnTable(spot.inScene);
    const seen = camera.onStage(spot.inScene);
    const [cx, cy] = (spot.at = middle(seen));
    const [width, height] = seen.slice(2).map((side) => Math.max(side, isOnTable ? LEAST_SPOT_PIXELS / camera.stagePixels() : 0));
    const box = [cx - width / 2, cy - height / 2, width, height];
    spot.box = !isOnTable || camera.isInWindow(spot.at) ? box : null;
    spot.node.replaceChildren(...(spot.box ? [outline(box)] : []));
    if (spot.box && spot.role === "offer") spot.node.append(svgElement("path", { d: `M${cx} ${cy - 13}l13 13-13 13-13-13z` }));
    return spot;
  }
  board.onMove(() => spots.forEach(place));

  /** @param {Control} control */
  function buttonFor({ id, role, label }) {
    const button = element("button", { type: "button", onclick: () => ask({ do: "press", control: id }) }, ...dialog.sentence(label));
    if (role !== "button") button.setAttribute("aria-pressed", String(role === "toggled"));
    button.dataset.id = id;
    return button;
  }

  return (controls) => {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const [wasOnBoard, wasOnButton] = [layer, choices].map((part) => part.contains(focused));
    const [old, was] = [spots, current];
    spots = controls.flatMap((control) => (control.box ? [spotFor(control, control.box)] : []));
    for (const { node } of old) if (!spots.some((spot) => spot.node === node)) node.remove();
    const offers = spots.filter(({ role }) => role === "offer");
    // An offer is outlined. Outlines that cross cannot be told apart, so all of that size get a diamond instead.
    const sizeOf = (/** @type {Spot} */ { inScene }) => String(inScene.slice(2));
    const crossing = offers.filter((offer) => offers.some((other) => other !== offer && overlap(offer.inScene, other.inScene))).map(sizeOf);
    for (const offer of offers) offer.node.classList.toggle("crossed", crossing.includes(sizeOf(offer)));
    if (offers.length && !offers.some(({ box }) => box)) camera.showAll();
    const buttons = controls.filter(({ box }) => !box).map(buttonFor);
    choices.replaceChildren(...buttons);

    /** @param {Spot} spot */
    const gap = ({ id, at }) => (!was || id === was.id ? -1 : Math.hypot(at[0] - was.at[0], at[1] - was.at[1]));
    makeCurrent(cheapest(spots, gap), wasOnBoard);
    if (wasOnButton) buttons.find((button) => button.dataset.id === focused?.dataset.id)?.focus();
    if ((wasOnBoard || wasOnButton) && !dialog.node.contains(document.activeElement)) {
      (buttons[0] ?? dialog.button(spots.length ? "hint" : "close")).focus();
    }
  };
}

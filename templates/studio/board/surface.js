// The squared table that a diagram is drawn on, with its coordinates and the selected square.

import { element, setAttributes, svgElement } from "../../site/scripts/element.js";

/** @import { Place, View } from "./types.js" */

// Pixels to a half cell. A board that is too large at the least of them scrolls.
const [LEAST_SCALE, MOST_SCALE] = [11, 26];
// Half cells round the diagram: a square to grow into.
const MARGIN = 2.1;

/** @type {(from: number, to: number) => number[]} */
const evenNumbers = (from, to) => Array.from({ length: Math.max(0, Math.ceil((to - from) / 2)) }, (_, index) => from + 2 * index);

/** @param {string} name */
const square = (name) => svgElement("rect", { class: name, width: 2, height: 2, rx: 0.2, visibility: "hidden" });

/** @type {(node: SVGElement, at: Place | undefined) => unknown} */
const put = (node, at) => setAttributes(node, at ? { x: at[0] - 1, y: -at[1] - 1, visibility: "visible" } : { visibility: "hidden" });

export function makeSurface() {
  const [frame, lines, blanks] = [svgElement("rect", { class: "inside" }), svgElement("path", { class: "lines" }), svgElement("path", { class: "blanks" })];
  const [pieces, rulers, trail] = [svgElement("g"), svgElement("g", { class: "rulers" }), svgElement("polyline", { class: "trail" })];
  const [pointed, selected] = [square("pointed"), square("selected")];
  const svg = svgElement("svg", { "aria-hidden": "true" }, frame, lines, blanks, pieces, rulers, trail, pointed, selected);
  const node = element("div", { className: "surface", tabIndex: 0, role: "application", dir: "ltr" }, svg);
  let [left, top, width, height, scale] = [0, 0, 0, 0, MOST_SCALE];
  /** @type {View | undefined} */
  let shown;

  /** @param {View} view */
  function fit({ box }) {
    const [across, down] = [box[2] + 2 * MARGIN, box[3] + 2 * MARGIN];
    scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, node.offsetWidth / across, node.offsetHeight / down));
    [width, height] = [Math.max(across, node.offsetWidth / scale), Math.max(down, node.offsetHeight / scale)];
    [left, top] = [box[0] + (box[2] - width) / 2, box[1] + (box[3] - height) / 2];
  }

  /** @param {View} view */
  function fits({ box }) {
    const gaps = [box[0] - left, box[1] - top, left + width - box[0] - box[2], top + height - box[1] - box[3]];
    return Math.min(...gaps) > MARGIN - 0.3;
  }

  /** @param {View} view */
  function paint(view) {
    const [columns, rows] = view.frame;
    const [right, bottom] = [left + width, top + height];
    const firstLine = (/** @type {number} */ edge) => 2 * Math.floor(edge / 2) + 1;
    setAttributes(svg, { viewBox: `${left} ${top} ${width} ${height}`, width: Math.floor(width * scale), height: Math.floor(height * scale) });
    setAttributes(frame, { x: -1, y: -rows, width: columns && columns + 1, height: rows && rows + 1 });
    const upright = evenNumbers(firstLine(left), right).map((x) => `M${x} ${top}V${bottom}`);
    const level = evenNumbers(firstLine(top), bottom).map((y) => `M${left} ${y}H${right}`);
    setAttributes(lines, { d: [...upright, ...level].join("") });
    setAttributes(rulers, { "font-size": 13 / scale }).replaceChildren(
      ...evenNumbers(0, columns).map((x) => svgElement("text", { x, y: view.box[1] + view.box[3] + 11 / scale }, String(x / 2))),
      ...evenNumbers(0, rows).map((y) => svgElement("text", { x: view.box[0] - 11 / scale, y: -y }, String(y / 2))),
    );
    put(selected, view.selected);
    drag([], view, [0, 0]);
  }

  /**
   * Shows a drag that is under way. With a `view`, that is the board as it would then be.
   * @type {(path: Place[], view?: View, shift?: Place) => void}
   */
  function drag(path, view, shift = view?.shift) {
    setAttributes(trail, { points: path.map(([x, y]) => `${x},${-y}`).join(" ") });
    put(pointed, path.at(-1));
    if (!view || !shift) return;
    const transform = `translate(${-shift[0]} ${shift[1]})`;
    setAttributes(blanks, { transform, d: view.blanks.map(([x, y]) => `M${x - 0.2} ${-y - 0.2}l.4 .4m0 -.4l-.4 .4`).join("") });
    setAttributes(pieces, { transform }).innerHTML = view.markup;
  }

  new ResizeObserver(() => {
    if (!shown) return;
    fit(shown);
    paint(shown);
  }).observe(node, { box: "border-box" });

  return {
    node,
    drag,
    point: (/** @type {Place | undefined} */ at) => put(pointed, at),
    /**
     * What is on the table stays where it is on the screen, for as long as it fits.
     * @param {View} view
     * @param {boolean} isNew
     */
    show(view, isNew) {
      shown = view;
      [left, top] = [left + view.shift[0], top - view.shift[1]];
      if (isNew || !fits(view)) fit(view);
      paint(view);
    },
    revealSelected: () => selected.scrollIntoView({ block: "nearest", inline: "nearest" }),
    /** @param {Place} at */
    holds: ([x, y]) => left < x && x < left + width && top < -y && -y < top + height,
    /** @type {(event: MouseEvent) => Place} Where the pointer is, and not yet a whole place. */
    pointOf({ clientX, clientY }) {
      const corner = svg.getBoundingClientRect();
      return [left + (clientX - corner.left) / scale, -top - (clientY - corner.top) / scale];
    },
  };
}

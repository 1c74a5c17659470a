// Shows scenes, and slides the pieces from one to the next.

import { svgElement } from "../element.js";
import { makeCamera } from "./camera.js";
import { CELL } from "./types.js";

/** @import { Box, Looks, Point, Scene } from "./types.js" */
/** @import { Dialog } from "./dialog.js" */
/** @typedef {ReturnType<typeof makeBoard>} Board */
/** @typedef {{ node: SVGGElement, look: number, at: Point, pulled: Point | null }} PieceElement */

const MOST_CELL_PIXELS = 84;
const MARGIN = 10;
const SLIDE = 170;
const SPRING = "cubic-bezier(.3, 1.5, .6, 1)";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Box} box */
export function outline([x, y, width, height]) {
  return svgElement("rect", { x: x + 2, y: y + 2, width: width - 4, height: height - 4, rx: 15 });
}

/** @param {Point} at */
const translation = ([x, y]) => `translate(${x}px, ${y}px)`;

/**
 * @param {Element} node
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 */
const animate = (node, frames, options = {}) =>
  node.animate(frames, { easing: "ease-out", duration: SLIDE, ...options, ...(calm.matches && { duration: 0, delay: 0 }) });

/** @param {Dialog} dialog */
export function makeBoard(dialog) {
  const [stage, marks, above] = [".player-stage", ".player-marks", ".player-above"].map(dialog.find);
  const picture = /** @type {SVGSVGElement} */ (dialog.node.querySelector(".player-board"));
  const [pane, paneMarks] = [svgElement("svg"), svgElement("svg")];
  picture.append(pane);
  /** @type {(() => void)[]} */
  const followers = [];
  const camera = makeCamera(dialog, picture, pane, () => {
    for (const { name, value } of pane.attributes) paneMarks.setAttribute(name, value);
    for (const follow of followers) follow();
  });
  /** @type {string[]} */
  const looks = [];
  /** @type {Map<number, PieceElement>} */
  const shown = new Map();
  /** @type {Box | undefined} */
  let box;
  /** @type {Box | undefined} What is in view, on the way to that. */
  let framed;
  let zooming = 0;

  /** @param {Box} wanted */
  function frame(wanted) {
    framed = wanted;
    const [left, top, width, height] = wanted;
    // A small board is not blown up to fill the room.
    const wide = Math.max(width + 2 * MARGIN, (stage.clientWidth / MOST_CELL_PIXELS) * CELL);
    const view = [left + (width - wide) / 2, top - MARGIN, wide, height + 2 * MARGIN];
    for (const svg of stage.querySelectorAll(":scope > svg")) svg.setAttribute("viewBox", view.join(" "));
    camera.refresh();
  }
  new ResizeObserver(() => framed && frame(framed)).observe(stage);

  /** @param {Box} wanted */
  function zoom(wanted) {
    if (String(wanted) === String(box)) return;
    const [from, began] = [framed, performance.now()];
    box = wanted;
    cancelAnimationFrame(zooming);
    const step = () => {
      const done = from && !calm.matches ? Math.min(1, (performance.now() - began) / SLIDE) : 1;
      frame(wanted.map((side, index) => side + ((from ?? wanted)[index] - side) * (1 - done) ** 2));
      if (done < 1) zooming = requestAnimationFrame(step);
    };
    step();
  }

  /**
   * @param {PieceElement} piece
   * @param {number} look
   * @param {Point} at
   * @param {boolean} springs
   */
  function move(piece, look, at, springs) {
    const { node } = piece;
    let from = translation(piece.at);
    if (look !== piece.look) {
      const was = node.getBBox();
      node.innerHTML = looks[look];
      const now = node.getBBox();
      if (Math.abs(was.width - now.width) > CELL / 2 && Math.abs(was.width - now.height) < 1) {
        from += ` translate(0px, ${was.height + 2 * was.y}px) rotate(-90deg)`;
      }
    }
    const to = translation(at);
    if (from !== to) {
      const end = from.includes("rotate") ? `${to} translate(0px, 0px) rotate(0deg)` : to;
      animate(node, [{ transform: from }, { transform: end }], springs ? { easing: SPRING, duration: 2 * SLIDE } : {});
    }
    Object.assign(piece, { look, at });
    node.style.transform = to;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} springs whether pieces are on their way back from a refused move
   */
  function draw(scene, springs = false) {
    const isFirst = !box;
    camera.show(scene.table);
    zoom(scene.box);
    const present = new Set(scene.pieces.map(([number]) => number));
    for (const [number, piece] of shown) {
      if (present.has(number)) continue;
      const via = scene.via.find(([each]) => each === number);
      if (via) move(piece, piece.look, via.slice(1), false);
      shown.delete(number);
      piece.node.classList.add("away");
      const delay = scene.via.length ? 2 * SLIDE : 0;
      animate(piece.node, [{ opacity: 1 }, { opacity: 0 }], { delay, fill: "both" }).onfinish = () => piece.node.remove();
    }
    /** @type {Map<Element, Element>} The last piece so far on the table, and off it. */
    const tops = new Map([[picture, pane]]);
    for (const [number, look, ...at] of scene.pieces) {
      let piece = shown.get(number);
      if (!piece) {
        shown.set(number, (piece = { node: svgElement("g"), look, at, pulled: null }));
        piece.node.innerHTML = looks[look];
        if (!isFirst) animate(piece.node, [{ opacity: 0 }, { opacity: 1 }]);
      }
      if (piece.pulled) continue;
      const parent = camera.isOnTable(at) ? pane : picture;
      if (piece.node.parentNode === picture && parent === pane) piece.at = camera.onTable(piece.at);
      else if (piece.node.parentNode === pane && parent !== pane) piece.at = at;
      const below = tops.get(parent);
      let next = below ? below.nextElementSibling : parent.firstElementChild;
      while (next?.matches(".away, .pulled")) next = next.nextElementSibling;
      if (next !== piece.node) parent.insertBefore(piece.node, next);
      tops.set(parent, piece.node);
      piece.node.classList.toggle("badge", Boolean(scene.table?.badges.includes(number)));
      move(piece, look, at, springs);
    }
    for (const node of picture.querySelectorAll(".pulled")) node.parentNode?.append(node);
    picture.setAttribute("aria-label", scene.alt);
    paneMarks.replaceChildren();
    marks.replaceChildren(paneMarks);
    for (const [kind, ...where] of scene.marks) {
      (camera.isOnTable(where) ? paneMarks : marks).appendChild(outline(where)).classList.add(kind);
    }
    // Badges and arrows are drawn again above the marks, so that no ring hides one.
    const kept = picture.querySelectorAll(":scope > g:not(.away):has(> [data-above])");
    above.replaceChildren(...[...kept].map((node) => node.cloneNode(true)));
    camera.refresh();
  }

  return {
    draw,
    camera,
    /** @param {() => void} follow is called whenever the table has moved on the stage */
    onMove: (follow) => void followers.push(follow),
    /** @param {Looks} more */
    learn(more) {
      // The rules have started afresh.
      if (!more.firstLook) {
        looks.length = 0;
        shown.clear();
        pane.replaceChildren();
        picture.replaceChildren(pane);
      }
      looks.push(...more.looks);
      dialog.learnTiles(more.tiles);
    },
    /**
     * Pieces follow a pointer, until `release` leaves them for the next scene to put in place.
     * @param {number[]} numbers
     * @param {Point} by
     */
    pull(numbers, [dx, dy]) {
      for (const piece of numbers.flatMap((number) => shown.get(number) ?? [])) {
        if (!piece.pulled) piece.node.parentNode?.appendChild(piece.node).classList.add("pulled");
        piece.pulled ??= piece.at;
        const scale = piece.node.parentNode === pane ? camera.scale() : 1;
        piece.at = [piece.pulled[0] + dx / scale, piece.pulled[1] + dy / scale];
        piece.node.style.transform = translation(piece.at);
      }
    },
    release() {
      for (const piece of shown.values()) {
        piece.pulled = null;
        piece.node.classList.remove("pulled");
      }
    },
  };
}

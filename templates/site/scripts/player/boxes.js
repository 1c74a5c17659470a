// Points and boxes. A box is its left, top, width and height.

import { CELL } from "./types.js";

/** @import { Box, Point } from "./types.js" */

/** @type {(box: Box) => Point} */
export const middle = ([left, top, width, height]) => [left + width / 2, top + height / 2];

/** @type {(box: Box, at: Point, slack?: number) => boolean} */
export const holds = ([left, top, width, height], [x, y], slack = 0) =>
  x >= left - slack && x <= left + width + slack && y >= top - slack && y <= top + height + slack;

/** @type {(a: Box, b: Box) => boolean} By more than half a cell, both across and down. */
export const overlap = (a, b) =>
  [0, 1].every((axis) => Math.min(a[axis] + a[axis + 2], b[axis] + b[axis + 2]) - Math.max(a[axis], b[axis]) > CELL / 2);

/** @type {(at: Point, from: Box, to: Box) => Point} The same place in another box. */
export const carried = (at, from, to) => [0, 1].map((axis) => to[axis] + ((at[axis] - from[axis]) * to[axis + 2]) / from[axis + 2]);

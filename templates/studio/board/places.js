// Places on the board, and the paths that drags make through them.

/** @import { Place } from "./types.js" */

export const isSamePlace = (/** @type {Place} */ one, /** @type {Place} */ other) => one[0] === other[0] && one[1] === other[1];

/** @type {(at: Place, step: Place, times?: number) => Place} */
export const stepped = (at, step, times = 1) => [at[0] + times * step[0], at[1] + times * step[1]];

/**
 * The place that a point means: the nearest of `spots` whose square it is in, or else the nearest whole square.
 * With a `stride` of 1, it is the nearest half step.
 * @type {(point: Place, stride: number, spots: Place[]) => Place}
 */
export function snapped([x, y], stride, spots) {
  const distance = (/** @type {Place} */ at) => Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y));
  const near = stride === 1 ? [] : spots.filter((at) => distance(at) <= 1).sort((one, other) => distance(one) - distance(other));
  return near[0] ?? [stride * Math.round(x / stride), stride * Math.round(y / stride)];
}

/**
 * The path, led square by square to the one that `point` is in. A step back takes the last step away.
 * @type {(path: Place[], point: Place, stride: number) => Place[]}
 */
export function ledTo(path, point, stride) {
  const led = [...path];
  for (;;) {
    const last = led[led.length - 1];
    const [across, up] = stepped(point, last, -1);
    // A little past the edge, so that a hand that strays along it does not zigzag.
    if (Math.max(Math.abs(across), Math.abs(up)) < 0.6 * stride) return led;
    const next = stepped(last, Math.abs(across) >= Math.abs(up) ? [Math.sign(across), 0] : [0, Math.sign(up)], stride);
    if (led.length > 1 && isSamePlace(next, led[led.length - 2])) led.pop();
    else led.push(next);
  }
}

// The second half of a double tap must not press whatever the first has brought up under the finger.

/** In milliseconds, from when the controls change. */
const TOO_SOON = 500;
const SAME_PLACE_PIXELS = 28;
/** These stay where they are, and are meant to be pressed again and again. */
const STEADY = '.player-top, .player-zoom, [data-id^="by:"], input, select';

/**
 * @param {import("./dialog.js").Dialog} dialog
 * @returns {(controls: string) => void} to be told whatever names the controls that are shown
 */
export function ignoreSecondTaps({ node, find }) {
  let [shown, changedAt] = ["", -Infinity];
  /** @type {PointerEvent | KeyboardEvent | undefined} */
  let last;
  let isIgnoring = false;

  /** @param {PointerEvent | KeyboardEvent} event */
  function isRepeated(event) {
    if (event instanceof KeyboardEvent) return last instanceof KeyboardEvent && last.key === event.key && ["Enter", " "].includes(event.key);
    return last instanceof PointerEvent && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SAME_PLACE_PIXELS;
  }

  /** @param {Event} event */
  function stop(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {PointerEvent | KeyboardEvent} event */
  function judge(event) {
    const isChanging = find(".player-stage").ariaBusy === "true" || event.timeStamp - changedAt < TOO_SOON;
    isIgnoring = isChanging && isRepeated(event) && !(event.target instanceof Element && event.target.closest(STEADY));
    last = event;
    if (isIgnoring) stop(event);
  }

  node.addEventListener("pointerdown", judge, true);
  node.addEventListener("keydown", judge, true);
  node.addEventListener("click", (event) => isIgnoring && event.detail > 0 && stop(event), true);
  return (controls) => {
    if (controls !== shown) [shown, changedAt] = [controls, performance.now()];
  };
}

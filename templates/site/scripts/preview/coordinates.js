// Outlines the square of a diagram that the pointer is on, and names it as an author would type it.

/** A `Grid` of picture.py, in cells. @typedef {[number, number, number, number, number[][]]} Grid */

export function showCoordinates() {
  const square = document.createElement("div");
  const tip = square.appendChild(document.createElement("span"));
  square.hidden = true;
  square.style.cssText =
    "position: fixed; z-index: 2; pointer-events: none; outline: 2px solid #1f6fd0";
  tip.role = "tooltip";
  tip.dir = "ltr";
  tip.style.cssText =
    "position: absolute; bottom: 100%; left: -2px; padding: 0 .3em; white-space: nowrap; " +
    "font: 600 14px/1.5 monospace; color: #fff; background: #1f6fd0";
  document.body.append(square);

  addEventListener("scroll", () => (square.hidden = true), true);
  addEventListener("pointermove", ({ target, clientX, clientY }) => {
    square.hidden = true;
    if (!(target instanceof HTMLImageElement && target.dataset.grid)) return;
    /** @type {[number, Grid]} */
    const [cellsWide, [left, bottom, width, height, halves]] = JSON.parse(target.dataset.grid);
    const box = target.getBoundingClientRect();
    const cell = box.width / cellsWide;
    const [zeroX, zeroY] = [box.left + left * cell, box.top + bottom * cell];
    const [across, up] = [(clientX - zeroX) / cell, (zeroY - clientY) / cell];
    if (across < 0 || up < 0 || across >= width || up >= height) return;
    const half = halves.find(([x, y]) => across >= x && across < x + 1 && up >= y && up < y + 1);
    const [x, y] = half ?? [Math.min(Math.floor(across), width - 1), Math.min(Math.floor(up), height - 1)];
    tip.textContent = `(${x},${y})`;
    square.style.left = `${zeroX + x * cell}px`;
    square.style.top = `${zeroY - (y + 1) * cell}px`;
    square.style.width = square.style.height = `${cell}px`;
    square.hidden = false;
  });
}

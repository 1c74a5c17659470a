// Draws the tiles in a sentence. The rules write each as `[6|2]`, and send its picture once.

import { element } from "../element.js";

const TILE = /(\[\d+\|\d+\])/;
const FRAME = '<svg class="player-tile" viewBox="0 0 200 100" role="img" fill="none" stroke-linecap="round">';

export function makeSentences() {
  /** @type {Record<string, string>} */
  const pictures = {};

  /** @param {string} tile */
  function drawn(tile) {
    const numbers = tile.slice(1, -1).split("|");
    const name = numbers.join(numbers.some((number) => number.length > 1) ? "-" : "");
    const innerHTML = `${FRAME}<title>${name}</title>${pictures[tile]}</svg>`;
    return element("template", { innerHTML }).content;
  }

  return {
    /** @param {Record<string, string>} more */
    learnTiles: (more) => void Object.assign(pictures, more),
    /** @param {string} text */
    sentence: (text) => text.split(TILE).map((run) => (Object.hasOwn(pictures, run) ? drawn(run) : run)),
  };
}

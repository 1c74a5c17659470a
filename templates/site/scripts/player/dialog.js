// The player's window, made from `player.html`.

import { element } from "../element.js";
import { makeSentences } from "./sentences.js";

/** @typedef {ReturnType<typeof makeDialog>} Dialog */

/**
 * @param {string} html
 * @param {{ title?: string, goal?: string, rules?: string }} about what is opened. `rules` is an address.
 * @param {"steps" | "play"} mode
 */
export function makeDialog(html, { title = "", goal = "", rules }, mode) {
  const holder = element("template", { innerHTML: html });
  const node = /** @type {HTMLDialogElement} */ (holder.content.firstElementChild);
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (node.querySelector(selector));
  /** @param {string} name */
  const button = (name) => find(`[data-go=${name}]`);
  for (const part of node.querySelectorAll(`[data-for]:not([data-for=${mode}])`)) part.remove();
  node.dataset.mode = mode;
  find("h2").textContent = title;
  find(".player-goal").hidden = !(goal || rules);
  find(".player-goal span").textContent = goal;
  if (rules) find(".player-goal a").setAttribute("href", rules);
  document.body.append(node);
  node.showModal();
  const [red, green, blue] = (getComputedStyle(node).color.match(/[\d.]+/g) ?? []).map(Number);
  node.classList.toggle("dark", red + green + blue > 384);
  button("close").onclick = () => node.close();
  const { learnTiles, sentence } = makeSentences();

  return {
    node,
    find,
    button,
    learnTiles,
    sentence,
    /**
     * @param {string} name
     * @param {Record<string, string | number>} values
     */
    words: (name, values = {}) =>
      find(`[data-words=${name}]`).textContent.replace(/\{(\w+)\}/g, (_, key) => String(values[key])),
    /**
     * @param {string} status
     * @param {"solved" | "wrong" | ""} tone
     * @param {string} more
     */
    say(status, tone = "", more = "") {
      Object.assign(find(".player-status"), { className: `player-status ${tone}` }).replaceChildren(...sentence(status));
      find(".player-words").replaceChildren(...sentence(more));
      node.classList.toggle("solved", tone === "solved");
    },
    /**
     * A button that is off keeps the focus.
     * @param {Record<string, unknown>} buttons
     */
    enable(buttons) {
      for (const [name, isOn] of Object.entries(buttons)) button(name).setAttribute("aria-disabled", String(!isOn));
    },
    /** @param {Record<string, () => unknown>} actions by the names of their buttons */
    on(actions) {
      for (const [name, act] of Object.entries(actions)) {
        button(name).onclick = () => button(name).getAttribute("aria-disabled") === "true" || void act();
      }
    },
  };
}

// The page round the editor: its words, notices, questions and downloads.

import { element } from "../../site/scripts/element.js";

const NOTICE_MILLISECONDS = 4000;

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {{ words: Record<string, string>, phrases: Record<string, string>, starter: string }} */
export const given = JSON.parse(find("#given").textContent);

/** @param {string} html from the template, which escapes all that it words */
export const plain = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent;

/**
 * @param {string} name
 * @param {Record<string, unknown>} values
 */
export const words = (name, values = {}) => plain(given.words[name]).replace(/\{(\w+)\}/g, (_, key) => String(values[key]));

let timer = 0;

/**
 * @param {string} text
 * @param {boolean} stays until the next notice, or a press on it
 */
export function say(text, stays = false) {
  const notice = find("#notice p");
  notice.textContent = text;
  find("#notice").classList.toggle("silent", !text);
  notice.onclick = () => find("#stop").hidden && say("");
  clearTimeout(timer);
  if (text && !stays) timer = setTimeout(say, NOTICE_MILLISECONDS, "");
}

/** An error whose message is a whole sentence for the author. */
export class Notice extends Error {}

/**
 * Does what was asked for, and says why if that fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const reason = error instanceof Error ? error.message : error;
    say(error instanceof Notice ? error.message : words("failed", { reason }), true);
  }
}

/**
 * @param {string} selector of a button, which this way of running may not have
 * @param {() => unknown} action
 */
export function onPress(selector, action) {
  document.querySelector(selector)?.addEventListener("click", () => attempt(action));
}

/**
 * The value of the button that closes the dialog. Escape gives "".
 * @param {string} selector
 * @returns {Promise<string>}
 */
export function question(selector) {
  const dialog = /** @type {HTMLDialogElement} */ (find(selector));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

/** @param {string} tab `source` or `page`. Only a phone has tabs. */
export function showTab(tab) {
  document.body.dataset.tab = tab;
  for (const each of document.querySelectorAll("[role=tab]")) each.ariaSelected = String(each.getAttribute("data-tab") === tab);
}

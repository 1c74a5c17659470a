// The list "Faults", and the same explanations where a fault is underlined.

import { element } from "../../site/scripts/element.js";
import { attempt, find, words } from "./chrome.js";

/** @import { Fault, Mend } from "./types.js" */

let listed = "";

/** @param {string} text has code between backticks */
function ticked(text) {
  const parts = text.split("`");
  return parts.length % 2 ? parts.map((part, at) => (at % 2 ? element("code", {}, part) : part)) : [text];
}

/**
 * A fault is for the author, and is in English.
 * @param {Fault} fault
 * @param {(mend: Mend) => void} onMend
 * @param {Node[]} before
 */
export function explanation({ message, hints, mends }, onMend, ...before) {
  const buttons = mends.map((mend) => element("button", { type: "button", onclick: () => onMend(mend) }, words("mend", { text: mend.insert })));
  return element(
    "div",
    { className: "explained", dir: "ltr" },
    ...before,
    element("span", { lang: "en" }, ...ticked(message)),
    ...hints.map((hint) => element("p", { lang: "en" }, ...ticked(hint))),
    element("div", { className: "mends" }, ...buttons),
  );
}

/**
 * @param {Fault[]} faults
 * @param {(fault: Fault) => unknown} onChoose
 * @param {(mend: Mend) => void} onMend
 */
export function listFaults(faults, onChoose, onMend) {
  // A list that is the same keeps the focus, and any press that has begun.
  if (listed === JSON.stringify(faults)) return;
  listed = JSON.stringify(faults);
  /** @param {Fault} fault */
  function item(fault) {
    const name = fault.file ? [fault.file, fault.line].filter(Boolean).join(":") : words("line", { number: fault.line ?? 1 });
    const canGo = !fault.file || fault.chapter;
    const place = canGo
      ? element("button", { type: "button", className: "place", onclick: () => attempt(() => onChoose(fault)) }, name)
      : element("b", {}, name, " ");
    return element("li", { className: fault.severity }, explanation(fault, onMend, place));
  }
  find("#faults").replaceChildren(...faults.map(item));
  const count = find("#count");
  const said = faults.length ? String(faults.length) : (count.dataset.none ?? "");
  if (count.textContent !== said) count.textContent = said;
  count.className = ["error", "warning"].find((severity) => faults.some((fault) => fault.severity === severity)) ?? "";
}

// The search box and its results. The index is loaded when the reader first asks for it.
import { element } from "../element.js";
import { leadingTo, showWords } from "./landing.js";
import { loadData } from "../loading.js";
import { bestHit, hitsIn, patterns } from "./matching.js";
import { entry, ranked } from "./ranking.js";

/** @typedef {import("./ranking.js").IndexedSection} IndexedSection */

const MOST_SHOWN = 30;
const root = document.body.dataset.root ?? "";

/**
 * @param {IndexedSection} entry
 * @param {RegExp[]} words
 */
function excerpt({ text, folded }, words) {
  const hits = hitsIn(folded.text, words);
  const { start, end } = bestHit(hits) ?? { start: 0, end: 0 };
  let from = start > 50 ? text.lastIndexOf(" ", start - 40) + 1 || start - 40 : 0;
  const made = element("span", {}, from ? "…" : "");
  for (const hit of hits.filter((each) => each.start >= from && each.end <= end + 90)) {
    made.append(text.slice(from, hit.start), element("mark", {}, text.slice(hit.start, hit.end)));
    from = hit.end;
  }
  made.append(text.slice(from, end + 90) + (text.length > end + 90 ? "…" : ""));
  return made;
}

/**
 * @param {IndexedSection} entry
 * @param {string} query
 */
function result(entry, query) {
  const name = element("strong", {}, entry.chapter === entry.title ? entry.title : `${entry.chapter} › ${entry.title}`);
  const link = element("a", { href: root + leadingTo(entry.address, query) }, name, excerpt(entry, patterns(query)));
  return element("li", {}, link);
}

/**
 * @param {number} count
 * @param {{ forms: string[], which: string }} wording
 */
function counted(count, { forms, which }) {
  const form = which[count < 200 ? count : 100 + (count % 100)] ?? which.at(-1);
  return forms[Number(form)].replace("{n}", String(count));
}

/** @param {HTMLFormElement} form */
export function offerSearch(form) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const panel = /** @type {HTMLElement} */ (form.querySelector(".found"));
  const [status, list] = panel.children;
  /** @type {Promise<IndexedSection[]> | undefined} */
  let index;
  let isEntered = false;

  async function search() {
    form.classList.add("is-open");
    panel.hidden = !patterns(input.value).length;
    if (!index) status.textContent = form.dataset.loading ?? "";
    index ??= loadData(`${root}search.js`).then((rows) => rows.map(entry));
    const entries = await index.catch(() => void (index = undefined));
    const words = patterns(input.value);
    const found = entries && words.length ? ranked(entries, words) : [];
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map((each) => result(each, input.value)));
    status.textContent = entries ? counted(found.length, JSON.parse(form.dataset.counts ?? "")) : (form.dataset.failed ?? "");
    if (isEntered) list.querySelector("a")?.click();
    isEntered = false;
  }

  function close() {
    form.classList.remove("is-open");
    panel.hidden = true;
    isEntered = false;
  }

  /** @param {MouseEvent} event */
  function follow(event) {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    close();
    if (link.pathname !== location.pathname) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (document.activeElement).blur();
    location.hash = link.hash;
    showWords(input.value);
  }

  input.addEventListener("focus", search);
  input.addEventListener("input", () => {
    isEntered = false;
    search();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    isEntered = true;
    search();
  });
  panel.addEventListener("click", follow);
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
    } else if (event.key === "Escape") {
      event.preventDefault();
      input.focus();
      close();
    }
  });
  // On a phone the form itself is the veil over the page.
  for (const kind of ["click", "focusin"]) {
    document.addEventListener(kind, ({ target }) => {
      if (target === form || !form.contains(/** @type {Node} */ (target))) close();
    });
  }
}

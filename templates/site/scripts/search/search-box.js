// The search box and its results. The index is loaded when the reader first asks for it.
import { element } from "../element.js";
import { leadingTo, showWords } from "./landing.js";
import { loadData } from "../loading.js";
import { bestHit, hitsIn, pattern } from "./matching.js";
import { entry, ranked } from "./ranking.js";
import { queryReader, wordsIn } from "./terms.js";

/**
 * @typedef {import("./ranking.js").IndexedSection} IndexedSection
 * @typedef {import("./matching.js").Term} Term
 */

const SHOWN_AT_A_TIME = 30;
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
 * @param {Term[]} terms
 */
function result(entry, terms) {
  const name = element("strong", {}, entry.chapter === entry.title ? entry.title : `${entry.chapter} › ${entry.title}`);
  const link = element("a", { href: root + leadingTo(entry.address, terms) }, name, excerpt(entry, terms.map(pattern)));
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

async function loadIndex() {
  const [rows, stemmer] = await Promise.all([loadData(`${root}search.js`), loadData(`${root}stemmer.js`)]);
  /** @type {IndexedSection[]} */
  const entries = rows.map(entry);
  return { entries, read: queryReader(stemmer, rows.flatMap((/** @type {string[]} */ row) => row.slice(1).flat())) };
}

/** @param {HTMLInputElement} input */
function focusOnSlash(input) {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches(":read-write");
    if (event.key !== "/" || event.metaKey || isTyping || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}

/** @param {HTMLFormElement} form */
export function offerSearch(form) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const panel = /** @type {HTMLElement} */ (form.querySelector(".found"));
  const [status, list] = panel.children;
  /** @type {ReturnType<typeof loadIndex> | undefined} */
  let loading;
  /** @type {Term[]} */
  let terms = [];
  /** @type {IndexedSection[]} */
  let found = [];
  let isEntered = false;
  const listEnd = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && showMore());

  /** More results follow whenever the last comes into sight. */
  function showMore() {
    const shown = list.children.length;
    list.append(...found.slice(shown, shown + SHOWN_AT_A_TIME).map((each) => result(each, terms)));
    listEnd.disconnect();
    if (list.children.length < found.length) listEnd.observe(list.children[list.children.length - 1]);
  }

  async function search() {
    form.classList.add("is-open");
    panel.hidden = !wordsIn(input.value).length;
    if (!loading) status.textContent = form.dataset.loading ?? "";
    loading ??= loadIndex();
    const index = await loading.catch(() => void (loading = undefined));
    const query = index?.read(input.value);
    terms = query?.terms ?? [];
    found = index && query ? ranked(index.entries, query) : [];
    list.replaceChildren();
    showMore();
    status.textContent = index ? counted(found.length, JSON.parse(form.dataset.counts ?? "")) : (form.dataset.failed ?? "");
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
    showWords(terms);
  }

  focusOnSlash(input);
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

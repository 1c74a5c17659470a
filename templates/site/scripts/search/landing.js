// A search result leads to a heading. From there, go on to the words, and mark them.
import { element } from "../element.js";
import { bestHit, fold, hitsIn, pattern } from "./matching.js";

/** @typedef {import("./matching.js").Term} Term */

const PARAMETER = "find";
// A term of the glossary heads its own entry.
const HEADINGS = "h1, h2, h3, h4, h5, h6, dt[id]";
const NOT_SEARCHED = ".spoiler, .fault, .actions, .contents, .notes, .scroll-note, button, svg, [role=doc-noteref]";
const IN_A_LINE = "a, b, code, del, em, i, ins, kbd, mark, s, small, span, strong, sub, sup, u";

/**
 * A section's address, with the words to find there.
 * @param {string} address
 * @param {Term[]} terms
 */
export function leadingTo(address, terms) {
  const parameters = new URLSearchParams(terms.map((term) => [PARAMETER, term.join(" ")]));
  return address.replace("#", () => `?${parameters}#`);
}

/**
 * The text from a heading to the next, and where each of its nodes is in it. A tile reads as its name.
 * @param {Element} heading
 */
function section(heading) {
  const walker = document.createTreeWalker(heading.closest("main") ?? heading, NodeFilter.SHOW_ALL, (node) =>
    node instanceof Element && node.matches(NOT_SEARCHED) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
  );
  walker.currentNode = heading;
  const runs = [];
  let text = "";
  for (let node; (node = walker.nextNode()); ) {
    if (node instanceof Text || (node instanceof HTMLImageElement && !node.matches("figure:not(.illustration) > *, .scroller > *"))) {
      const start = text.length;
      text += node instanceof Text ? node.data : node.alt;
      runs.push({ node, start, end: text.length });
    } else if (node instanceof Element) {
      if (node.matches(HEADINGS)) break;
      if (!node.matches(IN_A_LINE)) text += " ";
    }
  }
  return { text, runs };
}

/**
 * @param {Text | Element} node
 * @param {number} start
 * @param {number} end
 */
function marked(node, start, end) {
  const range = new Range();
  range.selectNode(node);
  if (node instanceof Text) {
    range.setStart(node, Math.max(0, start));
    range.setEnd(node, Math.min(node.length, end));
  }
  const mark = element("mark", { className: "hit" });
  range.surroundContents(mark);
  return mark;
}

/**
 * Mark the words in the section that the page's address names, and show the best of them.
 * @param {Term[]} terms
 */
export function showWords(terms) {
  for (const mark of document.querySelectorAll("mark.hit")) mark.replaceWith(...mark.childNodes);
  // Marking leaves empty pieces of text behind, and each would get a mark of its own.
  document.querySelector("main")?.normalize();
  const heading = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!heading) return;
  const { text, runs } = section(heading);
  const hits = hitsIn(fold(text), terms.map(pattern));
  const best = bestHit(hits);
  let goal = heading;
  // From the end, so that a mark moves no text that is still to be marked.
  for (const hit of hits.reverse()) {
    for (const { node, start } of runs.filter((run) => run.start < hit.end && hit.start < run.end).reverse()) {
      const mark = marked(node, hit.start - start, hit.end - start);
      if (hit === best) goal = mark;
    }
  }
  for (let inner = goal; inner.parentElement; inner = inner.parentElement) {
    if (inner.parentElement instanceof HTMLDetailsElement && !inner.matches("summary")) inner.parentElement.open = true;
  }
  heading.scrollIntoView();
  if (goal.getBoundingClientRect().bottom > 0.7 * innerHeight) goal.scrollIntoView({ block: "center" });
  goal.scrollIntoView({ block: "nearest", inline: "nearest" });
  // The keyboard and a screen reader go on from there.
  goal.tabIndex = -1;
  goal.focus({ preventScroll: true });
}

export function landOnWords() {
  const address = new URL(location.href);
  const terms = address.searchParams.getAll(PARAMETER).map((term) => term.split(" "));
  if (!terms.length) return;
  // Back and Reload then keep the reader's own place, and a link that is copied is plain.
  address.searchParams.delete(PARAMETER);
  history.replaceState(history.state, "", address);
  showWords(terms);
  // Pictures move the text as they arrive, and the browser makes for the heading until they have.
  const waiting = new AbortController();
  for (const kind of ["wheel", "pointerdown", "keydown"]) addEventListener(kind, () => waiting.abort(), waiting);
  addEventListener("load", () => setTimeout(() => waiting.signal.aborted || showWords(terms)));
}

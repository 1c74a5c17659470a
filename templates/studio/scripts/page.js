// The frame "Page". Only what has changed in it is replaced, so it keeps its place and its open hints.

import { element } from "../../site/scripts/element.js";
import { bytesOf, find, words } from "./chrome.js";

/** @import { Shown } from "./types.js" */

const ADDRESS = /studio-file:[0-9a-f]+\.\w+/g;

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName) return void old.parentNode?.replaceChild(fresh, old);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  const [was, now] = /** @type {Element[]} */ ([old, fresh]);
  for (const name of new Set([...was.getAttributeNames(), ...now.getAttributeNames()])) {
    const value = now.getAttribute(name);
    if (name === "open" || value === was.getAttribute(name)) continue;
    if (value === null) was.removeAttribute(name);
    else was.setAttribute(name, value);
  }
  patchChildren(was, now);
}

/**
 * Children are paired from the start while they read the same, and then from the end.
 * @param {Node} old
 * @param {Node} fresh
 */
function patchChildren(old, fresh) {
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  const shared = Math.min(olds.length, news.length);
  /** @param {Node} node */
  const reading = (node) => node.nodeName + (node.nodeType === Node.COMMENT_NODE ? "" : node.textContent);
  let same = olds.length === news.length ? shared : 0;
  while (same < shared && reading(olds[same]) === reading(news[same])) same++;
  for (const gone of olds.splice(same, olds.length - shared)) gone.remove();
  for (const added of news.splice(same, news.length - shared)) old.insertBefore(added, olds[same] ?? null);
  olds.forEach((node, at) => patch(node, news[at]));
}

/** @param {(target: Element) => void} onPress */
export async function makePage(onPress) {
  const frame = /** @type {HTMLIFrameElement} */ (find("iframe"));
  const isLoaded = () => frame.contentDocument?.readyState === "complete" && frame.contentDocument.querySelector("main");
  if (!isLoaded()) await new Promise((resolve) => frame.addEventListener("load", resolve));
  const page = /** @type {Document} */ (frame.contentDocument);
  const main = /** @type {HTMLElement} */ (page.querySelector("main"));
  /** @type {Map<string, string>} The blob of each file, by its address. */
  const blobs = new Map();

  function followShade() {
    const { shade } = document.documentElement.dataset;
    if (shade) page.documentElement.dataset.shade = shade;
  }
  new MutationObserver(followShade).observe(document.documentElement, { attributes: true });
  followShade();
  main.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target).closest("a, button, figure img");
    if (!target) return;
    event.preventDefault();
    onPress(target);
  });

  /** Python puts a comment with its line before each block. */
  function lineMarks() {
    const walker = page.createTreeWalker(main, NodeFilter.SHOW_COMMENT);
    const marks = [];
    while (walker.nextNode()) marks.push(/** @type {Comment} */ (walker.currentNode));
    return marks;
  }

  /** @param {string} address */
  function downloads(address) {
    const buttons = ["SVG", "PNG"].map((format) => element("button", { type: "button", value: address, name: format, ariaLabel: words("download", { format }) }, format));
    return element("span", { className: "downloads" }, ...buttons);
  }

  return {
    document: page,
    known: () => [...blobs.keys()],
    /** @param {Shown} shown */
    show({ html, files, language, direction }) {
      if (html === undefined) return;
      for (const [address, data] of Object.entries(files)) {
        const type = address.endsWith(".svg") ? "image/svg+xml" : "application/octet-stream";
        if (data !== null) blobs.set(address, URL.createObjectURL(new Blob([bytesOf(data)], { type })));
      }
      const holder = element("template", { innerHTML: html.replace(ADDRESS, (address) => blobs.get(address) ?? address) });
      const addresses = new Map([...blobs].map(([address, blob]) => [blob, address]));
      for (const picture of holder.content.querySelectorAll("figure:not(.illustration) > img, figure > .scroller > img")) {
        picture.closest("figure")?.prepend(downloads(addresses.get(picture.getAttribute("src") ?? "") ?? ""));
      }
      patchChildren(main, holder.content);
      Object.assign(page.documentElement, { lang: language, dir: direction });
      for (const [address, blob] of blobs) if (!(address in files) && blobs.delete(address)) URL.revokeObjectURL(blob);
    },
    /** @param {Node} node */
    lineOf: (node) => Number(lineMarks().findLast((mark) => mark.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING)?.data ?? 1),
    /** @param {number} line Its block is brought into view, unless some of it is there already. */
    reveal(line) {
      const before = lineMarks().filter((mark) => Number(mark.data) <= line);
      const mark = before.toSorted((a, b) => Number(a.data) - Number(b.data)).at(-1);
      const block = mark?.nextElementSibling ?? mark?.parentElement;
      const box = block?.getBoundingClientRect();
      if (box && (box.bottom < 0 || box.top > frame.clientHeight - 48)) frame.contentWindow?.scrollBy({ top: box.top - frame.clientHeight / 4 });
    },
  };
}

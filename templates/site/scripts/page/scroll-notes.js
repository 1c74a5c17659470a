// A figure or a table that is wider than the page says that it scrolls.
import { element } from "../element.js";

/**
 * @param {Element} scroller
 * @param {string} words
 */
export function noteScrolling(scroller, words) {
  const note = element("p", { className: "scroll-note", hidden: true }, words);
  scroller.after(note);
  const watcher = new ResizeObserver(() => (note.hidden = scroller.scrollWidth <= scroller.clientWidth + 1));
  for (const each of [scroller, ...scroller.children]) watcher.observe(each);
}

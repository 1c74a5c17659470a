// The sections that hold what a reader typed, best first.
import { fold } from "./matching.js";

/**
 * A row of the index. Its last item has phrases that are true of the section, such as "3 players".
 * @typedef {[string, string, string, string, string[]]} Row
 * @typedef {ReturnType<typeof entry>} IndexedSection
 */

/** @param {Row} row */
export function entry([address, chapter, title, text, phrases]) {
  const folded = { title: fold(title), chapter: fold(chapter), text: fold(text), phrases: phrases.map(fold) };
  return { address, chapter, title, text, folded };
}

/**
 * @param {string} phrase
 * @param {RegExp[]} words
 */
function isTyped(phrase, words) {
  return !/[\p{L}\p{N}]/u.test(words.reduce((rest, word) => rest.replace(word, " "), phrase));
}

/**
 * @param {IndexedSection} entry
 * @param {RegExp[]} words
 */
function score({ folded: { title, chapter, text, phrases } }, words) {
  const phrase = phrases.find((each) => isTyped(each, words)) ?? "";
  const points = words.map((w) => 12 * +w.test(phrase) + 6 * +w.test(title) + 4 * +w.test(chapter) + +w.test(text));
  return points.every(Boolean) ? points.reduce((a, b) => a + b) + 1 / (2 + title.length) : 0;
}

/**
 * @param {IndexedSection[]} entries
 * @param {RegExp[]} words
 */
export function ranked(entries, words) {
  const scored = entries.map((each) => ({ each, points: score(each, words) })).filter(({ points }) => points);
  return scored.sort((a, b) => b.points - a.points).map(({ each }) => each);
}

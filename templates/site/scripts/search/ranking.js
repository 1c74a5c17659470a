// The sections that hold what a reader typed, best first.
import { fold, isNumber, pattern } from "./matching.js";

/**
 * A row of the index. Its last item has phrases that are true of the section, such as "3 players",
 * or the term that it defines.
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
 * What each word is worth in a section, by where it stands. A phrase counts only if all of it was typed.
 * @param {IndexedSection} entry
 * @param {RegExp[]} words
 */
function pointsIn({ folded: { title, chapter, text, phrases } }, words) {
  const phrase = phrases.find((each) => isTyped(each, words)) ?? "";
  const forTitle = isTyped(title, words) ? 8 : 6;
  return words.map((word) => {
    /** @param {string} part */
    const isIn = (part) => Number(part.search(word) >= 0);
    const times = text.match(word)?.length ?? 0;
    return 12 * isIn(phrase) + forTitle * isIn(title) + 4 * isIn(chapter) + (2 * times) / (times + 1);
  });
}

/**
 * A section needs every number typed, and as many of the words as the best section has, but at least one.
 * For a question, half of the words will do, since its answer seldom repeats them all.
 * @param {IndexedSection[]} entries
 * @param {import("./terms.js").Query} query
 */
export function ranked(entries, { terms, isQuestion }) {
  const words = terms.map(pattern);
  const all = entries.map((section) => ({ section, points: pointsIn(section, words) }));
  const rarity = words.map((_, word) => Math.log(1 + all.length / (1 + all.filter(({ points }) => points[word]).length)));
  const areNumbers = terms.map(([form]) => isNumber(form));
  const found = all
    .filter(({ points }) => points.every((each, word) => each || !areNumbers[word]))
    .filter(({ points }) => !areNumbers.includes(false) || points.some((each, word) => each && !areNumbers[word]))
    .map(({ section, points }) => {
      const held = points.filter(Boolean).length;
      const sum = points.reduce((total, each, word) => total + each * rarity[word], 0);
      return { section, held, score: sum * held ** 2 };
    });
  const most = found.reduce((best, { held }) => Math.max(best, held), 1);
  const needed = isQuestion ? Math.min(most, Math.ceil(words.length / 2)) : most;
  return found
    .filter(({ held }) => held >= needed)
    .sort((a, b) => b.score - a.score)
    .map(({ section }) => section);
}

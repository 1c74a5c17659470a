// Where the words that a reader typed are in a text.

/** @typedef {{ start: number, end: number, word: number }} Hit */

const MOST_WORDS = 12;
// Words this many letters apart are seen together.
const NEAR = 90;

/**
 * Letter case and accents don't count. Each character keeps its place.
 * @param {string} text
 */
export function fold(text) {
  return text.replace(/[^ -@[-~]/g, (letter) => {
    const [plain, accent] = letter.toLowerCase().normalize("NFD");
    return accent && !/\p{M}/u.test(accent) ? letter : plain;
  });
}

/**
 * A number must match whole, and a tile either way round. A word matches from its start, without its English ending.
 * @param {string} query
 */
export function patterns(query) {
  const words = fold(query.normalize()).match(/\d+[-|]\d+|[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.slice(0, MOST_WORDS).map((word) => {
    const [, one, other] = word.match(/^(\d+)[-|](\d+)$/) ?? [];
    if (one) return new RegExp(`(?<!\\d)(?:${one}[-|–]${other}|${other}[-|–]${one})(?!\\d)`);
    if (/^\d+$/.test(word)) return new RegExp(`(?<!\\d)${word}(?!\\d)`);
    const stem = word.replace(/(?<=[a-z]{3})(ing|ed|es|s|e)$/, "");
    return new RegExp(/^[a-z]/.test(stem) ? `\\b${stem}[a-z]*` : stem, "u");
  });
}

/**
 * In order, and none over another.
 * @param {string} folded
 * @param {RegExp[]} words
 * @returns {Hit[]}
 */
export function hitsIn(folded, words) {
  const all = words.flatMap((pattern, word) =>
    [...folded.matchAll(new RegExp(pattern, `${pattern.flags}g`))].map((found) => ({
      start: found.index,
      end: found.index + found[0].length,
      word,
    })),
  );
  let reached = 0;
  return all.sort((a, b) => a.start - b.start).filter((hit) => hit.start >= reached && (reached = hit.end));
}

/**
 * The first hit of the passage that has the most of the words, and then the rarest.
 * @param {Hit[]} hits
 * @returns {Hit | undefined}
 */
export function bestHit(hits) {
  const counts = new Array(MOST_WORDS).fill(0);
  for (const { word } of hits) counts[word] += 1;
  const scores = hits.map(({ start }, place) => {
    const near = hits.slice(place, place + MOST_WORDS).filter((hit) => hit.start < start + NEAR);
    return [...new Set(near.map((hit) => hit.word))].sort().reduce((sum, word) => sum + MOST_WORDS + 1 / counts[word], 0);
  });
  return hits[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), 0))];
}

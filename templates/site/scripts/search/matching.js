// Where the words that a reader typed are in a text.

/**
 * A term is one typed word, in each form that counts as it. A form that ends in `*` is the start of a word.
 * @typedef {string[]} Term
 * @typedef {{ start: number, end: number, word: number }} Hit
 */

// A passage has at most this many hits.
const MOST_HITS = 12;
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

/** A tile is a number too. @param {string} word */
export function isNumber(word) {
  return /^[\d|-]+$/.test(word);
}

/**
 * A number must match whole, and a tile either way round. Not every script has spaces between its words.
 * @param {string} form
 */
function formPattern(form) {
  const [, one, other] = form.match(/^(\d+)[-|](\d+)$/) ?? [];
  if (one) return `(?<!\\d)(?:${one}[-|–]${other}|${other}[-|–]${one})(?!\\d)`;
  if (/^\d+$/.test(form)) return `(?<!\\d)${form}(?!\\d)`;
  const [, word, isStart] = form.match(/^([\p{L}\p{M}\p{N}]+)(\*)?$/u) ?? [];
  if (!word) return "(?!)"; // A link can hold anything.
  if (!isStart) return `(?<!\\p{L})${word}(?!\\p{L})`;
  return /^[a-z]/.test(word) ? `\\b${word}[a-zßæœø]*` : word;
}

/**
 * It finds the term in folded text.
 * @param {Term} term
 */
export function pattern(term) {
  // Whole words come last in a term, and match more of the text than a start does.
  return new RegExp(term.map(formPattern).reverse().join("|"), "gu");
}

/**
 * In order, and none over another.
 * @param {string} folded
 * @param {RegExp[]} words
 * @returns {Hit[]}
 */
export function hitsIn(folded, words) {
  const all = words.flatMap((each, word) =>
    [...folded.matchAll(each)].map((found) => ({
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
  /** @type {number[]} */
  const counts = [];
  for (const { word } of hits) counts[word] = (counts[word] ?? 0) + 1;
  const scores = hits.map(({ start }, place) => {
    const near = hits.slice(place, place + MOST_HITS).filter((hit) => hit.start < start + NEAR);
    return [...new Set(near.map((hit) => hit.word))].sort().reduce((sum, word) => sum + MOST_HITS + 1 / counts[word], 0);
  });
  return hits[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), 0))];
}

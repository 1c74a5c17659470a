// From what a reader typed to the words to look for. The stemmer and the stop words are Lunr's.
import { fold, isNumber } from "./matching.js";

/**
 * @typedef {{ stem: (word: string) => string, isStopWord: (word: string) => boolean }} Stemmer
 * @typedef {import("./matching.js").Term} Term
 * @typedef {{ terms: Term[], isQuestion: boolean }} Query
 */

const MOST_TERMS = 12;
const WORD = /\d+[-|]\d+|[\p{L}\p{M}\p{N}]+/gu;
// Lunr's English stop words have "what", but not "what's" or "don't".
const CONTRACTION = /\w+n['’]t\b|(?<=\w)['’](s|d|m|ll|re|ve)(?!\p{L})/giu;
const IS_GERMAN = /^de\b/i.test(document.documentElement.lang);

/** @param {string} text */
export function wordsIn(text) {
  return text.normalize().toLowerCase().match(WORD) ?? [];
}

/**
 * German may be typed with "ue" for "ü", and so on. The "ue" of "neue" or "Quelle" is no umlaut.
 * @param {string} word
 */
function respelt(word) {
  return IS_GERMAN ? word.replace(/([ao]|(?<![aeq])u)e/g, "$1\u0308").normalize() : word;
}

/**
 * Makes a reader of queries, which gives each word with the book's other words of the same stem.
 * @param {Stemmer} stemmer
 * @param {string[]} texts all that is searched
 * @returns {(typed: string) => Query}
 */
export function queryReader({ stem, isStopWord }, texts) {
  /** @param {string} word */
  const stemOf = (word) => fold(stem(respelt(word)));
  /** @type {Map<string, string[]>} */
  const forms = new Map();
  for (const word of new Set(texts.flatMap(wordsIn))) {
    const key = stemOf(word);
    forms.set(key, [...(forms.get(key) ?? []), fold(word)]);
  }

  /** @param {string} word */
  function term(word) {
    if (isNumber(word)) return [word];
    return [...new Set([`${fold(word)}*`, `${fold(respelt(word))}*`, ...(forms.get(stemOf(word)) ?? [])])];
  }

  return (typed) => {
    const all = [...new Set(wordsIn(typed.replace(CONTRACTION, "")))];
    const telling = all.filter((word) => ![word, respelt(word), fold(word)].some(isStopWord));
    const words = telling.length ? telling : all;
    return { terms: words.slice(0, MOST_TERMS).map(term), isQuestion: words.length < all.length };
  };
}

// What the browser keeps of a reader's play. It may refuse to, and play then goes on without.

/**
 * `moves` are the reader's own, and `linked` are those of a position that came in a link.
 * @typedef {{ moves?: string[], linked?: string[], isSolved?: boolean, frame?: number, seen?: number }} Progress
 */

/**
 * @param {string} key
 * @returns {Progress}
 */
export function recall(key) {
  try {
    return { ...JSON.parse(localStorage.getItem(`donimoes-${key}`) ?? "{}") };
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {Progress} progress
 */
export function keep(key, progress) {
  try {
    localStorage.setItem(`donimoes-${key}`, JSON.stringify({ ...recall(key), ...progress }));
  } catch {
    // The page's address still has the position.
  }
}

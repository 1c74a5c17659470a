// An open player is in the page's address, so Back closes it, and a link or a reload opens it.

const FORM = /^#\/([^/]+)(?:\/(.*))?$/;

/** The name of what is open, and the moves that have been made in it. */
export function readAddress() {
  const [, name, moves] = FORM.exec(location.hash) ?? [];
  // Unlike `decodeURIComponent`, this lets a mangled move through, for the rules to say so.
  return { name, moves: moves?.split(",").filter(Boolean).map((move) => new URLSearchParams(`move=${move}`).get("move") ?? "") };
}

/**
 * @param {string} name
 * @param {string[]} moves
 */
export function writeAddress(name, moves = []) {
  const typed = moves.map((move) => encodeURIComponent(move).replaceAll("%20", "+")).join(",");
  const hash = `#/${name}${typed && "/"}${typed}`;
  try {
    if (readAddress().name) history.replaceState(history.state, "", hash);
    else history.pushState({ isPlayer: true }, "", hash);
  } catch {
    // Safari allows only so many changes in a minute.
  }
  return new URL(hash, location.href).href;
}

/** @returns {boolean} whether it goes back in the history, so that a `hashchange` is to come */
export function leaveAddress() {
  if (!readAddress().name) return false;
  const goesBack = Boolean(history.state?.isPlayer);
  if (goesBack) history.back();
  else history.replaceState(null, "", location.pathname + location.search);
  return goesBack;
}

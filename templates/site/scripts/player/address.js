// An open player is in the page's address, so Back closes it, and a link or a reload opens it.

const FORM = /^#\/([^/]+)(?:\/(.*))?$/;

/** The name of what is open, and the moves that have been made in it. */
export function readAddress() {
  const [, name, moves] = FORM.exec(location.hash) ?? [];
  try {
    return { name, moves: moves?.split(",").map((move) => decodeURIComponent(move.replaceAll("+", " "))) };
  } catch {
    return { name };
  }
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

export function leaveAddress() {
  if (!readAddress().name) return;
  if (history.state?.isPlayer) history.back();
  else history.replaceState(null, "", location.pathname + location.search);
}

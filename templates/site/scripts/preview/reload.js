// Reloads a preview page when the book changes, and leaves the author where they were.

const KEPT = "donimoes:preview";

/** @param {string | undefined} version That of the book, when this page was made. */
export function reloadOnChange(version) {
  const folds = namedFolds();
  const asWritten = new Map([...folds].map(([name, fold]) => [name, fold.open]));
  /** @type {EventSource | undefined} */
  let changes;

  function reload() {
    changes?.close();
    const toggled = [...folds].filter(([name, fold]) => fold.open !== asWritten.get(name));
    // The player opens again from its own address, which starts with `#/`.
    const hash = location.hash.startsWith("#/") ? "" : location.hash;
    const open = toggled.map(([name, fold]) => [name, fold.open]);
    sessionStorage.setItem(KEPT, JSON.stringify({ top: scrollY, hash, open }));
    // WebKit would go back to the heading in the address.
    if (hash) history.replaceState(history.state, "", location.pathname + location.search);
    history.scrollRestoration = "manual";
    location.reload();
  }

  // A browser allows few connections to one server, so a hidden tab gives its own up.
  function listen() {
    changes?.close();
    if (document.hidden) return;
    changes = new EventSource("/.changes");
    changes.onmessage = ({ data }) => data === version || reload();
  }

  // Only once it is back in its place, or a quick second save would keep the wrong one.
  restorePlace(folds, () => {
    document.addEventListener("visibilitychange", listen);
    listen();
  });
}

/**
 * @param {Map<string, HTMLDetailsElement>} folds
 * @param {() => void} then
 */
function restorePlace(folds, then) {
  const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
  sessionStorage.removeItem(KEPT);
  if (!kept) return then();
  for (const [name, isOpen] of kept.open) folds.get(name)?.toggleAttribute("open", isOpen);
  const scroll = () => scrollTo({ top: kept.top, behavior: "instant" });
  scroll();
  addEventListener("load", () => {
    scroll();
    setTimeout(() => {
      if (kept.hash) history.replaceState(history.state, "", kept.hash);
      history.scrollRestoration = "auto";
      then();
    });
  });
}

/** Each hint or answer is known by the nearest id and its title, which outlast most edits. */
function namedFolds() {
  /** @type {Map<string, HTMLDetailsElement>} */
  const folds = new Map();
  let place = "";
  for (const each of document.querySelectorAll(":is(h1, h2, h3, h4, h5, h6, li)[id], details")) {
    if (each instanceof HTMLDetailsElement) {
      let name = each.id || `${place} ${each.querySelector("summary")?.textContent}`;
      while (folds.has(name)) name += "+";
      folds.set(name, each);
    } else place = each.id;
  }
  return folds;
}

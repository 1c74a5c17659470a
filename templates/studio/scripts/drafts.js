// Keeps what is typed in the browser's storage, at each key, and tells the studio's other tabs.

import { say, words } from "./chrome.js";

/**
 * @template Draft
 * @param {string} book tells its drafts from any other's
 * @param {(chapter: string) => void} onOtherTab
 */
export function makeDrafts(book, onOtherTab) {
  const prefix = `donimoes-studio:${book}\n`;
  /** @type {Map<string, Draft>} */
  const drafts = new Map();
  /** @type {Set<string>} Those that the browser would not store. */
  const unkept = new Set();

  /** @param {string | null} key */
  function recall(key) {
    const chapter = key?.startsWith(prefix) ? key.slice(prefix.length) : undefined;
    if (chapter === undefined || unkept.has(chapter)) return undefined;
    const stored = localStorage.getItem(prefix + chapter);
    if (stored) drafts.set(chapter, JSON.parse(stored));
    else drafts.delete(chapter);
    return chapter;
  }

  try {
    Object.keys(localStorage).forEach(recall);
  } catch {
    // A browser may refuse storage. `set` says so, once there is something to lose.
  }
  addEventListener("storage", ({ key }) => {
    const chapter = recall(key);
    if (chapter !== undefined) onOtherTab(chapter);
  });
  addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());

  return {
    all: drafts,
    /**
     * @param {string} chapter
     * @param {Draft} [draft] With none, it is forgotten.
     */
    set(chapter, draft) {
      if (JSON.stringify(draft) === JSON.stringify(drafts.get(chapter))) return;
      if (draft) drafts.set(chapter, draft);
      else drafts.delete(chapter);
      try {
        if (draft) localStorage.setItem(prefix + chapter, JSON.stringify(draft));
        else localStorage.removeItem(prefix + chapter);
        unkept.delete(chapter);
      } catch {
        if (!draft) return void unkept.delete(chapter);
        if (!unkept.has(chapter)) say(words("unkept"), true);
        unkept.add(chapter);
      }
    },
    isKept: () => !unkept.size,
  };
}

// A browser's storage belongs to one port, but its cookies are shared by all. So a cookie tells where a book's drafts are.
const NOTED_SECONDS = 30 * 24 * 60 * 60;

/**
 * @param {string} digest stands for the book, since other programs on this computer are sent the cookie
 * @param {boolean} hasDrafts
 */
export function notePort(digest, hasDrafts) {
  document.cookie = `donimoes-${digest}-${location.port}=unsaved; path=/; samesite=strict; max-age=${hasDrafts ? NOTED_SECONDS : 0}`;
}

/** @param {string} digest */
export function portsWithDrafts(digest) {
  return [...document.cookie.matchAll(new RegExp(`donimoes-${digest}-(\\d+)=`, "g"))].map(([, port]) => port);
}

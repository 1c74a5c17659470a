// One chapter, kept in the browser. It comes from a file or a link, and leaves as either.

import { attempt, download, find, given, onPress, question, say, words } from "./chrome.js";
import { makeDrafts } from "./drafts.js";

/** @import { Editor } from "./editor.js" */
/** @import { Ask, Store } from "./types.js" */

const CHAPTER = "chapter.md";

/**
 * @param {Editor} editor
 * @param {Ask} ask
 * @returns {Store & { start: () => Promise<void> }}
 */
export function browserStore(editor, ask) {
  /** @type {ReturnType<typeof makeDrafts<{ text: string, name: string, isSaved: boolean }>>} */
  const drafts = makeDrafts(new URL(".", location.href).pathname, () => editor.replace(draft().text));
  // The starter is not stored until it is changed.
  const draft = () => drafts.all.get(CHAPTER) ?? { text: given.starter, name: CHAPTER, isSaved: true };
  const forgetLink = () => location.hash && history.replaceState(null, "", location.pathname + location.search);

  function keep() {
    if (editor.text() !== draft().text) {
      drafts.set(CHAPTER, { ...draft(), text: editor.text(), isSaved: false });
      forgetLink();
    }
    find("#state").textContent = draft().isSaved ? "" : words(drafts.isKept() ? "kept" : "unsaved");
  }

  async function save() {
    download(draft().name, new Blob([editor.text()], { type: "text/markdown" }));
    drafts.set(CHAPTER, { ...draft(), isSaved: true });
    keep();
  }

  /**
   * Undo brings the old text back too.
   * @param {string} text
   * @param {string} name
   */
  async function take(text, name) {
    if (text === editor.text()) return;
    const choice = draft().isSaved || !editor.text().trim() ? "replace" : await question("#replacing");
    if (choice === "save") await save();
    if (!choice) return;
    drafts.set(CHAPTER, { text, name, isSaved: true });
    editor.replace(text);
    editor.goTo({ from: 0 });
  }

  async function followLink() {
    if (!location.hash.startsWith("#text=")) return;
    const { text } = await ask({ do: "unpack", fragment: location.hash });
    await take(text, CHAPTER);
    if (text !== editor.text()) forgetLink();
  }

  const chooser = /** @type {HTMLInputElement} */ (find("#file"));
  chooser.onchange = () =>
    attempt(async () => {
      const [file] = chooser.files ?? [];
      const reader = new FileReader();
      // Python refuses what is over its limit, and need not see much more than that to know.
      reader.readAsDataURL(file.slice(0, 25_000_000));
      await new Promise((resolve, reject) => Object.assign(reader, { onload: resolve, onerror: () => reject(reader.error) }));
      chooser.value = "";
      const { text } = await ask({ do: "decode", name: file.name, data: String(reader.result).split(",")[1] ?? "" });
      forgetLink();
      await take(text, file.name);
    });
  onPress("#open", () => chooser.click());
  onPress("#share", async () => {
    history.replaceState(null, "", (await ask({ do: "share", text: editor.text() })).fragment);
    try {
      await navigator.clipboard.writeText(location.href);
      say(words("copied"));
    } catch {
      say(words("uncopied"));
    }
  });
  addEventListener("hashchange", () => attempt(followLink));

  return {
    chapter: () => CHAPTER,
    texts: () => ({ [CHAPTER]: editor.text() }),
    open: async () => {},
    keep,
    save,
    start() {
      editor.open(CHAPTER, draft().text);
      return followLink();
    },
  };
}

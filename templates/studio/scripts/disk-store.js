// The chapters of a book on disk. What is not saved yet is kept in the browser.

import { element } from "../../site/scripts/element.js";
import { attempt, bytesOf, download, find, onPress, question, say, words } from "./chrome.js";
import { makeDrafts, notePort, portsWithDrafts } from "./drafts.js";

/** @import { Editor } from "./editor.js" */
/** @import { Ask, Store } from "./types.js" */
/** @typedef {{ text: string, version: string }} Copy `version` is that of the file which the text began as. */

/** @param {string} line of a unified diff */
function changeLine(line) {
  if (line.startsWith("@@")) return "⋯\n";
  if (line.startsWith(" ")) return ` ${line}\n`;
  return line.startsWith("+") ? element("ins", {}, `+ ${line.slice(1)}\n`) : element("del", {}, `− ${line.slice(1)}\n`);
}

/**
 * @param {Editor} editor
 * @param {Ask} ask
 * @param {() => void} onReturn is called when the author comes back, since any file may have changed
 * @returns {Store & { start: () => Promise<void> }}
 */
export function diskStore(editor, ask, onReturn) {
  const menu = /** @type {HTMLSelectElement} */ (find("#chapters"));
  /** @type {ReturnType<typeof makeDrafts<Copy>>} */
  let drafts;
  /** @type {string[]} */
  let chapters = [];
  let chapter = "";
  let digest = "";
  /** @type {Copy} The open chapter's file, as it was last seen. */
  let file = { text: "", version: "" };

  const draft = () => drafts.all.get(chapter);
  const texts = () => ({ ...Object.fromEntries([...drafts.all].map(([name, { text }]) => [name, text])), [chapter]: editor.text() });

  function showState() {
    const names = new Set([...chapters, ...drafts.all.keys(), chapter]);
    menu.replaceChildren(...[...names].map((name) => new Option(drafts.all.has(name) ? `• ${name}` : name, name, false, name === chapter)));
    find("#state").textContent = words(draft() ? "unsaved" : "saved");
    notePort(digest, drafts.all.size > 0);
  }

  function keep() {
    const text = editor.text();
    drafts.set(chapter, text === file.text ? undefined : { text, version: (draft() ?? file).version });
    showState();
  }

  /** @param {string} name */
  async function open(name) {
    if (name === chapter) return;
    try {
      file = await ask({ do: "read", chapter: name });
    } catch (error) {
      // The draft of a file that is gone can still be read and copied.
      if (drafts.all.has(name)) file = { text: "", version: "" };
      else throw error;
    } finally {
      menu.value = chapter;
    }
    chapter = name;
    history.replaceState(null, "", `#${encodeURIComponent(name)}`);
    editor.open(name, (draft() ?? file).text);
  }

  /** With nothing unsaved, the editor follows the file. */
  async function refresh() {
    const [name, before] = [chapter, file];
    const [now, listed] = await Promise.all([ask({ do: "read", chapter }), ask({ do: "chapters" })]);
    chapters = listed.chapters;
    if (name !== chapter || before !== file) return;
    // If the file is gone, its text is all that is left of it, and counts as unsaved.
    if (!now.version && !draft() && file.text) drafts.set(chapter, file);
    file = now;
    editor.replace((draft() ?? file).text);
    showState();
    onReturn();
  }

  /** @param {string} [version] that the author has chosen to replace */
  async function save(version = (draft() ?? file).version) {
    const [name, text] = [chapter, editor.text()];
    const reply = await ask({ do: "save", chapter, text, version });
    if (!reply.changes) {
      const later = drafts.all.get(name);
      drafts.set(name, later && later.text !== text ? { ...later, version: reply.version } : undefined);
      if (name === chapter) file = { text, version: reply.version };
      return keep();
    }
    await open(name);
    find("#changed pre").replaceChildren(...reply.changes.map(changeLine));
    const choice = await question("#changed");
    if (choice === "mine") await save(reply.version);
    if (choice !== "theirs") return undefined;
    file = { text: reply.text, version: reply.version };
    editor.replace(file.text);
    return keep();
  }

  async function add() {
    const title = /** @type {HTMLInputElement} */ (find("#adding input"));
    title.value = "";
    if (!(await question("#adding"))) return;
    const added = await ask({ do: "add", title: title.value, beside: chapter });
    chapters = added.chapters;
    await open(added.chapter);
    editor.goTo({ from: editor.text().length });
    editor.focus();
    if (!added.isListed) say(words("unlisted", { file: added.chapter }), true);
  }

  menu.onchange = () => attempt(() => open(menu.value));
  onPress("#add", add);
  onPress("#pdf", async () => {
    say(words("typesetting"), true);
    const { name, data } = await ask({ do: "pdf", texts: texts() });
    download(name, new Blob([bytesOf(data)], { type: "application/pdf" }));
    say("");
  });

  return {
    chapter: () => chapter,
    texts,
    open,
    keep,
    save: () => save(),
    async start() {
      const listed = await ask({ do: "chapters" });
      ({ chapters, digest } = listed);
      const port = portsWithDrafts(digest).find((each) => each !== location.port);
      if (port) say(words("elsewhere", { port }), true);
      drafts = makeDrafts(listed.book, (name) => {
        const typed = name === chapter && draft();
        if (typed) editor.replace(typed.text);
        else attempt(refresh);
      });
      addEventListener("focus", () => chapter && attempt(refresh));
      const wanted = chapters.find((name) => `#${encodeURIComponent(name)}` === location.hash);
      await (chapters.length ? open(wanted ?? chapters.find((name) => drafts.all.has(name)) ?? chapters[0]) : add());
    },
  };
}

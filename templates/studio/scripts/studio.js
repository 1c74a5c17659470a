// Joins the studio's parts: the text, its faults, the board and the page.

import { element } from "../../site/scripts/element.js";
import { boardEditor } from "../board-editor.js";
import { browserStore } from "./browser-store.js";
import { attempt, find, onPress, showTab } from "./chrome.js";
import { diskStore } from "./disk-store.js";
import { makeEditor } from "./editor.js";
import { explanation, listFaults } from "./faults.js";
import { makePage } from "./page.js";
import { downloadPicture } from "./pictures.js";
import { browserPython, serverPython } from "./python.js";
import { makeSolving } from "./solving.js";

/** @import { Fault, Mend, Shown } from "./types.js" */

// Long enough that a burst of keys asks for one page.
const PAUSE_MILLISECONDS = 60;

const isServed = "served" in document.body.dataset;
const python = isServed ? serverPython() : browserPython();
const { ask } = python;
const editor = makeEditor({ onText, onCursor, explain: (fault) => explanation(fault, mend) });
const store = isServed ? diskStore(editor, ask, askForPage) : browserStore(editor, ask);
const board = boardEditor(find("#board"), (request) => ask({ ...request, chapter: store.chapter() }), editor.rewrite);
const solving = makeSolving(python, editor, store, insert);
const page = makePage((target) => attempt(() => pressInPage(/** @type {HTMLElement} */ (target))));
let timer = 0;
let isWanted = false;
/** @type {Promise<void> | undefined} */
let drawing;
/** @type {{ start: number, text: string } | undefined} */
let onBoard;

function onText() {
  store.keep();
  askForPage();
}

function askForPage() {
  find(".sheet").ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = 0;
    isWanted = true;
    drawing ??= attempt(drawPage).finally(() => {
      drawing = undefined;
      find("#starting").hidden = true;
      find(".sheet").ariaBusy = String(timer !== 0);
    });
  }, PAUSE_MILLISECONDS);
}

/** One request at a time, and always for the latest text. */
async function drawPage() {
  const { known, show } = await page;
  while (isWanted) {
    isWanted = false;
    const [chapter, text] = [store.chapter(), editor.text()];
    /** @type {Shown} */
    const shown = await ask({ do: "page", chapter, texts: store.texts(), known: known() });
    if (chapter !== store.chapter()) continue;
    show(shown);
    if (text !== editor.text()) continue;
    editor.mark(shown);
    listFaults(shown.faults, goToFault, mend);
  }
}

/** @param {boolean} isByHand */
function onCursor(isByHand) {
  if (isByHand) page.then(({ reveal }) => reveal(editor.line()));
  const fence = editor.fence();
  if (fence?.isStale || (fence?.start === onBoard?.start && fence?.text === onBoard?.text)) return;
  onBoard = fence && { start: fence.start, text: fence.text };
  find("#board").hidden = !fence;
  if (fence) board.show(fence.text);
  else board.hide();
}

/** @param {Mend} chosen */
function mend({ from, to, insert: text, was }) {
  if (editor.text().slice(from, to) !== was) return;
  editor.apply({ from, to, insert: text }, from + text.length);
  editor.focus();
}

/** @param {Fault} fault */
async function goToFault(fault) {
  if (fault.chapter) await store.open(fault.chapter);
  showTab("source");
  editor.goTo(fault);
  editor.focus();
}

/**
 * @param {string} block
 * @param {number} line that it goes after
 * @returns {Promise<void>}
 */
async function insert(block, line) {
  const text = editor.text();
  const edit = await ask({ do: "place", text, line, block });
  if (text !== editor.text()) return insert(block, line);
  showTab("source");
  editor.apply(edit, edit.from + edit.insert.trimEnd().length);
  editor.focus();
  return revealWhenDrawn();
}

async function revealWhenDrawn() {
  await new Promise((resolve) => setTimeout(resolve, 2 * PAUSE_MILLISECONDS));
  await drawing;
  (await page).reveal(editor.line());
}

/** @param {HTMLElement} target a link, a button or a picture */
async function pressInPage(target) {
  const line = (await page).lineOf(target);
  if (target.matches("a")) return followLink(target.getAttribute("href") ?? "", target.textContent);
  if (target.dataset.solve) return solving.solve(target, line);
  if (target.dataset.problem || target.dataset.frames) return solving.play(target, line);
  if (target.matches("img")) return editor.goTo({ line: line + 1 });
  const { name, value } = /** @type {HTMLButtonElement} */ (target);
  const { svg } = await ask({ do: "picture", chapter: store.chapter(), address: value });
  return downloadPicture(svg, name, `${store.chapter().replace(/^.*\/|\.\w+$/g, "")}-${line}`);
}

/**
 * @param {string} href
 * @param {string} text
 */
async function followLink(href, text) {
  if (href.startsWith("blob:")) return element("a", { href, download: text }).click();
  if (!href.startsWith("#")) return void window.open(href, "_blank", "noopener,noreferrer");
  const [id, chapter] = href.slice(1).split("/").map(decodeURIComponent);
  if (chapter) await store.open(chapter).then(revealWhenDrawn);
  const place = (await page).document.getElementById(id);
  place?.querySelector("details.spoiler")?.setAttribute("open", "");
  return place?.scrollIntoView();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && !event.defaultPrevented && event.key.toLowerCase();
  const isOnBoard = event.target instanceof Element && event.target.matches("#board :not(input, textarea)");
  if (key === "s") attempt(store.save);
  else if (isOnBoard && (key === "z" || key === "y")) (key === "y" || event.shiftKey ? editor.redo : editor.undo)();
  else return;
  event.preventDefault();
}

onPress("#save", store.save);
onPress("#undo", editor.undo);
onPress("#redo", editor.redo);
for (const tab of ["source", "page"]) {
  onPress(`[role=tab][data-tab=${tab}]`, async () => {
    showTab(tab);
    (await page).reveal(editor.line());
  });
}
find("#examples").onclick = ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  find("#examples").hidePopover();
  attempt(() => insert(target.value, editor.line()));
};
// The board takes its room from the page, which must still show the diagram.
new ResizeObserver(() => onBoard && page.then(({ reveal }) => reveal(editor.line()))).observe(find("#board"));
addEventListener("keydown", onKey);
page.then((made) => made.document.addEventListener("keydown", onKey));
attempt(store.start);

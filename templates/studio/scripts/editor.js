// The text, in CodeMirror. Python says where its faults and its diagrams are.

import { find, given, plain, words } from "./chrome.js";

/** @import { Edit, Fault, Fence } from "./types.js" */
/** @import { EditorState } from "@codemirror/state" */
/** @import { DecorationSet, ViewUpdate } from "@codemirror/view" */
/** @typedef {ReturnType<typeof makeEditor>} Editor */

/** @type {typeof import("../../../scripts/codemirror.js")} */
const cm = /** @type {any} */ (window).CodeMirror;

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const tint = cm.StateEffect.define();
const tinted = cm.StateField.define({
  create: () => cm.Decoration.none,
  update: (lines, change) => change.effects.find((effect) => effect.is(tint))?.value ?? lines.map(change.changes),
  provide: (field) => cm.EditorView.decorations.from(field),
});

/** @param {{ onText: () => void, onCursor: (isByHand: boolean) => void, explain: (fault: Fault) => Node }} hooks */
export function makeEditor({ onText, onCursor, explain }) {
  /** @type {Fence[]} */
  let fences = [];
  /** @type {{ from?: number, to?: number }[]} These move with the text round them. */
  let places = [];
  /** @type {Map<string, EditorState>} Each chapter keeps its own undo. */
  const states = new Map();
  let name = "";

  /** @param {ViewUpdate} update */
  function follow({ changes, docChanged, selectionSet }) {
    if (docChanged) {
      for (const fence of fences) {
        fence.isStale ||= Boolean(changes.touchesRange(fence.start, fence.to + 1));
        fence.start = changes.mapPos(fence.start);
      }
      for (const place of [...fences, ...places]) {
        if (place.from === undefined || place.to === undefined) continue;
        [place.from, place.to] = [changes.mapPos(place.from), changes.mapPos(place.to, 1)];
      }
      onText();
    }
    if (docChanged || selectionSet) onCursor(!docChanged);
  }

  // The usual Enter copies the indentation, which shifts a row of a diagram that is typed as it is shown.
  /** @type {import("@codemirror/view").Command} */
  function newLine({ state, dispatch }) {
    if (!state.readOnly) dispatch(state.update(state.replaceSelection("\n"), { scrollIntoView: true, userEvent: "input" }));
    return true;
  }

  const extensions = [
    cm.lineNumbers(),
    cm.highlightSpecialChars(),
    cm.history(),
    cm.search({ top: true }),
    cm.keymap.of([{ key: "Enter", run: newLine, shift: newLine }, ...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap]),
    new cm.Language(cm.defineLanguageFacet(), cm.markdownParser),
    cm.syntaxHighlighting(cm.classHighlighter),
    tinted,
    cm.EditorView.lineWrapping,
    cm.EditorView.contentAttributes.of({ "aria-label": words("source"), tabindex: "0" }),
    cm.EditorState.phrases.of(Object.fromEntries(Object.entries(given.phrases).map(([id, html]) => [id, plain(html)]))),
    cm.EditorView.updateListener.of(follow),
  ];
  // Until a chapter is open, there is nowhere to keep what is typed.
  const view = new cm.EditorView({ parent: find("#source"), extensions: [extensions, cm.EditorState.readOnly.of(true)] });
  const text = () => view.state.doc.toString();
  const cursor = () => view.state.selection.main.head;

  // The faults, and on a phone the board, take their room from the editor. They must not cover the cursor.
  let bottom = 0;
  new ResizeObserver(() => {
    const [was, at] = [bottom, view.coordsAtPos(cursor())];
    bottom = view.dom.getBoundingClientRect().bottom;
    if (at && at.top < was && at.bottom > bottom) view.dispatch({ effects: cm.EditorView.scrollIntoView(cursor(), { yMargin: 40 }) });
  }).observe(view.dom);

  /**
   * As one step of undo.
   * @param {Edit} edit
   * @param {number} [anchor] where the cursor goes
   */
  function apply(edit, anchor) {
    const moved = anchor === undefined ? {} : { selection: { anchor }, effects: cm.EditorView.scrollIntoView(anchor, { y: "center" }) };
    view.dispatch({ changes: edit, annotations: cm.isolateHistory.of("full"), ...moved });
  }

  /** @param {string} insert for the whole text. What is the same at its start and its end stays in place. */
  function replace(insert) {
    const old = text();
    let [from, to, end] = [0, old.length, insert.length];
    while (from < Math.min(to, end) && old[from] === insert[from]) from++;
    while (from < Math.min(to, end) && old[to - 1] === insert[end - 1]) [to, end] = [to - 1, end - 1];
    if (old !== insert) apply({ from, to, insert: insert.slice(from, end) });
  }

  /** @param {Fence} fence */
  const lastLine = ({ to, lacks }) => view.state.doc.lineAt(Math.min(lacks ? to : to + 1, view.state.doc.length));
  const fence = () => fences.find((each) => each.start <= cursor() && cursor() <= lastLine(each).to);

  return {
    text,
    apply,
    replace,
    fence,
    line: () => view.state.doc.lineAt(cursor()).number,
    undo: () => cm.undo(view),
    redo: () => cm.redo(view),
    focus: () => view.focus(),
    /**
     * @param {string} chapter
     * @param {string} doc
     */
    open(chapter, doc) {
      states.set(name, view.state);
      const kept = states.get((name = chapter));
      [fences, places] = [[], []];
      view.setState(kept?.doc.toString() === doc ? kept : cm.EditorState.create({ doc, extensions }));
      onText();
      onCursor(false);
    },
    /** @param {{ from?: number, line?: number | null }} place */
    goTo({ from, line }) {
      const { doc } = view.state;
      const anchor = from ?? doc.line(Math.min(line ?? 1, doc.lines)).from;
      view.dispatch({ selection: { anchor }, effects: cm.EditorView.scrollIntoView(anchor, { y: "center" }) });
    },
    /** @param {string} diagram the new text of the fence that the cursor is in */
    rewrite(diagram) {
      const own = fence();
      if (!own || own.isStale) return;
      const lines = diagram.replace(/\n$/, "").split("\n");
      const insert = lines.map((line) => `\n${own.margin}${line}`.replace(/ +$/, "")).join("");
      const [opening, closing] = own.lacks ?? ["", ""];
      const from = own.from + opening.length;
      apply({ from: own.from, to: own.to, insert: opening + insert + closing });
      Object.assign(own, { text: lines.join("\n"), from, to: from + insert.length, lacks: undefined, isStale: false });
      onCursor(false);
    },
    /** @param {{ faults: Fault[], fences: Fence[] }} found in the text as it is now */
    mark(found) {
      const { doc } = view.state;
      fences = found.fences;
      places = found.faults.flatMap((fault) => [fault, ...fault.mends]);
      const underlined = found.faults.flatMap((fault) => {
        const { from, to, message, severity } = fault;
        if (from === undefined || to === undefined) return [];
        return { from, to, message, severity: severity === "note" ? /** @type {const} */ ("info") : severity, renderMessage: () => explain(fault) };
      });
      const lines = fences.flatMap((each) => {
        const [first, last] = [doc.lineAt(each.start).number, lastLine(each).number];
        return Array.from({ length: last - first + 1 }, (_, more) => doc.line(first + more).from);
      });
      const style = cm.Decoration.line({ class: "cm-fence" });
      view.dispatch(cm.setDiagnostics(view.state, underlined), { effects: tint.of(cm.Decoration.set(lines.map((at) => style.range(at)), true)) });
      onCursor(false);
    },
  };
}

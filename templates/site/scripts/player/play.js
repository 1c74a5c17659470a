// Plays by the book's own rules, which run in a worker: each touch is a request, and each answer is a view.

import { writeAddress } from "./address.js";
import { makeBoard } from "./board.js";
import { makeControls } from "./controls.js";
import { keep, recall } from "./progress.js";
import { startRules } from "./runtime.js";

/** @import { Dialog } from "./dialog.js" */
/** @import { Rules } from "./runtime.js" */
/** @import { Extension, Request, View } from "./types.js" */

/** @type {(done: number) => void} The rules start once a page, but the player may be opened again meanwhile. */
let onProgress;

/**
 * @param {Dialog} dialog
 * @param {{ name: string, root: string, opening: object, moves?: string[], onward?: () => void, extend?: Extension, host?: Rules }} what
 *   `opening` goes into the first request, and `onward` opens the next problem. A `host` answers in place of
 *   the site's own rules, and then nothing is kept in the address or the reader's progress.
 */
export function showPlay(dialog, { name, root, opening, moves, onward, extend, host }) {
  const board = makeBoard(dialog);
  const showControls = makeControls(dialog, board, ask);
  const showMore = extend?.(dialog, ask);
  const [stage, typed] = [".player-stage", ".player-typed"].map(dialog.find);
  const input = /** @type {HTMLInputElement} */ (dialog.find(".player-typed input"));
  const bar = /** @type {HTMLProgressElement} */ (dialog.find("progress"));
  /** @type {Rules | undefined} */
  let rules;
  const own = recall(name).moves ?? [];
  let history = moves ?? own;
  /** Play from a link is kept apart from the reader's own position, if there is one. */
  let isLinked = !host && own.length > 0 && String(history) !== String(own);
  /** @type {string[]} The moves so far, and after them any that were undone. */
  let line = [];
  /** @type {Promise<unknown>} Requests wait their turn, since one may depend on the answer to the last. */
  let queue = Promise.resolve();
  let waiting = 0;
  /** @type {Promise<unknown> | undefined} None waits for a hint, whose search gives way to it. */
  let hinting;

  const room = () => ({ shape: stage.clientWidth / stage.clientHeight, height: stage.clientHeight });

  /** @param {Request | (() => Request | undefined)} wanted */
  function ask(wanted) {
    stage.ariaBusy = String(++waiting > 0);
    const answered = queue
      .then(() => send(typeof wanted === "function" ? wanted() : wanted))
      .catch((error) => fail("broken", error))
      .finally(() => (stage.ariaBusy = String(--waiting > 0)));
    if ("do" in wanted && wanted.do === "hint") hinting = answered.finally(() => (hinting = undefined));
    else queue = answered;
    return answered;
  }

  /** @param {Request} [request] */
  async function send(request) {
    if (!request || !rules || !dialog.node.open) return undefined;
    if (request.do === "hint") dialog.say(dialog.words("thinking"));
    /** @type {View} */
    const view = await rules.call({ ...request, ...room() }, request.do === "hint");
    if (view.failure) throw new Error(view.failure);
    show(view, request);
    return view;
  }

  /**
   * @param {View} view
   * @param {Request} request
   */
  function show(view, request) {
    if (!dialog.node.open) return;
    if (request.do === "drop" || (request.do === "hold" && !request.control)) board.release();
    board.learn(view);
    board.draw(view, view.isRefused);
    showControls(view.controls);
    const tone = view.isRefused ? "wrong" : view.isOver ? "solved" : "";
    if (view.said) dialog.say(view.said, tone);
    dialog.find(".player-told").replaceChildren(...dialog.sentence(view.notes.join(" ")));
    dialog.find(".player-tally").textContent = view.tally;
    const isChanged = String(history) !== String(view.history);
    history = view.history;
    if (history.some((move, index) => move !== line[index])) line = history;
    dialog.enable({ restart: history.length, undo: history.length, redo: line.length > history.length, hint: !view.isOver });
    dialog.button("onward").hidden = !(view.isOver && onward);
    showMore?.(view);
    if (host) return;
    if (isChanged || request.do === "open") writeAddress(name, history);
    if (isChanged && request.do !== "open") {
      keep(name, { [isLinked ? "linked" : "moves"]: history, ...(view.isOver && { isSolved: true }) });
      dialog.button("other").hidden = !isLinked;
    }
  }

  /** Once it is open, the reader is told whose position this is, and can go to the other. */
  function offerOther() {
    if (isLinked) {
      keep(name, { linked: history });
      dialog.find(".player-status").append(" ", dialog.words("linked"));
    }
    dialog.button("other").textContent = dialog.words(isLinked ? "own" : "shared");
    dialog.button("other").hidden = !(isLinked || recall(name).linked?.length);
  }

  function goToOther() {
    isLinked = !isLinked;
    history = recall(name)[isLinked ? "linked" : "moves"] ?? [];
    line = [];
    return start();
  }

  /**
   * @param {string} words
   * @param {unknown} error
   */
  function fail(words, error) {
    rules = undefined;
    board.release();
    dialog.say(dialog.words(words, { reason: error instanceof Error ? error.message : String(error) }), "wrong");
    bar.hidden = true;
    dialog.button("retry").hidden = false;
  }

  async function start() {
    dialog.say(dialog.words("loading"));
    dialog.enable({ restart: false, undo: false, redo: false, hint: false });
    dialog.button("retry").hidden = true;
    bar.hidden = false;
    onProgress = (done) => void (bar.value = done);
    try {
      rules = host ?? (await startRules(root, (done) => onProgress(done)));
      /** @type {View} */
      const view = await rules.call({ ...opening, do: "open", moves: history, ...room() });
      if (view.failure) throw new Error(view.failure);
      stage.querySelector("img")?.remove();
      bar.hidden = true;
      show(view, { do: "open", moves: history });
      if (!host) offerOther();
      if (document.activeElement === dialog.button("close")) dialog.find("g[tabindex='0']")?.focus();
    } catch (error) {
      fail("failed", error);
    }
  }

  const undo = () => ask({ do: "undo", count: 1 });
  const redo = () => ask(() => (line.length > history.length ? { do: "play", move: line[history.length] } : undefined));
  dialog.on({
    undo,
    redo,
    restart: () => ask(() => ({ do: "undo", count: history.length })),
    hint: () => hinting ?? ask({ do: "hint" }),
    retry: () => (queue = start()),
    other: () => (queue = queue.then(goToOther)),
    onward: () => onward?.(),
    async link() {
      try {
        await navigator.clipboard.writeText(writeAddress(name, history));
        dialog.say(dialog.words("copied"));
      } catch {
        dialog.say(dialog.words("uncopied"));
      }
    },
  });
  typed.onsubmit = async (event) => {
    event.preventDefault();
    const move = input.value;
    input.value = "";
    const view = /** @type {View | undefined} */ (await ask({ do: "play", move }));
    if (!view?.isRefused || input.value || view.history.at(-1) === move.trim()) return;
    input.value = move;
    input.select();
  };
  dialog.node.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || (event.target === input && input.value)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  // A tray lies under the board or beside it, as the room allows.
  const look = () => rules && ask({ do: "look" });
  new ResizeObserver(() => hinting?.then(look) ?? look()).observe(stage);
  queue = start();
}

// Plays a problem or a game in the site's own player, solves a problem, and writes what comes of either.

import { element } from "../../site/scripts/element.js";
import { makeDialog } from "../../site/scripts/player/dialog.js";
import { addGame } from "../../site/scripts/player/game.js";
import { showPlay } from "../../site/scripts/player/play.js";
import { showSteps } from "../../site/scripts/player/stepper.js";
import { attempt, find, say, words } from "./chrome.js";

/** @import { Dialog } from "../../site/scripts/player/dialog.js" */
/** @import { Extension } from "../../site/scripts/player/types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Python } from "./python.js" */
/** @import { Store } from "./types.js" */
/** @typedef {{ chapter: string, key?: string, line: number }} Problem */

// Most problems take less than the first, and need no search that can be stopped.
const SECONDS = { brief: 0.5, most: 120 };

/**
 * A button of the player's, which closes it.
 * @param {Dialog} dialog
 * @param {string} name of its words
 * @param {() => Promise<void>} action
 */
function addButton(dialog, name, action) {
  const onclick = () => attempt(() => (dialog.node.close(), action()));
  const button = element("button", { type: "button", className: "player-main", hidden: true, onclick }, words(name));
  dialog.button("onward").after(button);
  return button;
}

/**
 * @param {Python} python
 * @param {Editor} editor
 * @param {Store} store
 * @param {(block: string, line: number) => Promise<void>} insert
 */
export function makeSolving({ ask, aside }, editor, store, insert) {
  let isSearching = false;

  /**
   * @param {Problem} problem
   * @param {string} solution
   */
  async function write(problem, solution) {
    await store.open(problem.chapter);
    const { chapter, before, edit } = await ask({ do: "write", ...problem, texts: store.texts(), solution });
    await store.open(chapter);
    // The author may have typed meanwhile.
    if (editor.text() !== before) return write(problem, solution);
    editor.apply(edit, edit.from + edit.insert.length);
    return say(words("written"));
  }

  /**
   * @param {HTMLElement} button
   * @param {number} line
   */
  async function solve({ dataset }, line) {
    if (isSearching) return;
    const problem = { chapter: store.chapter(), key: dataset.solve, line };
    const request = { do: "solve", id: String(Math.random()), puzzle: dataset.puzzle, board: dataset.board };
    const stopper = find("#stop");
    let found;
    isSearching = true;
    try {
      say(words("searching"), true);
      found = await ask({ ...request, seconds: SECONDS.brief });
      if (found.status === "out-of-budget") {
        const { answer, stop } = aside({ ...request, seconds: SECONDS.most });
        Object.assign(stopper, { hidden: false, onclick: stop }).focus();
        found = await answer;
      }
    } finally {
      isSearching = false;
      stopper.hidden = true;
    }
    if (found.status === "solved") await write(problem, found.solution);
    else say(words(found.status), found.status !== "stopped");
  }

  /**
   * @param {HTMLElement} button
   * @param {number} line
   */
  async function play(button, line) {
    const { problem: address, frames, title, goal } = button.dataset;
    const chapter = store.chapter();
    const key = button.parentElement?.querySelector("[data-solve]")?.getAttribute("data-solve") ?? "";
    const { data } = await ask({ do: "player", chapter, address: address ?? frames });
    const dialog = makeDialog(find("#player").innerHTML, { title, goal }, address ? "play" : "steps");
    dialog.node.addEventListener("close", () => dialog.node.remove());
    if (!address) return showSteps(dialog, data);
    /** @type {any} */
    let last;

    /** @type {Extension} */
    function extend(_, askPlayer) {
      const showGame = data.game && addGame(dialog, askPlayer);
      const keeper = data.game
        ? addButton(dialog, "record", () => insert(last.record, Math.max(line, editor.line())))
        : addButton(dialog, "use", async () => write({ chapter, key, line }, (await ask({ do: "played", ...data, chapter, moves: last.history })).solution));
      return (view) => {
        showGame?.(view);
        last = view;
        keeper.hidden = !(data.game ? view.record : view.isOver);
      };
    }

    const host = { call: (/** @type {object} */ asked) => ask({ do: "play", chapter, asked }) };
    return showPlay(dialog, { name: address, root: "", opening: data, moves: [], extend, host });
  }

  return { solve, play };
}

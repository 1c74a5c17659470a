// The diagram that is being edited. Each step waits for Python's answer to the one before, so none is lost or misplaced.

import { attempt } from "../scripts/chrome.js";
import { stepped } from "./places.js";

/** @import { Ask } from "../scripts/types.js" */
/** @import { Edit, Place, View } from "./types.js" */

/**
 * @param {Ask} ask
 * @param {{
 *   tool: () => string, onChange: (text: string) => void, onBusy: (isBusy: boolean) => void,
 *   onView: (view: View, isNew: boolean) => void
 * }} page
 */
export function makeSession(ask, { tool, onChange, onBusy, onView }) {
  /** @type {{ text: string, view?: View } | undefined} A step is dropped if another text has been opened since it was asked for. */
  let open;
  /** @type {Place} The sum of the frame's shifts. */
  let travelled = [0, 0];
  let isWriting = false;
  let waiting = 0;
  let last = Promise.resolve();

  /** @param {() => unknown} step */
  function inTurn(step) {
    const mine = open;
    onBusy(++waiting > 0);
    last = last.then(() => attempt(() => mine && mine === open && step())).then(() => onBusy(--waiting > 0));
  }

  /** @type {(more: { edit?: Edit, selected?: Place }) => Promise<View>} */
  const request = (more) => ask({ do: "board", text: open?.text, selected: open?.view?.selected ?? [0, 0], tool: tool(), ...more });

  /** @param {{ edit?: Edit, selected?: Place }} more */
  async function send(more) {
    const mine = open;
    const view = await request(more);
    if (!mine || mine !== open) return;
    const isNew = !mine.view;
    if (!view.fault) {
      mine.view = view;
      travelled = stepped(travelled, view.shift);
    }
    onView(view, isNew);
    if (view.fault || view.text === mine.text) return;
    mine.text = view.text;
    isWriting = true;
    try {
      onChange(view.text);
    } finally {
      isWriting = false;
    }
  }

  return {
    send,
    /** The board as an edit would leave it. */
    preview: (/** @type {Edit} */ edit) => request({ edit }),
    view: () => open?.view,
    /** @param {(view: View) => unknown} step It is dropped while the text has a fault. */
    next: (step) => inTurn(() => open?.view && step(open.view)),
    /** Gives a function that finds the places of this moment again, after the frame has moved. */
    pin() {
      const then = travelled;
      return (/** @type {Place} */ at) => stepped(stepped(at, travelled), then, -1);
    },
    /**
     * @param {string} text
     * @param {() => Promise<void>} prepare
     */
    show(text, prepare) {
      if (isWriting && open) return void (open.text = text);
      const selected = open?.view?.selected;
      open = { text };
      inTurn(() => prepare().then(() => send(selected ? { selected } : {})));
    },
    close: () => void (open = undefined),
  };
}

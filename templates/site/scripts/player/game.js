// What a game adds to play: the form, the scores, the bots' pace, the curtain, the log and the record.

import { element } from "../element.js";
import { makeForm } from "./game-form.js";

/** @import { Field } from "./game-form.js" */
/** @import { Extension, View } from "./types.js" */

/**
 * From play/game_flow.py. After `pause` milliseconds, play is ready for its next step.
 * @typedef {{ name: string, total: string, note: string, isTurn: boolean, hasWon: boolean }} Seat
 * @typedef {View & {
 *   form: Field[] | null, seats: Seat[], log: string[], pause: number | null, isToMove: boolean, curtain: string, record: string,
 *   isQuiz?: boolean
 * }} GameView
 */

const FIRST_CONTROL = '.player-touch [tabindex="0"], .player-choices [data-id]';

/** @param {Seat} seat */
function seatItem({ name, total, note, isTurn, hasWon }) {
  const parts = [element("b", {}, name), " ", element("span", {}, total), " ", element("small", {}, note)];
  return element("li", { className: hasWon ? "won" : "", ariaCurrent: String(isTurn) }, ...parts);
}

/** @type {Extension} */
export function addGame(dialog, ask) {
  const { node, find, button } = dialog;
  node.append(/** @type {HTMLTemplateElement} */ (find("template")).content);
  node.classList.add("game");
  const [seats, curtain, log] = [".game-seats", ".game-curtain", ".game-log"].map(find);
  const form = /** @type {HTMLFormElement} */ (find(".game-form"));
  const written = /** @type {HTMLTextAreaElement} */ (find("textarea"));
  find(".player-stage").before(seats, form);
  find(".player-stage").after(curtain, log);
  button("onward").after(button("record"));
  button("close").before(button("log"), button("new"));
  for (const name of ["restart", "redo", "link"]) button(name).hidden = true;
  // Only news is read out. The notes are there to be looked at.
  const [says, told] = [".player-says", ".player-told"].map(find);
  says.ariaAtomic = "false";
  told.ariaLive = "off";
  // While the bots move there is nothing to press, and a stray Enter must not close the game.
  button("close").onfocus = ({ relatedTarget }) => relatedTarget || says.focus();
  const showForm = makeForm(form, (values, begins) => ask({ do: "choose", values, begins }));
  let timer = 0;

  /** @param {boolean} isOpen */
  function showLog(isOpen) {
    log.hidden = !isOpen;
    written.hidden = true;
    button("log").ariaExpanded = String(isOpen);
  }

  showLog(false);
  dialog.on({
    new: () => ask({ do: "form" }),
    resume: () => ask({ do: "form" }),
    log: () => showLog(Boolean(log.hidden)),
    async record() {
      try {
        await navigator.clipboard.writeText(written.value);
        dialog.say(button("record").dataset.copied ?? "");
      } catch {
        showLog(true);
        written.hidden = false;
        written.focus();
        written.select();
      }
    },
  });

  return (/** @type {GameView} */ view) => {
    const [wasSettingUp, isSettingUp] = [!form.hidden, Boolean(view.form)];
    showForm(view.form);
    node.classList.toggle("setting-up", isSettingUp);
    node.classList.toggle("wordy", Boolean(view.record || (view.isQuiz && !view.isToMove && view.pause === null)));
    seats.replaceChildren(...view.seats.map(seatItem));
    Object.assign(curtain, { textContent: view.curtain, hidden: !view.curtain });
    for (const [list, lines] of Object.entries({ ul: view.notes, ol: view.log.toReversed() })) {
      log.querySelector(list)?.replaceChildren(...lines.map((line) => element("li", {}, line)));
    }
    if (isSettingUp || (!view.record && !written.hidden)) showLog(false);
    written.value = view.record;
    button("record").hidden = !view.record;
    button("resume").hidden = !view.history.length;
    // A game's history starts with its setup. A quiz has none, and can only be restarted.
    button("restart").hidden = !view.isQuiz;
    button("new").hidden = Boolean(view.isQuiz);
    dialog.enable({ undo: view.history.length > (view.isQuiz ? 0 : 1), hint: view.isToMove });
    told.textContent = view.notes.map((note) => (/[.!?]$/.test(note) ? note : `${note}.`)).join(" ");
    says.scrollTop = 0;
    if (isSettingUp !== wasSettingUp) (isSettingUp ? find(".game-form .player-main") : says).focus({ preventScroll: true });
    if (document.activeElement === says) find(FIRST_CONTROL)?.focus({ preventScroll: true });
    clearTimeout(timer);
    if (view.pause !== null) timer = setTimeout(ask, view.pause, { do: "step" });
  };
}

// What a game adds to play: the form, the scores, the bots' pace, the news, the curtain, the log and the record.

import { element } from "../element.js";
import { makeForm } from "./game-form.js";
import { sheetParts } from "./score-sheet.js";
import { ignoreSecondTaps } from "./second-tap.js";

/** @import { Sheet } from "./score-sheet.js" */
/** @import { Field } from "./game-form.js" */
/** @import { Extension, View } from "./types.js" */

/**
 * From play/game_flow.py. After `pause` milliseconds, play is ready for its next step.
 * @typedef {{ number: number | null, name: string, total: string, note: string, isTurn: boolean, hasWon: boolean }} Seat
 * @typedef {View & {
 *   form: Field[] | null, seats: Seat[], log: string[], pause: number | null, isToMove: boolean, curtain: string, record: string,
 *   news: string[], sheet: Sheet | null, canUndo: boolean, isQuiz?: boolean
 * }} GameView
 */

const FIRST_CONTROL = '.player-touch [tabindex="0"], .player-choices [data-id]';

/** @type {Extension} */
export function addGame(dialog, ask) {
  const { node, find, button, sentence } = dialog;
  node.append(/** @type {HTMLTemplateElement} */ (find("template")).content);
  node.classList.add("game");
  const [seats, curtain, log, news, sheet] = [".game-seats", ".game-curtain", ".game-log", ".game-news", ".game-sheet"].map(find);
  const form = /** @type {HTMLFormElement} */ (find(".game-form"));
  const written = /** @type {HTMLTextAreaElement} */ (find("textarea"));
  find(".player-stage").before(seats, form);
  find(".player-stage").after(curtain, sheet, log);
  find(".player-told").before(news);
  find(".player-choices > span").before(button("table"));
  button("onward").after(button("record"));
  button("close").before(find(".player-controls"), button("log"), button("new"));
  for (const name of ["restart", "redo", "link"]) button(name).hidden = true;
  // Only news is read out. The notes are there to be looked at.
  const [says, more, told] = [".player-says", ".player-more", ".player-told"].map(find);
  says.tabIndex = -1;
  says.ariaAtomic = "false";
  told.ariaLive = "off";
  // While the bots move there is nothing to press, and a stray Enter must not close the game.
  button("close").onfocus = ({ relatedTarget }) => relatedTarget || says.focus();
  const showForm = makeForm(form, (values, begins) => ask({ do: "choose", values, begins }));
  const noteControls = ignoreSecondTaps(dialog);
  let timer = 0;

  /** @param {string} line */
  const item = (line) => element("li", {}, ...sentence(line));

  /** @param {Seat} seat */
  function seatItem({ number, name, total, note, isTurn, hasWon }) {
    const title = element("b", {}, ...(number ? [element("i", {}, String(number))] : []), name);
    const parts = [title, " ", element("span", {}, total), " ", element("small", {}, ...sentence(note))];
    return element("li", { className: hasWon ? "won" : "", ariaCurrent: String(isTurn) }, ...parts);
  }

  /**
   * Only the lines that differ are replaced, so that a screen reader is told of nothing twice.
   * @param {HTMLElement} list
   * @param {string[]} lines
   */
  function showLines(list, lines) {
    const items = /** @type {HTMLElement[]} */ ([...list.children]);
    const differs = items.findIndex((each, at) => each.dataset.line !== lines[at]);
    if (differs >= 0) for (const each of items.splice(differs)) each.remove();
    for (const line of lines.slice(items.length)) list.appendChild(item(line)).dataset.line = line;
  }

  /** @param {boolean} isOpen */
  function showSheet(isOpen) {
    sheet.hidden = !isOpen;
    button("table").textContent = dialog.words(isOpen ? "table" : "sheet");
  }

  /** @param {boolean} isOpen */
  function showLog(isOpen) {
    log.hidden = !isOpen;
    written.hidden = true;
    log.scrollTop = log.scrollHeight;
    button("log").ariaExpanded = String(isOpen);
  }

  showLog(false);
  dialog.on({
    new: () => ask({ do: "form" }),
    resume: () => ask({ do: "form" }),
    table: () => showSheet(Boolean(sheet.hidden)),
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
    noteControls(String([isSettingUp, view.history.length, view.controls.map(({ id }) => id)]));
    seats.replaceChildren(...view.seats.map(seatItem));
    Object.assign(curtain, { textContent: view.curtain, hidden: !view.curtain });
    // Nothing that one person typed is left for the next.
    if (view.curtain || isSettingUp) /** @type {HTMLFormElement} */ (find(".player-typed")).reset();
    showLines(news, view.news);
    showLines(find(".game-log ol"), view.log);
    showLines(find(".game-log ul"), view.notes);
    if (!view.sheet || button("table").hidden) {
      sheet.replaceChildren(...(view.sheet ? sheetParts(dialog, view.sheet) : []));
      showSheet(Boolean(view.sheet?.isOpen));
    }
    button("table").hidden = !view.sheet;
    if (isSettingUp || (!view.record && !written.hidden)) showLog(false);
    written.value = view.record;
    button("record").hidden = !view.record;
    button("resume").hidden = !view.history.length;
    // A quiz has no form, and can only be restarted.
    button("restart").hidden = !view.isQuiz;
    button("new").hidden = Boolean(view.isQuiz);
    dialog.enable({ undo: view.canUndo, hint: view.isToMove });
    told.replaceChildren(...sentence(view.notes.map((note) => (/[.!?]$/.test(note) ? note : `${note}.`)).join(" ")));
    more.scrollTop = news.offsetHeight - more.clientHeight;
    if (isSettingUp !== wasSettingUp) (isSettingUp ? find(".game-form .player-main") : says).focus({ preventScroll: true });
    if (document.activeElement === says) find(FIRST_CONTROL)?.focus({ preventScroll: true });
    clearTimeout(timer);
    if (view.pause !== null) timer = setTimeout(ask, view.pause, { do: "step" });
  };
}

// Steps through a solution, a record or a run of deductions. The rules made the frames, in the build.

import { makeBoard } from "./board.js";
import { keep, recall } from "./progress.js";
import { CELL } from "./types.js";

/** @import { Dialog } from "./dialog.js" */
/** @import { Steps, Highlight, Piece } from "./types.js" */

/**
 * Where every piece is in a frame, from the bottom of the pile up.
 * @param {Steps} steps
 * @param {number} frame
 */
function piecesIn(steps, frame) {
  /** @type {Map<number, Piece>} */
  const pieces = new Map();
  for (const [, , ...changes] of steps.frames.slice(0, frame + 1)) {
    for (const change of changes) {
      if (change.length === 4) pieces.set(change[0], change);
      else pieces.delete(change[0]);
    }
  }
  const { stack } = steps.captions[steps.frames[frame][0]];
  if (stack) return [...new Set(stack)].map((number) => /** @type {Piece} */ (pieces.get(number)));
  return [...pieces.values()].sort((a, b) => steps.layers[a[1]] - steps.layers[b[1]] || a[0] - b[0]);
}

/**
 * @param {Dialog} dialog
 * @param {Steps} steps
 * @param {Piece[]} pieces
 */
function described(dialog, steps, pieces) {
  const named = pieces.filter(([, look]) => steps.names[look]).sort((a, b) => a[3] - b[3] || a[2] - b[2]);
  const [left, top] = [2, 3].map((axis) => Math.min(...named.map((piece) => piece[axis])));
  const count = (/** @type {number} */ length) => Math.round(length / CELL) + 1;
  return named
    .map(([, look, x, y]) => dialog.words("at", { piece: steps.names[look], row: count(y - top), column: count(x - left) }))
    .join("; ");
}

/**
 * @param {Dialog} dialog
 * @param {Steps} steps
 */
export function showSteps(dialog, steps) {
  const board = makeBoard(dialog);
  const list = dialog.find(".player-moves");
  const captions = steps.frames.map(([index]) => steps.captions[index]);
  const last = captions.length - 1;
  const counted = (/** @type {number} */ upTo) => captions.slice(0, upTo + 1).filter((each) => each.kind).length;
  const kept = recall(`steps-${steps.key}`);
  // A record is there to be read. A solution or a run of deductions gives an answer away.
  const isSpoiler = !captions.some((each) => each.alt);
  let frame = 0;
  board.learn(steps);
  dialog.node.classList.toggle("wordy", captions.some((each) => each.alt || each.kind === "step"));

  /** @param {number} count */
  function reveal(count) {
    for (let at = list.children.length + 1; at <= Math.min(count, last); at++) {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.append(...dialog.sentence(captions[at].name));
      button.onclick = () => show(at);
      list.appendChild(document.createElement("li")).append(button);
    }
    dialog.enable({ reveal: list.children.length < last, hide: list.children.length });
  }

  /** @param {number} wanted */
  function show(wanted) {
    const before = frame;
    frame = Math.max(0, Math.min(last, wanted));
    const { name, kind, said = "", comment = "", notes = "", alt } = captions[frame];
    const [, boxes, ...changes] = steps.frames[frame];
    const place = kind ? dialog.words(kind, { number: counted(frame), all: counted(last), move: name }) : name;
    const ending = frame === last ? steps.ending : "";
    const pieces = piecesIn(steps, frame);
    board.draw({
      box: steps.box,
      table: alt === undefined ? null : { box: steps.box, window: steps.box, badges: [] },
      pieces,
      via: frame === before + 1 ? changes.filter((change) => change.length === 3) : [],
      marks: boxes.map((box) => /** @type {Highlight} */ (["last", ...box])),
      alt: alt ?? `${dialog.words("board", { place })}. ${described(dialog, steps, pieces)}`,
    });
    // A record's refused move says so itself.
    dialog.say(ending && !alt ? dialog.words(ending, { place, reason: steps.fault }) : place, ending, said);
    dialog.find(".player-comment").innerHTML = comment;
    dialog.find(".player-told").replaceChildren(...dialog.sentence(notes));

    reveal(frame);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = /** @type {HTMLElement | undefined} */ (list.children[frame - 1]?.firstChild);
    current?.setAttribute("aria-current", "step");
    if (current) list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
    dialog.enable({ start: frame > 0, back: frame > 0, next: frame < last });
    // Once the whole answer has been seen, it starts hidden the next time.
    const seen = list.children.length;
    keep(`steps-${steps.key}`, isSpoiler && seen === last ? { frame: 0, seen: 0 } : { frame, seen });
  }

  const all = dialog.button("reveal");
  const usual = all.textContent;

  /**
   * "Show all" turns into "Cancel" while the question stands, so that pressing it twice shows nothing.
   * @param {boolean} isAsking
   */
  function askToReveal(isAsking) {
    all.textContent = isAsking ? (all.dataset.cancel ?? "") : usual;
    dialog.button("confirm").hidden = !isAsking;
    dialog.button("hide").hidden = isAsking;
  }

  dialog.on({
    start: () => show(0),
    back: () => show(frame - 1),
    next: () => show(frame + 1),
    reveal: () => askToReveal(all.textContent === usual),
    confirm() {
      askToReveal(false);
      reveal(last);
      show(frame);
      all.focus();
    },
    hide() {
      list.replaceChildren();
      show(0);
    },
  });
  dialog.node.addEventListener("keydown", (event) => {
    // Neither End nor a key that is held down goes past what the reader has asked to see.
    const end = isSpoiler ? list.children.length : last;
    if (event.repeat && frame >= end && ["ArrowRight", "Enter"].includes(event.key)) return event.preventDefault();
    const wanted = { ArrowRight: frame + 1, ArrowLeft: frame - 1, Home: 0, End: end }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(wanted);
  });

  reveal(Number(kept.seen) || 0);
  show(Number(kept.frame) || 0);
}

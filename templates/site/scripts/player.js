// Opens the player from a page's buttons or its address, and marks the problems that are solved.

import { leaveAddress, readAddress, writeAddress } from "./player/address.js";
import { makeDialog } from "./player/dialog.js";
import { showSteps } from "./player/stepper.js";
import { addGame } from "./player/game.js";
import { loadData } from "./loading.js";
import { showPlay } from "./player/play.js";
import { recall } from "./player/progress.js";

const BUTTONS = ".donimoes button:is([data-frames], [data-problem])";
/** @type {{ name: string, node?: HTMLDialogElement } | undefined} */
let opened;
/** @type {string | undefined} */
let markup;
/** @type {HTMLElement | undefined} The button of the last player, until the address has left that player. */
let opener;

const buttons = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(BUTTONS)]);
const problems = () => buttons().filter((each) => each.matches("[data-problem]:not([data-game])"));
/** @param {HTMLElement} button */
const fileOf = ({ dataset }) => new URL(dataset.problem ?? dataset.frames ?? "", document.baseURI);
/** @param {HTMLElement} button */
const nameOf = (button) => fileOf(button).pathname.replace(/^.*\/|\.js$/g, "");

/**
 * @param {HTMLElement} button
 * @param {string[]} [moves] from a link
 */
async function open(button, moves) {
  const [file, name] = [fileOf(button), nameOf(button)];
  dismiss();
  const own = (opened = { name, node: /** @type {HTMLDialogElement | undefined} */ (undefined) });
  let data, html;
  button.dataset.label ??= button.textContent;
  try {
    [data, html] = await Promise.all([loadData(file.href), markup ?? loadData(new URL("player.js", file).href)]);
  } catch {
    button.textContent = button.dataset.failed ?? "";
    return dismiss();
  }
  button.textContent = button.dataset.label;
  if (opened !== own) return;
  const dialog = makeDialog((markup = html), button.dataset, button.dataset.problem ? "play" : "steps");
  own.node = dialog.node;
  opener = button;
  dialog.find(".player-goal a").onclick = () => (opener = undefined);
  dialog.node.addEventListener("close", () => {
    dialog.node.remove();
    markProgress();
    if (opened !== own) return;
    opened = undefined;
    opener = button;
    if (!leaveAddress()) returnToOpener();
  });
  writeAddress(name, moves);
  if (!button.dataset.problem) return showSteps(dialog, data);
  // The problem can be studied while the rules load.
  const picture = (button.closest(".card") ?? button.parentElement?.previousElementSibling)?.querySelector("figure img");
  if (picture) dialog.find(".player-stage").append(picture.cloneNode());
  const next = button.matches("[data-game]") ? undefined : problems()[problems().indexOf(button) + 1];
  showPlay(dialog, { name, root: new URL("..", file).href, opening: data, moves, onward: next && (() => open(next)), extend: data.game && addGame });
}

function dismiss() {
  const node = opened?.node;
  opened = undefined;
  node?.close();
  node?.remove();
}

/** Going back in the history would otherwise leave the page at the heading in its address, with no focus. */
function returnToOpener() {
  const button = opener;
  opener = undefined;
  requestAnimationFrame(() => {
    button?.focus({ preventScroll: true });
    (button?.closest(".card") ?? button)?.scrollIntoView({ block: "nearest", behavior: "instant" });
  });
}

function markProgress() {
  for (const button of problems()) {
    const { isSolved, moves } = recall(nameOf(button));
    const [solved, begun] = button.parentElement?.querySelectorAll("[data-progress]") ?? [];
    solved.toggleAttribute("hidden", !isSolved);
    begun.toggleAttribute("hidden", Boolean(isSolved) || !moves?.length);
  }
}

function followAddress() {
  const { name, moves } = readAddress();
  const button = buttons().find((each) => nameOf(each) === name);
  if (button) open(button, moves);
  else dismiss();
  if (!button && opener) return returnToOpener();
  // Following a link to a solution is asking to see it.
  const target = document.querySelector(".donimoes :target");
  const spoiler = target?.closest(".answers > li, .card")?.querySelector("details.spoiler");
  spoiler?.setAttribute("open", "");
}

document.documentElement.classList.add("has-scripts");
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest(BUTTONS);
  if (button instanceof HTMLElement && !opened) open(button);
});
addEventListener("hashchange", followAddress);
addEventListener("load", () => opened || followAddress());
addEventListener("pageshow", markProgress);
addEventListener("storage", markProgress);

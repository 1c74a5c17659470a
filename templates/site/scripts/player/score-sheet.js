// The score sheet at the end of a hand.

import { element } from "../element.js";

/**
 * From play/score_sheet.py. `gains` and `totals` have a row for each hand, and each of the `parts` is a label and a number.
 * @typedef {{ name: string, note: string, tiles: string, parts: string[][], gain: string }} SeatScore
 * @typedef {{ isOpen: boolean, ending: string, seats: SeatScore[], aim: string, gains: string[][], totals: string[][] }} Sheet
 */

/**
 * @param {import("./dialog.js").Dialog} dialog
 * @param {Sheet} sheet
 */
export function sheetParts({ sentence, words }, { ending, seats, aim, gains, totals }) {
  /** @param {SeatScore} seat */
  const block = ({ name, note, tiles, parts, gain }) =>
    element("section", {},
      element("p", {}, element("span", {}, element("b", {}, name), " ", element("small", {}, note)), element("b", {}, gain)),
      element("div", {}, ...sentence(tiles)),
      ...parts.map(([label, points]) => element("p", { className: "part" }, element("span", {}, ...sentence(label)), points)),
    );
  const head = element("tr", {}, ...[words("hand"), ...seats.map(({ name }) => name)].map((name) => element("th", { scope: "col" }, name)));
  const rows = totals.map((row, hand) =>
    element("tr", {},
      element("th", { scope: "row" }, String(hand + 1)),
      ...row.map((total, seat) => element("td", {}, element("small", {}, hand ? gains[hand][seat] : ""), " ", total)),
    ),
  );
  const table = element("table", { hidden: !rows.length }, element("caption", {}, words("totals")), head, ...rows);
  return [element("p", {}, ...sentence(ending), " ", element("b", {}, aim)), ...seats.map(block), table];
}

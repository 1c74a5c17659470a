// The data that Python makes for the player. Lengths are in hundredths of a cell, with y down.

/** @typedef {number[]} Box Its left, top, width and height. */
/** @typedef {number[]} Point */
/** @typedef {number[]} Piece A number that it keeps as it moves, then its look, x and y. */
/** @typedef {[string, ...number[]]} Highlight `fault`, `hint`, `last` or `tint`, and then a box. */

/**
 * @typedef {object} Scene
 * @property {Box} box
 * @property {Piece[]} pieces from the bottom of the pile up
 * @property {number[][]} via the number, x and y of each piece that slides there before it leaves
 * @property {Highlight[]} marks
 * @property {string} alt
 * @property {Table | null} [table]
 */

/**
 * The part of a scene that zooms: what lies in `box` is shown in `window`. `badges` are the numbers of the pieces that
 * show only while it is small.
 * @typedef {{ box: Box, window: Box, badges: number[] }} Table
 */

/**
 * The SVG of more looks, numbered from `firstLook`, and of more tiles for sentences.
 * @typedef {{ firstLook: number, looks: string[], tiles: Record<string, string> }} Looks
 */

/**
 * Something to press: `Control` in play/controls/controller.py.
 * @typedef {object} Control
 * @property {string} id
 * @property {"piece" | "held" | "offer" | "place" | "button" | "toggle" | "toggled"} role
 * @property {string} label
 * @property {Box | null} box
 * @property {number | null} piece the one that follows a drag
 */

/**
 * The answer to every request: play/requests.py.
 * @typedef {Scene & Looks & {
 *   controls: Control[], said: string, notes: string[], tally: string, history: string[],
 *   isRefused: boolean, isOver: boolean, failure?: string
 * }} View
 */

/**
 * @typedef {{ do: "open", moves: string[] } | { do: "play", move: string } | { do: "undo", count: number }
 *   | { do: "hint" | "look" } | { do: "hold", control?: string } | { do: "drop", from: Point, to: Point }
 *   | { do: "press", control?: string, at?: Point, other?: boolean }
 *   | { do: "step" | "form" } | { do: "choose", values: Record<string, string>, begins: boolean }} Request
 */

/**
 * Adds to the player, and is then shown each view.
 * @typedef {(dialog: import("./dialog.js").Dialog, ask: (request: Request) => Promise<unknown>) => (view: any) => void} Extension
 */

/**
 * A frame of a `kind` is counted. `comment` is HTML, and `stack` is the order of the pieces.
 * @typedef {{
 *   name: string, kind?: "move" | "step", said?: string, comment?: string, notes?: string, alt?: string, stack?: number[]
 * }} Caption
 */

/**
 * What there is to step through: publish/site/frames.py. A frame is the index of its caption, the boxes to mark,
 * and its changes: a piece, a piece's number alone if it leaves, or a `via`. Each look has a layer and a name.
 * @typedef {Looks & {
 *   key: string, box: Box, layers: number[], names: string[], captions: Caption[],
 *   frames: [number, Box[], ...number[][]][], ending: "solved" | "wrong" | "", fault: string
 * }} Steps
 */

export const CELL = 100;

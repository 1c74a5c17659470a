// What `donimoes_docs/studio/board.py` is asked, and answers.

/** @typedef {[number, number]} Place Across and up, in half cells. */
/** @typedef {{ action: string, path: Place[], value?: unknown }} Edit */

/**
 * The middle of the place (across, up) is drawn at (across, -up). `box` is left, top, width and height.
 * @typedef {{ markup: string, box: [number, number, number, number] }} Drawing
 */

/**
 * Its button has a drawing, or else the lines of `icon`. One that `isBetween` works on the lines between squares.
 * @typedef {Partial<Drawing> & { name: string, label: string, hint: string, icon: string, isBetween: boolean }} Tool
 */

/**
 * A button shows its `text` or else its `label`, and `key` presses it from the board.
 * A field takes the focus when the tool that it `opensWith` is used.
 * @typedef {{
 *   id: string, kind: "button" | "field" | "menu", label: string, action: string, value?: unknown,
 *   text?: string, pressed?: boolean, key?: string,
 *   longest?: number, isNumeric?: boolean, opensWith?: string,
 *   choices?: { label: string, value: unknown }[], chosen?: number
 * }} Control
 */

/** @typedef {{ id: string, name: string, at: Place, rows: { look: string, caption: string, controls: Control[] }[] }} Group */

/**
 * An edit may move the frame: what lay at (0,0) is then at `shift`. `spots` are the places that hold something.
 * `reason` says why the edit was not made. Text with a `fault` gets nothing else.
 * @typedef {Drawing & {
 *   text: string, shift: Place, selected: Place, frame: Place, spots: Place[], blanks: Place[],
 *   groups: Group[], status: string, reason: string, fault?: string
 * }} View
 */

// What Python answers: studio/requests.py. Places in the text are the editor's own offsets.

/** @typedef {(request: { do: string, [key: string]: unknown }) => Promise<any>} Ask It fails if Python refuses. */
/** @typedef {{ from: number, to: number, insert: string }} Edit */

/** @typedef {Edit & { was: string }} Mend It applies only while the text there is what it `was`. */

/**
 * One in the open chapter has `from` and `to`. Any other has its `file`, and its `chapter` if it is in one.
 * @typedef {{
 *   severity: "error" | "warning" | "note", code: string, message: string, hints: string[], mends: Mend[],
 *   line: number | null, column: number | null, from?: number, to?: number, file?: string, chapter?: string
 * }} Fault
 */

/**
 * A diagram's fence opens at `start`. Its lines lie between `from` and `to`, each after a line end and `margin`.
 * An indented diagram `lacks` the opening and closing lines, until it is first rewritten.
 * It `isStale` from when it is typed in until Python has read it again.
 * @typedef {{ start: number, from: number, to: number, margin: string, text: string, lacks?: [string, string], isStale?: boolean }} Fence
 */

/**
 * `files` are in base64, by their addresses in `html`. One that the page said it has is null.
 * @typedef {{
 *   html?: string, language: string, direction: string, files: Record<string, string | null>, faults: Fault[], fences: Fence[]
 * }} Shown
 */

/**
 * Where the text lives: in the browser, or in a book on disk. `texts` has the open chapter's, and any that is unsaved.
 * @typedef {object} Store
 * @property {() => string} chapter
 * @property {() => Record<string, string>} texts
 * @property {(chapter: string) => Promise<void>} open
 * @property {() => void} keep is called at each change of the text
 * @property {() => Promise<void>} save
 */

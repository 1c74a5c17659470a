// The board of the diagram that the cursor is in.

/**
 * @type {(element: HTMLElement, ask: import("./scripts/types.js").Ask, onChange: (text: string) => void)
 *   => { show: (text: string) => void, hide: () => void }}
 */
export const boardEditor = (element) => ({
  show: (text) => void (element.dataset.text = text),
  hide: () => void delete element.dataset.text,
});

// The cards of the contents, narrowed to those for a number of players.

/** @param {Element} choice */
export function narrowContents(choice) {
  const cards = choice.parentElement?.querySelectorAll("li") ?? [];

  function narrow() {
    const count = /** @type {HTMLInputElement | null} */ (choice.querySelector(":checked"))?.value;
    for (const card of cards) card.hidden = !!count && !card.dataset.players?.split(" ").includes(count);
  }

  choice.addEventListener("change", narrow);
  // After Back, the browser has ticked again what the reader chose.
  addEventListener("pageshow", () => setTimeout(narrow));
}

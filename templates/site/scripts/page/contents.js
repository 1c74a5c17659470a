// The cards of the contents, narrowed to those for a number of players.

const PARAMETER = "players";

/** The choice is kept in the address, so it outlasts a reload. @param {Element} choice */
export function narrowContents(choice) {
  const cards = choice.parentElement?.querySelectorAll("li") ?? [];
  const buttons = [...choice.querySelectorAll("input")];

  function narrow() {
    const wanted = new URLSearchParams(location.search).get(PARAMETER);
    const button = buttons.find(({ value }) => value === wanted) ?? buttons[0];
    button.checked = true;
    for (const card of cards) card.hidden = !!button.value && !card.dataset.players?.split(" ").includes(button.value);
  }

  choice.addEventListener("change", ({ target }) => {
    const { value } = /** @type {HTMLInputElement} */ (target);
    const address = new URL(location.href);
    if (value) address.searchParams.set(PARAMETER, value);
    else address.searchParams.delete(PARAMETER);
    history.replaceState(history.state, "", address);
    narrow();
  });
  addEventListener("popstate", narrow);
  narrow();
}

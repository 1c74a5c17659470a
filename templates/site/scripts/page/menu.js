// The list of chapters, which is a drawer on a narrow screen.

/** @param {Element} menu */
export function tendMenu(menu) {
  const drawer = /** @type {HTMLElement} */ (menu);
  const list = menu.firstElementChild;
  const current = /** @type {HTMLElement | null} */ (menu.querySelector("[aria-current]"));

  function showCurrent() {
    if (list && current) list.scrollTop = current.offsetTop - list.clientHeight / 3;
  }

  function close() {
    if (menu.matches(":popover-open")) drawer.hidePopover();
  }

  showCurrent();
  menu.addEventListener("toggle", showCurrent);
  menu.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && close());
  menu.addEventListener("focusout", (event) => {
    const next = /** @type {FocusEvent} */ (event).relatedTarget;
    if (next instanceof Element && !next.closest(".chapters, .menu")) close();
  });
}

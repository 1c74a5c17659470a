// The list of chapters, which is a drawer on a narrow screen.

/**
 * Marks the link to the section that is being read, and keeps it in sight.
 * @param {Element} list
 */
function followScrolling(list) {
  const sections = [...list.querySelectorAll(".sections a")].flatMap((link) => {
    const heading = document.getElementById(decodeURIComponent(/** @type {HTMLAnchorElement} */ (link).hash.slice(1)));
    return heading ? [{ link, heading }] : [];
  });

  function mark() {
    // The last headings of a page never reach its top.
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const line = isAtEnd ? innerHeight : innerHeight / 4;
    const link = sections.findLast(({ heading }) => heading.getBoundingClientRect().top < line)?.link;
    if (link?.hasAttribute("aria-current")) return;
    list.querySelector(".sections [aria-current]")?.removeAttribute("aria-current");
    if (!link) return;
    link.setAttribute("aria-current", "location");
    const [inner, outer] = [link, list].map((each) => each.getBoundingClientRect());
    list.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
  }

  addEventListener("scroll", mark, { passive: true });
  mark();
}

/** @param {Element} menu */
export function offerMenu(menu) {
  const drawer = /** @type {HTMLElement} */ (menu);
  const list = menu.firstElementChild;

  function showCurrent() {
    const current = /** @type {HTMLElement | undefined} */ ([...menu.querySelectorAll("[aria-current]")].at(-1));
    if (list && current) list.scrollTop = current.offsetTop - list.clientHeight / 3;
  }

  function close() {
    if (menu.matches(":popover-open")) drawer.hidePopover();
  }

  showCurrent();
  if (list) followScrolling(list);
  menu.addEventListener("toggle", showCurrent);
  menu.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && close());
  menu.addEventListener("focusout", (event) => {
    const next = /** @type {FocusEvent} */ (event).relatedTarget;
    if (next instanceof Element && !next.closest(".chapters, .menu")) close();
  });
}

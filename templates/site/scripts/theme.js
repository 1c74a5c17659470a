// Light or dark, chosen before the page is painted.
// @ts-nocheck
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.shade ? root.dataset.shade === "dark" : system.matches);
  root.classList.add("has-scripts");

  // A browser may refuse storage. The choice then lasts for this page.
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  const chosen = stored((storage) => storage.getItem("donimoes-shade"));
  if (chosen) root.dataset.shade = chosen;

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector("button[data-shade]");
    const show = () => button?.setAttribute("aria-pressed", isDark());
    button?.addEventListener("click", () => {
      root.dataset.shade = isDark() ? "light" : "dark";
      stored((storage) => storage.setItem("donimoes-shade", root.dataset.shade));
      show();
    });
    system.addEventListener("change", show);
    show();

    const chapters = document.querySelector(".chapters");
    chapters?.addEventListener("click", (event) => {
      if (event.target.closest("a") && chapters.matches(":popover-open")) chapters.hidePopover();
    });
    const current = chapters?.querySelector("[aria-current]");
    if (current) chapters.scrollTop = current.offsetTop - chapters.clientHeight / 3;
  });
})();

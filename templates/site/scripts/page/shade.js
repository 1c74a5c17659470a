// Light or dark: as the system has it, until the reader chooses.

const KEY = "donimoes-shade";
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

const isDark = () => (root.dataset.shade ? root.dataset.shade === "dark" : system.matches);
const button = () => document.querySelector("button[data-shade]");
const show = () => button()?.setAttribute("aria-pressed", String(isDark()));

function recall() {
  try {
    const chosen = localStorage.getItem(KEY);
    if (chosen) root.dataset.shade = chosen;
  } catch {
    // A browser may refuse storage. The choice then lasts for this page.
  }
  show();
}

function change() {
  root.dataset.shade = isDark() ? "light" : "dark";
  show();
  try {
    localStorage.setItem(KEY, root.dataset.shade);
  } catch {
    // As above.
  }
}

export function keepShade() {
  recall();
  // Back may bring a page out of the browser's cache just as it was left, and run no script again.
  addEventListener("pageshow", recall);
  addEventListener("storage", recall);
  system.addEventListener("change", show);
  addEventListener("DOMContentLoaded", () => {
    button()?.addEventListener("click", change);
    show();
  });
}

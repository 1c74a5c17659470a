// A press on the link beside a heading also copies its address.

const SHOWN_MILLISECONDS = 2500;

/** @param {HTMLElement} notice */
export function copyHeadingLinks(notice) {
  let timer = 0;
  document.addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLAnchorElement && target.matches(".permalink"))) return;
    try {
      await navigator.clipboard.writeText(target.href);
    } catch {
      return; // The address bar has it all the same.
    }
    notice.textContent = notice.dataset.copied ?? "";
    clearTimeout(timer);
    timer = setTimeout(() => notice.replaceChildren(), SHOWN_MILLISECONDS);
  });
}

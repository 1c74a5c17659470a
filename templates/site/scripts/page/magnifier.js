// A large picture on the whole screen, where it can be made larger still and scrolled.

const PICTURES = "main figure img:not(a *, .inline-tile, .in-line)";
const LARGE_PIXELS = 480;
const STEP = 1.5;
const MOST_ZOOM = 8;

/** @param {HTMLImageElement} picture */
function fullSize(picture) {
  const [width, height] = ["width", "height"].map((name) => Number(picture.getAttribute(name)));
  return { width: width || picture.naturalWidth, height: height || picture.naturalHeight };
}

/** @param {HTMLDialogElement} dialog */
export function offerMagnifier(dialog) {
  const pane = /** @type {HTMLElement} */ (dialog.querySelector(".pane"));
  const template = /** @type {HTMLTemplateElement} */ (dialog.querySelector("template"));
  let shown = new Image();
  let fitting = 0;

  /** What was in the middle stays there. @param {number} width */
  function resize(width) {
    const half = pane.clientWidth / (document.dir === "rtl" ? -2 : 2);
    const across = (pane.scrollLeft + half) / pane.scrollWidth;
    const down = (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight;
    shown.style.width = `${Math.max(fitting, Math.min(width, MOST_ZOOM * Math.max(fitting, LARGE_PIXELS)))}px`;
    pane.scrollLeft = across * pane.scrollWidth - half;
    pane.scrollTop = down * pane.scrollHeight - pane.clientHeight / 2;
  }

  /** @param {HTMLImageElement} picture */
  function open(picture) {
    const { width, height } = fullSize(picture);
    shown = Object.assign(new Image(width, height), { src: picture.src, alt: picture.alt });
    shown.style.cssText = `${picture.style.cssText}; min-width: 0; height: auto; max-height: none`;
    shown.classList.toggle("own-picture", picture.matches(".own-picture"));
    pane.replaceChildren(shown);
    dialog.showModal();
    // Back then closes it, and stays in the chapter.
    history.pushState({ isMagnified: true }, "");
    const margins = 2 * parseFloat(getComputedStyle(shown).paddingTop);
    fitting = Math.min(pane.clientWidth - margins, ((pane.clientHeight - margins) * width) / height);
    const hasGrown = fitting > 1.1 * picture.clientWidth;
    resize(hasGrown ? fitting : Math.max(STEP * picture.clientWidth, Math.min(width, 2.5 * fitting)));
    pane.scrollTo(0, 0);
  }

  /** @param {HTMLImageElement} picture */
  function offer(picture) {
    const isLarge = Math.max(...Object.values(fullSize(picture))) >= LARGE_PIXELS;
    if (isLarge || !picture.closest(".card")) picture.addEventListener("click", () => open(picture));
    if (!isLarge) return;
    const button = /** @type {Element} */ (template.content.firstElementChild?.cloneNode(true));
    (picture.closest("figure > .scroller") ?? picture).after(button);
    picture.classList.add("is-large");
    button.addEventListener("click", () => open(picture));
  }

  for (const picture of /** @type {NodeListOf<HTMLImageElement>} */ (document.querySelectorAll(PICTURES))) {
    if (fullSize(picture).width) offer(picture);
    else picture.addEventListener("load", () => offer(picture), { once: true });
  }
  addEventListener("popstate", () => dialog.close());
  dialog.addEventListener("close", () => history.state?.isMagnified && history.back());
  for (const button of dialog.querySelectorAll("button")) {
    const power = Number(button.value);
    button.addEventListener("click", () => (power ? resize(parseFloat(shown.style.width) * STEP ** power) : dialog.close()));
  }
}

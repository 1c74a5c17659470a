// All that helps a reader find a way round the book. An author's template may leave out any part.
import { narrowContents } from "./page/contents.js";
import { copyHeadingLinks } from "./page/heading-links.js";
import { landOnWords } from "./search/landing.js";
import { offerMagnifier } from "./page/magnifier.js";
import { offerMenu } from "./page/menu.js";
import { noteScrolling } from "./page/scroll-notes.js";
import { offerSearch } from "./search/search-box.js";

for (const form of document.querySelectorAll("form.finder")) offerSearch(/** @type {HTMLFormElement} */ (form));
for (const menu of document.querySelectorAll("nav.chapters")) offerMenu(menu);
for (const choice of document.querySelectorAll("fieldset.narrow")) narrowContents(choice);
for (const dialog of document.querySelectorAll("dialog.magnifier")) offerMagnifier(/** @type {HTMLDialogElement} */ (dialog));
for (const notice of document.querySelectorAll("p.notice")) copyHeadingLinks(/** @type {HTMLElement} */ (notice));
for (const scroller of document.querySelectorAll("main .scroller")) noteScrolling(scroller, document.body.dataset.scrolls ?? "");
landOnWords();

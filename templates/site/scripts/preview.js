// What `donimoes serve` adds to every page.
import { showCoordinates } from "./preview/coordinates.js";
import { reloadOnChange } from "./preview/reload.js";

reloadOnChange(document.currentScript?.dataset.version);
showCoordinates();

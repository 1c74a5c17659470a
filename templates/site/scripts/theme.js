// What must run before the page is painted.
import { keepShade } from "./page/shade.js";

document.documentElement.classList.add("has-scripts");
keepShade();

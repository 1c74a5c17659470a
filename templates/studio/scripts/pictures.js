// Downloads a picture of the page.

import { element } from "../../site/scripts/element.js";
import { download } from "./chrome.js";

const PNG_SCALE = 2;
// An iPhone draws on no larger canvas.
const MOST_PIXELS = 16_000_000;

/**
 * @param {string} svg
 * @param {string} format `SVG` or `PNG`
 * @param {string} stem of the file's name
 */
export async function downloadPicture(svg, format, stem) {
  if (format === "SVG") return download(`${stem}.svg`, new Blob([svg], { type: "image/svg+xml" }));
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const canvas = element("canvas", { width: image.width * scale, height: image.height * scale });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // On white, as `render` draws it, so that it reads on a dark page too.
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(`${stem}.png`, await new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob))));
}

// A script loads from a folder as well as from a server. `fetch` does not, so our data are scripts.

import { element } from "./element.js";

const shared = /** @type {{ donimoes?: { loaded?: (value: unknown) => void, values?: WeakMap<object, unknown> } }} */ (window);
// Two of our scripts on one page share these.
const donimoes = (shared.donimoes ??= {});
const loaded = (donimoes.values ??= new WeakMap());
donimoes.loaded = (/** @type {unknown} */ value) => void loaded.set(document.currentScript ?? {}, value);

/**
 * The value that the script at this address passes to `donimoes.loaded`.
 * @param {string} src
 * @returns {Promise<any>}
 */
export function loadData(src) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src });
    script.onload = script.onerror = () => {
      script.remove();
      if (loaded.has(script)) resolve(loaded.get(script));
      else reject(new Error(`${src} could not be loaded`));
    };
    document.head.append(script);
  });
}

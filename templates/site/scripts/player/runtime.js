// Starts the book's own Python rules in a worker. Nothing of it loads until it is asked for.

import { loadData } from "../loading.js";

/**
 * A request that `givesWay` is cut short by the next.
 * @typedef {{ call: (request: object, givesWay?: boolean) => Promise<any> }} Rules
 */

/** @type {Promise<Rules> | undefined} */
let started;

/**
 * Once a page. If it fails, the next call tries again.
 * @param {string} root leads from the page to the top of the site
 * @param {(done: number) => void} onProgress from 0 to 1
 * @returns {Promise<Rules>}
 */
export function startRules(root, onProgress) {
  started ??= startWorker(`${root}play/`, `${root}play/rules.js`, onProgress).catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}

/**
 * @param {string} folder holds Pyodide
 * @param {string} python the script that holds the Python to run in it
 * @param {(done: number) => void} onProgress
 */
export async function startWorker(folder, python, onProgress) {
  if (typeof WebAssembly !== "object") throw new Error("this browser has no WebAssembly");
  /** @type {{ worker: string, parts: string[], packs: string[], book: object, module: string }} */
  const { worker: code, parts: names, packs, book, module } = await loadData(python);
  // Starting Python counts for as much as a few parts.
  const steps = names.length + 4;
  let done = 0;
  const advance = () => onProgress(++done / steps);
  advance();
  const parts = await Promise.all(names.map((name) => loadData(folder + name).finally(advance)));
  // From a folder, a worker may not start from a file's address, and only a classic one may start from a blob's.
  const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  const send = messenger(worker);
  try {
    await send({ parts }).then(advance);
    await send({ packs, book: JSON.stringify(book), module }).then(advance);
  } catch (error) {
    worker.terminate();
    throw error;
  }
  advance();
  /** @type {Rules["call"]} */
  const call = async (request, givesWay) => JSON.parse(await send({ request: JSON.stringify(request), givesWay }));
  return { call, stop: () => worker.terminate() };
}

/**
 * The worker answers each message, in order.
 * @param {Worker} worker
 * @returns {(message: object) => Promise<string>}
 */
function messenger(worker) {
  /** @type {{ resolve: (reply: string) => void, reject: (error: Error) => void }[]} */
  const waiting = [];
  worker.onmessage = ({ data }) => {
    if ("error" in data) waiting.shift()?.reject(new Error(data.error));
    else waiting.shift()?.resolve(data.reply);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    for (const { reject } of waiting.splice(0)) reject(new Error(event.message ?? "the worker stopped"));
  };
  return (message) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.postMessage(message);
    });
}

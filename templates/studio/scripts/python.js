// Takes each request to Python: on the studio's own server, or in a worker.

import { startWorker } from "../../site/scripts/player/runtime.js";
import { find, Notice, words } from "./chrome.js";

/** @import { Ask } from "./types.js" */

/**
 * What is asked `aside` holds up no other request, and can be stopped.
 * @typedef {{ ask: Ask, aside: (request: Parameters<Ask>[0]) => { answer: Promise<any>, stop: () => void } }} Python
 */

/** @param {any} reply */
function accepted(reply) {
  if (reply.refusal) throw new Error(reply.refusal);
  return reply;
}

/** @returns {Python} */
export function serverPython() {
  /** @type {Ask} */
  async function ask(request) {
    const response = await fetch("ask", { method: "POST", body: JSON.stringify(request) }).catch(() => undefined);
    if (!response || response.status === 403) throw new Notice(words("unreachable"));
    if (!response.ok) throw new Error(response.statusText);
    return accepted(await response.json());
  }
  return { ask, aside: (request) => ({ answer: ask(request), stop: () => ask({ do: "stop", id: request.id }) }) };
}

/** @returns {Python} */
export function browserPython() {
  /** @param {(done: number) => void} onProgress */
  const start = (onProgress) => startWorker(`${document.body.dataset.root}play/`, "python.js", onProgress);
  const main = start((done) => void (/** @type {HTMLProgressElement} */ (find("#starting progress")).value = done));
  return {
    ask: async (request) => accepted(await (await main).call(request)),
    // Not every browser can interrupt a worker, so this has one of its own, to end.
    aside(request) {
      const worker = start(() => {});
      let stop = () => {};
      const answer = new Promise((resolve, reject) => {
        stop = () => resolve({ status: "stopped" });
        worker.then(({ call }) => call(request)).then(accepted).then(resolve, reject);
      });
      return { answer: answer.finally(() => void worker.then((started) => started.stop(), () => {})), stop };
    },
  };
}

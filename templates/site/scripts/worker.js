// Runs Python away from the page. It is given every file, and asks no host for anything.

const INDEX = "/runtime/";
const HOME = "/book";

/** @type {any} */
let pyodide;
/** @type {{ (request: string): string, callPromising: (request: string, heed: unknown) => Promise<string> }} */
let answer;
/** @type {unknown} With this, Python pauses to hear whether a message is waiting. Not every browser can pause it. */
let heed;
let unanswered = 0;
let queue = Promise.resolve();

/** @param {string} base64 */
function decoded(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @param {string[]} parts of one gzip file, each in base64 */
async function unzipped(parts) {
  // Not through a Blob, which WebKit cannot read in a worker that has no origin.
  const packed = new ReadableStream({
    start(source) {
      for (const part of parts) source.enqueue(decoded(part));
      source.close();
    },
  });
  const stream = packed.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * A line of JSON has each file's size, and the files follow it.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function unpacked(bytes) {
  let at = bytes.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(Object.entries(sizes).map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
}

/**
 * From a blob, which a strict policy allows. WebKit refuses that in a page from a folder, and takes `data:` there.
 * @param {string} code
 */
function imported(code) {
  const blob = new Blob([code], { type: "text/javascript" });
  return import(URL.createObjectURL(blob)).catch(() => import(`data:text/javascript,${encodeURIComponent(code)}`));
}

/** @param {string[]} parts */
async function startPython(parts) {
  const files = unpacked(await unzipped(parts));
  /** @param {string} name */
  const text = (name) => new TextDecoder().decode(files.get(name));
  // Pyodide refuses any worker that has this function, though all that it needs is `import()`.
  Object.assign(self, { importScripts: undefined });
  self.fetch = async (address) => {
    const file = files.get(String(address).split("/").at(-1) ?? "");
    return new Response(file, { status: file ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, machine] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(text).map(imported));
  pyodide = await loadPyodide({
    indexURL: `file://${INDEX}`,
    createPyodideModule: machine.default,
    lockFileContents: text("pyodide-lock.json"),
    env: { HOME },
  });
}

/** It lets any message in first. A timer would do that too, but takes 4 ms. */
function isOvertaken() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = () => resolve(unanswered > 1))).finally(() => port1.close());
}

/**
 * @param {string[]} packs of files, each as `unpacked` reads it
 * @param {string} book
 * @param {string} module the one that answers requests
 */
async function startRules(packs, book, module) {
  const folders = await Promise.all(packs.map((pack) => unzipped([pack])));
  for (const [name, bytes] of folders.flatMap((folder) => [...unpacked(folder)])) {
    pyodide.FS.mkdirTree(`${HOME}/${name}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`${HOME}/${name}`, bytes);
  }
  const requests = pyodide.pyimport(module);
  requests.start(book);
  answer = requests.answer;
  if (!("Suspending" in WebAssembly)) return;
  heed = pyodide.runPython("from pyodide.ffi import run_sync\nlambda ask: lambda: run_sync(ask())")(isOvertaken);
}

/** @param {{ parts?: string[], packs: string[], book: string, module: string, request?: string, givesWay?: boolean }} message */
function replyTo({ parts, packs, book, module, request, givesWay }) {
  if (!request) return parts ? startPython(parts) : startRules(packs, book, module);
  return givesWay && heed ? answer.callPromising(request, heed) : answer(request);
}

onmessage = ({ data }) => {
  unanswered++;
  queue = queue.then(async () => {
    try {
      postMessage({ reply: await replyTo(data) });
    } catch (error) {
      // The last line of a traceback says what went wrong.
      postMessage({ error: String(error).trim().split("\n").at(-1) });
    }
    unanswered--;
  });
};

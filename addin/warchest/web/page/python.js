// Calls Python, which runs in a worker (worker.js). If the worker dies, the next call starts another.

/** @import { Call, Progress } from "#api" */
/** @import { Question, Reply } from "./messages" */

/** A user's mistake. Its message says how to fix it. */
export class Refusal extends Error {}

const DAMAGED =
  "This copy of the page is incomplete or damaged. Load it again, or get a new copy.";

/**
 * @typedef {object} Waiter
 * @property {(reply: Reply & { kind: "answer" }) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {((progress: Progress) => void) | undefined} onProgress
 */

/** One worker's life. It replies to start-up first, and then to each question in order. */
class Python {
  /** @type {Waiter[]} */
  #waiters = [];
  /** @type {Promise<Worker>} */
  #worker;
  #isReady = false;

  constructor() {
    this.ready = this.#reply((progress) => onStarting?.(progress)).then(() => {
      this.#isReady = true;
    });
    this.ready.catch(() => {}); // The waiting calls are rejected too.
    this.#worker = this.#launch();
    this.#worker.catch((error) => this.#end(error));
  }

  /**
   * @param {Question} question
   * @param {(progress: Progress) => void} [onProgress]
   */
  ask(question, onProgress) {
    this.#worker.then((worker) => worker.postMessage(question)).catch((error) => this.#end(error));
    return this.#reply(onProgress);
  }

  /**
   * @param {Waiter["onProgress"]} onProgress
   * @returns {Promise<Reply & { kind: "answer" }>}
   */
  #reply(onProgress) {
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject, onProgress }));
  }

  async #launch() {
    onStarting?.({ text: "Loading the page", done: 0 });
    const assets = await readAssets();
    // This is a data: URL. In a page opened from disk, Chromium refuses a module worker's blob: URL.
    const worker = new Worker(import.meta.resolve("#worker.js"), { type: "module" });
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#receive({ kind: "death", cause: event.message || "the worker failed" });
    };
    worker.postMessage(assets);
    return worker;
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if (reply.kind === "progress") this.#waiters[0]?.onProgress?.(reply.progress);
    else if (reply.kind === "answer") this.#waiters.shift()?.resolve(reply);
    else if (reply.kind === "damage") this.#end(new Error(DAMAGED));
    else this.#end(new Error(deathMessage(this.#isReady, reply.cause)));
  }

  /** @param {Error} error */
  #end(error) {
    if (running === this) running = null;
    this.#worker.then((worker) => worker.terminate()).catch(() => {});
    for (const waiter of this.#waiters.splice(0)) waiter.reject(error);
  }
}

/** @type {Python | null} */
let running = null;
/** @type {((progress: Progress) => void) | undefined} */
let onStarting;
/** @type {Question | null} The last `open` that succeeded, which a new worker must repeat. */
let lastOpened = null;

function python() {
  if (!running) {
    running = new Python();
    if (lastOpened) running.ask(lastOpened).catch(() => {});
  }
  return running;
}

/**
 * Start Python, unless it runs already. After a failure, this tries again.
 * @param {(progress: Progress) => void} [onProgress] Hears of this start, and of no later one.
 * @returns {Promise<void>}
 */
export function start(onProgress) {
  onStarting = onProgress;
  return python().ready.finally(() => {
    if (onStarting === onProgress) onStarting = undefined;
  });
}

/** @type {Call} */
export const call = async (name, args, onProgress) => {
  const question = { name, ...encode(args) };
  const { json, files } = await python().ask(question, onProgress);
  const answer = decode(json, files);
  if ("refusal" in answer) throw new Refusal(answer.refusal);
  if (name === "open") lastOpened = question;
  return answer.result;
};

/**
 * Return a value as JSON, in which each file is an index into a list.
 * @param {object} value
 */
function encode(value) {
  /** @type {Uint8Array[]} */
  const files = [];
  const json = JSON.stringify(value, (_, part) =>
    part?.data instanceof Uint8Array ? { name: part.name, file: files.push(part.data) - 1 } : part,
  );
  return { json, files };
}

/**
 * @param {string} json
 * @param {Uint8Array[]} files
 */
function decode(json, files) {
  if (files.length === 0) return JSON.parse(json);
  return JSON.parse(json, (_, part) =>
    typeof part?.file === "number" ? { name: part.name, data: files[part.file] } : part,
  );
}

/** Return the base64 text of each asset by its name, once the whole page has arrived. */
async function readAssets() {
  if (document.readyState === "loading") {
    await new Promise((done) => document.addEventListener("readystatechange", done, { once: true }));
  }
  if (!document.getElementById("end-of-assets")) throw new Error(DAMAGED);
  const elements = [...document.querySelectorAll("script[data-asset]")];
  return Object.fromEntries(elements.map((each) => [each.getAttribute("data-asset"), each.textContent]));
}

/**
 * @param {boolean} wasReady
 * @param {string} cause
 */
function deathMessage(wasReady, cause) {
  const advice = wasReady
    ? "Warchest stopped in the middle of this job, perhaps for lack of memory. " +
      "What you typed is still here. Close other tabs, and try again."
    : "Warchest could not start. The browser may be too old, or short of memory. " +
      "Update it or close other tabs, and try again.";
  return `${advice} (${cause})`;
}

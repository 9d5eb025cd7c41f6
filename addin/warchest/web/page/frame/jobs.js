// Long jobs: they run one at a time, show their progress, and cannot be started twice.

import { byId, clearMessage, el, fill, showError } from "#dom.js";

/** @import { Progress } from "#api" */
/** @typedef {(progress: Progress) => void} OnProgress */

/** @type {Set<string>} The titles of the jobs that run or wait. */
const begun = new Set();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Return a progress bar with its text, and the function that moves it. */
export function progressBar() {
  const bar = el("progress", { "aria-label": "Progress" });
  const label = el("span", { class: "quiet" });
  /** @type {OnProgress} */
  const move = ({ text, done }) => {
    label.textContent = text;
    if (done === null) bar.removeAttribute("value");
    else bar.value = done;
  };
  return { element: el("div", { class: "progress" }, bar, label), move };
}

/** End the typing in a cell, which keeps it. On iOS, pressing a button does not do so. */
export function finishTyping() {
  const typing = document.activeElement;
  if (typing instanceof HTMLElement && typing.matches("input, textarea")) typing.blur();
}

/**
 * Run a job while the user goes on working. Return its result, or undefined if it failed, which
 * is shown, or if it is already running.
 * @template T
 * @param {string} title
 * @param {(onProgress: OnProgress) => Promise<T>} job
 */
export function run(title, job) {
  return enqueue(title, job, (bar) => {
    const line = el("div", { class: "job" }, el("strong", {}, title), bar);
    byId("jobs").append(line);
    return () => line.remove();
  });
}

/**
 * Like `run`, for a job that replaces the open file. It blocks the page, since an edit would be
 * made to the old file.
 * @template T
 * @param {string} title
 * @param {(onProgress: OnProgress) => Promise<T>} job
 */
export function runBlocking(title, job) {
  return enqueue(title, job, (bar) => {
    clearMessage();
    const dialog = /** @type {HTMLDialogElement} */ (byId("working"));
    byId("working-title").textContent = title;
    fill(byId("working-progress"), bar);
    dialog.oncancel = (event) => event.preventDefault();
    // A second Escape cannot be prevented.
    dialog.onclose = () => begun.has(title) && dialog.showModal();
    dialog.showModal();
    return () => dialog.close();
  });
}

/**
 * @template T
 * @param {string} title
 * @param {(onProgress: OnProgress) => Promise<T>} job
 * @param {(bar: HTMLElement) => () => void} show Returns the function that hides the bar.
 * @returns {Promise<T | undefined>}
 */
async function enqueue(title, job, show) {
  if (begun.has(title)) return undefined;
  begun.add(title);
  finishTyping();
  const { element, move } = progressBar();
  const hide = show(element);
  const result = queue.then(() => job(move)).catch((error) => void showError(error));
  queue = result;
  await result;
  begun.delete(title);
  hide();
  return result;
}

// What the frame says about the open file: its name, whether it is saved, and any lasting problem.

import { byId, el, fill } from "#dom.js";

/** @import { Keeper } from "#keeper.js" */
/** @import { Work } from "#work.js" */

const SAVE_FIRST = "Press Save before you close or reload the page, or your changes will be lost.";

/** @type {Partial<Record<Keeper["state"], string>>} */
const STORAGE_PROBLEMS = {
  "no storage": `This browser gives the page no storage. ${SAVE_FIRST}`,
  full: `This browser's storage is full, so your latest work is not kept. ${SAVE_FIRST}`,
  failed: `This browser could not store your latest work. ${SAVE_FIRST}`,
  removed: `Another tab has cleared this file from storage. Your next edit stores it again. ${SAVE_FIRST}`,
};

/** @type {Partial<Record<Keeper["state"], string>>} */
const STORAGE_STATES = { storing: "Storing a copy…", stored: "A copy is kept in this browser." };

/**
 * Set a text only if it differs, since a screen reader announces every change to a live region.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {Work | null} work
 * @param {Keeper | null} keeper
 */
export function drawHeader(work, keeper) {
  const mark = work?.isUnsaved ? "● " : "";
  document.title = work ? `${mark}${work.name} - Warchest` : "Warchest";
  document.body.classList.toggle("has-file", work !== null);
  byId("open-file").hidden = byId("file-buttons").hidden = !work;
  write("file-name", work?.name ?? "");
  write("file-about", work?.about ?? "");
  write("saved", !work ? "" : work.isUnsaved ? "● Unsaved changes" : "No unsaved changes");
  byId("saved").classList.toggle("unsaved", Boolean(work?.isUnsaved));
  write("kept", (keeper && STORAGE_STATES[keeper.state]) ?? "");
  write("storage-problem", (keeper && STORAGE_PROBLEMS[keeper.state]) ?? "");

  const workbook = work?.workbook;
  fill(
    byId("no-verdict"),
    workbook?.failure && [
      el("p", {}, el("strong", {}, "No verdict: the flags are out of date. "), workbook.failure),
      el("button", { onclick: () => workbook.retry() }, "Try again"),
      workbook.canUndo && el("button", { onclick: () => workbook.undo() }, "Undo the last edit"),
    ],
  );
}

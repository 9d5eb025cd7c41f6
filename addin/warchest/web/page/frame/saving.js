// Save: downloading the open file with what has been typed.

import { download } from "#frame/files.js";
import { run } from "#frame/jobs.js";
import { counted } from "#frame/wording.js";
import { showMessage } from "#dom.js";

/** @import { Work } from "#work.js" */

/**
 * Download the file, and say what to do with it. Return true if that worked.
 * @param {Work} work
 */
export async function save(work) {
  const isSaved = await run("Saving", async (onProgress) => {
    const { workbook } = work;
    await workbook.checked();
    const { draft, view } = workbook;
    // What a step made is saved exactly, as the command line would have left it.
    const isFromStep = work.contents.earlier.length > 0 && !workbook.isEdited;
    const { file, remarks } = isFromStep
      ? { file: work.contents.file, remarks: [] }
      : await workbook.ask("save", {}, onProgress);
    download(file);
    work.markSaved(draft);
    const errors = work.isPlayers ? view.sheets.reduce((sum, sheet) => sum + sheet.errors, 0) : 0;
    const advice = !work.isPlayers
      ? "It is now your master: keep it in place of the old one, and show it to no player."
      : errors
        ? `It has ${counted(errors, "error")}. Fix what is flagged, and save again before you send it.`
        : "Send that file to your referee.";
    const text = `Saved ${file.name} to your downloads. ${advice}`;
    const notice = showMessage(errors || remarks.length ? "warning" : "ok", text, ...remarks);
    whenUnsaved(work, () => {
      const changed = `The ${file.name} that you saved does not have your latest changes. Save again when you are done.`;
      if (notice.isConnected) showMessage("note", changed, ...remarks);
    });
    return true;
  });
  return isSaved ?? false;
}

/**
 * Call `listener` once, as soon as the work has unsaved changes.
 * @param {Work} work
 * @param {() => void} listener
 */
function whenUnsaved(work, listener) {
  const unsubscribe = work.subscribe(look);
  function look() {
    if (!work.isUnsaved) return;
    unsubscribe();
    listener();
  }
  look();
}

// Files in and out: choosing, dropping and downloading.

import { byId, el, showError, showMessage } from "#dom.js";
import { isDialogOpen } from "#frame/dialogs.js";

/** @import { FileData } from "#api" */

/** Far past Python's limit, which words the refusal. More than this is not even read. */
const MOST_BYTES = 64 * 2 ** 20;

/**
 * @param {File} file
 * @returns {Promise<FileData>}
 */
export async function read(file) {
  try {
    const data = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
    return { name: file.name, data };
  } catch (cause) {
    const fix = "If it is a folder, take the files in it. Otherwise close it in other programs.";
    throw new Error(`${file.name} cannot be read. ${fix}`, { cause });
  }
}

/**
 * Show the browser's file picker. It has no `accept`, since iOS then greys out workbooks whose
 * type it does not know. Python says if a file is of the wrong kind.
 * @param {(files: File[]) => unknown} take
 */
export function choose(take, multiple = false) {
  const picker = /** @type {HTMLInputElement} */ (byId("picker"));
  picker.multiple = multiple;
  picker.value = ""; // Or choosing the same file again would go unnoticed.
  picker.onchange = () => picker.files?.length && take([...picker.files]);
  picker.click();
}

/** @param {FileData} file */
export function download({ name, data }) {
  // With a more exact type, or none, some browsers add a suffix of their own.
  const blob = new Blob([/** @type {BlobPart} */ (data)], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // Safari asks first, and reads it later.
}

/**
 * Download a file, and say so.
 * @param {FileData} file
 * @param {string} advice
 * @param {string[]} warnings
 */
export function deliver(file, advice, warnings = []) {
  download(file);
  showMessage(
    warnings.length ? "warning" : "ok",
    `Downloaded ${file.name}. ${advice}`,
    ...warnings,
  );
}

/**
 * Take files that are dropped anywhere, so that the browser never leaves the page to show one.
 * @param {() => string} hint Says what a drop would do.
 * @param {(files: File[]) => unknown} take
 */
export function takeDrops(hint, take) {
  const veil = byId("veil");
  /** @type {(name: "dragover" | "dragenter" | "drop", act: (files: File[]) => void) => void} */
  const on = (name, act) =>
    addEventListener(
      name,
      (event) => {
        const types = event.dataTransfer?.types ?? [];
        if (types.includes("text/uri-list")) event.preventDefault(); // A link would be followed.
        if (!types.includes("Files")) return;
        event.preventDefault();
        act([...(event.dataTransfer?.files ?? [])]);
      },
      true,
    );
  const showVeil = () => {
    veil.textContent = hint();
    veil.hidden = isDialogOpen();
  };
  on("dragenter", showVeil);
  on("dragover", showVeil);
  on("drop", (files) => {
    veil.hidden = true;
    if (isDialogOpen()) showError("The page was busy, and did not take that file. Drop it again.");
    else if (files.length) take(files);
  });
  addEventListener("dragleave", (event) => (veil.hidden ||= !event.relatedTarget));
}

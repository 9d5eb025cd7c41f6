// The page's entry: open a file, edit it and save it.

import { byId, el, showError } from "#dom.js";
import { mountEditor } from "#editor.js";
import { mountNation } from "#nation.js";
import { call, start } from "#python.js";
import { Workbook } from "#workbook.js";

/** @type {Workbook | null} */
let workbook = null;
let unmount = () => {};

start(() => {}).catch(showError);

byId("file").addEventListener("change", async (event) => {
  const chosen = /** @type {HTMLInputElement} */ (event.target).files?.[0];
  if (!chosen) return;
  const file = { name: chosen.name, data: new Uint8Array(await chosen.arrayBuffer()) };
  const opened = await call("open", { file });
  unmount();
  workbook?.close();
  workbook = new Workbook(opened);
  unmount = (opened.view.dashboard ? mountNation : mountEditor)(byId("screen"), workbook);
});

byId("save").addEventListener("click", async () => {
  if (!workbook) return;
  const { file } = await workbook.ask("save", {});
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (file.data)]));
  el("a", { href, download: file.name }).click();
});

addEventListener("unhandledrejection", (event) => showError(event.reason));

// The page's entry: it starts Python, wires the frame, and takes up the work from before a reload.

import { licences, version } from "#about.js";
import { Desk } from "#desk.js";
import { byId, el, showError } from "#dom.js";
import { ask, isDialogOpen } from "#frame/dialogs.js";
import { takeDrops } from "#frame/files.js";
import { save } from "#frame/saving.js";
import { openBeforeReload } from "#keeper.js";
import { addToInbox } from "#referee/inbox.js";
import { startPython } from "#start/starting.js";
import { storage } from "#storage.js";

addEventListener("unhandledrejection", (event) => showError(event.reason));
addEventListener("error", (event) => event.error && showError(event.error));

startPython();
const desk = new Desk();

byId("version").textContent = `Version ${version()}`;
byId("licences").onclick = () =>
  ask(
    "Licences",
    licences().map((part) =>
      el(
        "details",
        {},
        el("summary", {}, `${part.name} ${part.version}`),
        el("pre", {}, part.text),
      ),
    ),
  );
byId("forget").onclick = () => desk.forget();
byId("close").onclick = () => desk.close();
byId("save").onclick = () => desk.work && save(desk.work);

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key?.toLowerCase() !== "s" || !desk.work) return;
  event.preventDefault();
  if (isDialogOpen()) return;
  const focused = document.activeElement;
  void save(desk.work);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
});

addEventListener("beforeunload", (event) => {
  if (desk.prepareToClose()) event.preventDefault();
});

const master = () => (desk.work?.isPlayers ? null : desk.work);
takeDrops(
  () => (master() ? "Drop submissions to put them in the inbox" : "Drop a file to open it"),
  (files) => {
    const work = master();
    return work ? addToInbox(work, files) : desk.openFiles(files);
  },
);

const id = openBeforeReload();
const entry = id && (await (await storage)?.list())?.find((stored) => stored.id === id);
if (entry) void desk.resume(entry);

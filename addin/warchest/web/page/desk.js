// Which file is open, and the way from one file to the next without losing work.

import { byId, clearMessage, showError, showMessage } from "#dom.js";
import { ask } from "#frame/dialogs.js";
import { read } from "#frame/files.js";
import { drawHeader } from "#frame/header.js";
import { finishTyping, runBlocking } from "#frame/jobs.js";
import { mountPlayer } from "#frame/player.js";
import { save } from "#frame/saving.js";
import { forgetAll, Keeper, lateTyping } from "#keeper.js";
import { call } from "#python.js";
import { mountReferee } from "#referee/referee.js";
import { importMap } from "#start/importing.js";
import { mountStart } from "#start/start.js";
import { storage } from "#storage.js";
import { Work } from "#work.js";
import { Workbook } from "#workbook.js";

/** @import { FileData } from "#api" */
/** @import { OnProgress } from "#frame/jobs.js" */
/** @import { Entry } from "#storage.js" */
/** @import { Contents } from "#work.js" */

/**
 * @typedef {object} Source What to open.
 * @property {Partial<Contents> & { file: FileData }} contents
 * @property {boolean} [isNew] The user has no copy of the file.
 * @property {Entry} [entry] The stored work that it is.
 */

export class Desk {
  /** @type {Work | null} */
  work = null;
  /** @type {Keeper | null} */
  #keeper = null;
  /** @type {(() => void) | null} */
  #unmount = null;

  constructor() {
    this.#show(null, null);
  }

  /** Keep what is being typed, since the page is about to close. Return true if work is unsaved. */
  prepareToClose() {
    finishTyping();
    this.#keeper?.noteLateTyping();
    return this.work?.isUnsaved ?? false;
  }

  /**
   * Open what `get` returns. If that fails, the file that is open stays as it is.
   * @param {string} title
   * @param {(onProgress: OnProgress) => Promise<Source>} get
   */
  async open(title, get) {
    if (!(await this.#mayLeave())) return;
    await runBlocking(title, async (onProgress) => {
      const { contents, isNew, entry } = await get(onProgress);
      const workbook = new Workbook(await call("open", { file: contents.file }, onProgress));
      await this.#leave();
      if (entry) await workbook.restore(entry.draft, entry.undos);
      const saved = entry ? entry.saved : isNew ? null : {};
      this.#show(new Work(workbook, contents, saved), entry ?? null);
      if (workbook.opened.remarks.length) showMessage("note", ...workbook.opened.remarks);
    });
  }

  /** @param {File[]} files */
  async openFiles([file, ...more]) {
    if (!file) return;
    if (more.length)
      showError("Open one file at a time. Submissions go into an open master's inbox.");
    else if (/\.xml$/i.test(file.name)) await importMap(this, file);
    else
      await this.open(`Opening ${file.name}`, async () => ({
        contents: { file: await read(file) },
      }));
  }

  /** @param {Entry} entry */
  resume({ id, name }) {
    return this.open(`Opening ${name}`, async () => {
      const stored = await (await storage)?.read(id);
      if (!stored) throw new Error(`${name} is no longer kept in this browser.`);
      return { ...stored, entry: { ...stored.entry, ...lateTyping(stored.entry) } };
    });
  }

  async close() {
    clearMessage();
    if (!(await this.#mayLeave())) return;
    await runBlocking("Closing", async () => {
      await this.#leave();
      this.#show(null, null);
    });
  }

  async forget() {
    finishTyping();
    const stored = (await (await storage)?.list().catch(() => [])) ?? [];
    const unsaved = [this.work, ...stored].flatMap((some) => (some?.isUnsaved ? [some.name] : []));
    const answer = await ask(
      "Forget everything?",
      [
        "This closes the open file, and clears all that the page has stored in this browser: " +
          "files, edits, inboxes and earlier masters. Files that you have downloaded stay.",
        unsaved.length > 0 &&
          `You will lose the unsaved changes to ${[...new Set(unsaved)].join(", ")}.`,
      ],
      { Cancel: "", "Forget everything": "danger" },
    );
    if (answer !== "Forget everything") return;
    await runBlocking("Forgetting", async () => {
      await this.#leave();
      await forgetAll().finally(() => this.#show(null, null));
      showMessage("ok", "Forgotten. The page has nothing stored in this browser.");
    });
  }

  /**
   * Return true once the open file is saved, or the user has agreed to lose its changes.
   * @returns {Promise<boolean>}
   */
  async #mayLeave() {
    finishTyping();
    const { work } = this;
    if (!work?.isUnsaved) return true;
    const earlier = work.contents.earlier.length ? " and its earlier masters" : "";
    const answer = await ask(
      `Save ${work.name} first?`,
      [`If you discard it, you lose its unsaved changes${earlier}.`],
      { Cancel: "", Discard: "danger", Save: "primary" },
    );
    if (answer === "Save") return (await save(work)) && this.#mayLeave();
    return answer === "Discard";
  }

  /** Let go of the open file. A saved master stays in storage for the sake of its earlier ones. */
  async #leave() {
    const { work } = this;
    if (!work) return;
    work.workbook.close();
    await this.#keeper?.stop(work.isUnsaved || work.contents.earlier.length === 0);
  }

  /**
   * @param {Work | null} work
   * @param {Entry | null} entry
   */
  #show(work, entry) {
    const screen = byId("screen");
    const draw = () => drawHeader(this.work, this.#keeper);
    this.#unmount?.();
    this.work = work;
    this.#keeper = work && new Keeper(work, entry, draw);
    work?.subscribe(draw);
    draw();
    if (!work) this.#unmount = mountStart(screen, this);
    else this.#unmount = (work.isPlayers ? mountPlayer : mountReferee)(screen, work);
    scrollTo(0, 0);
  }
}

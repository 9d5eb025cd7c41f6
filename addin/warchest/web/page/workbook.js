// The open file: what has been typed into it, and its latest verdict.

import { messageOf } from "#dom.js";
import { call } from "#python.js";

/** @import { Calls, Draft, Opened, Progress, View } from "#api" */
/** @typedef {{ sheet: string, row: number, header: string, text: string }} Change */
/** @typedef {{ row: number, header?: string }} Place A row, or one of its cells. */
/** @typedef {{ draft: Draft, sheet: string }} Edit A draft to go back to, and where it differs. */

export class Workbook {
  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** @type {Edit[]} */
  #redos = [];
  /** @type {{ draft: Draft, sheet: string | null }} What `view` answers. */
  #viewed;
  /** @type {Promise<void> | null} */
  #checking = null;
  #isClosed = false;

  /** @param {Opened} opened */
  constructor(opened) {
    this.opened = opened;
    /** @type {Draft} Replaced, never changed. */
    this.draft = {};
    /** @type {string | null} */
    this.sheet = null;
    /** @type {Place | null} Where the cursor starts when that sheet is next drawn. */
    this.start = null;
    /** @type {View} */
    this.view = opened.view;
    /** @type {Edit[]} */
    this.undos = [];
    /** @type {string | null} Why the draft has no verdict, if Python refused it. */
    this.failure = null;
    this.#viewed = { draft: this.draft, sheet: null };
  }

  /** Whether the view is older than the draft, or is of another sheet than was asked for. */
  get isChecking() {
    return this.#viewed.draft !== this.draft || !this.hasSheet;
  }

  /** Whether the view is of the sheet that was asked for. */
  get hasSheet() {
    return this.sheet === this.#viewed.sheet || this.sheet === this.view.table.sheet;
  }

  get isEdited() {
    return Object.keys(this.draft).length > 0;
  }

  get canUndo() {
    return this.undos.length > 0;
  }

  get canRedo() {
    return this.#redos.length > 0;
  }

  /**
   * Type into cells, as one step of undo.
   * @param {Change[]} changes
   */
  type(changes) {
    let draft = this.draft;
    for (const { sheet, row, header, text } of changes) {
      if (draft[sheet]?.[row]?.[header] === text) continue;
      // A sheet's rows are copied only once, since a paste may change thousands.
      const isShared = draft[sheet] === this.draft[sheet];
      const rows = isShared ? { ...draft[sheet] } : (draft[sheet] ?? {});
      rows[row] = { ...rows[row], [header]: text };
      if (isShared) draft = { ...draft, [sheet]: rows };
    }
    if (draft === this.draft || !changes[0]) return;
    this.undos.push({ draft: this.draft, sheet: changes[0].sheet });
    this.#redos = [];
    this.draft = draft;
    this.#changed();
  }

  undo() {
    this.#travel(this.undos, this.#redos);
  }

  redo() {
    this.#travel(this.#redos, this.undos);
  }

  /**
   * @param {string | null} sheet
   * @param {Place | null} [start]
   */
  show(sheet, start = null) {
    this.start = start;
    if (sheet === this.sheet) return;
    this.sheet = sheet;
    this.#changed();
  }

  /**
   * Take up the typing of an earlier visit, and wait for its verdict.
   * @param {Draft} draft
   * @param {Edit[]} undos
   */
  async restore(draft, undos) {
    this.undos = undos;
    if (Object.keys(draft).length === 0) return;
    this.draft = draft;
    this.#changed();
    await this.checked();
  }

  /** Ask again for a verdict that failed. */
  retry() {
    this.#changed();
  }

  /** Wait until the draft has its verdict, or has been refused. */
  async checked() {
    await this.#checking;
  }

  /**
   * Call Python about this file, with the draft typed in.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Omit<Calls[Name][0], "draft">} args
   * @param {(progress: Progress) => void} [onProgress]
   * @returns {Promise<Calls[Name][1]>}
   */
  ask(name, args, onProgress) {
    // Python has another file open by now, and its answer would be about that one.
    if (this.#isClosed) return new Promise(() => undefined);
    const all = /** @type {Calls[Name][0]} */ ({ ...args, draft: this.draft });
    return call(name, all, onProgress);
  }

  /**
   * Call `listener` after every change. Return the function that stops that.
   * @param {() => void} listener
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Stop checking, since another file takes this one's place. */
  close() {
    this.#isClosed = true;
    this.#listeners.clear();
  }

  /**
   * Go to the last draft of `from`, and to its sheet, so that nothing changes out of sight.
   * @param {Edit[]} from
   * @param {Edit[]} to
   */
  #travel(from, to) {
    const edit = from.pop();
    if (!edit) return;
    to.push({ draft: this.draft, sheet: edit.sheet });
    this.draft = edit.draft;
    if (edit.sheet !== (this.sheet ?? this.view.table.sheet)) this.sheet = edit.sheet;
    this.#changed();
  }

  #changed() {
    this.failure = null;
    if (this.isChecking) this.#checking ??= this.#check();
    this.#tell();
  }

  /** Ask for one verdict at a time, until the view is that of the latest draft. */
  async #check() {
    while (this.isChecking && this.failure === null) {
      const { draft, sheet } = this;
      try {
        const view = await this.ask("view", { sheet });
        if (sheet !== this.sheet) continue;
        this.view = view;
        this.#viewed = { draft, sheet };
      } catch (error) {
        if (draft === this.draft && sheet === this.sheet) this.failure = messageOf(error);
      }
      this.#tell();
    }
    this.#checking = null;
  }

  #tell() {
    for (const listener of this.#listeners) {
      try {
        listener();
      } catch (error) {
        reportError(error); // One broken screen must not stop the checking or the storing.
      }
    }
  }
}

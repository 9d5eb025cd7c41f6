// Everything that belongs to the open file: its workbook, the inbox, and the earlier masters.

import { call } from "#python.js";
import { Workbook } from "#workbook.js";

/** @import { Draft, FileData, Progress, Step, View } from "#api" */
/** @import { Edit } from "#workbook.js" */

/**
 * @typedef {object} Earlier The master as it was before a step.
 * @property {FileData} file
 * @property {string} turn
 * @property {string} step The label of the step's button.
 * @property {number} time
 * @property {FileData[]} inbox The files that the step took out of the inbox.
 *
 * @typedef {object} Outcome What the last step did.
 * @property {string} step
 * @property {string} title
 * @property {string} summary
 * @property {Step["groups"]} [groups]
 * @property {Step["files"]} [files]
 * @property {{ heading: string, texts: string[] }[]} [remarks]
 *
 * @typedef {object} Contents The large parts, which seldom change.
 * @property {FileData} file
 * @property {FileData[]} inbox
 * @property {Earlier[]} earlier
 * @property {Outcome | null} outcome
 *
 * @typedef {object} Typing The small parts.
 * @property {string} name
 * @property {string} about
 * @property {boolean} isUnsaved
 * @property {Draft} draft
 * @property {Draft | null} saved
 * @property {Edit[]} undos
 */

const STORED_UNDOS = 10;

/**
 * Return a line such as "Referee · Flames and Steel · Turn 5".
 * @param {View} view
 */
function describe({ player, campaign, game, turn }) {
  return [player ?? "Referee", campaign, game.title, `Turn ${turn}`].filter(Boolean).join(" · ");
}

export class Work {
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /**
   * @param {Workbook} workbook
   * @param {Partial<Contents>} contents
   * @param {Draft | null} saved
   */
  constructor(workbook, contents, saved) {
    this.workbook = workbook;
    /** @type {Contents} Replaced, never changed. */
    this.contents = {
      inbox: [],
      earlier: [],
      outcome: null,
      ...contents,
      file: workbook.opened.file,
    };
    /** The draft in the user's own copy of the file, or null if they have no copy of this file. */
    this.saved = saved;
    workbook.subscribe(() => this.#tell());
  }

  get name() {
    return this.contents.file.name;
  }

  get about() {
    return describe(this.workbook.view);
  }

  get isPlayers() {
    return this.workbook.opened.view.role === "player";
  }

  get isUnsaved() {
    return JSON.stringify(this.workbook.draft) !== JSON.stringify(this.saved);
  }

  /** @returns {Typing} */
  get typing() {
    const { name, isUnsaved, saved, workbook } = this;
    const about = describe(workbook.opened.view);
    const undos = workbook.undos.slice(-STORED_UNDOS);
    return { name, about, isUnsaved, saved, undos, draft: workbook.draft };
  }

  /** @param {Partial<Omit<Contents, "file">>} changes */
  update(changes) {
    this.contents = { ...this.contents, ...changes };
    this.#tell();
  }

  /** @param {Draft} draft The draft that was in the download. Later edits stay unsaved. */
  markSaved(draft) {
    this.saved = draft;
    this.#tell();
  }

  /**
   * Open the master that a step has made, and keep the present one among the earlier masters.
   * Nothing changes if that fails. The page must be blocked meanwhile, so that nothing is typed.
   * @param {Uint8Array} data
   * @param {Outcome} outcome
   * @param {FileData[]} inbox
   * @param {(progress: Progress) => void} onProgress
   */
  async moveTo(data, outcome, inbox, onProgress) {
    const { workbook, contents, name } = this;
    await workbook.checked();
    const before = {
      file: workbook.isEdited ? (await workbook.ask("save", {}, onProgress)).file : contents.file,
      turn: workbook.view.turn,
      step: outcome.step,
      time: Date.now(),
      inbox: contents.inbox.filter((file) => !inbox.includes(file)),
    };
    const opened = await call("open", { file: { name, data } }, onProgress);
    workbook.close();
    this.workbook = new Workbook(opened);
    this.workbook.subscribe(() => this.#tell());
    this.saved = null;
    this.contents = { file: opened.file, inbox, outcome, earlier: [...contents.earlier, before] };
    this.#tell();
  }

  /**
   * Call `listener` after every change, the workbook's included. Return the function that stops that.
   * @param {() => void} listener
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}

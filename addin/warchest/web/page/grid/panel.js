// One sheet's rows under a toolbar: add, delete, paste, undo, redo, and past turns.

import { el } from "#dom.js";
import { Cards } from "#grid/cards.js";
import { Offers } from "#grid/choices.js";
import { openDialog } from "#grid/dialog.js";
import { findingItems } from "#grid/elsewhere.js";
import { Grid } from "#grid/grid.js";
import { fillWindow } from "#grid/height.js";
import { paste } from "#grid/paste.js";
import { isEmpty, Sheet } from "#grid/sheet.js";
import { Shown } from "#grid/shown.js";
import { counted, rowNoun } from "#grid/words.js";

/** @import { Draft } from "#api" */
/** @import { Target } from "#grid/paste.js" */
/** @import { Change } from "#grid/sheet.js" */
/** @import { Workbook } from "#workbook.js" */

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function button(label, onclick) {
  return el("button", { type: "button", onclick }, label);
}

/**
 * Return the first cell in which two drafts differ.
 * @param {Draft} before
 * @param {Draft} after
 */
function firstDifference(before, after) {
  for (const sheet of Object.keys({ ...before, ...after })) {
    for (const row of Object.keys({ ...before[sheet], ...after[sheet] }).map(Number)) {
      const [old, now] = [before[sheet]?.[row], after[sheet]?.[row]];
      const header = Object.keys({ ...old, ...now }).findLast((key) => old?.[key] !== now?.[key]);
      if (header !== undefined) return { sheet, row, header };
    }
  }
  return null;
}

export class Panel {
  #listening = new AbortController();
  #findings = "";
  /** The text of a paste box that was closed without adding its rows. */
  #unpasted = "";
  /**
   * The draft that the message is about.
   * @type {Draft | null}
   */
  #saidOf = null;

  /**
   * @param {HTMLElement} parent
   * @param {Workbook} workbook
   * @param {boolean} isPhone
   * @param {HTMLElement[]} moreButtons
   */
  constructor(parent, workbook, isPhone, moreButtons) {
    this.workbook = workbook;
    this.sheet = new Sheet(workbook);
    this.shown = new Shown(this.sheet);
    this.start = workbook.start && this.sheet.lines.has(workbook.start.row) ? workbook.start : null;
    workbook.start = null;
    if (this.start) this.shown.hidden.delete(this.start.row);
    this.offers = new Offers(this.sheet, () => this.update());
    const { table } = this.sheet;
    const add = button(`Add ${rowNoun(table)}`, () => this.rows.add());
    if (isPhone) add.className = "primary";
    const remove = button("Delete row", () => this.rows instanceof Grid && this.rows.deleteRows());
    const pasteRows = button("Paste rows", () => this.#askForRows());
    this.undo = button("Undo", () => this.#travel("undo"));
    this.redo = button("Redo", () => this.#travel("redo"));
    this.past = button("", () => this.#togglePast());
    const editing = isPhone ? [pasteRows] : [remove, pasteRows];
    const buttons = table.isEditable
      ? [add, ...moreButtons, ...editing, this.undo, this.redo]
      : [el("span", { class: "quiet" }, "This table cannot be changed here."), ...moreButtons];
    this.message = el("p", { class: "editor-message", role: "status" });
    this.elsewhere = el("ul", { class: "elsewhere", "aria-label": "Found elsewhere" });
    const toolbar = el("div", { class: "editor-toolbar" }, ...buttons, this.message, this.past);
    const body = el("div", { class: "editor-rows" });
    const kind = isPhone ? "as-cards" : "as-grid";
    this.element = el("div", { class: `editor ${kind}` }, toolbar, body, this.elsewhere);
    const { signal } = this.#listening;
    parent.append(this.element);
    if (!isPhone) fillWindow(this.element, signal);
    /** @type {Grid | Cards} */
    this.rows = isPhone ? new Cards(body, this) : new Grid(body, this);
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    this.update();
    void this.offers.refresh();
  }

  update() {
    if (this.#listening.signal.aborted) return;
    const { workbook, shown } = this;
    this.sheet.refresh();
    this.rows.update();
    this.element.ariaBusy = String(workbook.isChecking);
    this.undo.disabled = !workbook.canUndo;
    this.redo.disabled = !workbook.canRedo;
    const { size } = shown.hidden;
    this.past.hidden = !size && !shown.past.length;
    this.past.textContent = size ? `Show past turns (${counted(size, "row")})` : "Hide past turns";
    if (this.#saidOf !== workbook.draft) this.#say("");
    const findings = JSON.stringify(workbook.view.elsewhere);
    if (findings !== this.#findings) {
      this.elsewhere.replaceChildren(...findingItems(workbook.view.elsewhere));
    }
    this.#findings = findings;
  }

  /**
   * Type into cells as one undo step, and say so if some are fixed.
   * @param {Change[]} changes
   */
  write(changes) {
    this.sheet.write(changes);
    if (changes.some(({ row, header }) => this.sheet.line(row).fixed.includes(header))) {
      this.#say("A formula or a merged cell can only be changed in a spreadsheet.");
    }
  }

  /** @param {number[]} rows */
  deleteRows(rows) {
    const { sheet } = this;
    const filled = rows.filter((row) => !isEmpty(sheet.line(row)));
    const fixed = filled.find((row) => sheet.line(row).fixed.length);
    if (fixed !== undefined) {
      return this.#say(`Row ${fixed} has a formula or a merged cell. Delete it in a spreadsheet.`);
    }
    sheet.clear(filled);
    const what = filled.length === 1 ? `row ${filled[0]}` : counted(filled.length, "row");
    this.#say(filled.length ? `Deleted ${what}.` : "This row is empty.");
  }

  /**
   * @param {string} text
   * @param {Target} target
   * @returns {number | undefined} The last row that was pasted into.
   */
  paste(text, target) {
    const { summary, leftOut, lastRow } = paste(text, target, this.offers);
    this.#say(summary);
    if (leftOut) {
      const texts = [summary, leftOut].map((words) => el("p", {}, words));
      openDialog(
        "Not everything was pasted",
        "explanation",
        el("div", { class: "popup-body" }, ...texts),
      );
    }
    return lastRow;
  }

  destroy() {
    this.#listening.abort();
    this.rows.destroy();
    this.element.remove();
  }

  /**
   * Show a message until the next edit.
   * @param {string} text
   */
  #say(text) {
    this.#saidOf = this.workbook.draft;
    this.message.textContent = this.message.title = text;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, key, shiftKey } = event;
    const { rows } = this;
    const isInCell = rows instanceof Grid && target === rows.entry.input && !rows.entry.isOpen;
    const isInText = target instanceof Element && target.closest("input, textarea, dialog");
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!isCommand || event.defaultPrevented || (isInText && !isInCell)) return;
    // With a Cyrillic or a Greek keyboard, only the key's place tells.
    const letter = (/^[a-z]$/i.test(key) ? key : event.code.replace("Key", "")).toLowerCase();
    if (letter !== "z" && letter !== "y") return;
    event.preventDefault();
    this.#travel(letter === "y" || shiftKey ? "redo" : "undo");
  }

  /**
   * Undo or redo, and show what changed.
   * @param {"undo" | "redo"} way
   */
  #travel(way) {
    const { workbook } = this;
    const before = workbook.draft;
    workbook[way]();
    const cell = firstDifference(before, workbook.draft);
    if (cell?.sheet !== this.sheet.name) return;
    this.rows.goTo(cell.row, cell.header);
    this.#say(`${way === "undo" ? "Undid" : "Redid"} the change in row ${cell.row}.`);
  }

  #togglePast() {
    const { shown, rows } = this;
    if (shown.hidden.size) shown.hidden.clear();
    else shown.hidePast();
    this.update();
    if (rows instanceof Grid) rows.goTo(rows.cursor.active.row);
  }

  /** Offer a box to paste into, since a page may not read the clipboard by itself. */
  #askForRows() {
    const box = el("textarea", { rows: 6, wrap: "off" }, this.#unpasted);
    box.oninput = () => (this.#unpasted = box.value);
    const add = button("Add these rows", () => {
      dialog.close();
      this.#unpasted = "";
      const lastRow = this.paste(box.value, { rows: [], column: 0 });
      if (lastRow !== undefined && !document.querySelector("dialog[open]")) this.rows.goTo(lastRow);
    });
    add.className = "primary";
    const columns = this.sheet.headers.join(", ");
    const hint = `Copy the header row too, or keep this order of columns: ${columns}.`;
    const dialog = openDialog(
      "Paste rows",
      "paste-box",
      el(
        "div",
        { class: "popup-body" },
        el("label", {}, "Copy rows in your spreadsheet, and paste them here", box),
        el("p", { class: "quiet" }, hint),
      ),
      el("div", { class: "popup-buttons" }, add),
    );
    box.focus();
  }
}

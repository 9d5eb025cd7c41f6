// A sheet as a spreadsheet's grid, for a keyboard and a mouse.

import { el } from "#dom.js";
import { Cursor } from "#grid/cursor.js";
import { Drawing } from "#grid/drawing.js";
import { Entry } from "#grid/entry.js";
import { Keys } from "#grid/keys.js";
import { isEmpty } from "#grid/sheet.js";
import { formatCells, parseCells } from "#grid/tsv.js";
import { CHECK, COST } from "#grid/words.js";

/** @import { Panel } from "#grid/panel.js" */
/** @import { Cell } from "#grid/cursor.js" */
/** @import { Line } from "#grid/sheet.js" */

const KEYS_HELP = "F2 edits a cell. Alt+↓ lists its choices. Esc, then Tab, leaves the table.";

export class Grid {
  #listening = new AbortController();
  #isDragging = false;

  /**
   * @param {HTMLElement} element
   * @param {Panel} panel
   */
  constructor(element, panel) {
    const { sheet, shown, offers } = panel;
    this.panel = panel;
    this.sheet = sheet;
    this.headers = [...sheet.headers, ...(sheet.table.hasCost ? [COST] : []), CHECK];
    this.cursor = new Cursor(this.headers.length);
    this.cursor.lines = shown.withSpare(null);
    const startsAtEnd = sheet.table.isEditable && ["orders", "events"].includes(sheet.table.kind);
    const row = this.cursor.lines.at(startsAtEnd ? -1 : 0)?.row ?? 0;
    this.cursor.active = this.cursor.corner = { row, column: startsAtEnd ? this.#firstToType : 0 };
    this.entry = new Entry(offers, () => this.#reveal());
    this.keys = new Keys(this);
    this.help = el("span", { id: "cell-help" });
    this.entry.input.setAttribute("aria-describedby", "cell-help keys-help");
    const frame = el("div", { "aria-label": sheet.name });
    const keysHelp = el("span", { id: "keys-help" }, sheet.table.isEditable ? KEYS_HELP : "");
    element.append(
      el("div", { class: "grid" }, frame),
      el("p", { class: "grid-help" }, this.help, keysHelp),
      this.entry.list.element,
    );
    this.drawing = new Drawing(frame, sheet, this.headers, this.cursor, {
      onBuilt: (scroller) => this.#start(scroller),
      onMoved: () => this.#markCursor(),
    });
  }

  /** Show the sheet as it now is. */
  update() {
    const { cursor } = this;
    cursor.lines = this.panel.shown.withSpare(cursor.active.row || null);
    if (!cursor.lines.some((line) => line.row === cursor.active.row)) {
      cursor.active = cursor.corner = cursor.from(cursor.active, 0, 0);
    }
    this.drawing.update();
    this.entry.suggest(this.entry.list.marked);
    this.#showCursor();
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    this.#select(cell);
    this.#reveal();
  }

  /** @param {Cell} corner */
  extendTo(corner) {
    this.cursor.corner = corner;
    this.drawing.reveal(corner);
    this.#showCursor();
  }

  /**
   * @param {number} first
   * @param {number} last
   */
  selectRows(first, last) {
    const { cursor } = this;
    cursor.active = cursor.from({ row: first, column: 0 }, 0, 0);
    cursor.corner = cursor.from({ row: last, column: this.sheet.headers.length - 1 }, 0, 0);
    this.#showCursor();
  }

  /**
   * Go to a cell, and take the keyboard.
   * @param {number} row
   * @param {string} [header]
   */
  goTo(row, header) {
    this.entry.input.focus({ preventScroll: true });
    const column = header === undefined ? this.cursor.active.column : this.headers.indexOf(header);
    this.moveTo({ row, column: Math.max(0, column) });
  }

  /** Go to the empty row. */
  add() {
    this.goTo(this.cursor.lines.at(-1)?.row ?? 0, this.headers[this.#firstToType]);
  }

  deleteRows() {
    const { cursor, panel } = this;
    const rows = cursor.block.lines.map((line) => line.row);
    const next = cursor.from({ ...cursor.active, row: rows.at(-1) ?? 0 }, 1, 0);
    for (const row of rows) panel.shown.kept.delete(row);
    panel.deleteRows(rows);
    this.goTo(next.row);
  }

  clearSelection() {
    this.#fill("");
  }

  /** @param {string} text */
  paste(text) {
    const { cursor } = this;
    const { lines, left, right } = cursor.block;
    const [[only, ...beside] = [], ...below] = parseCells(text);
    const isOneCell = only !== undefined && !beside.length && !below.length;
    if (isOneCell && (lines.length > 1 || right > left)) return this.#fill(only);
    const rows = cursor.lines.slice(cursor.indexOf(lines[0]?.row ?? 0)).map((line) => line.row);
    const lastRow = this.panel.paste(text, { rows, column: left });
    if (lastRow !== undefined) this.drawing.reveal({ row: lastRow, column: left });
  }

  destroy() {
    this.#listening.abort();
    this.entry.commit();
    this.drawing.destroy();
  }

  /** The first column that a new row does not fill in by itself. */
  get #firstToType() {
    return this.headers.findIndex((header) => !this.sheet.table.newRow[header]);
  }

  /** @param {HTMLElement} scroller */
  #start(scroller) {
    const { signal } = this.#listening;
    if (signal.aborted) return;
    const { entry, cursor, drawing } = this;
    const { input } = entry;
    scroller.append(entry.element);
    input.addEventListener("keydown", (event) => this.keys.press(event));
    input.addEventListener("focus", () => this.#showCursor());
    // Switching to another window must not end the edit: the user comes back to finish it.
    input.addEventListener("blur", () => (document.hasFocus() ? entry.commit() : entry.store()), {
      signal,
    });
    input.addEventListener("copy", (event) => this.#copy(event));
    input.addEventListener("cut", (event) => this.#copy(event) && this.clearSelection());
    input.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (entry.isOpen && !text.includes("\t")) return;
      event.preventDefault();
      entry.commit();
      if (text && this.sheet.table.isEditable) this.paste(text);
    });
    addEventListener("beforeunload", () => entry.store(), { signal, capture: true });
    addEventListener("scroll", () => entry.list.place(), { signal });
    scroller.addEventListener("mousedown", (event) => this.#press(event));
    addEventListener("mouseup", () => (this.#isDragging = false), { signal });
    scroller.addEventListener("mousemove", (event) => {
      const cell = this.#isDragging && drawing.cellAt(event);
      if (!cell) return;
      cursor.corner = cell.column < 0 ? { ...cursor.corner, row: cell.row } : cell;
      drawing.markSelection();
    });
    scroller.addEventListener("dblclick", (event) => this.#pressTwice(event), { capture: true });
    this.update();
    drawing.reveal(cursor.active);
    this.#showCursor();
    const { start } = this.panel;
    if (start) this.goTo(start.row, start.header);
  }

  /**
   * Make a cell the active one without scrolling, which would move it from under the mouse.
   * @param {Cell} cell
   */
  #select(cell) {
    const { cursor, sheet } = this;
    this.entry.commit();
    const isEmptyLeft = cell.row !== cursor.active.row && isEmpty(sheet.line(cursor.active.row));
    cursor.active = cursor.corner = cell;
    this.keys.firstColumn = null;
    if (isEmptyLeft || !cursor.lines.some((line) => line.row === cell.row)) this.update();
    else this.#showCursor();
  }

  #reveal() {
    this.drawing.reveal(this.cursor.active);
    this.#markCursor();
    this.entry.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const { cursor, entry } = this;
    if (event.target === entry.input) return;
    event.preventDefault();
    entry.input.focus({ preventScroll: true });
    const cell = this.drawing.cellAt(event);
    if (!cell || event.button !== 0) return;
    entry.commit();
    this.#isDragging = true;
    const first = event.shiftKey ? cursor.active.row : cell.row;
    if (cell.column < 0) this.selectRows(first, cell.row);
    else if (event.shiftKey) this.extendTo(cell);
    else this.#select(cell);
  }

  /** @param {MouseEvent} event */
  #pressTwice(event) {
    // Tabulator would select the cell's text, and the keys would then no longer reach the entry.
    event.stopPropagation();
    if (this.drawing.cellAt(event)) this.entry.open("changing");
  }

  /** @param {string} text */
  #fill(text) {
    const { lines, left, right } = this.cursor.block;
    const headers = this.sheet.headers.slice(left, right + 1);
    const rows = lines.filter((line) => !isEmpty(line)).map((line) => line.row);
    for (const row of rows) this.panel.shown.kept.add(row);
    this.panel.write(rows.flatMap((row) => headers.map((header) => ({ row, header, text }))));
  }

  /**
   * @param {ClipboardEvent} event
   * @returns {boolean} Whether cells were copied, rather than text within a cell.
   */
  #copy(event) {
    if (this.entry.isOpen) return false;
    const { lines, left, right } = this.cursor.block;
    const headers = this.headers.slice(left, right + 1);
    const cells = lines.map((line) => headers.map((header) => this.#textOf(line, header)));
    event.clipboardData?.setData("text/plain", formatCells(cells));
    event.preventDefault();
    return true;
  }

  /**
   * @param {Line} line
   * @param {string} header
   */
  #textOf(line, header) {
    if (this.sheet.headers.includes(header)) return line.cells[header] ?? "";
    return header === COST ? line.cost : line.flag;
  }

  #markCursor() {
    this.drawing.markSelection();
    this.entry.cover(this.drawing.elementOf(this.cursor.active));
  }

  #showCursor() {
    const { active } = this.cursor;
    const line = this.sheet.line(active.row);
    const header = this.headers[active.column] ?? "";
    this.entry.standBy(active.row, header, this.#textOf(line, header));
    this.#markCursor();
    const help = this.#helpFor(line, header);
    this.help.replaceChildren(el("strong", {}, header), help && `: ${help}`);
    this.help.title = help;
  }

  /**
   * @param {Line} line
   * @param {string} header
   */
  #helpFor(line, header) {
    if (line.fixed.includes(header))
      return "A formula or a merged cell. Change it in a spreadsheet.";
    if (this.sheet.headers.includes(header)) return this.panel.offers.forCell(line, header).help;
    if (header === COST) return "Click a cost, or press Enter, to see how it is calculated.";
    return "Click a code in brackets, or press Enter, to read its rule.";
  }
}

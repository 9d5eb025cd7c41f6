// Draws a sheet's rows with Tabulator, which keeps only those near the screen in the page.
// Tabulator reads strings as HTML, so it is given elements and never a workbook's text.

import { defineColumns } from "#grid/columns.js";
import { costOf, flagClass, withCodes } from "#grid/explain.js";
import { isEmpty } from "#grid/sheet.js";
import { COST, rowNoun } from "#grid/words.js";
import { TabulatorFull as Tabulator } from "#tabulator";

/** @import { RowComponent } from "#tabulator" */
/** @import { Cell, Cursor } from "#grid/cursor.js" */
/** @import { Line, Sheet } from "#grid/sheet.js" */

/** Kept clear under the active row, for its flag to grow into. The style sheet has it too. */
const ROOM_BELOW = 44;

export class Drawing {
  /**
   * The rows whose elements exist, with the line that each last showed.
   * @type {Map<number, { component: RowComponent, shows: string }>}
   */
  #drawn = new Map();
  /** @type {number[]} */
  #rows = [];

  /**
   * @param {HTMLElement} element
   * @param {Sheet} sheet
   * @param {string[]} headers
   * @param {Cursor} cursor
   * @param {{ onBuilt: (scroller: HTMLElement) => void, onMoved: () => void }} listeners
   */
  constructor(element, sheet, headers, cursor, { onBuilt, onMoved }) {
    this.sheet = sheet;
    this.headers = headers;
    this.cursor = cursor;
    /** @type {HTMLElement | null} */
    this.scroller = null;
    this.table = new Tabulator(element, {
      index: "row",
      height: "100%",
      layout: "fitColumns",
      keybindings: false,
      selectableRows: false,
      columnDefaults: { headerSort: false, resizable: "header" },
      columns: defineColumns(element, sheet, headers),
      rowFormatter: (component) => this.#paint(component),
    });
    this.table.on("tableBuilt", () => {
      this.scroller = element.querySelector(".tabulator-tableholder");
      for (const part of element.querySelectorAll("[tabindex]"))
        part.setAttribute("tabindex", "-1");
      if (this.scroller) onBuilt(this.scroller);
    });
    this.table.on("renderComplete", onMoved);
    this.table.on("scrollVertical", onMoved);
    this.table.on("columnResized", onMoved);
  }

  /** Show the cursor's lines. Only what has changed is redrawn, and the active row stays put. */
  update() {
    if (!this.scroller) return;
    const anchor = this.#anchor();
    const top = this.#topOf(anchor);
    const rows = this.cursor.lines.map((line) => line.row);
    const isLonger = this.#rows.every((row, index) => rows[index] === row);
    const added = rows.slice(this.#rows.length).map((row) => ({ row }));
    if (!isLonger || added.length > 1 || !this.#rows.length) {
      const isSimilar = Math.abs(rows.length - this.#rows.length) < 20 && this.#rows.length > 0;
      const data = rows.map((row) => ({ row }));
      this.#drawn.clear();
      void (isSimilar ? this.table.replaceData(data) : this.table.setData(data));
    } else if (added.length) void this.table.addData(added);
    this.#rows = rows;
    for (const [row, { component, shows }] of this.#drawn) {
      if (shows === this.#describe(row)) continue;
      if (component.getElement().isConnected) {
        this.#paint(component);
        component.normalizeHeight();
      } else {
        this.#drawn.delete(row);
        component.reformat();
      }
    }
    const moved = this.#topOf(anchor) - top;
    if (moved) this.scroller.scrollTop += moved;
  }

  /** Mark the selected cells. */
  markSelection() {
    for (const { component } of this.#drawn.values()) {
      if (component.getElement().isConnected) this.#mark(component);
    }
  }

  /**
   * Return a cell's element, if it is in the page.
   * @param {Cell} cell
   */
  elementOf({ row, column }) {
    const element = this.#drawn.get(row)?.component.getCells()[column + 1]?.getElement();
    return element?.isConnected ? element : null;
  }

  /**
   * Return the cell that an event happened in. A row's number is column -1.
   * @param {Event} event
   * @returns {Cell | null}
   */
  cellAt({ target }) {
    const cell = target instanceof Element ? target.closest("[data-column]") : null;
    if (!(cell instanceof HTMLElement)) return null;
    return {
      row: Number(cell.parentElement?.dataset["row"]),
      column: Number(cell.dataset["column"]),
    };
  }

  /**
   * Scroll as little as will show a cell.
   * @param {Cell} cell
   */
  reveal(cell) {
    const { scroller } = this;
    if (!scroller || !this.#rows.includes(cell.row)) return;
    if (!this.elementOf(cell)) void this.table.scrollToRow(cell.row, "top", true);
    const box = this.elementOf(cell)?.getBoundingClientRect();
    const numbers = this.elementOf({ ...cell, column: -1 })?.offsetWidth ?? 0;
    if (!box) return;
    const { top, left } = scroller.getBoundingClientRect();
    const below = Math.max(0, Math.ceil(box.bottom + ROOM_BELOW - top - scroller.clientHeight));
    const beyond = Math.max(0, box.right - left - scroller.clientWidth);
    scroller.scrollTop += Math.min(box.top - top, below);
    scroller.scrollLeft += Math.min(box.left - left - numbers, beyond);
  }

  destroy() {
    if (this.scroller) this.table.destroy();
    else this.table.on("tableBuilt", () => this.table.destroy());
  }

  /** Return the row to hold still: the active one if it is in view, or else the top one. */
  #anchor() {
    const { top = 0, bottom = 0 } = this.scroller?.getBoundingClientRect() ?? {};
    const isInView = (/** @type {number} */ row) =>
      this.#topOf(row) >= top && this.#topOf(row) < bottom;
    return [this.cursor.active.row, ...this.#rows].find(isInView) ?? 0;
  }

  /** @param {number} row */
  #topOf(row) {
    return this.elementOf({ row, column: 0 })?.getBoundingClientRect().top ?? NaN;
  }

  /** @param {number} row */
  #describe(row) {
    return JSON.stringify([this.sheet.line(row), this.#isSpare(row)]);
  }

  /** @param {number} row */
  #isSpare(row) {
    return row === this.cursor.lines.at(-1)?.row && isEmpty(this.sheet.line(row));
  }

  /** @param {RowComponent} component */
  #paint(component) {
    const row = Number(component.getIndex());
    const line = this.sheet.line(row);
    const { dataset } = component.getElement();
    Object.assign(dataset, { row, when: line.when ?? "", spare: this.#isSpare(row) });
    for (const [index, cell] of component.getCells().entries()) {
      const element = cell.getElement();
      const header = this.headers[index - 1];
      element.dataset["column"] = String(index - 1);
      if (header === undefined) element.textContent = String(row);
      else this.#paintCell(element, line, header);
    }
    this.#drawn.set(row, { component, shows: this.#describe(row) });
    this.#mark(component);
  }

  /**
   * @param {HTMLElement} element
   * @param {Line} line
   * @param {string} header
   */
  #paintCell(element, line, header) {
    const { sheet } = this;
    const isSpare = this.#isSpare(line.row);
    const isFaulty = line.faulty.includes(header);
    element.dataset["header"] = header;
    if (sheet.headers.includes(header)) {
      element.className = `tabulator-cell ${isFaulty ? `faulty is-${line.state}` : ""}`;
      element.classList.toggle("fixed", line.fixed.includes(header));
      element.ariaInvalid = String(isFaulty);
      element.dataset["hint"] = (isSpare ? sheet.table.newRow[header] : "") ?? "";
      element.textContent = line.cells[header] ?? "";
    } else if (header === COST) {
      element.className = "tabulator-cell cost";
      element.replaceChildren(costOf(sheet, line));
    } else {
      element.className = `tabulator-cell ${flagClass(line)}`;
      element.dataset["hint"] = isSpare ? `Type a new ${rowNoun(sheet.table)} in this row` : "";
      element.replaceChildren(...withCodes(line.flag));
    }
    for (const button of element.querySelectorAll("button")) button.tabIndex = -1;
  }

  /** @param {RowComponent} component */
  #mark(component) {
    const row = Number(component.getIndex());
    for (const [index, cell] of component.getCells().entries()) {
      const selected = String(this.cursor.selects(row, index - 1));
      if (cell.getElement().ariaSelected !== selected) cell.getElement().ariaSelected = selected;
    }
  }
}

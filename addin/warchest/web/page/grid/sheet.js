// The open table as the user sees it: the last verdict's rows, with what was typed since.

/** @import { Draft, Row } from "#api" */
/** @import { Workbook } from "#workbook.js" */

/**
 * A row on screen. A pending one was edited after the last verdict, so it has no verdict or cost.
 * @typedef {Row & { isPending: boolean }} Line
 * @typedef {{ row: number, header: string, text: string }} Change
 */

export const TURN = "Turn";

/** @param {{ cells: Record<string, string> }} line */
export function isEmpty(line) {
  return Object.keys(line.cells).length === 0;
}

/**
 * @param {Record<string, string>} cells
 * @param {Record<string, string>} typed
 */
function overlaid(cells, typed) {
  return Object.fromEntries(Object.entries({ ...cells, ...typed }).filter(([, text]) => text));
}

/**
 * @param {number} row
 * @returns {Line}
 */
export function emptyLine(row) {
  const verdict = { turn: null, when: null, verb: null, cost: "", flag: "", state: null };
  return { row, cells: {}, fixed: [], faulty: [], isPending: false, ...verdict };
}

export class Sheet {
  /**
   * The rows that hold anything, by number, top to bottom.
   * @type {Map<number, Line>}
   */
  lines = new Map();
  /**
   * What each edited cell held before. After an undo, neither the draft nor the verdict has it.
   * @type {Draft[string]}
   */
  #before = {};

  /** @param {Workbook} workbook */
  constructor(workbook) {
    this.workbook = workbook;
    this.table = workbook.view.table;
    this.name = this.table.sheet;
    this.headers = this.table.columns.map((column) => column.header);
    this.nation = workbook.view.dashboard?.nation ?? null;
    this.refresh();
  }

  /** Read the workbook's verdict and draft again. */
  refresh() {
    const { view, draft, isChecking, failure } = this.workbook;
    if (view.table.sheet === this.name) this.table = view.table;
    const typed = draft[this.name] ?? {};
    const lines = new Map(this.table.rows.map((row) => [row.row, { ...row, isPending: false }]));
    const flag = failure === null ? "… Checking" : "? Not checked";
    for (const row of Object.keys({ ...this.#before, ...typed }).map(Number)) {
      const checked = lines.get(row) ?? emptyLine(row);
      const known = { ...this.#before[row] };
      for (const header of Object.keys(typed[row] ?? {}))
        known[header] ??= checked.cells[header] ?? "";
      const undone = Object.keys(known).filter((header) => typed[row]?.[header] === undefined);
      const cells = overlaid(checked.cells, { ...known, ...typed[row] });
      const isEdited = this.headers.some((header) => cells[header] !== checked.cells[header]);
      if (!isChecking) for (const header of undone) delete known[header];
      else if (isEmpty({ cells })) lines.delete(row);
      else if (isEdited || undone.length) {
        lines.set(row, { ...emptyLine(row), cells, fixed: checked.fixed, flag, isPending: true });
      }
      this.#before[row] = known;
    }
    const held = [...lines].filter(([, line]) => !isEmpty(line) || line.flag || line.fixed.length);
    this.lines = new Map(held.sort(([a], [b]) => a - b));
  }

  /** @param {number} row */
  line(row) {
    return this.lines.get(row) ?? emptyLine(row);
  }

  /** The number that a new row gets. */
  get freeRow() {
    const typed = Object.keys(this.workbook.draft[this.name] ?? {}).map(Number);
    return typed.reduce((free, row) => Math.max(free, row + 1), this.table.firstFreeRow);
  }

  /**
   * @param {number} row
   * @param {string} header
   */
  canEdit(row, header) {
    const isInput = this.table.isEditable && this.headers.includes(header);
    return isInput && !this.line(row).fixed.includes(header);
  }

  /**
   * Type into cells, as one undo step. A new row also gets the cells that such a row starts with,
   * unless the changes name them.
   * @param {Change[]} changes
   */
  write(changes) {
    /** @type {Map<number, Record<string, string>>} */
    const rows = new Map();
    for (const { row, header, text } of changes) {
      if (this.canEdit(row, header)) rows.set(row, { ...rows.get(row), [header]: text });
    }
    for (const [row, cells] of rows) {
      if (isEmpty(this.line(row)) && Object.values(cells).some(Boolean)) {
        rows.set(row, { ...this.table.newRow, ...cells });
      }
    }
    this.#keepTurns(rows);
    const step = [];
    for (const [row, cells] of rows) {
      for (const [header, text] of Object.entries(cells)) {
        const old = this.line(row).cells[header] ?? "";
        if (text !== old && this.canEdit(row, header))
          step.push({ sheet: this.name, row, header, text });
      }
    }
    if (step.length) this.workbook.type(step);
    this.refresh();
  }

  /**
   * Empty whole rows, as one undo step.
   * @param {number[]} rows
   */
  clear(rows) {
    this.write(rows.flatMap((row) => this.headers.map((header) => ({ row, header, text: "" }))));
  }

  /**
   * Add to the changes the Turn of each row that took it from a row that they empty.
   * @param {Map<number, Record<string, string>>} changes
   */
  #keepTurns(changes) {
    if (!(TURN in this.table.newRow)) return;
    let isBelowEmptied = false;
    let above = "";
    for (const line of this.lines.values()) {
      const cells = overlaid(line.cells, changes.get(line.row) ?? {});
      above = line.cells[TURN] ?? above;
      if (isEmpty({ cells })) isBelowEmptied ||= changes.has(line.row);
      else if (cells[TURN]) isBelowEmptied = false;
      else if (isBelowEmptied && (line.turn || line.isPending)) {
        const turn = this.workbook.isChecking ? above : (line.turn ?? above);
        changes.set(line.row, { ...changes.get(line.row), [TURN]: turn });
        isBelowEmptied = false;
      }
    }
  }
}

// Which rows of a sheet are on screen.

import { isEmpty } from "#grid/sheet.js";

/** @import { Line, Sheet } from "#grid/sheet.js" */

/** A table with more rows than this starts with its past turns hidden. */
const SHORT_TABLE = 10;

export class Shown {
  /**
   * The hidden rows of past turns. None joins them by an edit, so no row vanishes as it is typed.
   * @type {Set<number>}
   */
  hidden = new Set();
  /**
   * Rows that stay in their place although their cells were emptied.
   * @type {Set<number>}
   */
  kept = new Set();

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    if (sheet.lines.size > SHORT_TABLE) this.hidePast();
  }

  /** The rows of past turns that can be hidden: an error never is. */
  get past() {
    const lines = [...this.sheet.lines.values()];
    return lines.filter((line) => line.when === "past" && line.state !== "error");
  }

  hidePast() {
    this.hidden = new Set(this.past.map((line) => line.row));
  }

  /** The rows that hold anything and are not hidden. */
  filled() {
    const lines = [...this.sheet.lines.values()];
    for (const line of lines) {
      if (line.when !== "past" || line.state === "error") this.hidden.delete(line.row);
    }
    return lines.filter((line) => !this.hidden.has(line.row));
  }

  /**
   * The rows of the grid, ending with an empty one if the table can be edited.
   * @param {number | null} cursor The row with the cursor, which stays even if it is empty.
   * @returns {Line[]}
   */
  withSpare(cursor) {
    const { sheet } = this;
    const rows = new Set(this.filled().map((line) => line.row));
    const last = [...sheet.lines.values()].findLast((line) => !isEmpty(line))?.row ?? 0;
    for (const row of this.kept) if (row < last && !this.hidden.has(row)) rows.add(row);
    if (cursor !== null && !this.hidden.has(cursor)) rows.add(cursor);
    const isInSpare = cursor !== null && cursor > last;
    if (sheet.table.isEditable && !isInSpare) rows.add(sheet.freeRow);
    return [...rows].sort((a, b) => a - b).map((row) => sheet.line(row));
  }
}

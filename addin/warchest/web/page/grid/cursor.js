// The grid's active cell, and the block that is selected with it.

/** @import { Line } from "#grid/sheet.js" */

/** @typedef {{ row: number, column: number }} Cell A sheet's row number, and a column's index. */

/**
 * @param {number} value
 * @param {number} count
 */
function within(value, count) {
  return Math.max(0, Math.min(value, count - 1));
}

export class Cursor {
  /** @type {Line[]} */
  lines = [];
  /** @type {Cell} */
  active = { row: 0, column: 0 };
  /** The opposite corner of the selection. */
  corner = this.active;

  /** @param {number} width The number of columns. */
  constructor(width) {
    this.width = width;
  }

  /**
   * Return a row's index among the lines or, if it is not shown, the next row's.
   * @param {number} row
   */
  indexOf(row) {
    const index = this.lines.findIndex((line) => line.row >= row);
    return index < 0 ? this.lines.length - 1 : index;
  }

  /**
   * Return the cell that is some rows and columns away, stopping at the edges.
   * @param {Cell} cell
   * @param {number} down
   * @param {number} right
   * @returns {Cell}
   */
  from(cell, down, right) {
    const line = this.lines[within(this.indexOf(cell.row) + down, this.lines.length)];
    return { row: line?.row ?? cell.row, column: within(cell.column + right, this.width) };
  }

  /** The selected rows, and the indexes of the first and the last selected column. */
  get block() {
    const { active, corner } = this;
    const [top, bottom] = [Math.min(active.row, corner.row), Math.max(active.row, corner.row)];
    return {
      lines: this.lines.filter((line) => line.row >= top && line.row <= bottom),
      left: Math.min(active.column, corner.column),
      right: Math.max(active.column, corner.column),
    };
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  selects(row, column) {
    const { active, corner } = this;
    const isBetween = (/** @type {number} */ value, /** @type {keyof Cell} */ key) =>
      (value - active[key]) * (value - corner[key]) <= 0;
    return isBetween(row, "row") && isBetween(column, "column");
  }
}

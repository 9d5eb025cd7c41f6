// The grid's keyboard, which works as a spreadsheet's does.

/** @import { Grid } from "#grid/grid.js" */

const PAGE = 10;
/** @type {Record<string, [number, number] | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE, 0],
  PageDown: [PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class Keys {
  /**
   * The column in which a run of Tabs began. Enter returns to it, on the next row.
   * @type {number | null}
   */
  firstColumn = null;
  /** After Escape, Tab leaves the grid. */
  #isLeaving = false;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.isComposing || event.key === "Shift") return;
    const isLeaving = this.#isLeaving;
    const { isOpen } = this.grid.entry;
    this.#isLeaving = event.key === "Escape" && !isOpen;
    if (event.key === "Tab" && isLeaving) return;
    if (isOpen ? this.#whileEditing(event) : this.#whileReady(event)) event.preventDefault();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key is used up.
   */
  #whileEditing(event) {
    const { entry } = this.grid;
    const { key } = event;
    const isCommand = event.ctrlKey || event.metaKey;
    const isVertical = key === "ArrowDown" || key === "ArrowUp";
    const isUndo = isCommand && key.toLowerCase() === "z" && entry.mode === "typing";
    if (key === "Escape" || isUndo) entry.cancel();
    else if (key === "F2") entry.open("changing");
    else if (key === "ArrowDown" && event.altKey) entry.openList();
    else if (isVertical && entry.listHasArrows) entry.list.move(key === "ArrowDown" ? 1 : -1);
    else if (key === "Enter" && event.altKey) {
      const { input } = entry;
      input.setRangeText("\n", input.selectionStart, input.selectionEnd, "end");
      entry.open("changing");
    } else if (key === "Enter" || key === "Tab") {
      entry.commit(entry.list.marked);
      return this.#whileReady(event);
    } else if (
      key.startsWith("Arrow") &&
      entry.mode === "typing" &&
      !event.shiftKey &&
      !isCommand
    ) {
      entry.commit(entry.list.marked);
      return this.#whileReady(event);
    } else {
      if (isCommand && key.toLowerCase() === "s") entry.commit();
      return false;
    }
    return true;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key is used up.
   */
  #whileReady(event) {
    const { grid } = this;
    const { cursor, entry } = grid;
    const { key, shiftKey } = event;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    const move = MOVES[key];
    if (key === "Tab") return this.#tab(shiftKey ? -1 : 1);
    if (key === "Enter") this.#enter(shiftKey ? -1 : 1);
    else if (key === "F2") entry.open("changing");
    else if (key === "ArrowDown" && event.altKey) entry.openList();
    else if (key === "Delete" || key === "Backspace") grid.clearSelection();
    else if (isCommand && key.toLowerCase() === "a") grid.selectRows(0, Infinity);
    else if (key === " " && shiftKey) grid.selectRows(cursor.active.row, cursor.corner.row);
    else if (move && !event.altKey) {
      let [down, right] = move;
      if (isCommand && !key.startsWith("Arrow")) down = right;
      else if (isCommand) [down, right] = [down * cursor.lines.length, right * cursor.width];
      if (shiftKey) grid.extendTo(cursor.from(cursor.corner, down, right));
      else grid.moveTo(cursor.from(cursor.active, down, right));
    } else return false;
    return true;
  }

  /**
   * Move to the next cell that can be typed in. Past the first or the last, leave the grid.
   * @param {number} step
   */
  #tab(step) {
    const { cursor, sheet } = this.grid;
    const { active } = cursor;
    const width = sheet.headers.length;
    const column = Math.min(active.column, width) + step;
    const isInRow = column >= 0 && column < width;
    const { row } = cursor.from(active, isInRow ? 0 : step, 0);
    if (!sheet.table.isEditable || (!isInRow && row === active.row)) return false;
    const first = this.firstColumn ?? active.column;
    this.grid.moveTo({ row, column: isInRow ? column : step > 0 ? 0 : width - 1 });
    this.firstColumn = isInRow ? first : null;
    return true;
  }

  /**
   * Move down or up a row. On a cost or a flag, show its explanation.
   * @param {number} step
   */
  #enter(step) {
    const { cursor, drawing } = this.grid;
    const button = drawing.elementOf(cursor.active)?.querySelector("button");
    const column = this.firstColumn ?? cursor.active.column;
    if (button) button.click();
    else this.grid.moveTo(cursor.from({ ...cursor.active, column }, step, 0));
  }
}

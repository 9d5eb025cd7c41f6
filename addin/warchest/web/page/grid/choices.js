// What each cell of a sheet offers: its help, and its names.

/** @import { Choices, ColumnChoices, Draft } from "#api" */
/** @import { Line, Sheet } from "#grid/sheet.js" */

/**
 * Return a name without its letter case, spaces and accents, for searching.
 * @param {string} text
 */
export function folded(text) {
  return text
    .normalize("NFD")
    .replace(/[\p{M}\s]/gu, "")
    .toLowerCase();
}

/**
 * Split a cell's text into the names that are complete, and the one being typed.
 * @param {string} text
 * @param {string | null} separator
 * @returns {[string, string]}
 */
function splitLast(text, separator) {
  const mark = separator?.trim();
  const at = mark ? text.lastIndexOf(mark) : -1;
  return mark && at >= 0 ? [text.slice(0, at).trimEnd(), text.slice(at + mark.length)] : ["", text];
}

/**
 * Return the names that contain what is being typed: an equal one, then those that start with it.
 * @param {ColumnChoices} choices
 * @param {string} text
 */
export function matching({ names, separator }, text) {
  const typed = folded(splitLast(text, separator)[1]);
  /** @param {string} name */
  const rank = (name) => (folded(name) === typed ? 0 : folded(name).startsWith(typed) ? 1 : 2);
  return names.filter((name) => folded(name).includes(typed)).sort((a, b) => rank(a) - rank(b));
}

/**
 * Return whether the name being typed is a whole one.
 * @param {ColumnChoices} choices
 * @param {string} text
 */
export function isComplete({ names, separator }, text) {
  const typed = folded(splitLast(text, separator)[1]);
  return names.some((name) => folded(name) === typed);
}

/**
 * Return a cell's text once a name is picked. It replaces the name being typed.
 * @param {ColumnChoices} choices
 * @param {string} text
 * @param {string} name
 */
export function withPicked({ separator }, text, name) {
  const [complete] = splitLast(text, separator);
  return complete ? `${complete}${separator}${name}` : name;
}

export class Offers {
  /** @type {Choices} */
  choices = { verbColumn: null, verbs: {}, columns: {} };
  /** @type {Draft | null} */
  #askedFor = null;

  /**
   * @param {Sheet} sheet
   * @param {() => void} onChange Called when new choices have arrived.
   */
  constructor(sheet, onChange) {
    this.sheet = sheet;
    this.onChange = onChange;
  }

  /** Ask for the choices, unless nothing was typed since the last time. */
  async refresh() {
    const { workbook, name, table } = this.sheet;
    if (!table.isEditable || this.#askedFor === workbook.draft) return;
    this.#askedFor = workbook.draft;
    try {
      this.choices = await workbook.ask("choices", { sheet: name });
    } catch {
      // The verdict fails for the same reason, and says so. The old choices still help.
      this.#askedFor = null;
      return;
    }
    this.onChange();
  }

  /**
   * Return the order, event or rule that a text names.
   * @param {string} text
   */
  verbNamed(text) {
    const key = folded(text);
    return Object.entries(this.choices.verbs).find(([name]) => folded(name) === key)?.[1];
  }

  /** @param {Line} line */
  verbOf(line) {
    return this.verbNamed(line.verb ?? line.cells[this.choices.verbColumn ?? ""] ?? "");
  }

  /**
   * @param {Line} line
   * @param {string} header
   * @returns {ColumnChoices}
   */
  forCell(line, header) {
    const { verbColumn, verbs, columns } = this.choices;
    const help = this.sheet.table.columns.find((column) => column.header === header)?.help ?? "";
    const verb = this.verbOf(line);
    if (header === verbColumn) {
      const names = columns[header]?.names ?? Object.keys(verbs);
      return { help: verb?.about || columns[header]?.help || help, names, separator: null };
    }
    const offered = verb?.columns[header] ??
      columns[header] ?? { help, names: [], separator: null };
    return { ...offered, help: offered.help || help };
  }
}

// Cells as spreadsheets put them on the clipboard: tabs between cells, and a line for each row.

const CELL = /(?:"((?:[^"]|"")*)"(?=[\t\n]|$)|([^\t\n]*))([\t\n]?)/y;

/**
 * Return the rows of cells in a text. A quote that does not close its cell is ordinary text.
 * @param {string} copied
 * @returns {string[][]}
 */
export function parseCells(copied) {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  const rows = [];
  let row = [];
  CELL.lastIndex = 0;
  for (;;) {
    const [, quoted, plain = "", end] = CELL.exec(text) ?? [];
    row.push((quoted?.replaceAll('""', '"') ?? plain).trim());
    if (end === "\t") continue;
    rows.push(row);
    if (!end) return rows;
    row = [];
  }
}

/** @param {string[][]} rows */
export function formatCells(rows) {
  /** @param {string} text */
  const quoted = (text) => (/^"|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((row) => row.map(quoted).join("\t")).join("\n");
}

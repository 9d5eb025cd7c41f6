// Pasting rows from a spreadsheet: which cell each text goes to, and what is left out.

import { folded } from "#grid/choices.js";
import { isEmpty, TURN } from "#grid/sheet.js";
import { parseCells } from "#grid/tsv.js";
import { CHECK, COST, counted } from "#grid/words.js";

/** @import { Offers } from "#grid/choices.js" */
/** @import { Change, Sheet } from "#grid/sheet.js" */

/**
 * @typedef {object} Target
 * @property {number[]} rows The rows on screen, from the first that is pasted into.
 * @property {number} column The index of the first column that is pasted into.
 */

/** Other spellings of a header that workbooks use. */
const ALIASES = new Map([
  ["to", "Where"],
  ["quantity", "Qty"],
]);
/** Columns that Warchest fills in, so nothing is lost by leaving them out. */
const OUTPUTS = [COST, CHECK, "Estimate", "Checked as"];
/** How far down a header is looked for. A nation's sheet has its dashboard above it. */
const HEADER_DEPTH = 30;
const MOST_NAMED = 4;

/**
 * Return the header that each cell of a row names, or null unless it is a header row.
 * @param {string[]} cells
 * @param {string[]} headers
 */
function readHeaders(cells, headers) {
  const known = [...headers, ...OUTPUTS];
  const named = cells.map((cell) => {
    const spellings = [folded(cell), folded(ALIASES.get(folded(cell)) ?? cell)];
    return known.find((header) => spellings.includes(folded(header)));
  });
  const found = new Set(named.filter(Boolean)).size;
  if (found < 2 || found * 2 < cells.filter(Boolean).length) return null;
  return named.map((header, index) => (named.indexOf(header) === index ? header : undefined));
}

/**
 * Return the first column for rows without a header. New rows line up by their order or event.
 * @param {string[][]} rows
 * @param {Target} target
 * @param {Offers} offers
 */
function firstColumn(rows, target, offers) {
  const { sheet, choices } = offers;
  const isNew = isEmpty(sheet.line(target.rows[0] ?? sheet.freeRow));
  const filled = rows.filter((cells) => cells.some(Boolean));
  const width = filled[0]?.length ?? 0;
  const verbColumn = sheet.headers.indexOf(choices.verbColumn ?? "");
  for (let index = 0; isNew && width > 1 && index <= verbColumn; index++) {
    const verbs = filled.filter((cells) => offers.verbNamed(cells[index] ?? ""));
    if (verbs.length * 2 > filled.length) return verbColumn - index;
  }
  return target.column;
}

/**
 * @param {string} label
 * @param {Iterable<string>} things
 */
function listed(label, things) {
  const all = [...things];
  const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "";
  return all.length ? `${label}: ${all.slice(0, MOST_NAMED).join(", ")}${more}.` : "";
}

/**
 * Paste copied cells, as one undo step.
 * @param {string} text
 * @param {Target} target
 * @param {Offers} offers
 * @returns {{ summary: string, leftOut: string, lastRow: number | undefined }}
 */
export function paste(text, target, offers) {
  const { sheet } = offers;
  const copied = parseCells(text);
  const headerAt = copied
    .slice(0, HEADER_DEPTH)
    .findIndex((cells) => readHeaders(cells, sheet.headers));
  const titles = copied[headerAt];
  const body = copied.slice(headerAt + 1);
  const outputs = sheet.table.hasCost ? [COST, CHECK] : [CHECK];
  const headers =
    readHeaders(titles ?? [], sheet.headers) ??
    [...sheet.headers, ...outputs].slice(firstColumn(body, target, offers));

  /** @type {Change[]} */
  const changes = [];
  const [homeless, fixed, ignored] = [new Set(), new Set(), new Set()];
  let free = Math.max(sheet.freeRow, (target.rows.at(-1) ?? 0) + 1);
  let [placed, pasted, replaced] = [0, 0, 0];
  for (const cells of body) {
    const isNew = isEmpty(sheet.line(target.rows[placed] ?? free));
    if (isNew && !cells.some(Boolean) && placed >= target.rows.length - 1) continue;
    const row = target.rows[placed++] ?? free++;
    const before = changes.length;
    for (const [index, cell] of cells.entries()) {
      const header = headers[index];
      if (header === undefined) {
        if (cell) homeless.add(titles?.[index] ? `the column ${titles[index]}` : `“${cell}”`);
      } else if (!sheet.headers.includes(header)) {
        if (cell) ignored.add(titles ? header : `“${cell}” under ${header}`);
      } else if (!sheet.canEdit(row, header)) {
        if (cell !== (sheet.line(row).cells[header] ?? "")) fixed.add(`${header} in row ${row}`);
      } else if (cell || !(isNew && header === TURN && pasted === 0)) {
        // An empty Turn means the row above, which the first row did not bring with it.
        changes.push({ row, header, text: cell });
      }
    }
    if (changes.length > before) [pasted, replaced] = [pasted + 1, replaced + (isNew ? 0 : 1)];
  }
  sheet.write(changes);

  const above = copied.slice(0, Math.max(headerAt, 0)).filter((cells) => cells.some(Boolean));
  const over = replaced ? `, over ${counted(replaced, "row")} that you had` : "";
  const summary = [
    pasted ? `Pasted ${counted(pasted, "row")}${over}.` : "There was nothing to paste here.",
    listed("Left out, because Warchest fills these columns in", ignored),
  ];
  const leftOut = [
    above.length ? `Left out: ${counted(above.length, "row")} above the header.` : "",
    listed("Left out, because this table has no such column", homeless),
    listed("Not changed, because the cell is a formula or is merged", fixed),
  ];
  return {
    summary: summary.filter(Boolean).join(" "),
    leftOut: leftOut.filter(Boolean).join(" "),
    lastRow: changes.at(-1)?.row,
  };
}

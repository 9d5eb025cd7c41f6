// The grid's columns for Tabulator: wide enough for their text, and narrow enough to show Check.

import { el } from "#dom.js";
import { CHECK, COST } from "#grid/words.js";

/** @import { ColumnDefinition } from "#tabulator" */
/** @import { Sheet } from "#grid/sheet.js" */

const NUMBERS = 52;
const SCROLL_BAR = 18;
const PADDING = 20;
/** A column with longer text wraps it, and takes a share of any spare width. */
const WIDEST = 170;
/** To make room, no column is squeezed below this, or below its header. */
const SQUEEZED = 64;
const NARROW = ["Turn", "Qty"];
/** The widths of the columns that need room although they may start empty. */
const ROOM = new Map([
  ["Turn", 62],
  ["Order", 90],
  ["Event", 100],
  ["Rule", 100],
  ["Item", 140],
  ["Where", 140],
  ["Nation", 110],
  ["Announce", 130],
  [COST, 115],
  [CHECK, 290],
]);

/**
 * @param {HTMLElement} element Where the table will be.
 * @param {Sheet} sheet
 * @param {string[]} headers
 * @returns {ColumnDefinition[]}
 */
export function defineColumns(element, sheet, headers) {
  const canvas = el("canvas").getContext("2d");
  /** @type {(text: string, weight: number) => number} */
  const measure = (text, weight) => {
    if (canvas) canvas.font = `${weight} 14px ${getComputedStyle(element).fontFamily}`;
    return Math.ceil(canvas?.measureText(text).width ?? 0) + PADDING;
  };
  const widths = headers.map((header) => {
    const texts = [...sheet.lines.values()].map((line) => line.cells[header] ?? "");
    const longest = texts.reduce((a, b) => (b.length > a.length ? b : a), "");
    const [title, text] = [measure(header, 600), measure(longest, 400)];
    const wanted = Math.max(title, Math.min(text, WIDEST), ROOM.get(header) ?? 0);
    const least = header === CHECK ? wanted : Math.min(wanted, Math.max(title, SQUEEZED));
    return { header, wanted, least, wraps: text > WIDEST };
  });
  /** @param {"wanted" | "least"} key */
  const total = (key) => widths.reduce((sum, width) => sum + width[key], NUMBERS + SCROLL_BAR);
  const excess = Math.max(0, total("wanted") - element.clientWidth);
  // Past a half, sideways scrolling is better than broken words.
  const squeeze = Math.min(0.5, excess / Math.max(1, total("wanted") - total("least")));
  const columns = widths.map(({ header, wanted, least, wraps }, index) => {
    const minWidth = Math.floor(wanted - squeeze * (wanted - least));
    return {
      title: "",
      titleFormatter: () => el("span", { title: sheet.table.columns[index]?.help }, header),
      minWidth,
      widthGrow: header === CHECK ? 7 : wraps ? (sheet.nation === null ? 8 : 2) : 1,
      ...(NARROW.includes(header) && { width: minWidth }),
    };
  });
  const numbers = { title: "Row", width: NUMBERS, frozen: true, resizable: false };
  return [{ ...numbers, cssClass: "number" }, ...columns];
}

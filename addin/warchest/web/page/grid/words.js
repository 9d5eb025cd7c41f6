// Wording that the grid's modules share.

/** @import { Table } from "#api" */
/** @import { Workbook } from "#workbook.js" */

export const COST = "Cost";
export const CHECK = "Check";

/**
 * Return a count with its noun: "1 row", "2 rows".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Return what one row of a table is called.
 * @param {Table} table
 */
export function rowNoun({ kind }) {
  return kind === "orders" ? "order" : kind === "events" ? "event" : "row";
}

/**
 * Return what the open nation has left to spend, or "" if the table is not a nation's.
 * @param {Workbook} workbook
 */
export function balancesLeft({ view, isChecking }) {
  const amounts = view.dashboard?.balances.map(({ left, resource }) => `${left} ${resource}`);
  return amounts ? `Left: ${isChecking ? "…" : amounts.join(" · ") || "?"}` : "";
}

// All of a nation's figures on this turn, each with its working.

import { el } from "#dom.js";
import { awaiting, openDialog } from "#grid/dialog.js";
import { searchBox } from "#nation/search.js";

/** @import { Listing } from "#api" */
/** @import { Workbook } from "#workbook.js" */

/** @param {Listing} listing */
function drawListing({ about, headers, rows }) {
  const titles = headers.map((header) => el("th", { scope: "col" }, header));
  const lines = rows.map((row) => el("tr", {}, ...row.map((text) => el("td", {}, text))));
  const head = el("thead", {}, el("tr", {}, ...titles));
  return [
    el("p", { class: "quiet" }, about),
    searchBox("Search the figures", () => lines),
    el("table", { class: "listing" }, head, el("tbody", {}, ...lines)),
  ];
}

/**
 * @param {Workbook} workbook
 * @param {string} nation
 */
export function showFigures(workbook, nation) {
  const listing = workbook.ask("figures", { nation });
  openDialog(`All figures of ${nation}`, "figures", awaiting(listing, drawListing));
}

// The errors and warnings that no row of the open table shows.

import { el } from "#dom.js";
import { codeButton } from "#grid/explain.js";

/** @import { Finding } from "#api" */

const WORDS = { error: "✗ Error", warning: "▲ Warning", note: "● Note" };
const MOST_SHOWN = 50;

/** @param {Finding} finding */
function itemOf({ severity, code, message, sheet, row }) {
  const place = sheet === null ? "" : ` on ${sheet}${row === null ? "" : `, row ${row}`}`;
  const text = `${WORDS[severity]}${place}: ${message} `;
  return el("li", { class: `flag is-${severity}` }, text, codeButton(code));
}

/**
 * Return the items of a list of findings, errors first.
 * @param {Finding[]} findings
 */
export function findingItems(findings) {
  const isError = (/** @type {Finding} */ finding) => Number(finding.severity === "error");
  const sorted = [...findings].sort((a, b) => isError(b) - isError(a));
  const items = sorted.slice(0, MOST_SHOWN).map(itemOf);
  const more = findings.length - items.length;
  return more ? [...items, el("li", { class: "quiet" }, `And ${more} more.`)] : items;
}

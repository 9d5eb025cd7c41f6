// Costs and flags as elements, whose parts can be clicked for an explanation.

import { el } from "#dom.js";
import { awaiting, openDialog } from "#grid/dialog.js";
import { call } from "#python.js";

/** @import { Line, Sheet } from "#grid/sheet.js" */
/** @import { Workbook } from "#workbook.js" */

const CODE = /\[([a-z][a-z0-9-]*)\](?=\s|$)/;

/** @param {string[]} texts */
function paragraphs(texts) {
  return texts.map((text) => el("p", { class: "working" }, text));
}

/**
 * Show how a number was calculated.
 * @param {Workbook} workbook
 * @param {string} title
 * @param {{ nation: string, what: string }} question
 */
export function showWhy(workbook, title, question) {
  const answer = workbook.ask("why", { ...question, where: "" });
  openDialog(title, "explanation", awaiting(answer, paragraphs));
}

/**
 * Return a button that looks like its text, and explains it.
 * @param {string} text
 * @param {string} title
 * @param {() => void} onclick
 */
export function whyButton(text, title, onclick) {
  return el("button", { type: "button", class: "why", title, onclick }, text);
}

/** @param {string} code */
export function codeButton(code) {
  return whyButton(`[${code}]`, "Explain this rule", () => {
    openDialog(code, "explanation", awaiting(call("explain", { code }), paragraphs));
  });
}

/**
 * Return a flag's text, with a button for each finding's code.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withCodes(text) {
  return text.split(CODE).map((part, index) => (index % 2 ? codeButton(part) : part));
}

/**
 * Return the CSS classes that colour a row's flag.
 * @param {Line} line
 */
export function flagClass(line) {
  return `flag is-${line.isPending ? "pending" : (line.state ?? "none")}`;
}

/**
 * Return a row's cost, as a button that shows its working.
 * @param {Sheet} sheet
 * @param {Line} line
 */
export function costOf({ workbook, nation }, { row, cost }) {
  if (!cost || nation === null) return cost;
  return whyButton(cost, "Show how this cost is calculated", () => {
    showWhy(workbook, `Cost of row ${row}`, { nation, what: String(row) });
  });
}

// The referee's menu: the pages, and every table of the master with its number of errors.

import { el } from "#dom.js";
import { counted } from "#frame/wording.js";

/** @import { Table } from "#api" */
/** @import { PageName, Referee } from "#referee/referee.js" */

/** @type {PageName[]} */
const PAGES = ["Turn", "Position", "Downloads"];

/** @type {Record<string, Table["kind"][]>} */
const GROUPS = {
  Play: ["events", "battles"],
  Orders: ["orders"],
  Setup: ["settings", "rules", "setup"],
};

/**
 * Return the menu's elements. A phone shows a drop-down in place of the list of sheets.
 * @param {Referee} referee
 * @param {PageName | null} page Null if a sheet is shown.
 */
export function menu({ work: { workbook }, showPage, showSheet }, page) {
  const current = page ? null : workbook.sheet;
  const groups = Object.entries(GROUPS).map(([title, kinds]) => ({
    title,
    sheets: workbook.view.sheets.filter(({ kind }) => kinds.includes(kind)),
  }));
  const labelled = (/** @type {{ name: string, errors: number }} */ { name, errors }) =>
    errors ? `${name}, ${counted(errors, "error")}` : name;

  /** @type {HTMLSelectElement} */
  const dropDown = el(
    "select",
    { "aria-label": "Sheet", onchange: () => showSheet(dropDown.value) },
    el("option", { disabled: true, selected: current === null }, "Open a sheet…"),
    groups.map(({ title, sheets }) =>
      el(
        "optgroup",
        { label: title },
        sheets.map((sheet) =>
          el("option", { value: sheet.name, selected: sheet.name === current }, labelled(sheet)),
        ),
      ),
    ),
  );
  return [
    el(
      "div",
      { class: "pages" },
      PAGES.map((name) =>
        el("button", { "aria-current": name === page, onclick: () => showPage(name) }, name),
      ),
    ),
    dropDown,
    ...groups.map(({ title, sheets }) =>
      el(
        "div",
        { class: "sheets", role: "group", "aria-label": title },
        el("h2", {}, title),
        sheets.map((sheet) =>
          el(
            "button",
            {
              "aria-label": labelled(sheet),
              "aria-current": sheet.name === current,
              onclick: () => showSheet(sheet.name),
            },
            el("span", {}, sheet.name),
            sheet.errors > 0 && el("span", { class: "badge error" }, `✗ ${sheet.errors}`),
          ),
        ),
      ),
    ),
  ];
}

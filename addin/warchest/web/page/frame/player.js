// A player's screen: their orders, and the handout's other sheets to read.

import { el, fill } from "#dom.js";
import { mountSheet } from "#frame/sheet.js";

/** @import { Work } from "#work.js" */

/**
 * @param {HTMLElement} element
 * @param {Work} work
 */
export function mountPlayer(element, { workbook }) {
  const { table, sheets } = workbook.opened.view;
  const others = sheets.filter(({ name }) => name !== table.sheet);
  /** @type {HTMLSelectElement} */
  const list = el(
    "select",
    { id: "sheet-list", onchange: () => workbook.show(list.value) },
    el("option", { value: table.sheet }, "Your orders"),
    el(
      "optgroup",
      { label: "To read only" },
      others.map(({ name }) => el("option", { value: name }, name)),
    ),
  );
  const sheet = el("div");
  const bar = el(
    "div",
    { class: "player-bar" },
    el("p", { class: "quiet" }, "Type your orders, press Save, and send the file to your referee."),
    el("div", { class: "buttons" }, el("label", { for: list.id }, "Sheet"), list),
  );
  fill(element, el("div", { class: "player" }, bar, sheet));
  const unsubscribe = workbook.subscribe(() => (list.value = workbook.sheet ?? table.sheet));
  const unmount = mountSheet(sheet, workbook);
  return () => {
    unsubscribe();
    unmount();
  };
}

// The open table with its buttons: a grid for a keyboard, or cards for a phone.

import { Panel } from "#grid/panel.js";

/** @import { Workbook } from "#workbook.js" */

const PHONE = "(max-width: 760px), (hover: none) and (pointer: coarse)";

/**
 * Show the workbook's open table in an element, and follow it from sheet to sheet.
 * @param {HTMLElement} element
 * @param {Workbook} workbook
 * @param {HTMLElement[]} [buttons] More buttons for its toolbar.
 * @returns {() => void} The function that removes it.
 */
export function mountEditor(element, workbook, buttons = []) {
  const phone = matchMedia(PHONE);
  /** @type {Panel | null} */
  let panel = null;
  let shape = "";
  let { opened } = workbook;

  function update() {
    const { sheet, columns, isEditable } = workbook.view.table;
    const newShape = JSON.stringify([sheet, columns, isEditable, phone.matches]);
    if (newShape === shape && opened === workbook.opened) return panel?.update();
    const old = panel;
    [panel, shape, opened] = [null, newShape, workbook.opened];
    old?.destroy();
    panel = new Panel(element, workbook, phone.matches, buttons);
  }

  update();
  const unsubscribe = workbook.subscribe(update);
  phone.addEventListener("change", update);
  return () => {
    unsubscribe();
    phone.removeEventListener("change", update);
    panel?.destroy();
  };
}

// The sheet that the workbook shows: a nation's whole screen, or any other table.

import { el, fill } from "#dom.js";
import { mountEditor } from "#editor.js";
import { mountNation } from "#nation.js";

/** @import { Workbook } from "#workbook.js" */

/**
 * Show the sheet that was asked for, and follow it. Return the function that removes it.
 * @param {HTMLElement} element
 * @param {Workbook} workbook
 */
export function mountSheet(element, workbook) {
  /** @type {string | null | undefined} Null while the sheet is awaited. */
  let shown;
  /** @type {(() => void) | null} */
  let unmount = null;

  function draw() {
    const { table, dashboard } = workbook.view;
    const key = workbook.hasSheet ? JSON.stringify([table.sheet, dashboard !== null]) : null;
    if (key === shown) return;
    shown = key;
    unmount?.();
    unmount = null;
    if (key === null) return fill(element, el("p", { class: "quiet" }, "Opening the sheet…"));
    const place = el("div");
    const about = el(
      "p",
      { class: "sheet-about" },
      el("strong", {}, table.sheet),
      ` ${table.about}`,
    );
    fill(element, !dashboard && about, place);
    unmount = (dashboard ? mountNation : mountEditor)(place, workbook);
  }

  const unsubscribe = workbook.subscribe(draw);
  draw();
  return () => {
    unsubscribe();
    unmount?.();
  };
}

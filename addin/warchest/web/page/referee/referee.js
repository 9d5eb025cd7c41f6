// The referee's screen: a menu, and below it a page or one of the master's sheets.

import { el, fill, redraw } from "#dom.js";
import { finishTyping } from "#frame/jobs.js";
import { mountSheet } from "#frame/sheet.js";
import { downloadsPage } from "#referee/downloads.js";
import { menu } from "#referee/menu.js";
import { positionPage } from "#referee/position.js";
import { turnPage } from "#referee/turn.js";

/** @import { LeadTo } from "#referee/parts.js" */
/** @import { Work } from "#work.js" */
/** @import { Place } from "#workbook.js" */

/**
 * @typedef {"Turn" | "Position" | "Downloads"} PageName
 *
 * @typedef {object} Referee What the pages can do.
 * @property {Work} work
 * @property {(name: PageName) => void} showPage
 * @property {(name: string, start?: Place | null) => void} showSheet
 * @property {{ isLive: boolean }} choices What the referee has ticked.
 * @property {LeadTo} leadTo
 * @property {() => void} update Draws the page again.
 */

/**
 * @param {HTMLElement} element
 * @param {Work} work
 */
export function mountReferee(element, work) {
  const nav = el("nav", { "aria-label": "Master" });
  const content = el("div", { class: "content" });
  /** @type {PageName | null} Null while a sheet is shown. */
  let page = "Turn";
  /** @type {(() => void) | null} */
  let unmountSheet = null;
  let { workbook } = work;

  /** @type {Referee} */
  const referee = {
    work,
    choices: { isLive: false },
    update: draw,
    showPage: go,
    showSheet(name, start) {
      finishTyping();
      workbook.show(name, start);
      go(null);
    },
    leadTo({ sheet, row, header }) {
      if (!sheet || !workbook.view.sheets.some(({ name }) => name === sheet)) return null;
      return () => {
        /** @type {HTMLDialogElement | null} */ (
          document.querySelector("dialog.question")
        )?.close();
        referee.showSheet(sheet, row ? { row, ...(header && { header }) } : null);
      };
    },
  };
  const newPages = () => ({
    Turn: turnPage(referee),
    Position: positionPage(referee),
    Downloads: downloadsPage(referee),
  });
  let pages = newPages();

  /** @param {PageName | null} next */
  function go(next) {
    finishTyping();
    if (page !== null && page !== next) fill(content);
    page = next;
    draw();
    scrollTo(0, 0);
  }

  function draw() {
    if (workbook !== work.workbook) {
      ({ workbook } = work);
      pages = newPages();
      page = "Turn";
      fill(content); // Its listeners are about the old master.
    }
    redraw(nav, menu(referee, page));
    if (page === null) {
      unmountSheet ??= mountSheet(content, workbook);
      return;
    }
    if (unmountSheet) {
      const unmount = unmountSheet;
      unmountSheet = null;
      unmount();
      fill(content);
    }
    redraw(content, pages[page]());
  }

  fill(element, el("div", { class: "referee" }, nav, content));
  draw();
  const unsubscribe = work.subscribe(draw);
  return () => {
    unsubscribe();
    unmountSheet?.();
  };
}

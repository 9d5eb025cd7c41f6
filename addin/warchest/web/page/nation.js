// A nation's whole screen: its verdict, balances, room and news, above its orders.

import { el } from "#dom.js";
import { mountEditor } from "#editor.js";
import { Dashboard } from "#nation/dashboard.js";
import { showFigures } from "#nation/figures.js";
import { newsCard } from "#nation/news.js";
import { Shop } from "#nation/shop.js";

/** @import { Workbook } from "#workbook.js" */

/**
 * Show the nation whose orders are the workbook's open table.
 * @param {HTMLElement} element
 * @param {Workbook} workbook
 * @returns {() => void} The function that removes it.
 */
export function mountNation(element, workbook) {
  const nation = () => workbook.view.dashboard?.nation ?? workbook.view.table.sheet;
  const dashboard = new Dashboard(workbook);
  const cards = [dashboard.balances, dashboard.lines, ...newsCard(workbook.opened.news)];
  const orders = el("section", { class: "nation-orders", "aria-label": "Orders" });
  const summary = el("div", { class: "nation-summary" }, ...cards);
  const screen = el("div", { class: "nation" }, dashboard.status, summary, orders);
  element.append(screen);
  const unsubscribe = workbook.subscribe(() => dashboard.update());
  const removeEditor = mountEditor(orders, workbook, [
    el(
      "button",
      { type: "button", onclick: () => new Shop(workbook, nation()) },
      "What can I buy?",
    ),
    el("button", { type: "button", onclick: () => showFigures(workbook, nation()) }, "All figures"),
  ]);
  return () => {
    unsubscribe();
    removeEditor();
    screen.remove();
  };
}

// What a nation can buy: the prices, how many more fit, and a button that adds the order.

import { el, messageOf } from "#dom.js";
import { openDialog } from "#grid/dialog.js";
import { flagClass, withCodes } from "#grid/explain.js";
import { Sheet } from "#grid/sheet.js";
import { balancesLeft } from "#grid/words.js";
import { Purchase } from "#nation/purchase.js";
import { searchBox } from "#nation/search.js";

/** @import { Draft, ForSale } from "#api" */
/** @import { Workbook } from "#workbook.js" */

export class Shop {
  /**
   * The draft that the prices were asked for.
   * @type {Draft | null}
   */
  #pricedFor = null;
  /** @type {Map<string, HTMLElement>} */
  #items = new Map();
  /** @type {number | null} */
  #addedRow = null;

  /**
   * Open the list in a dialog.
   * @param {Workbook} workbook
   * @param {string} nation
   */
  constructor(workbook, nation) {
    this.workbook = workbook;
    this.nation = nation;
    this.sheet = new Sheet(workbook);
    this.left = el("p", { class: "balances-left" });
    this.list = el("ul", { class: "shop-list", "aria-label": "For sale" });
    this.list.append(el("li", { class: "quiet" }, "Working out the prices…"));
    this.added = el("p", { role: "status" });
    this.purchase = new Purchase(this.sheet, nation, (row) => {
      this.#addedRow = row;
      this.#update();
    });
    this.search = searchBox("Search the list", () => [...this.#items.values()]);
    const prices = el("div", { class: "shop-prices" }, this.search, this.list);
    const order = el("div", { class: "shop-order" }, this.purchase.element, this.added);
    const body = el("div", { class: "shop-body" }, prices, order);
    const dialog = openDialog("What can I buy?", "shop", this.left, body);
    dialog.addEventListener(
      "close",
      workbook.subscribe(() => this.#update()),
    );
    this.#update();
  }

  #update() {
    const { workbook, sheet } = this;
    sheet.refresh();
    this.left.textContent = balancesLeft(workbook);
    if (this.#addedRow !== null) {
      const line = sheet.line(this.#addedRow);
      this.added.className = flagClass(line);
      this.added.replaceChildren(`Added as row ${line.row}. `, ...withCodes(line.flag));
    }
    if (this.#pricedFor !== workbook.draft) void this.#price();
  }

  /** Take the old answers off the screen, and ask for new ones. */
  async #price() {
    const { workbook, nation } = this;
    const { draft } = workbook;
    this.#pricedFor = draft;
    this.list.ariaBusy = "true";
    for (const price of this.list.querySelectorAll(".shop-price")) price.textContent = "…";
    this.purchase.forget();
    try {
      const offers = await workbook.ask("forSale", { nation });
      if (draft !== workbook.draft) return;
      this.#show(offers);
    } catch (error) {
      this.list.replaceChildren(el("li", { class: "flag is-error" }, `✗ ${messageOf(error)}`));
    }
    this.list.ariaBusy = "false";
  }

  /** @param {ForSale[]} offers */
  #show(offers) {
    const { scrollTop } = this.list;
    this.#items = new Map(offers.map((offer) => [offer.item, this.#itemOf(offer)]));
    const nothing = el("li", { class: "quiet" }, "There is nothing to buy on this turn.");
    this.list.replaceChildren(...(offers.length ? this.#items.values() : [nothing]));
    this.search.dispatchEvent(new Event("input"));
    this.list.scrollTop = scrollTop;
    this.#choose(offers.find((offer) => offer.item === this.purchase.item) ?? null);
  }

  /** @param {ForSale} offer */
  #itemOf(offer) {
    const kind = offer.kind?.toLowerCase() !== offer.item.toLowerCase() && offer.kind;
    const button = el(
      "button",
      { type: "button", onclick: () => this.#choose(offer) },
      el("span", {}, offer.item, " ", el("small", { class: "quiet" }, kind), " "),
      el("span", { class: "shop-price" }, offer.price),
    );
    return el("li", {}, button);
  }

  /** @param {ForSale | null} offer */
  #choose(offer) {
    for (const [item, element] of this.#items) {
      element.firstElementChild?.setAttribute("aria-pressed", String(item === offer?.item));
    }
    this.purchase.show(offer);
  }
}

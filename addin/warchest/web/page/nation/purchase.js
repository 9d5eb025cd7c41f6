// One item of the shop: its price, how many more fit in a place, and the order that buys it.

import { el, messageOf } from "#dom.js";
import { withCodes } from "#grid/explain.js";
import { Field } from "#grid/field.js";

/** @import { ForSale } from "#api" */
/** @import { Sheet } from "#grid/sheet.js" */

export class Purchase {
  /** @type {string | null} */
  item = null;
  #needsWhere = false;
  /** Counts the questions, so that only the last one's answer is shown. */
  #question = 0;

  /**
   * @param {Sheet} sheet
   * @param {string} nation
   * @param {(row: number) => void} onAdded
   */
  constructor(sheet, nation, onAdded) {
    this.sheet = sheet;
    this.nation = nation;
    this.title = el("h3", {});
    this.working = el("p", { class: "quiet" });
    this.where = new Field("Where", () => void this.#ask());
    this.where.input.addEventListener("input", () => void this.#ask());
    this.answer = el("p", { class: "shop-answer", role: "status" });
    this.qty = new Field("Qty", () => undefined);
    Object.assign(this.qty.input, { value: "1", inputMode: "numeric" });
    const add = el("button", { type: "submit", class: "primary" }, "Add to orders");
    const buying = el("div", { class: "shop-add" }, this.qty.element, add);
    buying.hidden = !sheet.table.isEditable;
    this.form = el("form", {}, this.title, this.working, this.where.element, buying, this.answer);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      onAdded(this.#add());
    });
    this.prompt = el("p", { class: "quiet" }, "Choose an item to see how many more you can buy.");
    this.element = el("div", {}, this.prompt, this.form);
    this.show(null);
  }

  /** @param {ForSale | null} offer */
  show(offer) {
    this.item = offer?.item ?? null;
    this.form.hidden = !offer;
    this.prompt.hidden = Boolean(offer);
    if (!offer) return;
    const { item, price, working, places, needsWhere } = offer;
    const isNew = this.form.dataset["item"] !== item;
    this.form.dataset["item"] = item;
    this.title.textContent = `${item}: ${price}`;
    this.working.textContent = working === price ? "" : working;
    this.where.offer({ help: "", names: places, separator: null });
    this.where.element.hidden = !needsWhere && !places.length;
    this.#needsWhere = needsWhere;
    if (isNew) this.qty.input.value = "1";
    if (isNew && !places.includes(this.where.text)) this.where.input.value = places[0] ?? "";
    void this.#ask();
  }

  /** Take the answers off the screen, because the orders have changed. */
  forget() {
    this.#question++;
    this.title.textContent = this.item;
    this.working.textContent = this.answer.textContent = "…";
  }

  async #ask() {
    const { nation, item, answer } = this;
    const question = ++this.#question;
    const where = this.where.text;
    if (item === null) return;
    if (this.#needsWhere && !where) {
      answer.textContent = "Fill in Where to see how many more fit.";
      return;
    }
    answer.textContent = "Working out how many more fit…";
    const content = await this.sheet.workbook.ask("howMany", { nation, item, where }).then(
      ({ number, why }) => [
        el("strong", {}, `You can buy ${number || "no"} more. `),
        ...withCodes(why),
      ],
      (error) => [messageOf(error)],
    );
    if (question === this.#question) answer.replaceChildren(...content);
  }

  /** Add the order, and return its row. */
  #add() {
    const row = this.sheet.freeRow;
    const cells = {
      Order: "buy",
      Item: this.item ?? "",
      Qty: this.qty.text,
      Where: this.where.text,
    };
    this.sheet.write(Object.entries(cells).map(([header, text]) => ({ row, header, text })));
    return row;
  }
}

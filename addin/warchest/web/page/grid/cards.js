// A sheet as a list of cards, for a phone. Each card opens a form.

import { el } from "#dom.js";
import { costOf, flagClass, withCodes } from "#grid/explain.js";
import { RowForm } from "#grid/form.js";
import { TURN } from "#grid/sheet.js";
import { counted, rowNoun } from "#grid/words.js";

/** @import { Panel } from "#grid/panel.js" */
/** @import { Line } from "#grid/sheet.js" */

/** How many cards are drawn at first, and added by each press of the button. */
const BATCH = 100;
/** Under more cards than this, the toolbar is out of sight. */
const FEW = 3;

export class Cards {
  #limit = BATCH;
  /** @type {Map<number, { element: HTMLElement, shows: string }>} */
  #drawn = new Map();
  /** @type {RowForm | null} */
  #form = null;

  /**
   * @param {HTMLElement} element
   * @param {Panel} panel
   */
  constructor(element, panel) {
    this.panel = panel;
    const onclick = () => {
      this.#limit += BATCH;
      this.update();
    };
    this.earlier = el("button", { type: "button", onclick });
    this.list = el("ul", { class: "row-cards", "aria-label": panel.sheet.name });
    this.none = el("p", { class: "quiet" }, `No ${rowNoun(panel.sheet.table)}s yet.`);
    const another = `Add another ${rowNoun(panel.sheet.table)}`;
    this.another = el("button", { class: "row-cards-add", onclick: () => this.add() }, another);
    element.append(this.earlier, this.list, this.none, this.another);
    const { start } = panel;
    if (start) {
      const fromStart = panel.shown.filled().filter((line) => line.row >= start.row);
      this.#limit = Math.max(BATCH, fromStart.length);
      requestAnimationFrame(() => this.goTo(start.row));
    }
    this.update();
  }

  /** Show the sheet as it now is. A card that has not changed is left alone. */
  update() {
    const lines = this.panel.shown.filled();
    const old = this.#drawn;
    this.#drawn = new Map();
    for (const line of lines.slice(-this.#limit)) {
      const card = old.get(line.row) ?? { element: el("li", { class: "row-card" }), shows: "" };
      const shows = JSON.stringify(line);
      if (shows !== card.shows) this.#paint(card.element, line);
      this.#drawn.set(line.row, { element: card.element, shows });
    }
    for (const [row, { element }] of old) if (!this.#drawn.has(row)) element.remove();
    for (const [index, { element }] of [...this.#drawn.values()].entries()) {
      const there = this.list.children[index] ?? null;
      if (there !== element) this.list.insertBefore(element, there);
    }
    const more = lines.length - this.#drawn.size;
    this.earlier.hidden = !more;
    this.earlier.textContent = `Show ${counted(Math.min(more, BATCH), "more row")} above`;
    this.none.hidden = lines.length > 0;
    this.another.hidden = lines.length <= FEW || !this.panel.sheet.table.isEditable;
    this.#form?.update();
  }

  /** @param {number} row */
  goTo(row) {
    this.#drawn.get(row)?.element.scrollIntoView({ block: "nearest" });
  }

  add() {
    this.#edit(this.panel.sheet.freeRow);
  }

  destroy() {
    this.#form?.close();
  }

  /** @param {number} row */
  #edit(row) {
    this.#form = new RowForm(this.panel, row, () => {
      this.#form = null;
      this.goTo(row);
    });
  }

  /**
   * @param {HTMLElement} card
   * @param {Line} line
   */
  #paint(card, line) {
    const { sheet } = this.panel;
    const headers = sheet.headers.filter((header) => line.cells[header]);
    const main = headers.filter((header) => header !== TURN).slice(0, 2);
    /** @param {string} header */
    const value = (header) => {
      const marks = line.faulty.includes(header) ? `faulty is-${line.state}` : "";
      return el("span", { class: marks }, line.cells[header] ?? "");
    };
    const others = headers.filter((header) => !main.includes(header));
    const text = [
      el("strong", {}, ...main.flatMap((header) => [value(header), " "])),
      el(
        "span",
        { class: "row-card-cells" },
        ...others.map((header) => el("span", {}, el("small", {}, header), " ", value(header), " ")),
      ),
    ];
    const number = el("small", { class: "row-card-number" }, `Row ${line.row}`);
    const opener = sheet.table.isEditable
      ? el("button", { type: "button", onclick: () => this.#edit(line.row) }, ...text, number)
      : el("div", {}, ...text, number);
    opener.className = "row-card-text";
    const flag = el("span", {}, ...withCodes(line.flag));
    const verdict = el("div", { class: flagClass(line) }, flag, costOf(sheet, line));
    verdict.hidden = !verdict.textContent;
    card.dataset["row"] = String(line.row);
    card.replaceChildren(opener, verdict);
  }
}

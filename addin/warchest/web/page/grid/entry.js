// The one text box that takes all of the grid's typing. It lies over the active cell, unseen
// until an edit starts. It is never redrawn and keeps the focus, so no key is lost between cells.

import { el } from "#dom.js";
import { isComplete, matching, withPicked } from "#grid/choices.js";
import { Suggestions } from "#grid/suggestions.js";

/** @import { Offers } from "#grid/choices.js" */

/** Fresh choices are asked for only once an edit has lasted this long, so no verdict waits. */
const PAUSE_MS = 500;

export class Entry {
  /**
   * "typing" replaces the cell, and arrow keys leave it. In "changing" they move within its text.
   * @type {"ready" | "typing" | "changing"}
   */
  mode = "ready";
  #row = 0;
  #header = "";
  #text = "";
  #isFiltered = false;
  #timer = 0;

  /**
   * @param {Offers} offers
   * @param {() => void} onOpen Called when an edit starts.
   */
  constructor(offers, onOpen) {
    this.offers = offers;
    this.sheet = offers.sheet;
    this.onOpen = onOpen;
    this.input = el("textarea", { rows: 1, spellcheck: "false", autocapitalize: "off" });
    this.input.addEventListener("input", () => {
      this.#isFiltered = true;
      this.open(this.mode === "changing" ? "changing" : "typing");
    });
    this.list = new Suggestions(this.input, (name) => this.commit(name));
    const onclick = () => (this.list.names.length ? this.commit() : this.openList());
    const attributes = { type: "button", tabindex: "-1", "aria-label": "Show the choices" };
    this.arrow = el("button", { class: "entry-arrow", onclick, ...attributes }, "▾");
    this.element = el("div", { class: "entry" }, this.input, this.arrow);
  }

  get isOpen() {
    return this.mode !== "ready";
  }

  get choices() {
    return this.offers.forCell(this.sheet.line(this.#row), this.#header);
  }

  /** Whether the up and down arrows move in the list, rather than to another cell. */
  get listHasArrows() {
    if (!this.list.names.length) return false;
    const isDone = this.mode === "typing" && isComplete(this.choices, this.input.value);
    return this.list.marked !== undefined || !isDone;
  }

  /**
   * Stand by on a cell, with its text selected so that typing replaces it. An edit is left alone.
   * @param {number} row
   * @param {string} header
   * @param {string} text
   */
  standBy(row, header, text) {
    if (this.isOpen) return;
    [this.#row, this.#header, this.#text] = [row, header, text];
    const { input } = this;
    input.readOnly = !this.sheet.canEdit(row, header);
    input.ariaLabel = `${header}, row ${row}`;
    this.arrow.hidden = input.readOnly || !this.choices.names.length;
    if (input.value !== text) input.value = text;
    // In Safari, selecting takes the focus.
    if (document.activeElement === input) input.setSelectionRange(0, input.value.length);
  }

  /**
   * Lie over a cell. If it has scrolled out of the page, stay in place.
   * @param {HTMLElement | null} cell
   */
  cover(cell) {
    const scroller = this.element.parentElement;
    this.element.classList.toggle("is-away", !cell);
    if (!cell || !scroller) return;
    const [box, frame] = [cell.getBoundingClientRect(), scroller.getBoundingClientRect()];
    Object.assign(this.element.style, {
      top: `${box.top - frame.top + scroller.scrollTop}px`,
      left: `${box.left - frame.left + scroller.scrollLeft}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
    this.list.place();
  }

  /** @param {"typing" | "changing"} mode */
  open(mode) {
    const { input } = this;
    if (input.readOnly) return;
    const wasOpen = this.isOpen;
    this.mode = mode;
    if (!wasOpen) {
      if (mode === "changing") input.setSelectionRange(input.value.length, input.value.length);
      this.element.classList.add("is-open");
      this.#timer = window.setTimeout(() => void this.offers.refresh(), PAUSE_MS);
      this.onOpen();
    }
    input.style.height = "";
    if (input.scrollHeight > input.clientHeight) input.style.height = `${input.scrollHeight + 4}px`;
    this.suggest();
  }

  openList() {
    this.#isFiltered = false;
    this.open("changing");
  }

  /**
   * Show the names that fit the text.
   * @param {string} [marked]
   */
  suggest(marked) {
    if (!this.isOpen) return;
    this.list.show(matching(this.choices, this.#isFiltered ? this.input.value : ""), marked);
  }

  /** Write the text into the sheet, and go on editing. */
  store() {
    const text = this.input.value.trim();
    if (!this.isOpen || text === this.#text.trim()) return;
    this.#text = text;
    this.sheet.write([{ row: this.#row, header: this.#header, text }]);
  }

  /**
   * End the edit, and keep its text.
   * @param {string} [picked] A name from the list, which replaces the one being typed.
   */
  commit(picked) {
    if (!this.isOpen) return;
    if (picked !== undefined) this.input.value = withPicked(this.choices, this.input.value, picked);
    this.store();
    this.cancel();
  }

  /** End the edit, and drop what is not yet in the sheet. */
  cancel() {
    clearTimeout(this.#timer);
    this.mode = "ready";
    this.#isFiltered = false;
    this.element.classList.remove("is-open");
    this.input.style.height = "";
    this.list.show([]);
    this.standBy(this.#row, this.#header, this.#text);
  }
}

// One row as a form. Each field goes into the sheet as it is finished, and the verdict follows.

import { el } from "#dom.js";
import { openDialog } from "#grid/dialog.js";
import { costOf, flagClass, withCodes } from "#grid/explain.js";
import { Field } from "#grid/field.js";
import { isEmpty, TURN } from "#grid/sheet.js";
import { balancesLeft, rowNoun } from "#grid/words.js";

/** @import { Panel } from "#grid/panel.js" */

export class RowForm {
  /**
   * Each column's field, with the text that it last had from the sheet.
   * @type {Map<string, { field: Field, stored: string }>}
   */
  #fields = new Map();
  #showsAll = false;
  #listening = new AbortController();

  /**
   * @param {Panel} panel
   * @param {number} row
   * @param {() => void} onClose
   */
  constructor(panel, row, onClose) {
    this.panel = panel;
    this.row = row;
    const { sheet } = panel;
    for (const header of sheet.headers) {
      const field = new Field(header, () => this.#store());
      if (header === "Qty" && sheet.table.kind === "orders") field.input.inputMode = "numeric";
      this.#fields.set(header, { field, stored: "" });
    }
    const showAll = () => {
      this.#showsAll = true;
      this.update();
    };
    const remove = () => {
      this.close();
      panel.deleteRows([row]);
    };
    const noun = rowNoun(sheet.table);
    this.more = el("button", { type: "button", class: "plain", onclick: showAll }, "More columns");
    this.left = el("p", { class: "balances-left" });
    this.verdict = el("div", { role: "status" });
    const fields = [...this.#fields.values()].map(({ field }) => field.element);
    this.dialog = openDialog(
      isEmpty(sheet.line(row)) ? `New ${noun}` : `Row ${row}`,
      "row-form",
      this.left,
      el("div", { class: "popup-body" }, ...fields, this.more),
      this.verdict,
      el(
        "div",
        { class: "popup-buttons" },
        el("button", { type: "button", onclick: remove }, `Delete ${noun}`),
        el("button", { type: "button", class: "primary", onclick: () => this.close() }, "Done"),
      ),
    );
    const { signal } = this.#listening;
    this.dialog.addEventListener("close", () => {
      this.close();
      onClose();
    });
    // A phone may discard a page in the background without any warning.
    document.addEventListener("visibilitychange", () => this.#store(), { signal, capture: true });
    addEventListener("beforeunload", () => this.#store(), { signal, capture: true });
    this.update();
    void panel.offers.refresh();
  }

  /** Show the row as it now is. A field that is being typed in keeps its text. */
  update() {
    const { sheet, offers } = this.panel;
    const line = sheet.line(this.row);
    const { verbColumn } = offers.choices;
    const used = [TURN, verbColumn, "Note", ...Object.keys(offers.verbOf(line)?.columns ?? {})];
    const cells = isEmpty(line) ? sheet.table.newRow : line.cells;
    const hidesSome = !this.#showsAll && ["orders", "events", "rules"].includes(sheet.table.kind);
    for (const [header, entry] of this.#fields) {
      const { field } = entry;
      if (field.input.value === entry.stored) {
        // A text box holds one line, so a cell is only written back if its field was changed.
        const text = (cells[header] ?? "").replaceAll("\n", " ");
        if (text !== entry.stored) field.input.value = entry.stored = text;
      }
      field.input.disabled = field.picker.disabled = !sheet.canEdit(this.row, header);
      field.input.ariaInvalid = String(line.faulty.includes(header));
      field.offer(offers.forCell(line, header));
      const isInUse = used.includes(header) || field.text || document.activeElement === field.input;
      field.element.hidden = hidesSome && !isInUse && !line.faulty.includes(header);
    }
    this.more.hidden = [...this.#fields.values()].every(({ field }) => !field.element.hidden);
    this.left.textContent = balancesLeft(sheet.workbook);
    this.verdict.className = flagClass(line);
    this.verdict.replaceChildren(el("span", {}, ...withCodes(line.flag)), costOf(sheet, line));
  }

  close() {
    if (!this.#listening.signal.aborted) this.#store();
    this.#listening.abort();
    this.dialog.close();
  }

  #store() {
    const changes = [];
    for (const [header, entry] of this.#fields) {
      if (entry.field.input.value === entry.stored) continue;
      entry.stored = entry.field.input.value;
      changes.push({ row: this.row, header, text: entry.field.text });
    }
    if (changes.length) this.panel.write(changes);
  }
}

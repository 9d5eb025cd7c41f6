// A labelled text box with help, whose names can be picked from the device's own list.

import { el } from "#dom.js";

/** @import { ColumnChoices } from "#api" */

let count = 0;

export class Field {
  #names = "";

  /**
   * @param {string} label
   * @param {() => void} onChange Called when a name is picked, or the user has finished typing.
   */
  constructor(label, onChange) {
    const id = `field-${++count}`;
    /** @type {string | null} */
    this.separator = null;
    this.input = el("input", {
      id,
      list: `${id}-names`,
      "aria-describedby": `${id}-help`,
      autocomplete: "off",
      autocapitalize: "off",
      autocorrect: "off",
      spellcheck: "false",
      onchange: onChange,
    });
    this.suggestions = el("datalist", { id: `${id}-names` });
    this.picker = el("select", { "aria-label": `Choices for ${label}` });
    this.picker.addEventListener("change", () => {
      const before = this.separator && this.text ? this.text + this.separator : "";
      this.input.value = before + this.picker.value;
      this.picker.value = "";
      onChange();
    });
    this.arrow = el("span", { class: "field-picker" }, this.picker);
    this.arrow.hidden = true;
    this.help = el("small", { id: `${id}-help`, class: "quiet" });
    const box = el("span", { class: "field-box" }, this.input, this.arrow, this.suggestions);
    this.element = el(
      "div",
      { class: "row-field" },
      el("label", { for: id }, label),
      box,
      this.help,
    );
  }

  get text() {
    return this.input.value.trim();
  }

  /** @param {ColumnChoices} choices */
  offer({ help, names, separator }) {
    this.help.textContent = help;
    this.separator = separator;
    // Replacing the options would close a list that is open.
    if (this.#names === JSON.stringify(names)) return;
    this.#names = JSON.stringify(names);
    const options = () => names.map((name) => new Option(name, name));
    const prompt = Object.assign(new Option("Choose…", "", true, true), { disabled: true });
    this.picker.replaceChildren(prompt, ...options());
    this.suggestions.replaceChildren(...options());
    this.arrow.hidden = !names.length;
  }
}

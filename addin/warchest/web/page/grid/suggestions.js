// The list of names under a cell that is being edited. Nothing is picked unless the user picks it.

import { el } from "#dom.js";

const MOST_SHOWN = 300;
const HEIGHT = 240;

export class Suggestions {
  /** @type {string[]} */
  names = [];
  #index = -1;

  /**
   * @param {HTMLElement} input
   * @param {(name: string) => void} onPick
   */
  constructor(input, onPick) {
    this.input = input;
    this.onPick = onPick;
    const attributes = { id: "cell-choices", role: "listbox", "aria-label": "Choices" };
    this.element = el("ul", { class: "suggestions", tabindex: "-1", ...attributes });
    this.element.hidden = true;
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    input.setAttribute("aria-controls", attributes.id);
    input.setAttribute("aria-autocomplete", "list");
  }

  /** The name that the arrow keys have reached. */
  get marked() {
    return this.names[this.#index];
  }

  /**
   * @param {string[]} names
   * @param {string} [marked]
   */
  show(names, marked) {
    this.names = names.slice(0, MOST_SHOWN);
    const options = this.names.map((name, index) => {
      const onclick = () => this.onPick(name);
      return el("li", { id: `cell-choice-${index}`, role: "option", onclick }, name);
    });
    const more = names.length - options.length;
    if (more) options.push(el("li", { class: "quiet" }, `Type to search ${more} more`));
    this.element.replaceChildren(...options);
    this.element.hidden = !names.length;
    this.#mark(marked === undefined ? -1 : this.names.indexOf(marked));
    this.place();
  }

  /** @param {number} step */
  move(step) {
    this.#mark(Math.max(-1, Math.min(this.#index + step, this.names.length - 1)));
  }

  /** Put the list under the cell or, if there is no room, above it. */
  place() {
    if (this.element.hidden) return;
    const box = this.input.getBoundingClientRect();
    const { style } = this.element;
    Object.assign(style, { minWidth: `${box.width}px`, maxHeight: `${HEIGHT}px` });
    const { offsetHeight: height, offsetWidth: width } = this.element;
    const fits = box.bottom + height <= innerHeight;
    style.top = `${fits ? box.bottom : Math.max(0, box.top - height)}px`;
    style.left = `${Math.min(box.left, innerWidth - width)}px`;
  }

  /** @param {number} index */
  #mark(index) {
    this.element.children[this.#index]?.removeAttribute("aria-selected");
    this.#index = index;
    const option = this.element.children[index];
    option?.setAttribute("aria-selected", "true");
    option?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", option?.id ?? "");
  }
}

// A box that narrows a list as the user types.

import { el } from "#dom.js";
import { folded } from "#grid/choices.js";

/**
 * Return a search box that hides the elements without its text.
 * @param {string} label
 * @param {() => HTMLElement[]} elements
 */
export function searchBox(label, elements) {
  const box = el("input", {
    type: "search",
    class: "search",
    placeholder: label,
    "aria-label": label,
  });
  box.addEventListener("input", () => {
    const wanted = folded(box.value);
    for (const element of elements()) {
      element.hidden = !folded(element.textContent ?? "").includes(wanted);
    }
  });
  return box;
}

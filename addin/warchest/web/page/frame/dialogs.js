// Questions and texts in a modal dialog.

import { el } from "#dom.js";

/** @import { Child } from "#dom.js" */

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * Show a dialog, and return the label of the button that was pressed, or "" after Escape.
 * The first button has the focus, so it should be the one that does no harm.
 * @param {string} title
 * @param {Child[]} body A string becomes a paragraph.
 * @param {Record<string, "" | "primary" | "danger">} buttons The class of each label.
 * @returns {Promise<string>}
 */
export function ask(title, body, buttons = { Close: "primary" }) {
  const dialog = el(
    "dialog",
    { class: "question", "aria-label": title },
    el("h2", {}, title),
    el(
      "div",
      { class: "question-body" },
      body.map((part) => (typeof part === "string" ? part && el("p", {}, part) : part)),
    ),
    el(
      "form",
      { method: "dialog", class: "buttons" },
      Object.entries(buttons).map(([label, kind], index) =>
        el("button", { class: kind, value: label, autofocus: index === 0 }, label),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

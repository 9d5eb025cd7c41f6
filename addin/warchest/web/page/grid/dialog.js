// A modal dialog with a title and a button that closes it.

import { el, messageOf } from "#dom.js";

/**
 * Open a dialog. It leaves the page when it closes.
 * @param {string} title
 * @param {string} kind Its CSS class.
 * @param {Node[]} content
 */
export function openDialog(title, kind, ...content) {
  const dialog = el("dialog", { class: `popup ${kind}`, "aria-label": title });
  const close = el("button", { type: "button", onclick: () => dialog.close() }, "Close");
  dialog.append(el("div", { class: "popup-title" }, el("h2", {}, title), close), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Return an element that says that Python is working, and then shows its answer or its refusal.
 * @template Answer
 * @param {Promise<Answer>} answer
 * @param {(answer: Answer) => Node[]} draw
 */
export function awaiting(answer, draw) {
  const wait = el("p", { class: "quiet" }, "Working it out…");
  const place = el("div", { class: "popup-body", "aria-live": "polite" }, wait);
  answer.then(
    (result) => place.replaceChildren(...draw(result)),
    (error) => place.replaceChildren(el("p", { class: "flag is-error" }, `✗ ${messageOf(error)}`)),
  );
  return place;
}

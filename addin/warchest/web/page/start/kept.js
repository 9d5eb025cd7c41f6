// The start screen's list of the work that this browser has kept.

import { el, redraw } from "#dom.js";
import { ask } from "#frame/dialogs.js";
import { when } from "#frame/wording.js";
import { removeStored, watchOtherTabs } from "#keeper.js";
import { storage } from "#storage.js";

/** @import { Desk } from "#desk.js" */
/** @import { Entry } from "#storage.js" */

/**
 * @param {HTMLElement} element
 * @param {Desk} desk
 */
export function mountKept(element, desk) {
  /** @param {Entry} entry */
  async function remove(entry) {
    const loss = entry.isUnsaved
      ? "Its unsaved changes will be lost."
      : "The browser's copy and any earlier masters will be lost. Files that you have downloaded stay.";
    const answer = await ask(`Remove ${entry.name}?`, [loss], { Cancel: "", Remove: "danger" });
    if (answer === "Remove") await removeStored(entry).then(draw);
  }

  /** @param {Entry} entry */
  function line(entry) {
    const { name, about, time, isUnsaved } = entry;
    return el(
      "li",
      { "data-stamp": entry.stamp }, // So that redraw() renews the listeners.
      el(
        "div",
        {},
        el("strong", {}, name),
        isUnsaved && [" ", el("span", { class: "badge warning" }, "● Unsaved changes")],
        el("div", { class: "quiet" }, `${about} · ${when(time)}`),
      ),
      el(
        "div",
        { class: "buttons" },
        el(
          "button",
          { "aria-label": `Continue ${name}`, onclick: () => desk.resume(entry) },
          "Continue",
        ),
        el(
          "button",
          { "aria-label": `Remove ${name}`, class: "plain", onclick: () => remove(entry) },
          "Remove",
        ),
      ),
    );
  }

  async function draw() {
    const entries = ((await (await storage)?.list()) ?? []).sort((a, b) => b.time - a.time);
    redraw(
      element,
      entries.length > 0 &&
        el(
          "section",
          { class: "card" },
          el("h2", {}, "Kept in this browser"),
          el("ul", { class: "lines" }, entries.map(line)),
        ),
    );
  }

  void draw();
  return watchOtherTabs(draw);
}

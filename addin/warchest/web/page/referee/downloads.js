// The referee's downloads: the master, the reports, and the master as it was before each step.

import { el } from "#dom.js";
import { deliver } from "#frame/files.js";
import { run } from "#frame/jobs.js";
import { save } from "#frame/saving.js";
import { when } from "#frame/wording.js";
import { badge } from "#referee/parts.js";
import { goBack } from "#referee/steps.js";

/** @import { Referee } from "#referee/referee.js" */
/** @import { Earlier, Work } from "#work.js" */

/**
 * Return a name such as master-2-turn-5-before-end-turn.xlsx.
 * @param {Earlier} earlier
 * @param {number} number
 */
function nameOf({ file, turn, step }, number) {
  const moment = `-${number}-turn-${turn}-before-${step}`.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return file.name.replace(/(\.[^.]*)?$/, (suffix) => moment + suffix);
}

/**
 * @param {Work} work
 * @param {boolean} isPublic
 */
function reportLine(work, isPublic) {
  const title = isPublic ? "Public report" : "Full report";
  /** @type {(form: "html" | "xlsx", label: string) => HTMLElement} */
  const button = (form, label) => {
    const name = `${title} as a ${label.toLowerCase()}`;
    const onclick = () =>
      run(`Making the ${name.toLowerCase()}`, async (onProgress) => {
        const { file, warnings } = await work.workbook.ask(
          "report",
          { isPublic, form },
          onProgress,
        );
        deliver(
          file,
          isPublic ? "Every player may see it." : "It is secret: show it to no player.",
          warnings,
        );
      });
    return el("button", { "aria-label": name, onclick }, label);
  };
  const about = isPublic
    ? "Only what every player may know."
    : "Every nation's figures and orders. Show it to no player.";
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("strong", {}, title),
      " ",
      !isPublic && badge("warning", "Secret"),
      el("div", { class: "quiet" }, about),
    ),
    el("div", { class: "buttons" }, button("html", "Page"), button("xlsx", "Workbook")),
  );
}

/**
 * @param {Referee} referee
 * @param {Earlier} earlier
 * @param {number} number
 */
function earlierLine({ work, showPage }, earlier, number) {
  const title = `${number}. Turn ${earlier.turn}, before ${earlier.step}`;
  const file = { name: nameOf(earlier, number), data: earlier.file.data };
  const get = () => deliver(file, "It is an earlier master: show it to no player.");
  const back = async () => (await goBack(work, earlier)) && showPage("Turn");
  return el(
    "li",
    {},
    el("div", {}, el("strong", {}, title), el("div", { class: "quiet" }, when(earlier.time))),
    el(
      "div",
      { class: "buttons" },
      el("button", { "aria-label": `Download ${title}`, onclick: get }, "Download"),
      el("button", { "aria-label": `Go back to ${title}`, onclick: back }, "Go back"),
    ),
  );
}

/**
 * Return the page for one master, as the function that draws it.
 * @param {Referee} referee
 */
export function downloadsPage(referee) {
  const { work } = referee;
  /** @type {(title: string, lines: HTMLElement[], about?: string) => HTMLElement} */
  const card = (title, lines, about) =>
    el(
      "section",
      { class: "card" },
      el("h2", {}, title),
      about && el("p", { class: "quiet" }, about),
      el("ul", { class: "lines" }, lines),
    );
  return () => [
    card("The master", [
      el(
        "li",
        {},
        el(
          "div",
          {},
          el("strong", {}, work.name),
          " ",
          badge("warning", "Secret"),
          el("div", { class: "quiet" }, "As it is now, with your edits. Save does the same."),
        ),
        el("button", { onclick: () => save(work) }, "Download the master"),
      ),
    ]),
    card("Reports", [reportLine(work, true), reportLine(work, false)]),
    card(
      "Earlier masters",
      work.contents.earlier
        .map((earlier, index) => earlierLine(referee, earlier, index + 1))
        .reverse(),
      "Each step that changes the master keeps it here as it was. These copies are only in this browser.",
    ),
  ];
}

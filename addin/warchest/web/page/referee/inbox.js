// The inbox: the players' files, and the verdict on each.

import { el, showError, showMessage } from "#dom.js";
import { choose, deliver, read } from "#frame/files.js";
import { run } from "#frame/jobs.js";
import { counted } from "#frame/wording.js";
import { badge, findingList, verdictBadge } from "#referee/parts.js";

/** @import { CheckedInbox, FileData, Standing, Submitted } from "#api" */
/** @import { Work } from "#work.js" */

/**
 * Return a name that no file in the inbox has, such as "orders (2).xlsx".
 * @param {string} name
 * @param {Map<string, FileData>} taken
 */
function freeName(name, taken) {
  let free = name;
  for (let n = 2; taken.has(free); n++) free = name.replace(/(\.[^.]*)?$/, ` (${n})$1`);
  return free;
}

/**
 * Return true if a file's name has a nation's name in it, as whole words.
 * @param {string} name
 * @param {Work} work
 */
function namesANation(name, work) {
  const words = (/** @type {string} */ text) => ` ${text} `.toLowerCase().replace(/\P{L}+/gu, " ");
  const { sheets } = work.workbook.view;
  return sheets.some(({ nation }) => nation && words(name).includes(words(nation)));
}

/**
 * Put files in the inbox. One that is named after a nation replaces an earlier file of its name.
 * Any other name, such as orders.xlsx, may be several players'.
 * @param {Work} work
 * @param {File[]} files
 */
export async function addToInbox(work, files) {
  const results = await Promise.allSettled(files.map(read));
  const added = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const byName = new Map(work.contents.inbox.map((file) => [file.name, file]));
  const replaced = [];
  for (const file of added) {
    const name = namesANation(file.name, work) ? file.name : freeName(file.name, byName);
    if (byName.has(name)) replaced.push(name);
    byName.set(name, { ...file, name });
  }
  work.update({ inbox: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)) });
  const instead = replaced.length ? ` Replaced the earlier ${replaced.join(", ")}.` : "";
  showMessage("ok", `Put ${counted(added.length, "file")} in the inbox.${instead}`);
  const failures = results.flatMap((result) =>
    result.status === "rejected" ? [result.reason] : [],
  );
  if (failures.length) showError(failures.map((error) => error.message).join(" "));
}

/**
 * @param {Work} work
 * @param {string} name
 */
function downloadFlagged(work, name) {
  return run(`Flagging ${name}`, async (onProgress) => {
    const args = { files: work.contents.inbox, name };
    const copy = await work.workbook.ask("flaggedCopy", args, onProgress);
    deliver(copy, "It is the flagged copy: send it to its player only.");
  });
}

/**
 * @param {Work} work
 * @param {FileData} file
 * @param {Submitted | undefined} verdict
 * @param {HTMLElement} state Its badge.
 */
function fileLine(work, file, verdict, state) {
  const { name } = verdict ?? file;
  const remove = () =>
    work.update({ inbox: work.contents.inbox.filter((other) => other.name !== file.name) });
  const flag = () => downloadFlagged(work, name);
  return el(
    "li",
    {},
    state,
    el(
      "div",
      {},
      el("strong", {}, verdict?.nation ?? name),
      verdict?.nation && el("span", { class: "quiet" }, ` ${name}`),
    ),
    el(
      "div",
      { class: "buttons" },
      // A file that is no nation's may be a master, which no player must get.
      verdict?.nation &&
        el(
          "button",
          { class: "plain", "aria-label": `Flagged copy of ${name}`, onclick: flag },
          "Flagged copy",
        ),
      el(
        "button",
        { class: "plain", "aria-label": `Remove ${file.name}`, onclick: remove },
        name === file.name ? "Remove" : "Remove the zip",
      ),
    ),
    verdict?.findings[0] && el("div", { class: "below" }, findingList(verdict.findings)),
  );
}

/**
 * Return the inbox's elements.
 * @param {Work} work
 * @param {Standing | undefined} standing
 * @param {{ value?: CheckedInbox, error?: string }} checked
 */
export function inboxList(work, standing, { value, error }) {
  const verdicts = value?.files ?? [];
  const missing = (standing?.nations ?? []).filter(
    ({ name, state }) => value && state === "awaited" && !verdicts.some((v) => v.nation === name),
  );
  const stateOf = (/** @type {Submitted} */ { name, status }) =>
    status === "legal" && value?.accepted.includes(name)
      ? badge("ok", "Accepted")
      : verdictBadge(status);
  const onclick = () => choose((files) => addToInbox(work, files), true);
  return [
    el(
      "div",
      { class: "drop" },
      el("button", { onclick }, "Add submissions"),
      el("span", { class: "quiet with-mouse" }, " or drop them anywhere on this page"),
    ),
    el(
      "ul",
      { class: "lines inbox", "aria-label": "Inbox" },
      work.contents.inbox.flatMap((file) => {
        // A zip has a verdict for each file in it.
        const its = verdicts.filter(({ name }) => `${name}/`.startsWith(`${file.name}/`));
        const unsure = badge("unsure", value || error ? "Unchecked" : "Checking");
        if (its.length === 0) return fileLine(work, file, undefined, unsure);
        return its.map((verdict) => fileLine(work, file, verdict, stateOf(verdict)));
      }),
      missing.map(({ name }) =>
        el("li", {}, badge("warning", "Missing"), el("div", {}, el("strong", {}, name))),
      ),
    ),
    ...(value?.warnings ?? []).map((text) => el("p", { class: "notice warning" }, text)),
  ];
}

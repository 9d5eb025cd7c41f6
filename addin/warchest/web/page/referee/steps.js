// The steps that change the master. Each keeps the master as it was.

import { ask } from "#frame/dialogs.js";
import { runBlocking } from "#frame/jobs.js";
import { findingGroups } from "#referee/parts.js";

/** @import { CheckedInbox, Step } from "#api" */
/** @import { OnProgress } from "#frame/jobs.js" */
/** @import { LeadTo } from "#referee/parts.js" */
/** @import { Earlier, Work } from "#work.js" */

export const ACCEPT = "Accept";
export const LIST_BATTLES = "List battles";
export const END_TURN = "End turn";
export const UPGRADE = "Upgrade";
const GO_BACK = "Go back";
const KEEP_ORDERS = "Use the master's orders";

/**
 * Take a step, and show what it did. Return its answer, unless it failed.
 * @param {Work} work
 * @param {{ step: string, doing: string, done: string }} words
 * @param {(onProgress: OnProgress) => Promise<Step>} get
 */
async function take(work, { step, doing, done }, get) {
  const answer = await runBlocking(doing, async (onProgress) => {
    const { file, isRefused, ...said } = await get(onProgress);
    const outcome = { ...said, step, title: file ? done : "The master is unchanged" };
    const inbox = step === END_TURN ? [] : work.contents.inbox;
    if (file) await work.moveTo(file.data, outcome, inbox, onProgress);
    else if (step !== END_TURN) work.update({ outcome });
    return { ...said, isRefused };
  });
  if (answer && !(answer.isRefused && step === END_TURN)) showOutcome();
  return answer;
}

function showOutcome() {
  document.getElementById("outcome")?.focus();
}

/** @param {Work} work */
export function accept(work) {
  const words = {
    step: ACCEPT,
    doing: "Accepting the legal files",
    done: "The legal orders are in the master",
  };
  return take(work, words, (on) => work.workbook.ask("accept", { files: work.contents.inbox }, on));
}

/** @param {Work} work */
export function listBattles(work) {
  const words = {
    step: LIST_BATTLES,
    doing: "Listing the battles",
    done: "The battles are listed",
  };
  return take(work, words, (on) => work.workbook.ask("battles", {}, on));
}

/** @param {Work} work */
export function upgrade(work) {
  const words = { step: UPGRADE, doing: "Upgrading the master", done: "The master is upgraded" };
  return take(work, words, (on) => work.workbook.ask("upgrade", {}, on));
}

/**
 * Return true unless the referee stops for a file that would replace its nation's accepted orders.
 * Such a nation is not awaited, so nothing else would keep the turn from ending.
 * @param {Work} work
 * @param {CheckedInbox | undefined} checked
 */
async function mayLeaveInbox(work, checked) {
  const { workbook, contents } = work;
  if (contents.inbox.length === 0) return true;
  const names = await runBlocking("Checking the inbox", async (onProgress) => {
    const { files, accepted } =
      checked ?? (await workbook.ask("checkInbox", { files: contents.inbox }, onProgress));
    const { nations } = await workbook.ask("standing", {});
    const done = nations.filter(({ state }) => state === "accepted").map(({ name }) => name);
    return files
      .filter(({ name, nation }) => nation && done.includes(nation) && !accepted.includes(name))
      .map(({ name }) => name);
  });
  if (!names?.length) return Boolean(names);
  const choice = await ask(
    "Not every file is accepted",
    [
      `The orders in ${names.join(", ")} differ from those in the master.`,
      "Only the master's orders count. To use a file's orders, cancel and accept it first.",
    ],
    { Cancel: "", [KEEP_ORDERS]: "danger" },
  );
  return choice === KEEP_ORDERS;
}

/**
 * End the turn. If it is not ready, say why, and offer to force it.
 * @param {Work} work
 * @param {LeadTo} leadTo
 * @param {CheckedInbox | undefined} checked The verdicts on the inbox, if they are known.
 */
export async function endTurn(work, leadTo, checked) {
  if (!(await mayLeaveInbox(work, checked))) return;
  const { turn } = work.workbook.view;
  const words = { step: END_TURN, doing: `Ending turn ${turn}`, done: `Turn ${turn} is over` };
  const advance = (/** @type {boolean} */ force) =>
    take(work, words, (on) => work.workbook.ask("advance", { force }, on));
  const answer = await advance(false);
  if (!answer?.isRefused) return;
  const choice = await ask(
    `Turn ${turn} is not ready`,
    [answer.summary, ...findingGroups(answer.groups, leadTo)],
    { Cancel: "", "End turn anyway": "danger" },
  );
  if (choice === "End turn anyway") await advance(true);
}

/**
 * Make an earlier master the present one, and put back the files that its step took from the inbox.
 * Return true if that was done.
 * @param {Work} work
 * @param {Earlier} earlier
 */
export async function goBack(work, earlier) {
  const moment = `turn ${earlier.turn}, before ${earlier.step}`;
  const choice = await ask(
    `Go back to ${moment}?`,
    ["The master as it is now is added to this list, so you can return to it."],
    { Cancel: "", [GO_BACK]: "primary" },
  );
  if (choice !== GO_BACK) return false;
  const isDone = await runBlocking("Going back", async (onProgress) => {
    const { inbox } = work.contents;
    const taken = earlier.inbox.filter((old) => !inbox.some(({ name }) => name === old.name));
    const summary = "Press Save to keep it. The master that you left is under Downloads.";
    const outcome = { step: GO_BACK, title: `The master is back at ${moment}`, summary };
    await work.moveTo(earlier.file.data, outcome, [...inbox, ...taken], onProgress);
    return true;
  });
  return isDone ?? false;
}

// The referee's turn, as steps from the handouts to its end.

import { el } from "#dom.js";
import { deliver } from "#frame/files.js";
import { progressBar, run } from "#frame/jobs.js";
import { Answer } from "#referee/answer.js";
import { inboxList } from "#referee/inbox.js";
import { badge, failure, findingList, outcomeCard } from "#referee/parts.js";
import * as steps from "#referee/steps.js";

/** @import { Standing } from "#api" */
/** @import { Child } from "#dom.js" */
/** @import { Referee } from "#referee/referee.js" */

/** @param {Standing["nations"][number]} nation */
function nationBadge({ name, state, hasGo }) {
  if (hasGo) return el("span", { class: "badge go" }, `▸ ${name}: its go`);
  if (state === "accepted") return badge("ok", `${name}: accepted`);
  if (state === "awaited") return badge("note", `${name}: awaited`);
  return badge("unsure", `${name}: ${state === "out" ? "out of the game" : "not awaited"}`);
}

/** @param {string} text */
function hint(text) {
  return el("p", { class: "quiet" }, text);
}

/**
 * Return the page for one master, as the function that draws it.
 * @param {Referee} referee
 */
export function turnPage({ work, leadTo, showSheet, update, choices }) {
  const { workbook } = work;
  const checking = progressBar();
  const standing = new Answer(
    () => [workbook.draft],
    () => workbook.ask("standing", {}),
    update,
  );
  const checked = new Answer(
    () => [workbook.draft, work.contents.inbox],
    () => {
      checking.move({ text: "Checking the inbox", done: null });
      return workbook.ask("checkInbox", { files: work.contents.inbox }, checking.move);
    },
    update,
  );

  /** @param {string | null} nation */
  const handOut = (nation) =>
    run(nation ? `Making ${nation}'s handout` : "Making the handouts", async (onProgress) => {
      const file = await workbook.ask("handouts", { nation, live: choices.isLive }, onProgress);
      deliver(
        file,
        nation
          ? "Send it to that player only."
          : "Unpack it, and send each player only their own file.",
      );
    });

  /** @param {(step: string) => boolean} isHere */
  function outcome(isHere) {
    const last = work.contents.outcome;
    const dismiss = () => work.update({ outcome: null });
    return last && isHere(last.step) && outcomeCard(last, leadTo, dismiss);
  }

  /** @param {Standing | undefined} now */
  function overview(now, error = "") {
    return [
      el("h2", {}, `Turn ${workbook.view.turn}`),
      error ? failure(error, standing) : el("p", { id: "standing" }, now?.summary ?? "Checking…"),
      now && el("div", { class: "badges" }, now.nations.map(nationBadge)),
      now && findingList(now.errors, leadTo),
      now?.canUpgrade &&
        el(
          "div",
          { class: "notice note" },
          el(
            "p",
            {},
            "This master is from an earlier Warchest. It works as it is. An upgrade adds House rules and the other new sheets and columns.",
          ),
          el("button", { onclick: () => steps.upgrade(work) }, steps.UPGRADE),
        ),
    ];
  }

  /** @param {Standing | undefined} now */
  function handouts(now) {
    const playing = now?.nations.filter(({ state }) => state !== "out") ?? [];
    const isInOrder = playing.some(({ hasGo }) => hasGo);
    return [
      hint(
        isInOrder
          ? "Nations play one at a time: do steps 1 to 3 for the one whose go it is."
          : "Send each player their own handout.",
      ),
      el(
        "div",
        { class: "buttons" },
        el(
          "button",
          { class: isInOrder ? "" : "primary", onclick: () => handOut(null) },
          "All handouts (zip)",
        ),
        playing.map(({ name, hasGo }) =>
          el(
            "button",
            {
              class: hasGo ? "primary" : "",
              "aria-label": `Handout for ${name}`,
              onclick: () => handOut(name),
            },
            name,
          ),
        ),
      ),
      el(
        "label",
        { class: "check quiet" },
        el("input", {
          type: "checkbox",
          checked: choices.isLive,
          onchange: (event) => (choices.isLive = event.target.checked),
        }),
        "Live handouts, for players with the Calc add-in",
      ),
    ];
  }

  /** @param {Standing | undefined} now */
  function submissions(now) {
    const isEmpty = work.contents.inbox.length === 0;
    const answer = isEmpty ? { value: { files: [], accepted: [], warnings: [] } } : checked.get();
    return [
      el("div", {}, inboxList(work, now, answer)),
      el(
        "div",
        {},
        "error" in answer && answer.error
          ? failure(answer.error, checked)
          : !answer.value && checking.element,
      ),
      el(
        "div",
        { class: "buttons" },
        el(
          "button",
          { class: "primary", disabled: isEmpty, onclick: () => steps.accept(work) },
          steps.ACCEPT,
        ),
        el(
          "span",
          { class: "quiet" },
          "Copies the orders of the legal files into the master, and locks them.",
        ),
      ),
      outcome((step) => step === steps.ACCEPT),
    ];
  }

  /** @param {Standing | undefined} now */
  function play(now) {
    const { sheets } = workbook.view;
    const open = (/** @type {string} */ kind) =>
      sheets
        .filter((sheet) => sheet.kind === kind)
        .map(({ name }) => el("button", { onclick: () => showSheet(name) }, `Open ${name}`));
    return [
      hint(
        now?.hasBattles
          ? "List the battles, fight them, and type their Survivors. All else goes on Events."
          : "Type what happened in play on Events.",
      ),
      el(
        "div",
        { class: "buttons" },
        now?.hasBattles &&
          el("button", { onclick: () => steps.listBattles(work) }, steps.LIST_BATTLES),
        open("battles"),
        open("events"),
      ),
      outcome((step) => step === steps.LIST_BATTLES),
    ];
  }

  const ending = () =>
    el(
      "div",
      { class: "buttons" },
      el(
        "button",
        { class: "primary", onclick: () => steps.endTurn(work, leadTo, checked.get().value) },
        steps.END_TURN,
      ),
      el(
        "span",
        { class: "quiet" },
        "If the turn is not ready, you will see why. Save the master afterwards.",
      ),
    );

  /** @type {(title: string, body: Child[]) => HTMLElement} */
  const step = (title, body) => el("li", { class: "card" }, el("h3", {}, title), body);

  return () => {
    const { value: now, error } = standing.get();
    return [
      outcome((name) => name !== steps.ACCEPT && name !== steps.LIST_BATTLES),
      el("section", { class: "card" }, overview(now, error)),
      el(
        "ol",
        { class: "steps" },
        step("Download handouts", handouts(now)),
        step("Check and accept", submissions(now)),
        step("Record what happened", play(now)),
        step("End the turn", [ending()]),
      ),
    ];
  };
}

// What the referee's pages share: badges, findings, and the outcome of a step.

import { el } from "#dom.js";

/** @import { Finding, Step, Submitted } from "#api" */
/** @import { Outcome } from "#work.js" */
/** @typedef {(finding: Finding) => (() => void) | null} LeadTo Returns the way to its cell, if any. */

const SYMBOLS = { ok: "✓", error: "✗", warning: "▲", note: "●", unsure: "–" };
const SEVERITIES = { error: "Error", warning: "Warning", note: "Note" };
const MOST_UNFOLDED = 6;

/**
 * @param {keyof typeof SYMBOLS} state
 * @param {string} text
 */
export function badge(state, text) {
  return el("span", { class: `badge ${state}` }, `${SYMBOLS[state]} ${text}`);
}

/** @param {Submitted["status"]} status */
export function verdictBadge(status) {
  if (status === "legal") return badge("ok", "Legal");
  return badge("error", status === "illegal" ? "Wrong" : "Not read");
}

/**
 * Return a list of findings, the errors first. The end of a long one is folded.
 * @param {Finding[]} findings
 * @param {LeadTo} [leadTo] Left out for findings that are not about the master.
 */
export function findingList(findings, leadTo) {
  const lines = Object.keys(SEVERITIES)
    .flatMap((severity) => findings.filter((finding) => finding.severity === severity))
    .map((finding) => {
      const { severity, sheet, row, message, code } = finding;
      const place = sheet && (row ? `${sheet}, row ${row}` : sheet);
      const onclick = leadTo?.(finding);
      return el(
        "li",
        {},
        el(
          "strong",
          { class: `severity ${severity}` },
          `${SYMBOLS[severity]} ${SEVERITIES[severity]} `,
        ),
        place && [onclick ? el("button", { class: "plain", onclick }, place) : place, ": "],
        `${message} `,
        el("span", { class: "quiet" }, `[${code}]`),
      );
    });
  return foldedList(lines, "findings");
}

/**
 * @param {HTMLElement[]} lines
 * @param {string} kind
 */
function foldedList(lines, kind) {
  const rest = lines.slice(MOST_UNFOLDED);
  return el(
    "div",
    {},
    lines.length > 0 && el("ul", { class: kind }, lines.slice(0, MOST_UNFOLDED)),
    rest.length > 0 &&
      el("details", {}, el("summary", {}, `${rest.length} more`), el("ul", { class: kind }, rest)),
  );
}

/**
 * @param {Step["groups"]} groups
 * @param {LeadTo} leadTo
 */
export function findingGroups(groups, leadTo) {
  return groups
    .filter(({ findings }) => findings.length > 0)
    .map(({ title, findings }) =>
      el("div", {}, title && el("h4", {}, title), findingList(findings, leadTo)),
    );
}

/**
 * @param {Outcome} outcome
 * @param {LeadTo} leadTo
 * @param {() => void} dismiss
 */
export function outcomeCard(
  { title, summary, groups = [], files = [], remarks = [] },
  leadTo,
  dismiss,
) {
  const onFile = (/** @type {Submitted} */ { status, name }) =>
    status === "legal" ? badge("ok", `Accepted ${name}`) : badge("error", `Refused ${name}`);
  return el(
    "section",
    { id: "outcome", tabindex: -1, "aria-label": title },
    el(
      "div",
      { class: "heading" },
      el("h3", {}, title),
      el(
        "button",
        { class: "plain", "aria-label": `Dismiss: ${title}`, onclick: dismiss },
        "Dismiss",
      ),
    ),
    el("p", {}, summary),
    files.length > 0 && el("p", { class: "badges" }, files.map(onFile)),
    findingGroups(groups, leadTo),
    remarks.flatMap(({ heading, texts }) => [
      el("h4", {}, heading),
      foldedList(
        texts.map((text) => el("li", {}, text)),
        "remarks",
      ),
    ]),
  );
}

/**
 * Return why an answer is missing, with a way to ask again.
 * @param {string} error
 * @param {{ retry: () => void }} answer
 */
export function failure(error, answer) {
  const again = el("button", { onclick: () => answer.retry() }, "Try again");
  return el("div", { class: "notice error", role: "alert" }, el("p", {}, error), again);
}

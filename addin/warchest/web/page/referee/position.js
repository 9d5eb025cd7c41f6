// The position: the game as if this turn ended now.

import { el, fill } from "#dom.js";
import { counted } from "#frame/wording.js";
import { Answer } from "#referee/answer.js";
import { failure } from "#referee/parts.js";

/** @import { Listing } from "#api" */
/** @import { Referee } from "#referee/referee.js" */

/** @param {Listing} listing */
function filteredTable({ title, about, headers, rows }) {
  const lines = rows.map((cells) => ({
    text: cells.join(" ").toLowerCase(),
    element: el(
      "tr",
      {},
      cells.map((cell) => el("td", {}, cell)),
    ),
  }));
  const body = el("tbody");
  const count = el("span", { class: "quiet", role: "status" });
  const filter = el("input", {
    id: "filter",
    type: "search",
    placeholder: "Nation, place or item",
    oninput: apply,
  });

  function apply() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const found = lines.filter(({ text }) => words.every((word) => text.includes(word)));
    fill(
      body,
      found.map(({ element }) => element),
    );
    count.textContent = `${found.length} of ${counted(rows.length, "row")}`;
  }

  apply();
  const head = el(
    "thead",
    {},
    el(
      "tr",
      {},
      headers.map((header) => el("th", { scope: "col" }, header)),
    ),
  );
  return el(
    "section",
    { id: "position", class: "card" },
    el("h2", {}, title),
    el("p", { class: "quiet" }, about),
    el("div", { class: "buttons" }, el("label", { for: filter.id }, "Filter"), filter, count),
    el(
      "div",
      { class: "wide", tabindex: 0, role: "region", "aria-label": "Position" },
      el("table", { class: "listing" }, head, body),
    ),
  );
}

/**
 * Return the page for one master, as the function that draws it.
 * @param {Referee} referee
 */
export function positionPage({ work: { workbook }, update }) {
  const table = new Answer(
    () => [workbook.draft],
    async () => filteredTable(await workbook.ask("position", {})),
    update,
  );
  return () => {
    const { value, error } = table.get();
    if (error) return [failure(error, table)];
    return [value ?? el("section", { class: "card quiet" }, "Working out the position…")];
  };
}

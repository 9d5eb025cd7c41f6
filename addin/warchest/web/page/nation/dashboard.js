// A nation's verdict, its balances and the room that it has left.

import { el } from "#dom.js";
import { showWhy, whyButton } from "#grid/explain.js";

/** @import { Dashboard as Facts } from "#api" */
/** @import { Workbook } from "#workbook.js" */

const COLUMNS = /** @type {const} */ (["available", "spent", "left", "income"]);

/** @param {string} word */
function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * Return a line's phrases, each kept together, and marked if its place is over a limit.
 * @param {string} text
 */
function marked(text) {
  return text.split(" · ").flatMap((part, index, all) => {
    const phrase = el("span", { class: /\bOVER\b/.test(part) ? "over" : null }, part);
    return [el("span", {}, phrase, index < all.length - 1 && "\u00a0·"), " "];
  });
}

export class Dashboard {
  #shows = "";

  /** @param {Workbook} workbook */
  constructor(workbook) {
    this.workbook = workbook;
    this.status = el("p", { role: "status" });
    this.balances = el("section", {
      class: "nation-card nation-balances",
      "aria-label": "Balances",
    });
    this.lines = el("section", {
      class: "nation-card nation-lines",
      "aria-label": "Room and limits",
    });
    this.update();
  }

  update() {
    const { view, isChecking, failure } = this.workbook;
    const facts = view.dashboard;
    if (!facts) return;
    this.status.style.minHeight = isChecking ? `${this.status.offsetHeight}px` : "";
    this.status.className = `nation-status flag is-${isChecking ? "pending" : facts.state}`;
    const waiting = failure === null ? "… Checking" : "? Not checked";
    const status = isChecking ? waiting : facts.status;
    if (status !== this.status.textContent) this.status.textContent = this.status.title = status;
    this.balances.ariaBusy = this.lines.ariaBusy = String(isChecking);
    const shows = JSON.stringify([facts.nation, facts.balances, facts.lines]);
    if (shows === this.#shows) return;
    this.#shows = shows;
    this.#fill(this.balances, this.#balances(facts));
    this.#fill(this.lines, this.#lines(facts));
    this.lines.hidden = !facts.lines.length;
  }

  /**
   * Replace a card's content, and keep its scroll position and its focus.
   * @param {HTMLElement} card
   * @param {HTMLElement} content
   */
  #fill(card, content) {
    const focused = [...card.querySelectorAll("button")].findIndex((it) => it.matches(":focus"));
    const { scrollTop } = card;
    card.replaceChildren(content);
    card.scrollTop = scrollTop;
    card.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  /**
   * @param {string} nation
   * @param {string} what
   * @param {string} text
   */
  #why(nation, what, text) {
    const show = () => showWhy(this.workbook, what, { nation, what });
    return whyButton(text, `Explain ${what}`, show);
  }

  /** @param {Facts} facts */
  #balances({ nation, balances }) {
    if (!balances.length) {
      return el("p", { class: "quiet" }, "The balances are unsure until the errors are fixed.");
    }
    const titles = ["balance", ...COLUMNS].map((it) => el("th", { scope: "col" }, capitalised(it)));
    const rows = balances.map((balance) => {
      const cells = COLUMNS.map((column) => {
        const text = balance[column];
        const figure = this.#why(nation, `${balance.resource} ${column}`, text);
        return el("td", { class: /^[-−]/.test(text) ? `${column} over` : column }, figure);
      });
      return el("tr", {}, el("th", { scope: "row" }, balance.resource), ...cells);
    });
    return el("table", {}, el("thead", {}, el("tr", {}, ...titles)), el("tbody", {}, ...rows));
  }

  /** @param {Facts} facts */
  #lines({ nation, lines }) {
    const parts = lines.flatMap(({ label, text }) => [
      el("dt", {}, this.#why(nation, label, label)),
      el("dd", {}, ...marked(text)),
    ]);
    return el("dl", {}, ...parts);
  }
}

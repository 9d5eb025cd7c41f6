// A handout's news: what happened on the last turn.

import { el } from "#dom.js";
import { openDialog } from "#grid/dialog.js";

/** @import { Opened } from "#api" */

/** @param {Opened["news"]} news */
function sections(news) {
  return news.flatMap(({ heading, texts }) => [
    ...(heading ? [el("h3", {}, heading)] : []),
    el("ul", {}, ...texts.map((text) => el("li", {}, text))),
  ]);
}

/**
 * Return a card with the news, or nothing if there is none.
 * @param {Opened["news"]} news
 */
export function newsCard(news) {
  if (!news.length) return [];
  const onclick = () => {
    openDialog("News", "explanation", el("div", { class: "popup-body news" }, ...sections(news)));
  };
  const readAll = el("button", { type: "button", class: "why", onclick }, "Read all");
  const title = el("div", { class: "nation-card-title" }, el("h2", {}, "News"), readAll);
  const text = el("div", { class: "nation-card-body news", tabindex: "0" }, ...sections(news));
  return [el("section", { class: "nation-card nation-news", "aria-label": "News" }, title, text)];
}

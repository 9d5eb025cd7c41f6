// What the build says about this copy of the page. It is known before Python starts.

/** @typedef {{ name: string, version: string, text: string }} Licence */

/** @returns {{ version: string, games: { id: string, title: string }[], licences: Licence[] }} */
function about() {
  return JSON.parse(document.getElementById("about-the-page")?.textContent ?? "");
}

/** Return Warchest's version. */
export function version() {
  return about().version;
}

/** Return the games. Asking Python would load all their rules, and delay a handout's verdict. */
export function games() {
  return about().games;
}

/** Return the licence of each thing that the page holds, as plain text with line breaks. */
export function licences() {
  return about().licences;
}

// The start screen. It needs no Python, so it shows at once.

import { games } from "#about.js";
import { el, fill } from "#dom.js";
import { choose } from "#frame/files.js";
import { call } from "#python.js";
import { importMap } from "#start/importing.js";
import { mountKept } from "#start/kept.js";
import { starting } from "#start/starting.js";

/** @import { Desk } from "#desk.js" */
/** @import { View } from "#api" */

/**
 * Return a list of the games, and an element that holds it with its label.
 * @param {string} id
 * @param {string} label
 */
function gameList(id, label) {
  const options = games().map((game) => el("option", { value: game.id }, game.title));
  const list = el("select", { id }, options);
  return { list, element: el("div", { class: "field" }, el("label", { for: id }, label), list) };
}

/** @param {Desk} desk */
function exampleCard(desk) {
  const { element, list } = gameList("example-game", "Example's game");
  /** @type {(role: View["role"]) => HTMLElement} */
  const button = (role) => {
    const onclick = () =>
      desk.open("Opening the example", async (onProgress) => ({
        contents: await call("example", { game: list.value, role }, onProgress),
      }));
    return el("button", { onclick }, role === "player" ? "Try as a player" : "Try as the referee");
  };
  return el(
    "section",
    { class: "card" },
    el("h2", {}, "No file yet?"),
    el(
      "p",
      { class: "quiet" },
      "Try an example campaign. Some of its orders are wrong on purpose.",
    ),
    element,
    el("div", { class: "buttons" }, button("player"), button("referee")),
  );
}

/** @param {Desk} desk */
function campaignCard(desk) {
  const { element, list } = gameList("new-game", "New campaign's game");
  const create = () =>
    desk.open("Starting a campaign", async (onProgress) => {
      const file = await call("create", { game: list.value }, onProgress);
      const summary =
        "Its setup sheets hold example numbers: enter your own opening position there. " +
        "Give the campaign a name on the sheet Game, and type your own rules on House rules.";
      const outcome = { step: "Start", title: "This is your new master", summary };
      return { contents: { file, outcome }, isNew: true };
    });
  const chooseMap = () => choose(([file]) => file && importMap(desk, file));
  return el(
    "section",
    { class: "card" },
    el("h2", {}, "Referee a new campaign"),
    el("p", { class: "quiet" }, "Make a master: the one workbook that records the whole game."),
    element,
    el(
      "div",
      { class: "buttons" },
      el("button", { onclick: create }, "Start a campaign"),
      el("button", { onclick: chooseMap }, "Import a TripleA map"),
    ),
  );
}

/**
 * @param {HTMLElement} element
 * @param {Desk} desk
 */
export function mountStart(element, desk) {
  const kept = el("div");
  const onclick = () => choose((files) => desk.openFiles(files));
  fill(
    element,
    el(
      "div",
      { class: "start" },
      el("h1", {}, "Check your orders. Run the turn."),
      el("p", { class: "quiet" }, "It all happens in this browser: nothing leaves your device."),
      kept,
      el(
        "section",
        { class: "drop" },
        el("h2", {}, "Open a handout or a master"),
        el("button", { class: "primary", onclick }, "Choose a file"),
        el("p", { class: "quiet with-mouse" }, "or drop it anywhere on this page"),
        starting,
      ),
      el("div", { class: "pair" }, exampleCard(desk), campaignCard(desk)),
    ),
  );
  return mountKept(kept, desk);
}

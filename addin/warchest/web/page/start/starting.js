// Python's start, whose progress shows on the start screen and over any job that waits for it.

import { byId, el, fill, showError } from "#dom.js";
import { progressBar } from "#frame/jobs.js";
import { start } from "#python.js";

/** The start screen's line about it. */
export const starting = el("div", { id: "starting", role: "status" });

export function startPython() {
  const bars = [starting, byId("working-start")].map((place) => {
    const bar = progressBar();
    fill(place, bar.element);
    return bar;
  });
  start((progress) => bars.forEach((bar) => bar.move(progress)))
    .catch(showError)
    .finally(() => bars.forEach((bar) => bar.element.remove()));
}

// Making a master of a TripleA game file.

import { el } from "#dom.js";
import { ask } from "#frame/dialogs.js";
import { read } from "#frame/files.js";
import { call } from "#python.js";

/** @import { Desk } from "#desk.js" */

/**
 * Ask whether to take the map's own rules, and import it.
 * @param {Desk} desk
 * @param {File} map
 */
export async function importMap(desk, map) {
  const box = el("input", { type: "checkbox" });
  const answer = await ask(
    `Import ${map.name}`,
    [
      "This makes a Concurrent_AA master with the map's nations, territories and units.",
      el("label", { class: "check" }, box, "Use the map's own rules"),
      el(
        "p",
        { class: "quiet" },
        "Its own rules are its capacities, prices, capitals, resources and objectives. Without them, you get its board under Concurrent_AA's limits. Either way, you will see what was not carried over.",
      ),
    ],
    { Cancel: "", Import: "primary" },
  );
  if (answer !== "Import") return;
  await desk.open(`Importing ${map.name}`, async (onProgress) => {
    const args = { file: await read(map), ownRules: box.checked };
    const { file, remarks } = await call("importMap", args, onProgress);
    const summary = "Give the campaign a name on the sheet Game, and save the master.";
    const outcome = { step: "Import", title: `Imported ${map.name}`, summary, remarks };
    return { contents: { file, outcome }, isNew: true };
  });
}

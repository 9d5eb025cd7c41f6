"""Time the web page in Chromium: from opening it to a handout's verdict, and from an edit to one.

Exits 1 if a ratio is above its limit. It runs on Linux.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from benchmark import EDITED, campaign
from chromium import find_chromium, launch
from measuring import LOAD_WITH_OPENPYXL, print_header, print_row, run
from warchest.cli import collect_garbage_less_often
from warchest.template.workbook import new_workbook
from warchest.usecases.examples import example_handout
from warchest.web.api.calls import answer
from warchest.web.build.page import build
from warchest_rules.games.flames_and_steel import GAME

OPENINGS, EDITS = 5, 25
MOST_FOR_OPENING, MOST_FOR_AN_EDIT = 20, 2.5

Times = tuple[float, float]
"""Seconds by the clock, and of processor time."""

_PATIENCE = 300_000
_VIEW = """async (args) => {
  const { call } = await import("#python.js");
  const start = performance.now();
  const { table } = await call("view", args);
  return [(performance.now() - start) / 1000, table.rows.at(-1).flag];
}"""


class Tab:
    """A blank tab of a browser that has just started, and so has nothing cached."""

    def __init__(self, browser: Browser) -> None:
        self.page: Page = browser.new_page(viewport={"width": 1366, "height": 768})
        self.page.set_default_timeout(_PATIENCE)
        self._session = browser.new_browser_cdp_session()

    def processor_times(self) -> dict[int, float]:
        """Return the seconds that each of the browser's processes has used, in all its threads."""
        processes = self._session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {process["id"]: process["cpuTime"] for process in processes}

    def used_since(self, before: dict[int, float]) -> float:
        return sum(now - before.get(pid, 0) for pid, now in self.processor_times().items())

    def wait_until_idle(self) -> None:
        while True:
            before = self.processor_times()
            self.page.wait_for_timeout(500)
            if self.used_since(before) < 0.03:
                return

    def open(self, page: Path, workbook: Path) -> None:
        self.page.goto(page.as_uri())
        with self.page.expect_file_chooser() as choosing:
            self.page.get_by_role("button", name="Choose a file").click()
        choosing.value.set_files(workbook)


@contextmanager
def new_tab(playwright: Playwright) -> Iterator[Tab]:
    with launch(playwright) as browser:
        (tab := Tab(browser)).wait_until_idle()
        yield tab


def opening(playwright: Playwright, page: Path, handout: Path) -> tuple[Times, Times]:
    """Return the times of openpyxl's process, and of the page until it shows a flag."""
    loading = run("-c", LOAD_WITH_OPENPYXL, handout)
    with new_tab(playwright) as tab:
        start, before = perf_counter(), tab.processor_times()
        tab.open(page, handout)
        tab.page.get_by_text("Did you mean").first.wait_for()
        return loading[:2], (perf_counter() - start, tab.used_since(before))


def edits(playwright: Playwright, page: Path, workbook: Path) -> tuple[Times, Times]:
    """Return the times of an edit's verdict in native Python and in the page. They take turns."""

    def natively(name: str, arguments: object, *files: bytes) -> str:
        return answer(name, json.dumps(arguments), list(files), lambda text, done: None)[0]

    natively("open", {"file": {"name": workbook.name, "file": 0}}, workbook.read_bytes())
    table = json.loads(natively("view", {"draft": {}, "sheet": EDITED}))["result"]["table"]
    native, in_page, flags = list[Times](), list[Times](), set[str]()
    with new_tab(playwright) as tab:
        tab.open(page, workbook)
        tab.page.get_by_role("heading", name=workbook.name).wait_for()
        tab.wait_until_idle()
        # Each Qty is new, so no cache has its answer.
        for qty in range(20, 20 + EDITS):
            cells = {"Order": "buy", "Item": "Infantry", "Qty": str(qty), "Where": "Berlin"}
            draft = {EDITED: {str(table["firstFreeRow"]): table["newRow"] | cells}}
            arguments = {"draft": draft, "sheet": EDITED}
            start, used = perf_counter(), process_time()
            text = natively("view", arguments)
            native.append((perf_counter() - start, process_time() - used))
            before = tab.processor_times()
            seconds, flag = tab.page.evaluate(_VIEW, arguments)
            in_page.append((seconds, tab.used_since(before)))
            if flag in flags or flag != json.loads(text)["result"]["table"]["rows"][-1]["flag"]:
                sys.exit(f"The page's flag does not show the edit as native Python does: {flag}")
            flags.add(flag)
    return medians(native), medians(in_page)


def medians(rounds: list[Times]) -> Times:
    return median(clock for clock, _ in rounds), median(used for _, used in rounds)


def main(folder: Path) -> bool:
    """Print the tables, and return True if every ratio is within its limit."""
    page, handout, master = (folder / n for n in ("page.html", "Germany.xlsx", "master.xlsx"))
    page.write_bytes(build())
    handout.write_bytes(example_handout(GAME).read())
    master.write_bytes(new_workbook(campaign()))
    print(f"The page has {page.stat().st_size / 1e6:.1f} MB.")
    collect_garbage_less_often()  # As the command line and the page do.
    run("-c", LOAD_WITH_OPENPYXL, handout)  # This compiles openpyxl, if pip has not.

    with sync_playwright() as playwright:
        rounds = [opening(playwright, page, handout) for _ in range(OPENINGS)]
        loading, opened = (medians(list(times)) for times in zip(*rounds, strict=True))
        print_header("From nothing", "Time", "Processor time", "Ratio", "Limit")
        for label, (clock, used), limit in (
            ("A Python process loads a handout with openpyxl", loading, ""),
            ("The page opens, and shows that handout's verdict", opened, str(MOST_FOR_OPENING)),
        ):
            print_row(label, f"{clock:.2f} s", f"{used:.2f} s", f"{used / loading[1]:.1f}", limit)
        is_within = opened[1] <= MOST_FOR_OPENING * loading[1]

        print_header("An edit's verdict", "Native", "Page", "Ratio", "Limit", "In processor time")
        for label, workbook in (("A handout", handout), ("A master of 30 turns", master)):
            native, in_page = edits(playwright, page, workbook)
            times = (f"{seconds * 1000:.0f} ms" for seconds, _ in (native, in_page))
            by_clock, by_use = (ours / theirs for ours, theirs in zip(in_page, native, strict=True))
            print_row(label, *times, f"{by_clock:.2f}", str(MOST_FOR_AN_EDIT), f"{by_use:.2f}")
            is_within &= by_clock <= MOST_FOR_AN_EDIT
    return is_within


if __name__ == "__main__":
    if not find_chromium():
        sys.exit("This benchmark needs Chromium on PATH.")
    with TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))

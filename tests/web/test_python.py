"""Python inside the page: what it holds, and how python.js calls it.

These tests share a page that has no screens, and one more call, which runs any Python.
"""

import gzip
import re
import shutil
import sys
from base64 import b64encode
from datetime import datetime
from importlib.metadata import requires
from pathlib import Path

import pytest

from files import forging
from kit import ROOT, members, workbook_bytes
from warchest.web.build import page as building
from warchest.web.build import python_files
from warchest_rules.catalog import games
from web import probe

pytestmark = pytest.mark.outside_program

MAIN = """
import * as python from "#python.js";
window.python = python;
window.steps = [];
window.started = python.start((step) => steps.push(step));
window.outcome = (promise) => promise.catch((e) => `${e.constructor.name}: ${e.message}`);
window.probe = (code, more, onProgress) => python.call("probe", { code, ...more }, onProgress);
window.file = (name, text) => ({ name, data: Uint8Array.fromBase64(text) });
"""
MASTER = ROOT / "tests/fixtures/format-1/tgd-naval/macros/master.xlsm"
NOT_IN_PYODIDE = {"grp", "msvcrt", "nt", "pwd", "winreg"}


@pytest.fixture(scope="module")
def bare_page(npm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    for name in ("boot.js", "python.js", "worker.js"):
        shutil.copy(building.SOURCES / name, folder)
    (folder / "main.js").write_text(MAIN)
    (folder / "index.html").write_text("")
    files = python_files.own() | {"probe.py": Path(probe.__file__).read_bytes()}
    files["warchest/web/api/calls.py"] += b"import probe\nanswer = probe.with_probe(answer)\n"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(building, "SOURCES", folder)
        patch.setattr(python_files, "own", lambda: files)
        (folder / "bare.html").write_bytes(building.build())
    return folder / "bare.html"


@pytest.fixture(scope="module")
def tab(browser, bare_page):
    with browser.new_page() as tab:
        tab.goto(bare_page.as_uri())
        yield tab


def run(tab, code, files=()):
    """Return the `result` of some Python, which finds the bytes of these files in `files`."""
    script = "([code, texts]) => probe(code, { files: texts.map((text) => file('', text)) })"
    return tab.evaluate(script, [code, [b64encode(data).decode() for data in files]])


def test_start_up_reports_its_progress_and_a_first_verdict_imports_no_library(tab):
    tab.evaluate("started")
    done = [step["done"] for step in tab.evaluate("steps")]
    assert len(done) > 2
    assert done == sorted(set(done))
    handout = b64encode(MASTER.with_name("handout.xlsm").read_bytes()).decode()
    opening = "(text) => python.call('open', { file: file('handout.xlsm', text) })"
    assert (
        tab.evaluate(f"(text) => ({opening})(text).then((o) => o.view.role)", handout) == "player"
    )
    imported = set(run(tab, "import sys; result = list(sys.modules)"))
    assert "warchest_rules.games.tgd_naval" in imported
    assert imported & {*python_files.LIBRARIES, "warchest_rules.games.concurrent_aa"} == set()


def test_calls_run_in_order_and_carry_files_progress_and_refusals(tab):
    script = """async () => {
      const heard = [];
      const sent = { deep: [{ name: "é.xlsx", data: Uint8Array.of(0, 255, 7) }] };
      const [, back, refused, order] = await Promise.all([
        probe("import sys; sys.order = [1]"),
        probe(
          `import sys; sys.order += [2]; progress("Half", 0.5); progress("More", None)
made = [b"", files[0][::-1]]; result = {"deep": [{"name": "ü", "file": 1}]}`,
          sent,
          (step) => heard.push(step),
        ),
        outcome(python.call("open", { file: file("empty.xlsx", "") })),
        probe("import sys; result = sys.order"),
      ]);
      const { name, data } = back.deep[0];
      return { name, data: [...data], kept: sent.deep[0].data.length, heard, refused, order };
    }"""
    found = tab.evaluate(script)
    assert re.match("Refusal: empty.xlsx.*The file is empty", found.pop("refused"))
    heard = [{"text": "Half", "done": 0.5}, {"text": "More", "done": None}]
    assert found == {"name": "ü", "data": [7, 255, 0], "kept": 3, "heard": heard, "order": [1, 2]}


def test_every_format_and_library_works_as_it_does_natively(tab):
    workbooks = [
        workbook_bytes({"Game": [[datetime(1940, 5, 10)]]}),
        forging.ods(forging.ods_sheet(forging.ods_row(forging.ods_cell("Köln")))),
        forging.xls(forging.xls_number(0, 0, 2.5)),
    ]
    text = "Turn,Order,Item,Qty,Where,Note\n1,buy,Infantry,1,Königsberg,Für die Grenze im Süden\n"
    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac-roman")
    csv_files = [text.encode(encoding) for encoding in encodings]
    master, game_map = MASTER.read_bytes(), (ROOT / "tests/triplea/isles.xml").read_bytes()
    code = (
        "facts, made = tour(files[:3], files[3:-2], *files[-2:])\n"
        "result, made = [facts, [data.hex() for data in made]], []"
    )
    facts, made = run(tab, code, [*workbooks, *csv_files, master, game_map])
    assert facts["cells"][1:] == ["Köln", "2.5"]
    assert facts["places"] == ["Königsberg"] * len(encodings)
    assert list(facts["templates"]) == list(games())
    native_facts, native_made = probe.tour(workbooks, csv_files, master, game_map)
    assert facts == native_facts
    flagged, imported = (members(bytes.fromhex(text)) for text in made)
    assert [flagged, imported] == list(map(members, native_made))
    assert flagged["xl/vbaProject.bin"] == members(master)["xl/vbaProject.bin"]


def test_nothing_that_the_page_can_import_is_missing(tab):
    packages = ("warchest.web", "warchest.usecases", "warchest_rules")
    missing = run(tab, f"result = missing_imports(sum(map(modules_under, {packages}), []))")
    libraries = python_files.LIBRARIES
    ours = {m: by for m, by in missing.items() if any(name.startswith("warchest") for name in by)}
    assert ours == {
        # For `warchest.check`, `warchest.ledgers` and a report's DataFrames.
        "warchest.disk.reading": ["warchest"],
        "warchest.reporting.frames": ["warchest"],
        "pandas": ["warchest.report"],
        # For a new workbook whose name ends in .xlsm, which no call of the page asks for.
        "warchest.excel.workbook": ["warchest.usecases.creating"],
    }
    of_libraries = {module for module in missing if module.partition(".")[0] in libraries}
    assert of_libraries <= {"markupsafe._speedups", "openpyxl.tests"}  # Both are optional.
    needs = (need for name in libraries for need in requires(name) or [] if "extra" not in need)
    assert {re.match(r"[\w-]+", need)[0].lower().replace("-", "_") for need in needs} <= {
        *libraries
    }
    standard = {
        (module.partition(".")[0], name)
        for module, by in missing.items()
        for name in by
        if module.partition(".")[0] in sys.stdlib_module_names - NOT_IN_PYODIDE
        if not module.startswith("_")
    }
    assert standard == {
        ("doctest", "heapq"),  # When it is run as a program.
        ("ftplib", "urllib.request"),
        ("multiprocessing", "concurrent.futures.process"),
        ("tarfile", "shutil"),
    }


def test_a_dead_worker_rejects_its_calls_and_the_next_has_the_same_file_open(tab):
    script = """async (text) => {
      await python.call("open", { file: file("master.xlsm", text) });
      const view = () => python.call("view", { draft: {}, sheet: null });
      const before = await view();
      const lost = await Promise.all([probe("import os; os._exit(1)"), view()].map(outcome));
      return [before, lost, await view()];
    }"""
    before, lost, after = tab.evaluate(script, b64encode(MASTER.read_bytes()).decode())
    assert [text.partition(",")[0] for text in lost] == [
        "Error: Warchest stopped in the middle of this job"
    ] * 2
    assert (after, after["role"]) == (before, "referee")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda page: page[: len(page) // 2], "This copy of the page is incomplete or damaged"),
        (lambda page: page.replace(b'"wasm">H4sI', b'"wasm">AAAA'), "incomplete or damaged"),
        (
            lambda page: re.sub(rb'(?<="wasm">)[^<]*', b64encode(gzip.compress(b"newer")), page),
            "The browser may be too old",
        ),
    ],
    ids=["cut short", "altered", "unknown WebAssembly"],
)
def test_a_start_that_fails_says_why_to_every_caller(browser, bare_page, tmp_path, damage, message):
    (path := tmp_path / "damaged.html").write_bytes(damage(bare_page.read_bytes()))
    with browser.new_page() as tab:
        tab.goto(path.as_uri())
        said = tab.evaluate("Promise.all([started, python.start(), probe('')].map(outcome))")
    assert [message in text for text in said] == [True] * 3, said

"""The referee's job in the page. Each download is compared with the command line's file."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import calc_driver
from calc.conftest import require_calc
from kit import ask, members
from triplea.isles import TEXT, place
from warchest.files.read.reader import read_package
from warchest.files.workbook import Workbook
from warchest.template.demo import demo_files
from warchest_rules.catalog import games
from web.api_kit import File
from web.grid_kit import expect_cursor
from web.page_kit import (
    add_row,
    button,
    cell,
    choose,
    dialog,
    downloaded,
    drop,
    expect_unsaved,
    inbox,
    open_file,
    outcome,
    press,
    show,
    type_cells,
)

pytestmark = pytest.mark.outside_program

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
MASTER = Path("master.xlsx")
VERDICTS = {"legal": "✓ Legal", "illegal": "✗ Wrong"}
TURNS = {  # The example's turn, the next one, and a resource.
    "concurrent-aa": ("7", "8", "Credits"),
    "flames-and-steel": ("7", "8", "PU"),
    "tgd-naval": ("7", "8", "RP"),
    "world-in-flames": ("ND40", "JF41", "BP"),
}


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_demo(game):
    for path, data in demo_files(games()[game]).items():
        Path(path).parent.mkdir(exist_ok=True)
        Path(path).write_bytes(data)
    return sorted(Path("inbox").iterdir())


def contents(data):
    return {grid.name: (grid.rows, grid.formulas) for grid in read_package(data).grids}


def assert_same(file, path):
    assert contents(file.data) == contents(Path(path).read_bytes())


def assert_same_page(file, path):
    """The command adds a comment, by which it later knows that it may replace the file."""
    assert file.data == Path(path).read_bytes().rpartition(b"<!-- Warchest ")[0]


def typed(file, sheet, row, *headers):
    table = Workbook.of(file.data).verdict.book.tables[sheet]
    return [table.get(row, header) for header in headers]


def save_for_the_command_line(page):
    """Save what was typed in the page, so that both go on from the same master."""
    saved = downloaded(page, "Save")
    MASTER.write_bytes(saved.data)
    expect_unsaved(page, False)
    return saved


def check_and_accept(page, files):
    said = ask("check", "inbox", "--against", MASTER, "--annotate", "flagged", "--format", "json")
    reports = {Path(report["path"]).name: report for report in json.loads(said.stdout)["files"]}
    choose(page, "Add submissions", *files)
    for file in files:
        report, line = reports[file.name], inbox(page).filter(has_text=file.name)
        expect(line.locator("> .badge")).to_have_text(VERDICTS[report["status"]])
        for error in (f for f in report["findings"] if f["severity"] == "error"):
            expect(line).to_contain_text(error["message"])
    wrong = [file for file in files if reports[file.name]["status"] == "illegal"]
    assert_same(downloaded(page, f"Flagged copy of {wrong[0].name}"), f"flagged/{wrong[0].name}")

    button(page, "Accept").dblclick()
    expect(outcome(page).get_by_text("✓ Accepted ")).to_have_count(len(files) - len(wrong))
    expect_unsaved(page)
    ask("accept", MASTER, "inbox")
    assert_same(downloaded(page, "Save"), MASTER)
    return [file.stem for file in wrong]


def fight_battles(page):
    press(page, "List battles")
    expect(outcome(page)).to_contain_text("The battles are listed")
    assert ask("battles", MASTER).returncode == 0
    assert_same(downloaded(page, "Save"), MASTER)
    table = Workbook.of(MASTER.read_bytes()).verdict.book.tables["Battles"]
    rows = [row for row in table.body if table.get(row, "Turn") == 7]
    assert rows
    survivors = {
        row: table.get(row, "Qty") * (table.get(row, "Nation") != "Germany") for row in rows
    }
    press(page, "Open Battles")
    for row, number in survivors.items():
        type_cells(page, row, Survivors=int(number))
    saved = save_for_the_command_line(page)
    assert {row: typed(saved, "Battles", row, "Survivors")[0] for row in rows} == survivors
    show(page, "Turn")


@pytest.mark.parametrize("game", TURNS)
def test_a_whole_turn_gives_the_command_lines_files(page, game):
    turn, following, resource = TURNS[game]
    files = write_demo(game)
    open_file(page, MASTER)
    nations = Workbook.of(MASTER.read_bytes()).verdict.nations
    expect(inbox(page).filter(has_text="Missing").locator("strong")).to_have_text([*nations])
    expect(page.get_by_text("its go")).to_have_count(int(game == "flames-and-steel"))
    expect(button(page, "List battles")).to_have_count(int(game == "concurrent-aa"))
    refused = check_and_accept(page, files)
    if game == "concurrent-aa":
        fight_battles(page)

    show(page, "House rules")
    rule = {"Rule": "income", "Nation": "Germany", "Resource": resource, "Qty": 3}
    row = add_row(page, **rule, From_turn=following)
    expect(cell(page, row, "Check")).to_contain_text(re.compile(f"Germany.* 3 {resource}"))
    assert typed(save_for_the_command_line(page), "House rules", row, *rule) == [*rule.values()]

    show(page, "Turn")
    press(page, "End turn")
    refusal = dialog(page, f"Turn {turn} is not ready")
    for nation in refused:
        expect(refusal).to_contain_text(re.compile(f"It awaits [^.]*{nation}"))
    press(refusal, "End turn anyway")
    expect(outcome(page)).to_contain_text(f"It is now turn {following}.")
    expect(inbox(page).filter(has_text=".xlsx")).to_have_count(0)
    shutil.copy(MASTER, "before.xlsx")
    assert ask("advance", MASTER, "--force").returncode == 0
    assert_same(downloaded(page, "Save"), MASTER)

    ask("handout", MASTER, "out", "--nation", "Germany")
    assert_same(downloaded(page, "Handout for Germany"), "out/Germany.xlsx")

    show(page, "Downloads")
    last = 3 if game == "concurrent-aa" else 2  # Accept was clicked twice, and counts once.
    before = downloaded(page, f"Download {last}. Turn {turn}, before End turn")
    assert before.name == f"master-{last}-turn-{turn.lower()}-before-end-turn.xlsx"
    assert_same(before, "before.xlsx")
    ask("report", MASTER, "public.html", "--public")
    assert_same_page(downloaded(page, "Public report as a page"), "public.html")


def test_each_kind_of_download_opens_in_calc(page):
    require_calc()
    write_demo("flames-and-steel")
    page.get_by_label("Example's game").select_option("flames-and-steel")
    press(page, "Try as the referee")

    archive = members(downloaded(page, "All handouts (zip)").data)
    ask("handout", MASTER, "out")
    assert sorted(archive) == sorted(path.name for path in Path("out").iterdir())
    for name, data in archive.items():
        assert_same(File(name, data), f"out/{name}")
    copy = downloaded(page, "Flagged copy of Germany.xlsx")

    show(page, "Downloads")
    secret = page.get_by_role("listitem").filter(has_text="Secret")
    expect(secret.filter(has_text="Full report")).to_have_count(1)
    expect(secret.filter(has_text="Public report")).to_have_count(0)
    reports = {}
    for kind, flags in {"Full": [], "Public": ["--public"]}.items():
        ask("report", MASTER, f"{kind}.xlsx", *flags)
        reports[kind] = downloaded(page, f"{kind} report as a workbook")
        assert_same(reports[kind], f"{kind}.xlsx")
    ask("report", MASTER, "full.html")
    assert_same_page(downloaded(page, "Full report as a page"), "full.html")

    show(page, "Events")
    row = add_row(page, Announce="=Peace talks fail")
    show(page, "Downloads")
    master = downloaded(page, "Download the master")
    assert typed(master, "Events", row, "Announce") == ["=Peace talks fail"]

    expected = [
        (archive["Japan.xlsx"], "Game", "Japan"),
        (copy.data, "Germany", "Did you mean Fighter?"),
        (master.data, "Events", "=Peace talks fail"),
        (reports["Full"].data, "Position", "Berlin"),
    ]
    with calc_driver.new_user(with_extension=False) as user, calc_driver.running(user) as calc:
        for data, sheet, text in expected:
            calc.open(data)
            assert text in str(calc.values(sheet, "A1:N200"))


def test_the_inbox_follows_its_files_and_the_master(page):
    write_demo("flames-and-steel")
    open_file(page, MASTER)
    china, japan = (File(n, Path("inbox", n).read_bytes()) for n in ("China.xlsx", "Japan.xlsx"))
    drop(page, File("sent.xlsx", japan.data), File("notes.xlsx", b"no workbook"))
    sent = inbox(page).filter(has_text="sent.xlsx")
    expect(sent).to_contain_text("Japan has 6 MP this turn, and its orders cost 8")
    expect(inbox(page).filter(has_text="notes.xlsx")).to_contain_text("✗ Not read")
    expect(inbox(page).filter(has_text="Missing")).to_have_count(5)
    press(page, "Remove notes.xlsx")
    drop(page, File("sent.xlsx", china.data), File("our war.xlsx", MASTER.read_bytes()))
    expect(inbox(page).filter(has_text="sent (2).xlsx")).to_contain_text("China")
    expect(inbox(page).filter(has_text="sent.xlsx")).to_contain_text("Japan")
    expect(button(page, "Flagged copy of sent.xlsx")).to_be_visible()
    expect(button(page, "Flagged copy of our war.xlsx")).to_have_count(0)
    for name in ("our war.xlsx", "sent.xlsx", "sent (2).xlsx"):
        press(page, f"Remove {name}")
    drop(page, File("china_7.xlsx", japan.data))
    drop(page, File("china_7.xlsx", china.data))
    expect(page.get_by_text("Replaced the earlier china_7.xlsx.")).to_be_visible()
    sent = inbox(page).filter(has_text="china_7.xlsx")
    expect(inbox(page).filter(has_text=".xlsx")).to_have_text([re.compile("^✓ LegalChina")])

    # The old verdict must not show even for a moment after an edit that makes it wrong.
    press(page, "Open Events")
    add_row(page, Event="adjust", Nation="China", Item="PU", Qty=-1000)
    show(page, "Turn")
    assert "Legal" not in sent.inner_text()
    expect(sent).to_contain_text("[overspent]")

    press(page, "Open Events")
    row = add_row(page, Event="capture", Nation="Germany", Where="Atlantis")
    expect(button(page, "Events, 1 error")).to_be_visible()
    show(page, "Germany")
    expect(button(page, "What can I buy?")).to_be_visible()
    show(page, "Turn")
    press(page, "End turn")
    press(dialog(page, "Turn 7 is not ready"), f"Events, row {row}")
    expect(cell(page, row, "Where")).to_have_text("Atlantis")
    expect_cursor(page, row, "Where")
    press(page, "Delete row")
    expect(button(page, "Events")).to_be_visible()

    show(page, "Position")
    rows = page.get_by_role("region", name="Position").locator("tbody tr")
    expect(rows.filter(has_text="Manchuria").first).to_be_visible()
    page.get_by_label("Filter").press_sequentially("berlin GERMANY")
    assert rows.count() > 0
    assert all("Berlin" in text and "Germany" in text for text in rows.all_inner_texts())

    show(page, "Turn")
    press(page, "End turn")
    press(page, "End turn anyway")
    expect(outcome(page)).to_contain_text("Turn 7 is over")
    show(page, "Downloads")
    press(page, "Go back to 1. Turn 7, before End turn")
    press(dialog(page, "Go back"), "Go back")
    expect(page.get_by_role("heading", name="Turn 7", exact=True)).to_be_visible()
    expect(sent).to_contain_text("[overspent]")
    show(page, "Downloads")
    later = downloaded(page, "Download 2. Turn 8, before Go back")
    assert Workbook.of(later.data).verdict.turn_label == 8


def test_a_second_file_that_is_not_accepted_shows_and_stops_the_end_of_the_turn(page):
    ask("new", "flames-and-steel", MASTER)
    open_file(page, MASTER)
    orders = b"Turn,Order,Item,Qty,Where\n1,buy,Infantry,%d,Berlin\n"
    state = inbox(page).filter(has_text="Germany.csv").locator("> .badge")
    drop(page, File("Germany.csv", orders % 1))
    expect(state).to_have_text("✓ Legal")
    press(page, "Accept")
    expect(state).to_have_text("✓ Accepted")
    press(page, "End turn")
    press(dialog(page, "Turn 1 is not ready"), "Cancel")

    drop(page, File("Germany.csv", orders % 2))
    press(page, "End turn")
    question = dialog(page, "Not every file is accepted")
    expect(question).to_contain_text("The orders in Germany.csv differ")
    press(question, "Cancel")
    expect(state).to_have_text("✓ Legal")
    press(page, "End turn")
    press(question, "Use the master's orders")
    press(page, "End turn anyway")
    expect(outcome(page)).to_contain_text("Turn 1 is over")
    master = Workbook.of(downloaded(page, "Save").data)
    assert master.verdict.report("master").figure("Germany", 1, "MP spent") == 1


def test_starting_importing_and_upgrading_give_the_command_lines_masters(page):
    page.get_by_label("New campaign's game").select_option("tgd-naval")
    press(page, "Start a campaign")
    expect_unsaved(page)
    ask("new", "tgd-naval", "new.xlsx")
    assert_same(downloaded(page, "Save"), "new.xlsx")

    isles = Path("isles.xml")
    isles.write_text(TEXT.replace(*place(2, "tank", "Moor")), encoding="utf-8")
    for flags in ([], ["--own-rules"]):
        press(page, "Close")
        choose(page, "Import a TripleA map", isles)
        page.get_by_label("Use the map's own rules").set_checked(bool(flags))
        press(page, "Import")
        expect(outcome(page)).to_contain_text("Units with no owner: 2 tank in Moor")
        ask("import-triplea", isles, f"isles{len(flags)}.xlsx", *flags)
        assert_same(downloaded(page, "Save"), f"isles{len(flags)}.xlsx")

    press(page, "Close")
    shutil.copy(FORMAT_1 / "concurrent-aa" / "plain" / "master.xlsx", MASTER)
    open_file(page, MASTER)
    expect(button(page, "House rules")).to_have_count(0)
    press(page, "Upgrade")
    expect(button(page, "House rules")).to_be_visible()
    expect(button(page, "List battles")).to_be_visible()
    expect(button(page, "Upgrade")).to_have_count(0)
    ask("upgrade", MASTER)
    assert_same(downloaded(page, "Save"), MASTER)

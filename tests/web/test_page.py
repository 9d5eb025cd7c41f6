"""The page's frame: nothing is lost, a bad file does no harm, and text stays text."""

from importlib.metadata import version
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.flames_and_steel.world import WORLD
from kit import ask, opened, workbook_bytes
from web.api_kit import File, example
from web.page_kit import (
    add_row,
    button,
    cell,
    dialog,
    downloaded,
    drop,
    expect_stored,
    expect_unsaved,
    inbox,
    outcome,
    press,
    show,
)

pytestmark = pytest.mark.outside_program

MARKUP = "<img src=x id=made><b id=made>Rome"
ALL_IN = """
    any | Germany | 1 | buy | Infantry | 1 | Ruhr
    any | Britain | 1 | buy | Infantry | 1 | England
    any | Japan   | 1 | buy | Infantry | 1 | Honshu
"""
SMALL_MASTER = File("war.xlsx", workbook_bytes(WORLD.sheets(ALL_IN)))
BLOCK = "Object.defineProperty(window, '{}', {{get() {{ throw new DOMException('Blocked'); }}}});"
FILL_LOCAL_STORAGE = """() => {
    for (let size = 2 ** 22, count = 0; size >= 1; )
        try { localStorage.setItem(count++, "x".repeat(size)); } catch { size /= 2; }
}"""
COUNT_STORED = """async () => {
    const answer = request => new Promise(done => request.onsuccess = () => done(request.result));
    const database = await answer(indexedDB.open("warchest"));
    const count = name => answer(database.transaction(name).objectStore(name).count());
    const counts = await Promise.all([...database.objectStoreNames].map(count));
    return counts.reduce((a, b) => a + b, localStorage.length + sessionStorage.length);
}"""


def handout():
    return example("flames-and-steel", "player")["file"]


def reload(page):
    """Reload, agree to leave, and return the kinds of warning that the browser showed."""
    warnings = []

    def agree(warning):
        warnings.append(warning.type)
        warning.accept()

    page.on("dialog", agree)
    page.reload()
    page.remove_listener("dialog", agree)
    return warnings


def kept(page):
    return page.locator("section", has_text="Kept in this browser").get_by_role("listitem")


def texts_in(file):
    return {cell for sheet in opened(file.data) for row in sheet.values for cell in row}


def test_the_start_screen_needs_no_python_and_a_bad_file_does_no_harm(phone, tmp_path):
    expect(phone.get_by_text("nothing leaves your device")).to_be_visible()
    expect(phone.get_by_text(f"Version {version('warchest')}")).to_be_visible()
    drop(phone, File("torn.xlsx", SMALL_MASTER.data[:500]))
    (tmp_path / "torn.xlsx").write_bytes(SMALL_MASTER.data[:500])
    message = ask("check", tmp_path / "torn.xlsx").stdout.splitlines()[0].partition("]: ")[2]
    assert message
    expect(phone.locator("#alert")).to_contain_text(message)

    press(phone, "Licences")
    phone.get_by_text("Tabulator 6").tap()
    expect(dialog(phone, "Licences").get_by_text("Oli Folkerd")).to_be_visible()
    press(phone, "Close")

    phone.get_by_label("Example's game").select_option("flames-and-steel")
    press(phone, "Try as a player")
    expect(button(phone, "Add order")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    drop(phone, File("torn.xlsx", b""))
    expect(phone.locator("#alert")).to_contain_text("torn.xlsx")
    phone.get_by_label("Sheet", exact=True).select_option("Prices")
    expect(phone.get_by_text("This table cannot be changed here.")).to_be_visible()
    assert downloaded(phone, "Save").name == handout().name
    expect(phone.locator("#message")).to_contain_text(f"Saved {handout().name} to your downloads.")


def test_a_masters_work_survives_a_reload_until_it_is_forgotten(page):
    drop(page, SMALL_MASTER)
    press(page, "End turn")
    expect(outcome(page)).to_contain_text("Turn 1 is over")
    drop(page, File("late.csv", b"Britain\nTurn,Order,Item,Qty,Where\n2,buy,Infantry,1,England\n"))
    press(page, "Open Events")
    row = add_row(page, Event="adjust", Nation="Germany", Item="PU", Qty=7)
    expect_stored(page)

    assert reload(page) == ["beforeunload"]
    expect(page.get_by_role("heading", name="Turn 2", exact=True)).to_be_visible()
    expect_unsaved(page)
    expect(inbox(page).filter(has_text="late.csv")).to_contain_text("Britain")
    show(page, "Downloads")
    assert downloaded(page, "Download 1. Turn 1, before End turn").data == SMALL_MASTER.data
    show(page, "Events")
    expect(cell(page, row, "Qty")).to_have_text("7")
    press(page, "Undo")
    expect(cell(page, row, "Qty")).to_have_text("")

    press(page, "Forget")
    expect(dialog(page, "Forget")).to_contain_text("unsaved changes to war.xlsx")
    page.keyboard.press("Enter")  # The focus is on Cancel.
    assert page.evaluate(COUNT_STORED) > 0
    press(page, "Forget")
    press(page, "Forget everything")
    expect(page.get_by_text("Forgotten.")).to_be_visible()
    assert page.evaluate(COUNT_STORED) == 0
    assert reload(page) == []
    expect(button(page, "Choose a file")).to_be_visible()


def test_a_cell_that_is_still_being_typed_survives_a_reload(page):
    drop(page, handout())
    row = add_row(page, Qty=2)
    expect_stored(page)
    cell(page, row, "Note").click()
    page.keyboard.type("half a th")
    # The page is gone before its storage answers.
    page.evaluate("() => { IDBDatabase.prototype.transaction = () => { throw new Error(); }; }")
    assert reload(page) == ["beforeunload"]
    expect(cell(page, row, "Note")).to_have_text("half a th")
    expect_stored(page)
    reload(page)
    expect(cell(page, row, "Note")).to_have_text("half a th")


def test_two_tabs_keep_their_work_apart(page):
    drop(page, handout())
    row = add_row(page, Note="in both")
    expect_stored(page)
    other = page.context.new_page()
    other.goto(page.url)
    press(other, f"Continue {handout().name}")
    expect(cell(other, row, "Note")).to_have_text("in both")
    add_row(other, Note="second tab")
    expect(page.get_by_text("has been changed in another tab")).to_be_visible()
    add_row(page, Note="first tab")
    expect_stored(page)

    press(other, "Close")
    press(dialog(other, "Save"), "Cancel")
    saved = downloaded(other, "Save")
    assert {"in both", "first tab", "second tab"} - texts_in(saved) == {"first tab"}
    page.close()
    press(other, "Close")
    expect(kept(other)).to_have_count(1)
    press(other, f"Continue {handout().name}")
    expect(cell(other, row + 1, "Note")).to_have_text("first tab")


def test_local_storage_stands_in_and_says_when_it_is_full(open_page):
    page = open_page(before=BLOCK.format("indexedDB"))
    drop(page, handout())
    row = add_row(page, Note="kept")
    expect_stored(page)
    reload(page)
    expect(cell(page, row, "Note")).to_have_text("kept")
    page.evaluate(FILL_LOCAL_STORAGE)
    add_row(page, Note="too much")
    expect(page.get_by_text("This browser's storage is full")).to_be_visible()
    expect(page.get_by_text("A copy is kept")).to_have_count(0)
    assert {"kept", "too much"} <= texts_in(downloaded(page, "Save"))


def test_without_storage_the_page_says_so_and_still_loses_nothing(open_page):
    names = ("indexedDB", "localStorage", "sessionStorage")
    page = open_page(before="".join(map(BLOCK.format, names)))
    drop(page, handout())
    expect(page.get_by_text("This browser gives the page no storage.")).to_be_visible()
    expect_unsaved(page, False)
    row = add_row(page, Note="before the save")

    # Python's answers are held back, so that the second edit falls within the save.
    page.evaluate("""() => {
        const send = Worker.prototype.postMessage, held = [];
        Worker.prototype.postMessage = function (what) { held.push(() => send.call(this, what)); };
        window.release = () => { Worker.prototype.postMessage = send; held.forEach(go => go()); };
    }""")
    with page.expect_download() as download:
        press(page, "Save")
        expect(page.locator("#jobs")).to_contain_text("Saving")
        cell(page, row, "Note").click()
        page.keyboard.type("during the save\n")
        page.evaluate("release()")
    assert "before the save" in texts_in(File("", Path(download.value.path()).read_bytes()))
    expect(page.locator("#message")).to_contain_text("does not have your latest changes")
    expect_unsaved(page)

    drop(page, SMALL_MASTER)
    question = dialog(page, f"Save {handout().name} first?")
    assert "during the save" in texts_in(downloaded(page, "Save", question))
    press(page, "Open Events")
    add_row(page, Note="unwanted")
    press(page, "Close")
    press(dialog(page, "Save war.xlsx first?"), "Discard")
    expect(button(page, "Choose a file")).to_be_visible()


def test_markup_in_names_and_notes_stays_text(page):
    def marked(cell):
        return {"Ruhr": MARKUP, "Britain": "<i id=made>Britain"}.get(cell, cell)

    sheets = WORLD.sheets(f"any | Germany | 1 | buy | {MARKUP} | 1 | Ruhr")
    sheets["Game"].append(["Campaign", MARKUP])
    sheets = {marked(n): [list(map(marked, row)) for row in rows] for n, rows in sheets.items()}
    made = page.locator("#made")
    drop(page, File(f"{MARKUP}.xlsx", workbook_bytes(sheets)))
    expect(page.locator("#file-about")).to_contain_text(MARKUP)
    expect(page.get_by_text("<i id=made>Britain: its go")).to_be_visible()
    drop(page, File(f"{MARKUP}.csv", f"Germany\nTurn,Order,Item,Qty\n1,buy,{MARKUP},1\n".encode()))
    expect(inbox(page).first).to_contain_text(f'no unit called "{MARKUP}"')
    press(page, "End turn")
    expect(dialog(page, "Not every file is accepted")).to_contain_text(MARKUP)
    assert made.count() == 0
    press(page, "Use the master's orders")
    expect(dialog(page, "not ready")).to_contain_text(MARKUP)
    assert made.count() == 0
    press(page, "End turn anyway")
    expect(outcome(page)).to_contain_text(MARKUP)
    assert made.count() == 0
    show(page, "Events")
    row = add_row(page, Note=MARKUP)
    expect(cell(page, row, "Note")).to_have_text(MARKUP)
    assert made.count() == 0
    for name in ("Germany", "Position", "Downloads"):
        show(page, name)
        expect(page.get_by_role("main")).to_contain_text(MARKUP)
        assert made.count() == 0
    downloaded(page, "Save")
    press(page, "Close")
    expect(kept(page)).to_contain_text(MARKUP)
    assert made.count() == 0

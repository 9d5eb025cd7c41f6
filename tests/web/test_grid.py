"""The page's grid under real keys and clicks: typing, choices, pasting, undo, and long tables."""

import pytest
from playwright.sync_api import expect

from kit import opened, saved
from web import api_kit
from web.grid_kit import (
    GATE,
    campaign,
    checked,
    copied,
    copy,
    expect_cursor,
    keys,
    shown,
    spare_row,
    typing_box,
    write,
)
from web.page_kit import button, cell, dialog, downloaded, open_file, press, show

pytestmark = pytest.mark.outside_program

ORDER = ("Turn", "Order", "Item", "Qty", "Where")
MARKUP = '<img src="x" onerror="alert(1)">&amp;<b>'


@pytest.fixture
def page(open_page):
    return open_page(before=GATE, permissions=["clipboard-read", "clipboard-write"])


def corner(element):
    box = element.bounding_box()
    return box["x"], box["y"]


def options(page):
    return page.get_by_role("listbox", name="Choices").get_by_role("option")


def test_the_keyboard_works_as_in_a_spreadsheet(page, tmp_path):
    open_file(page, campaign(tmp_path, "flames-and-steel", "Germany")[1])
    top = spare_row(page)
    press(page, "Add order")

    # Verdicts arrive between the keys, and the table grows past the window.
    keys(page, "".join(f"buy\tArtillery\t{n % 2}\tBerlin\t\t\tnote {n}\n" for n in range(12)))
    typed = [f"7|buy|Artillery|{n % 2}|Berlin|note {n}" for n in range(12)]
    assert shown(page, *ORDER, "Note") == typed
    expect_cursor(page, top + 12, "Order")
    expect(cell(page, top + 12, "Order")).to_be_in_viewport(ratio=1)

    # An edited row drops its flag. Its verdict makes the rows above taller, and moves nothing.
    page.evaluate("hold()")
    keys(page, "{ArrowUp}{ArrowUp}\t\t99{ArrowDown}{ArrowLeft}Figh")
    expect(cell(page, top + 10, "Check")).to_have_text("… Checking")
    expect(cell(page, top + 10, "Cost")).to_have_text("")
    place = corner(typing_box(page))
    page.evaluate("release()")
    flag = cell(page, top + 10, "Check")
    expect(flag).to_contain_text("[factory-full]")
    expect(flag).to_contain_text("[overspent]")
    assert page.locator(".tabulator-cell").evaluate_all(
        "cells => cells.every(cell => cell.scrollHeight <= cell.clientHeight)"
    )
    expect_cursor(page, top + 11, "Item")
    expect(typing_box(page)).to_have_value("Figh")
    assert corner(typing_box(page)) == pytest.approx(place, abs=1)

    # The list follows the order, and completes a name only when asked to.
    expect(options(page)).to_have_text(["Fighter"])
    keys(page, "\t")
    expect(cell(page, top + 11, "Item")).to_have_text("Figh")
    keys(page, "{Shift+Tab}Figh{ArrowDown}\t")
    expect(cell(page, top + 11, "Item")).to_have_text("Fighter")
    keys(page, "{Home}\tresearch\tFigh")
    expect(options(page).first).to_contain_text("Fighters")
    keys(page, "{Escape}")
    expect(cell(page, top + 11, "Item")).to_have_text("Fighter")
    keys(page, "{F2}{ArrowLeft}{Backspace}\n")
    expect(cell(page, top + 11, "Item")).to_have_text("Fightr")

    # Undo and redo show at once, without waiting for Python.
    checked(page)
    page.evaluate("hold()")
    keys(page, "{Control+z}{Control+z}")
    expect(cell(page, top + 11, "Order")).to_have_text("buy")
    expect(cell(page, top + 11, "Item")).to_have_text("Fighter")
    keys(page, "{Control+y}")
    expect(cell(page, top + 11, "Order")).to_have_text("research")
    page.evaluate("release()")

    keys(page, "{Control+Home}{ArrowRight}{Shift+ArrowDown}{Shift+ArrowRight}{Control+c}")
    assert copied(page) == "buy\tArtillery\nbuy\tArtillery"
    keys(page, "{Delete}")
    assert shown(page, *ORDER)[:2] == ["7|||0|Berlin", "7|||1|Berlin"]

    # A deleted row hands its Turn to the next, in the same step.
    keys(page, "{Control+z}{Control+Home}8\n{Delete}{ArrowUp}")
    assert shown(page, "Turn", "Note")[:2] == ["8|note 0", "|note 1"]
    press(page, "Delete row")
    assert shown(page, "Turn", "Note")[:2] == ["8|note 1", "7|note 2"]
    keys(page, "{Control+z}")
    assert shown(page, "Turn", "Note")[:2] == ["8|note 0", "|note 1"]

    # Markup stays text: in a cell, in its flag, and in the verdict.
    cell(page, top, "Item").click()
    keys(page, f"{MARKUP}\n")
    expect(cell(page, top, "Item")).to_have_text(MARKUP)
    expect(cell(page, top, "Check")).to_contain_text("<img src=")
    assert page.locator("main :is(img, b)").count() == 0

    # The keyboard can leave: after Escape, and past the first and the last cell.
    for way_out in ("{Escape}\t", "{Control+Home}{Shift+Tab}", "{Control+End}\t"):
        press(page, "Add order")
        keys(page, way_out)
        assert page.locator(".grid :focus").count() == 0, way_out

    # Text that is being typed survives a visit to another sheet, which is only to be read.
    cell(page, top + 11, "Note").click()
    keys(page, "unfinished")
    page.get_by_label("Sheet").select_option("Nations")
    expect(page.get_by_text("This table cannot be changed here.")).to_be_visible()
    before = shown(page, "Nation")
    page.locator('[data-header="Nation"]').first.click()
    keys(page, "x\n{Delete}")
    assert shown(page, "Nation") == before
    page.get_by_label("Sheet").select_option("Your orders")
    expect(cell(page, top + 11, "Note")).to_have_text("unfinished")

    # A double click adds to a cell's text, and dragging selects a block.
    cell(page, top + 11, "Note").dblclick()
    keys(page, " business\n")
    expect(cell(page, top + 11, "Note")).to_have_text("unfinished business")
    checked(page)
    cell(page, top + 11, "Order").hover()
    page.mouse.down()
    cell(page, top + 11, "Item").hover()
    page.mouse.up()
    keys(page, "{Control+c}")
    assert copied(page) == "research\tFighter"


def test_rows_are_pasted_from_a_spreadsheet(page, tmp_path):
    handout = campaign(tmp_path, "flames-and-steel", "Germany")[1]
    book = opened(handout.read_bytes(), data_only=True)
    sheet = book["Germany"]
    top = next(row[0].row for row in sheet.iter_rows() if row[0].value == "Turn") + 1
    for column, value in enumerate([7, "buy", "Artillery", 1, "Ruhr", None, None, '="own"'], 1):
        sheet.cell(top, column, value)
    handout.write_bytes(saved(book))
    open_file(page, handout)
    message = page.locator(".editor-message")

    # A header in any order, with Windows' line ends, quotes, and the columns that Warchest fills.
    press(page, "Add order")
    copy(
        page,
        "Note\tqty\tCost\tTo\tItem\tOrder\tCheck\r\n"
        '"two\r\nlines, ""quoted""\tand a tab"\t2\t99 PU\tBerlin\tArtillery\tbuy\t✗ Old\r\n'
        '12" gun\t1\t\tRuhr\tMedium tank\tbuy\t\r\n'
        "\t\t\t\t\t\t\r\n"
        "=1+1\t\t\tRuhr\tArtillery\tbuy\t\r\n",
    )
    keys(page, "{Control+v}")
    pasted = [
        '7|buy|Artillery|2|Berlin|two\nlines, "quoted"\tand a tab|6 PU',
        '7|buy|Medium tank|1|Ruhr|12" gun|4 PU',
        "7|buy|Artillery||Ruhr|=1+1|3 PU",
    ]
    assert shown(page, *ORDER, "Note", "Cost")[1:] == pasted
    expect(message).to_contain_text("Pasted 3 rows.")
    expect(message).to_contain_text("Cost, Check")
    keys(page, "{Control+z}")
    assert shown(page, *ORDER) == ["7|buy|Artillery|1|Ruhr"]
    keys(page, "{Control+y}")
    assert shown(page, *ORDER, "Note", "Cost")[1:] == pasted

    # Copied rows come back whole. They line up by their Order, wherever the cursor is.
    page.locator(f'[data-row="{top + 1}"] .number').click()
    keys(page, "{Shift+ArrowDown}{Control+c}")
    press(page, "Add order")
    keys(page, "{Control+v}")
    assert shown(page, *ORDER, "Note", "Cost")[1:] == pasted + pasted[:2]

    # One cell fills a selection.
    copy(page, "0\r\n")
    cell(page, top + 4, "Qty").click()
    keys(page, "{Shift+ArrowDown}{Control+v}")
    assert shown(page, "Qty") == ["1", "2", "1", "", "0", "0"]

    # What has no place is named, and a formula is neither pasted over nor deleted.
    copy(page, "Qty\tNote\tColour\n3\tmine\tred")
    cell(page, top, "Turn").click()
    keys(page, "{Control+v}")
    problem = dialog(page, "Not everything was pasted")
    expect(problem).to_contain_text("the column Colour")
    expect(problem).to_contain_text(f"Note in row {top}")
    press(problem, "Close")
    press(page, "Delete row")
    expect(message).to_contain_text("has a formula")
    result = opened(downloaded(page, "Save").data)["Germany"]
    assert [result.cell(top, column).value for column in (4, 8)] == [3, '="own"']
    text = result.cell(top + 3, 8)
    assert (text.value, text.data_type) == ("=1+1", "s")


def test_a_long_table_hides_its_past_and_draws_only_what_is_in_view(page, tmp_path):
    api_kit.opened(api_kit.example("flames-and-steel", "referee")["file"])
    rows = [{"Turn": "6", "Order": "buy", "Item": "Artillery", "Qty": "0"}] * 2000
    draft = api_kit.adding("Germany", *rows, {"Turn": "7", "Order": "buy", "Item": "Artillery"})
    last = max(draft["Germany"])
    open_file(page, write(tmp_path, api_kit.saved(draft)))
    show(page, "Germany")
    expect(cell(page, last, "Item")).to_be_in_viewport()
    assert set(shown(page, "Turn")) == {"7"}

    page.get_by_role("button", name="Show past turns").click()
    expect(cell(page, last, "Item")).to_be_in_viewport()
    keys(page, "{PageUp}" * 30 + "{End}{ArrowLeft}{ArrowLeft}old\n")
    expect(cell(page, last - 299, "Note")).to_have_text("old")
    expect(cell(page, last - 299, "Note")).to_be_in_viewport()
    keys(page, "{Control+End}{Home}{ArrowRight}buy\tArtillery\t2\n")
    expect(cell(page, last + 1, "Cost")).to_have_text("6 PU")
    expect(cell(page, last + 2, "Order")).to_be_in_viewport()
    assert page.locator(".tabulator-row").count() < 100

    # A verdict leaves the table where the user has scrolled it to.
    page.evaluate("hold()")
    keys(page, "buy\tArtillery\n")
    cell(page, last + 2, "Item").hover()
    page.mouse.wheel(0, -20_000)
    expect(cell(page, last + 2, "Item")).to_have_count(0)
    in_view = page.locator(".tabulator-row").nth(12).get_attribute("data-row")
    place = corner(cell(page, in_view, "Item"))
    page.evaluate("release()")
    checked(page)
    assert corner(cell(page, in_view, "Item")) == pytest.approx(place, abs=1)

    # Typing goes on in the cell that is out of sight, and outlives a change of sheet.
    keys(page, "buy")
    expect(cell(page, last + 3, "Order")).to_be_in_viewport()
    press(page, "Hide past turns")
    assert set(shown(page, "Turn")) == {"7"}
    cell(page, last + 3, "Item").click()
    keys(page, "Fighter")
    show(page, "Events")
    expect(button(page, "Add event")).to_be_visible()
    show(page, "Germany")
    expect(cell(page, last + 3, "Item")).to_have_text("Fighter")

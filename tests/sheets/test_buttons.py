"""The buttons, on a host that keeps its sheets in memory."""

import pickle
import re
from dataclasses import replace
from functools import cache

import pytest

from drop_downs import frozen
from sheets.plain_workbooks import new_handout
from warchest.files.read.reader import read_package
from warchest.sheets.buttons import press
from warchest.sheets.model.grid import ErrorValue
from warchest.template import contents
from warchest.template.workbook import new_workbook
from warchest_rules.games.flames_and_steel import GAME


@cache
def template(is_live=False):
    return read_package(new_workbook(contents.template(GAME), is_live)).grids


def copied(grids):
    """Much quicker than `copy.deepcopy`."""
    return pickle.loads(pickle.dumps(list(grids)))


class Memory:
    """A host whose sheets are grids in memory."""

    def __init__(self, grids, functions=True):
        self.grids = {grid.name: grid for grid in copied(grids)}
        self.functions, self.active, self.writes = functions, "Germany", 0

    def type(self, sheet, row, *values, column=1):
        rows = self.grids[sheet].rows
        cells = rows.get(row, {}) | dict(enumerate(values, column))
        rows[row] = {c: value for c, value in cells.items() if value is not None}

    def press(self, button):
        press(button, self)
        return self.message

    def row(self, number, sheet="Germany"):
        return [self.grids[sheet].get(number, column) for column in range(1, 11)]

    def read(self):
        for grid in self.grids.values():
            grid.rows = dict(sorted(item for item in grid.rows.items() if item[1]))
        return copied(self.grids.values())

    def active_sheet(self):
        return self.active

    def runs_functions(self):
        return self.functions

    def write(self, sheet, area, rows):
        self.writes += 1
        for number, values in enumerate(rows, area.top):
            assert self.grids[sheet].formula(number, area.left) is None
            self.type(sheet, number, *values, column=area.left)

    def erase(self, sheet, area):
        grid = self.grids[sheet]
        grid.formulas = {
            cell: text for cell, text in grid.formulas.items() if not area.holds(*cell)
        }
        grid.arrays = [array for array in grid.arrays if array != area]
        for number in [n for n in grid.rows if area.top <= n <= area.bottom]:
            self.type(sheet, number, *[None] * (area.right - area.left + 1), column=area.left)

    def arrange(self, edits):
        pass

    def tell(self, message):
        self.message = message


@pytest.fixture
def host():
    host = Memory(template())
    host.type("Germany", 10, 1, "buy", "Fighter", 2, "Ruhr")
    return host


def test_check_writes_columns_at_a_time(host):
    for row in range(11, 111):
        host.type("Germany", row, 1, "buy", "Infantry", 0, "Ruhr")
    assert host.press("check").startswith(
        "✓ Orders up to turn 1 are legal. It is Soviet Union's go"
    )
    assert host.row(10)[8:] == ["16 PU", "✓ OK"]
    assert host.row(3)[:4] == ["PU", 56, 16, 40]
    assert host.writes < 15


def test_lock_then_next_turn(host):
    assert host.press("lock") == "Germany's orders for turn 1 are locked."
    assert (host.row(11)[:2], host.row(11)[9]) == ([1, "lock"], "✓ OK")
    assert host.press("next_turn").startswith("It is now turn 2. Soviet Union, Japan")
    assert host.row(3)[:2] == ["PU", 40 + 49]


def test_next_turn_names_units_that_were_never_placed(host):
    host.type("Germany", 11, 1, "buy", "Infantry", 6)
    assert "Germany!E11: 6 of 6 Infantry bought without a Where" in host.press("next_turn")


def test_an_error_stops_lock_and_next_turn(host):
    host.type("Germany", 10, 11, column=4)
    assert "cannot be locked. Germany!D10" in host.press("lock")
    assert "cannot end yet. Germany!D10" in host.press("next_turn")
    assert (host.row(11)[1], host.row(8, "Game")[:2]) == (None, ["Turn", 1])
    host.active = "Map"
    assert host.press("lock") == "Go to your nation's sheet, and press Lock there."
    assert "see Germany!D10" in host.press("check")


def test_clear_takes_only_what_check_wrote(host):
    host.type("Germany", 12, "Total", *[None] * 7, 99)
    host.press("check")
    host.press("clear_flags")
    assert host.row(10) == [1, "buy", "Fighter", 2, "Ruhr", None, None, None, None, None]
    assert (host.row(12)[8], host.row(3)[:2]) == (99, ["PU", None])


@pytest.mark.parametrize("column", [9, 10])
def test_what_a_player_typed_in_an_output_cell_is_not_overwritten(host, column):
    host.type("Germany", 10, "my sum", column=column)
    assert "holds something that you typed" in host.press("check")
    assert host.writes == 0


def test_a_failure_is_one_sentence(host, monkeypatch):
    host.type("Game", 8, ErrorValue("#REF!"), column=2)
    assert host.press("check").startswith("Game!B8: Turn shows the spreadsheet error #REF!")
    monkeypatch.setattr(host, "read", lambda: int("Two\nlines"))
    assert host.press("check").startswith("Warchest could not finish")


@pytest.mark.parametrize("functions", [True, False])
def test_live_formulas_stay_where_they_work_and_give_way_where_they_do_not(functions):
    host = Memory(template(is_live=True), functions)
    host.grids["Germany"].formulas[5, 14] = 'WC_FIGURE(Campaign,$A$1,"PU left")'
    host.type("Germany", 10, 1, "buy", "Fighter", 2, "Ruhr")
    assert host.press("lock") == "Germany's orders for turn 1 are locked."
    assert host.row(11)[1] == "lock"
    formulas = host.grids["Germany"].formulas
    if functions:
        assert formulas.items() > template(is_live=True)[1].formulas.items()
    else:
        assert (list(formulas), host.row(10)[8:]) == ([(5, 14)], ["16 PU", "✓ OK"])


def test_a_live_formula_that_went_with_its_row_is_asked_for_and_nothing_is_written():
    host = Memory(template(is_live=True))
    host.erase("Germany", host.grids["Germany"].arrays[-1])
    host.type("Germany", 10, 1, "buy", "Fighter", 2, "Ruhr")
    assert host.press("check").endswith("type =WC_CHECK(Campaign,$K$1,ROW($K$10)) in I10.")
    assert host.writes == 0


def test_next_turn_in_a_handout_declines_and_says_to_send_it_back():
    host = Memory(read_package(frozen("flames-and-steel/plain/handout.xlsx")).grids)
    assert "Save the file, and send it back." in host.press("next_turn")
    assert host.row(8, "Game")[:2] == ["Turn", 2]


def test_no_text_of_a_handout_asks_its_player_to_change_the_turn_or_the_setup():
    def advice(grids):
        text = " ".join(str(v) for g in grids for row in g.rows.values() for v in row.values())
        return set(re.findall("raises Turn|Raise it|Overwrite them|To change a ruling", text))

    assert (len(advice(template())), advice(read_package(new_handout()).grids)) == (3, set())


@pytest.mark.parametrize(
    ("title", "checked"),
    [
        ("Germany", "Sweden"),
        ("Germany (Ann)", "Germany (Ann)"),
        ("Vikings", "Vikings"),
        (None, None),
    ],
)
def test_check_fixes_the_title_of_a_copied_sheet_unless_it_is_the_users_own(title, checked):
    host = Memory([*template(), replace(*copied(template()[1:2]), name="Sweden")])
    host.type("Nations", 12, "Sweden", "Axis", 20)
    host.type("Sweden", 1, title)
    assert "No orders" in host.press("check")
    assert (host.row(1, "Sweden")[0], host.row(1)[0]) == (checked, "Germany")


def test_check_fixes_the_title_of_a_nation_that_was_renamed():
    host = Memory([replace(grid, name=grid.name.replace("China", "Cathay")) for grid in template()])
    host.type("Nations", 9, "Cathay")
    host.press("check")
    assert host.row(1, "Cathay")[0] == "Cathay"

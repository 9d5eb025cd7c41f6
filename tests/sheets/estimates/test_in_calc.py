"""What the estimates say in real Calc, with no extension, as a player works on the sheet."""

from dataclasses import replace
from functools import cache

import pytest

from kit import flagged, opened, saved
from sheets.plain_workbooks import Estimates, with_orders
from warchest.sheets.parse.text_rows import parse_rows
from warchest.template import contents
from warchest.template.workbook import new_workbook
from warchest_rules.games import flames_and_steel, tgd_naval, world_in_flames

# Germany starts with 56 PU, 10 MP and 6 EU. Its orders start in row 10.
TEMPLATE = contents.template(flames_and_steel.GAME)
UNKNOWN = "? Not recognised, or not allowed there"
MAY_HAVE_CHANGED = "? Another order may change this price"


@cache
def handout(checked="", turn=1):
    on_turn = TEMPLATE.plus({"Game": [{"Setting": "Turn", "Value": turn}]})
    data = with_orders(new_workbook(replace(on_turn, player="Germany")), {"Germany": checked})
    return with_orders(flagged(data), {})


class Player:
    def __init__(self, calc, data, sheet="Germany"):
        self.calc, self.sheet = calc, sheet
        calc.open(data)

    def type(self, first, rows):
        for number, row in enumerate(parse_rows(rows), first):
            row = ["" if value is None else value for value in [*row, *[None] * 7][:7]]
            self.calc.type(self.sheet, f"A{number}", *row)
        return self.sees()

    def do(self, cells, command, **arguments):
        self.calc.select(self.sheet, cells)
        self.calc.command(f".uno:{command}", arguments)
        return self.sees()

    def move(self, cells, to):
        self.calc.select(self.sheet, cells)
        self.calc.command(".uno:Cut")
        return self.do(to, "Paste")

    def sees(self):
        return Estimates(self.calc, self.sheet)


def test_costs_balances_and_room_follow_the_typing(bare_calc):
    player = Player(bare_calc, handout(turn=5))
    before = player.sees()
    shown = player.type(
        10,
        """
        5 | buy     | Infantry  | 3 | Ruhr
          | BUY     | artillery |   | Hamburg
          | upgrade | IC        | 2 | Berlin
        6 | buy     | Fighter   | 2 | Ruhr
          | buy     | Zeppelin  | 2 | Ruhr
        5 | buy     | Blockhouse| 3 | Norway
        """,
    )
    assert shown.status == "Estimate for turn 5, as you type"
    assert shown.column[10:16] == [
        "3 PU + 6 MP → 3 PU + 6 MP",
        "3 PU → 6 PU + 6 MP",
        "4 EU → 6 PU + 6 MP + 4 EU",
        "",
        "",
        "6 PU → 12 PU + 6 MP + 4 EU",
    ]
    # Four turns of income, 49 PU, 10 MP and 2 EU each, were not spent.
    assert (before.left, shown.left) == ([252, 50, 14], [240, 44, 10])
    assert shown.room == (
        "Factories: Ruhr 10 · Berlin 10 · Hamburg 1 · Italy 3 │ Infantry: Ruhr 3 · Berlin 6 · "
        "Hamburg 2 · Austria 4 · Italy 2 · Norway blockhouses -1"
    )
    room = player.type(16, "| buy | Destroyer | 1 | Baltic\n| buy | Fighter").room
    assert "Ruhr 10 · Berlin ≤10 · Hamburg ≤1" in room
    assert room.endswith("Units without a Where count as placed")


def test_a_row_that_is_not_understood_stops_the_totals(bare_calc):
    player = Player(bare_calc, handout())
    player.type(10, "1 | buy | Artillery | 1 | Ruhr\n1 | lock\n1 | buy | Artillery | 1 | Ruhr")
    for row in (
        "1 | buy | Zeppelin | 1 | Ruhr",
        "1 | buy | Art* | 1 | Ruhr",
        "1 | buy | Artillery | 1 | R?hr",
        "1 | buy | Artillery | 1 | Moscow",
        "1 | buy | Infantry | 1 | Norway",
        "1 | buy | Battleship | 1 | Mediterranean",
        "1 | buy | Rocket | 1 | Ruhr",
        "1 | sell | Artillery | 1 | Ruhr",
        "1 | buy | Artillery | -1 | Ruhr",
        "1 | buy | Artillery | 1.5 | Ruhr",
        "1 | buy | Artillery | two | Ruhr",
        "1 | buy | Artillery | =1/0 | Ruhr",
        "1 | buy | =1/0 | 1 | Ruhr",
        "soon | buy | Artillery | 1 | Ruhr",
    ):
        shown = player.type(11, row)
        assert shown.rows[:2] == ["3 PU → 3 PU", UNKNOWN], row
        assert shown.rows[2].startswith("3 PU → ? PU"), row
        assert shown.status.startswith("No estimate for row 11.")
        assert (shown.left[0], shown.room) == ("?", "?")
    assert player.type(10, "| buy | Artillery | 1 | Ruhr").rows[0] == UNKNOWN


def test_research_typed_or_removed_since_the_check_is_pointed_out(bare_calc):
    player = Player(bare_calc, handout("1 | research | Fighters 1\n1 | buy | Fighters | 2 | Ruhr"))
    shown = player.sees()
    assert (shown.status, shown.left) == ("Estimate for turn 1, as you type", [42, 10, 4])

    shown = player.type(12, "1 | research | Submarines 1")
    assert shown.status == "Estimate. An order may change prices or room: check again."
    assert shown.left == [42, 10, 2]
    shown = player.type(13, "1 | buy | Submarine | 1 | Baltic")
    assert (shown.rows[-1], shown.left) == (MAY_HAVE_CHANGED, ["?", 10, 2])

    shown = player.type(12, "1 | upgrade | MPC | 1 | Italy\n|")
    assert "Hamburg 2 · Italy ?" in shown.room
    shown = player.type(10, "1")
    assert (shown.rows[0], shown.left) == (MAY_HAVE_CHANGED, ["?", 10, 6 - 1])


def test_a_doubt_blanks_only_the_resources_that_it_concerns(bare_calc):
    player = Player(bare_calc, handout())
    player.type(10, "1 | lock\n1 | buy | Infantry | 2 | Ruhr\n1 | upgrade | IC | 1 | Ruhr")
    for row, left, so_far in (
        ("1 | research | Fighters 3", [54, 8, "?"], "2 PU + 2 MP + ? EU"),  # It skips a level.
        ("1 | research | Fighter", ["?", 8, "?"], "? PU + 2 MP + ? EU"),  # It may change a price.
        ("1 | build | MPC | | Moscow", [54, 8, "?"], "2 PU + 2 MP + ? EU"),
        ("1 | buy | Artillery | 1 | Moscow", ["?", 8, 4], "? PU + 2 MP + 2 EU"),
        ("1 | buy | Zeppelin | 1 | Ruhr", ["?", "?", 4], "? PU + ? MP + 2 EU"),
        ("1 | sell | Artillery", ["?"] * 3, "? PU + ? MP + ? EU"),
        ("soon | buy | Artillery | 1 | Ruhr", ["?"] * 3, "? PU + ? MP + ? EU"),
    ):
        shown = player.type(10, row)
        assert (shown.left, shown.rows[-1]) == (left, f"2 EU → {so_far}"), row


def test_research_that_adds_a_resource_to_a_price_blanks_that_too(bare_calc):
    crews = {"Tech": "Gun crews", "EU": 1, "Unit": "Artillery", "MP": 1}
    campaign = replace(TEMPLATE.plus({"Techs": [crews]}), player="Germany")
    player = Player(bare_calc, with_orders(new_workbook(campaign), {}))
    shown = player.type(10, "1 | research | Gun crews\n1 | buy | Artillery | 1 | Ruhr")
    assert shown.left == ["?", "?", 6 - 1]


def test_rows_can_be_inserted_deleted_and_sorted(bare_calc):
    player = Player(bare_calc, handout())
    player.type(
        10,
        """
        1 | buy | Medium tank | 1 | Ruhr
        1 | buy | Fighter     | 2 | Ruhr
        1 | buy | Artillery   | 3 | Berlin
        """,
    )
    player.do("A10", "InsertRowsBefore")
    shown = player.type(10, "1 | buy | Blockhouse | 1 | Ruhr")
    assert (shown.left[0], shown.column[11]) == (56 - 31, "4 PU → 6 PU")
    player.do("A10", "DeleteRows")
    shown = player.do("A10", "DeleteRows")
    assert (shown.left[0], shown.rows) == (56 - 25, ["16 PU → 16 PU", "9 PU → 25 PU"])
    shown = player.do("A10:L11", "DataSort", ByRows=True, HasHeader=False, Col1=3, Ascending1=True)
    assert (shown.left[0], shown.rows) == (56 - 25, ["9 PU → 9 PU", "16 PU → 25 PU"])

    shown = player.type(50, "1 | buy | Artillery | 1 | Ruhr")
    assert shown.status == "No estimate: there are more rows than formulas. Check again."
    assert (shown.left, shown.rows) == (["?"] * 3, ["?", "?"])
    bare_calc.open(flagged(bare_calc.saved()))
    assert (player.sees().left[0], player.sees().column[50]) == (56 - 28, "3 PU → 28 PU")


def test_a_new_turn_or_a_change_to_an_old_one_stops_them(bare_calc):
    rows = "1 | buy | Fighter | 1 | Ruhr\n1 | buy | Artillery | 1 | Ruhr\n"
    rows += "2 | buy | Artillery | 2 | Ruhr\n1 | buy | Fighter | 1 | Berlin"
    player = Player(bare_calc, handout(rows, turn=2))
    assert (player.sees().rows, player.sees().left[0]) == (["6 PU → 6 PU"], 56 - 19 + 49 - 6)
    changed = "No estimate: earlier turns' rows have changed or moved. Check again."
    for cell in ("D10", "D13"):
        bare_calc.type("Germany", cell, 2)
        assert player.sees().status == changed
        bare_calc.type("Germany", cell, 1)
    for cell in ("A11", "A13"):
        assert player.do(cell, "DeleteRows").status == changed
        bare_calc.command(".uno:Undo")
    assert player.type(14, "1 | buy | Fighter | 1 | Ruhr").status == changed
    assert player.type(14, "|").status == "Estimate for turn 2, as you type"

    bare_calc.type("Game", "B8", 3)
    shown = player.type(14, "3 | buy | Fighter | 1 | Ruhr")
    assert shown.status == "No estimate: the turn has moved on from 2. Check again."
    assert (shown.left, shown.rows) == (["?"] * 3, ["?"])


def test_an_allys_orders_in_the_same_workbook(bare_calc):
    data = with_orders(new_workbook(contents.template(world_in_flames.GAME)), {})
    italy = Player(bare_calc, data, "Italy")
    shown = italy.type(10, "SO39 | expect | | 4 | | Germany\n| buy | Infantry | 2")
    assert (shown.rows, shown.left) == (["-4 → -4", "6 → 2"], [3 + 4 - 6])
    bare_calc.type("Germany", "A10", "SO39", "buy", "Militia")
    assert italy.sees().status == "No estimate: an ally's orders have changed. Check again."
    assert italy.type(10, "SO39").left == [3 - 6]
    bare_calc.type("Germany", "A11", "SO39", "transfer", "BP", 2, "Italy")
    assert (italy.sees().left, Estimates(bare_calc, "Germany").left) == (["?"], [15 - 2 - 2])


def test_a_loan_of_resources_leaves_both_powers_unsure_until_the_next_check(bare_calc):
    pools = [{"Nation": "Germany", "Item": item} for item in ("Cruiser hull", "Damaged Carrier")]
    template = contents.template(world_in_flames.GAME).plus({"Holdings": pools})
    loan = "SO39 | transfer | Resources | 4 | Italy"
    germany = Player(bare_calc, flagged(with_orders(new_workbook(template), {"Germany": loan})))
    shown = germany.type(11, "SO39 | finish | Cruiser\n| repair | Carrier")
    assert (shown.rows, shown.left) == (["0 → 0", "2 → 2", "6 → 8"], [(20 - 4) * 0.75 - 8])
    assert Estimates(bare_calc, "Italy").left == [(6 + 4) * 0.5]
    shown = germany.type(10, loan.replace("4", "8"))
    assert shown.status == "No estimate: an order changes this turn's income. Check again."
    assert shown.left == Estimates(bare_calc, "Italy").left == ["?"]


def test_a_price_that_only_the_check_could_find_is_kept(bare_calc):
    england = replace(contents.template(tgd_naval.GAME), player="England")
    rows = "1 | buy | Spy ring | 1 | Isonzo front\n1 | buy | Minor port | | Mudros\n"
    rows += "1 | buy | Searchlights | | Mudros"
    data = flagged(with_orders(new_workbook(england), {"England": rows}))
    player = Player(bare_calc, data, "England")
    assert player.sees().left == [10 - 1 - 5 - 1]
    assert player.type(13, "1 | buy | Minor port | 2 | Imbros").rows[-1] == UNKNOWN
    for item in ("Minor port", "Direction finding team"):
        assert player.type(13, f"1 | buy | {item}").rows[-1] == UNKNOWN
    assert player.type(11, "1").rows[1] == MAY_HAVE_CHANGED


def test_rows_that_a_check_passes_over_cost_nothing(bare_calc):
    rows = "1 | buy | Fighter | 0 | Ruhr\n2 | buy | Fighter | 1 | Ruhr\n| Total | | 1"
    player = Player(bare_calc, handout(rows, turn=2))
    assert player.type(13, "2 | buy | Destroyer | 0 | Atlantis").left[0] == 56 + 49 - 8
    assert player.type(13, "2 | buy | Destroyer | 1 | Atlantis").left[0] == "?"


def test_any_name_will_do(bare_calc):
    nation = '=L\'Empire, "A" <*?>!'
    template = contents.template(world_in_flames.GAME)
    odd = ['=A*"b"', "=A?<", "~x"]
    tables = {
        "Nations": [{"Nation": nation, "BP": 50}],
        "Multiples": [{"Nation": nation, "1939": 1}],
        "Prices": [
            {"Item": name, "Class": name, "BP": n, "Turns": 1} for n, name in enumerate(odd, 1)
        ],
        "Holdings": [{"Nation": nation, "Item": odd[0], "Qty": 2}],
    }
    data = new_workbook(replace(template.plus(tables), player=nation))
    sheet = opened(data).sheetnames[1]
    data = with_orders(data, {sheet: [["SO39", "buy", name] for name in odd]})
    shown = Player(bare_calc, data, sheet).sees()
    assert (shown.rows, shown.left) == (["1 → 1", "2 → 3", "3 → 6"], [44])
    assert shown.room.endswith('=A*"b" 2 · =A?< 0 · ~x 0')


def test_a_copy_of_a_sheet_shows_nothing_of_the_original_and_gets_its_own(bare_calc):
    book = opened(handout())
    copy = book.copy_worksheet(book["Germany"])
    copy.title = copy["A1"] = "Japan"
    japan = Player(bare_calc, saved(book), "Japan")
    shown = japan.type(10, "1 | buy | Artillery | 1 | Japan")
    assert (shown.status[:11], shown.left, shown.rows) == ("No estimate", [""] * 3, [])
    bare_calc.open(flagged(bare_calc.saved()))
    assert japan.sees().left == [30 - 3, 6, 4]


MOVED = "No estimate: a column has moved. Check again."


@pytest.mark.parametrize("column", "ADE")
def test_a_column_that_is_cut_into_a_new_one_stops_them_until_a_check(bare_calc, column):
    player = Player(bare_calc, handout())
    player.type(10, "1 | buy | Medium tank | 3 | Ruhr")
    player.do("G12", "InsertColumnsBefore")
    assert bare_calc.text("Germany", "M3") == "44 PU left"
    player.move(f"{column}9:{column}10", "G9")
    assert (player.sees().status, player.sees().left) == (MOVED, ["?"] * 3)
    bare_calc.open(flagged(bare_calc.saved()))
    assert player.sees().left[0] == 56 - 3 * 4


def test_other_ways_to_move_a_column_stop_them_too(bare_calc):
    player = Player(bare_calc, handout())
    player.type(10, "1 | buy | Medium tank | 3 | Ruhr")
    assert player.do("D9", "InsertCell", Flags="V").status == MOVED
    bare_calc.command(".uno:Undo")
    assert player.sees().left[0] == 56 - 3 * 4
    assert player.type(9, "Turn | Order | Item | Name | Where | From | Qty").status == MOVED


def test_a_column_that_is_added_or_an_allys_that_is_moved_stops_them(bare_calc):
    book = opened(handout())
    book["Germany"]["E9"] = None
    player = Player(bare_calc, flagged(saved(book)))
    assert player.sees().left[0] == 56
    bare_calc.type("Germany", "E9", "Where")
    assert player.sees().status == MOVED

    data = with_orders(new_workbook(contents.template(world_in_flames.GAME)), {})
    Player(bare_calc, data).type(9, "Turn | Order | Item | Qty | From | Where | Name")
    assert Estimates(bare_calc, "Italy").left == ["?"]


def test_sorting_the_game_sheet_stops_them(bare_calc):
    player = Player(bare_calc, handout())
    bare_calc.type("Game", "A7", "Turn", 2)
    bare_calc.type("Game", "A8", "First turn", 1)
    assert player.sees().left == ["?"] * 3


def test_a_units_short_name_is_priced_and_geared_as_the_unit_is(bare_calc):
    template = contents.template(world_in_flames.GAME)
    data = new_workbook(replace(template, player="Germany"))
    player = Player(bare_calc, with_orders(data, {}))
    first = player.sees().header + 1
    by_name = player.type(first, "SO39 | buy | Infantry | 2\nSO39 | buy | Fighter")
    by_short_name = player.type(first, "SO39 | buy | inf | 2\nSO39 | buy | FTR")
    assert by_short_name.column == by_name.column
    assert by_name.rows[0] == "6 → 6"

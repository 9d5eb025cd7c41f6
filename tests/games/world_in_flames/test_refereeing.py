"""Loans, hulls and repairs in handouts, the news, Position, the reports and an upgrade."""

import pytest

from games.world_in_flames.world import INDUSTRY, SAVING, SHIPS, WORLD, holdings
from kit import Played, workbook_bytes
from properties import continued_from
from referee.test_news import told
from warchest.files.input_file import InputFile
from warchest.files.workbook import Workbook
from warchest.referee.differences import check_setup
from warchest.referee.handouts import handouts
from warchest.reporting.happenings import happened
from warchest.template.workbook import unchecked_workbook
from warchest.usecases.upgrading import upgrade
from warchest_rules.engine.locks import fingerprint
from warchest_rules.engine.snapshot import snapshot
from warchest_rules.engine.things import things_before
from warchest_rules.games.world_in_flames.tables import NationRow

ORDERS = """
    any | Commonwealth | SO39 | transfer | Resources | 3 | France
    any | France       | SO39 | repair   | Cruiser
"""
EVENTS = """
    any | SO39 | damaged    | France  | Cruiser   | 3
    any | SO39 | bombing    | Germany |           | 4
    any | SO39 | adjust     | Germany | Resources | -2
    any | SO39 | production | USA     |           | 12
"""


def campaign(turn="ND39"):
    sheets = INDUSTRY + SHIPS + holdings("France | Cruiser hull | 2 | SO39")
    return WORLD.sheets(ORDERS, EVENTS, sheets=sheets, format=2, settings=SAVING, turn=turn)


def handout(sheets, nation):
    (data,) = handouts(Played(sheets).verdict, unchecked_workbook, [nation])
    return Workbook.of(data)


def test_the_news_tells_a_loan_and_a_hull_to_their_nation_and_damage_to_all():
    public = [
        "France took damage to 3 Cruiser.",
        "Germany was bombed, for 4 production points.",
        "Germany's resources fell by 2.",
        "USA's production points were set to 12.",
    ]
    own = ["Commonwealth lent you 3 Resources.", "France completed the first cycle of 2 Cruiser."]
    assert told(campaign(), "USSR") == public
    assert sorted(told(campaign(), "France")) == sorted(public + own)


def test_the_report_and_position_have_them_and_the_public_ones_only_what_all_know():
    verdict = Played(campaign()).verdict
    assert [(row.nation, *row[2:5], row.details) for row in happened(verdict, public=False)] == [
        ("France", "bought", "Cruiser", 1, "Repair, for 4 BP"),
        ("Commonwealth", "lent", "Resources", 3, "To France"),
        ("France", "launched", "Cruiser", 2, None),
        ("France", "damaged", "Cruiser", 3, None),
    ]
    assert [row.what for row in happened(verdict, public=True)] == ["damaged"]

    def french(public):
        things = things_before(verdict.game, verdict.log, verdict.log.turn, public)
        return {(t.item, t.qty, t.state) for t in things if t.nation == "France"}

    assert french(True) > {("Factories", 10, None), ("Resources", 6, None)}
    assert french(False) - french(True) == {
        ("Cruiser", 2, "in the construction pool"),
        ("Cruiser", 2, "in the repair pool"),
        ("Cruiser", 1, "due JF40"),
        ("Cruiser", 1, None),
    }


def test_a_handout_keeps_whose_points_are_fixed():
    verdict = Played(campaign()).verdict
    rows = continued_from(campaign(), verdict.log.turn).verdict.log.setup.rows(NationRow)
    assert {row.name: (row.production_points, row.resources) for row in rows} == {
        "Germany": (None, 98),
        "France": (None, 6),
        "Commonwealth": (None, 22),
        "USSR": (20, None),
        "USA": (12, 30),
    }


def test_the_borrowers_handout_counts_an_accepted_loan():
    sheets = campaign("SO39")
    log = Played(sheets).verdict.log
    loans = [order for order in log.orders if order.nation == "Commonwealth"]
    lock = fingerprint("Commonwealth", log.turn, loans, ["BP"])
    sheets["Commonwealth"].append(["SO39", "lock", lock])
    grids = handout(sheets, "France").package.grids
    texts = [str(value) for grid in grids for row in grid.rows.values() for value in row.values()]
    assert any("9 BP · 10 factories, 9 resources (3 borrowed)" in text for text in texts)


def test_a_handout_of_format_1_carries_the_repair_pool():
    prices = SHIPS.replace("Second BP", "Crew")
    events = "any | SO39 | damaged | France | Cruiser | 3"
    sheets = WORLD.sheets(ORDERS.splitlines()[2], events, sheets=prices, turn="ND39")
    verdict = handout(sheets, "France").verdict
    assert verdict.game.format == 1
    assert verdict.report("").figure("France", "ND39", "repair pool", "Cruiser") == 2


@pytest.mark.parametrize("header", ["Production points", "Red"])
def test_an_upgrade_writes_out_a_blank_so_that_the_points_stay_fixed(header):
    nations = f"[Nations]\nNation | {header}\nItaly\n[Multiples]\nNation | 1939\nItaly | 1"
    events = """
        any | SO39 | adjust | Italy | Factories         | 5
        any | SO39 | adjust | Italy | Resources         | 5
        any | ND39 | adjust | Italy | production points | 2
    """
    data = workbook_bytes(WORLD.sheets("", events, sheets=nations, turn="ND39"))
    old, new = (
        Workbook.of(d).verdict for d in (data, upgrade(InputFile.of("w.xlsx", data)).workbook)
    )
    assert new.game.format == 2
    assert new.report("").figures == old.report("").figures
    assert [new.value("Italy", new.log.turn - n, "BP income") for n in (1, 0)] == [0, 2]
    before = handout(WORLD.sheets("", events, sheets=nations, turn="ND39"), "Italy").verdict
    assert check_setup(before, "Italy", new, snapshot(new.game, new.log, new.log.turn)) == []

"""The room at complexes in Concurrent_AA, as real Calc estimates it in a plain workbook."""

from dataclasses import replace

from sheets.plain_workbooks import Estimates, with_orders
from warchest.sheets.estimates.row_formulas import NOT_RECOGNISED
from warchest.template import contents
from warchest.template.workbook import new_workbook
from warchest_rules.games.concurrent_aa import GAME

GERMANY = replace(contents.template(GAME), player="Germany")


def estimates(calc, campaign, orders):
    calc.open(with_orders(new_workbook(campaign), {"Germany": orders}))
    return Estimates(calc, "Germany")


def test_room_follows_capacities_and_settings_and_is_marked_where_ships_share_it(bare_calc):
    settings = {"Ships count toward the cap": "yes", "Infantry counts half": "no"}
    more = {
        "Game": [{"Setting": name, "Value": value} for name, value in settings.items()],
        "Facilities": [{"Territory": "Eastern Europe", "Capacity": 2}],
    }
    orders = """
        1 | buy | Submarine | 2 | Baltic Sea
        1 | buy | Transport | 1 | Central Med
        1 | buy | Infantry  | 3 | Southern Europe
    """
    shown = estimates(bare_calc, GERMANY.plus(more), orders)
    assert (shown.left, shown.room) == (
        [32 - 16 - 8 - 6],
        "Complexes: Eastern Europe ≤2 · Germany ≤10 · Southern Europe 2 · Baltic Sea complexes 10",
    )


def test_a_nation_without_its_capital_gets_no_price_and_no_room(bare_calc):
    nations = [row | {"Capital": "Russia"} for row in GERMANY.tables["Nations"]]
    campaign = replace(GERMANY, tables=GERMANY.tables | {"Nations": nations})
    shown = estimates(bare_calc, campaign, "1 | buy | Infantry | 1 | Germany")
    assert (shown.left, shown.room, shown.rows) == (["?"], "", [NOT_RECOGNISED])

"""Short names of units, such as INF and CV."""

import pytest

from games.world_in_flames.world import holdings, play
from warchest.udfs import wc_cost

USUAL = {
    "INF": "Infantry",
    "mil": "Militia",
    "GARR": "Garrison",
    "MOT": "Motorised",
    "CAV": "Cavalry",
    "ARM": "Armour",
    "Mech": "Mechanized",
    "FTRs": "Fighter",
    "LND": "Bomber",
    "NAV": "Naval air",
    "CV": "Aircraft carriers",
    "CVL": "Light carrier",
    "BB": "Battleship",
    "CA": "Cruiser",
    "CL": "Light cruiser",
    "SUB": "Submarine",
    "TRS": "Transport",
}


def prices(*units, kind="any"):
    rows = (f"{unit} | {kind} | 1 | 0" for unit in units)
    return "\n".join(["[Prices]", "Item | Class | BP | Turns", *rows, ""])


def test_each_usual_short_name_buys_its_unit():
    orders = [f"ok | Germany | SO39 | buy | {short}" for short in USUAL]
    played = play("\n".join(orders), sheets=prices(*USUAL.values()))
    assert [order.unit for order in played.verdict.log.orders] == list(USUAL.values())


def test_holdings_and_events_take_them():
    played = play(
        events="ok | SO39 | adjust | France | ARM | 2 | SO39\nok | SO39 | damaged | France | BB",
        sheets=prices("Armor", "Battleship") + holdings("France | ARM | 1 | SO39"),
    )
    assert played.figure("France", "SO39", "arrivals", "Armor") == 3
    assert played.figure("France", "SO39", "repair pool", "Battleship") == 1


def test_a_unit_of_that_name_wins():
    played = play("ok | Germany | SO39 | buy | inf", sheets=prices("Infantry", "INF"))
    assert played.figure("Germany", "SO39", "arrivals", "INF") == 1


def test_a_class_of_that_name_wins():
    sheets = prices("Militia", "Infantry", kind="INF") + holdings("Germany | INF | 4")
    played = play("unknown-name | Germany | SO39 | buy | INF", sheets=sheets)
    assert "Did you mean Infantry?" in played.messages
    assert played.figure("Germany", "SO39", "gearing limit", "INF") == 5


@pytest.mark.parametrize(
    ("short", "units"),
    [("CA", ("Cruiser", "Heavy cruiser")), ("FTR", ("Light fighter", "Fighter (3 BP)"))],
)
def test_a_short_name_for_several_units_is_an_error_that_names_them(short, units):
    played = play(f"unknown-name | Germany | SO39 | buy | {short}", sheets=prices(*units))
    assert f"Did you mean {units[0]} or {units[1]}?" in played.messages


def test_a_unit_that_only_contains_the_word_is_not_guessed():
    play("unknown-name | Germany | SO39 | buy | INF", sheets=prices("Elite infantry"))


def test_the_pocket_calculator_takes_them_for_build_points():
    table = [
        ["Item", "Class", "BP", "Second BP"],
        ["Carrier", "ship", 6, 4],
        ["Armor", "ARM", 5, ""],
    ]
    assert [wc_cost(table, "CV", 2, column) for column in ("BP", "Second BP")] == [12, 8]
    assert wc_cost(table, "ARM", 1, "BP").startswith("#WC There is no item called")

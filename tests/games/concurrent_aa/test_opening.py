import pytest

from games.concurrent_aa.world import WORLD, play, units
from kit import Played


def test_only_the_nations_sheet_is_needed():
    played = play(drop=["Map", "Facilities", "Prices", "Forces"])
    assert played.figure("Russia", 1, "Credits income") == 0
    assert played.dashboard("Russia", "Complex room") == "none"


def test_slips_on_the_map_are_flagged_on_their_own_cells():
    played = play(
        sheets="""
        [Map]
        Territory | Type | Owner   | Value | Neighbours
        Moscow    |      | Russia  | 8
        Baltic    | sea  | Russia  | 2
        Arctic
        Sweden    | land | Neutral | 2     | Norwey
        Tundra    | land | Russia
        [Facilities]
        Territory
        Moscow
        Moscow
        Tundra
        Baltic
        """,
        drop=["Forces"],
        elsewhere=[
            "Map!C3 owned-sea",
            "Map!D3 owned-sea",
            "Map!B4 missing-value",
            "Map!E5 unknown-name",
            "Facilities!A3 duplicate-row",
            "Facilities!A4 worthless-site",
            "Facilities!A5 unknown-name",
        ],
    )
    assert played.figure("Russia", 1, "Credits income") == 8


def test_slips_in_the_forces_are_flagged_on_their_own_cells():
    played = play(
        sheets="""
        [Forces]
        Nation  | Where  | Item      | Qty
        Russia  | Moscow | Submarine
        Russia  | Baltic | Infantry
        Russia  | Moscow | Complex
        Russia  | Moscow | Armor     | 2
        Russia  | Moscow | Armor
        Russia  | Baltic | Fighter
        Germany | Baltic | Armor     | 2
        Germany | Baltic | Transport
        """,
        elsewhere=[
            "Forces!B2 wrong-element",
            "Forces!B3 wrong-element",
            "Forces!C4 complex-is-no-unit",
            "Forces!C6 warn:forces-listed-twice",
            "Forces!B7 warn:aircraft-adrift",
            "Forces!D8 warn:cargo-without-room",
        ],
        turn=2,
    )
    assert units(played, "Russia", "Moscow", 2) == {"Armor": 3}


def test_a_cargo_column_of_another_kind_of_unit_is_a_slip():
    prices = "[Prices]\nItem | Kind | Credits | Hold\nArmor | land | 5 | 2"
    play(sheets=prices, drop=["Forces"], elsewhere=["Prices!D2 warn:ignored-cell"])


@pytest.mark.parametrize("mark", ["ok", "too-few-units"])
def test_a_position_typed_in_plays_on_as_the_campaign_that_led_to_it(mark):
    later = f"""
        ok     | Germany | 2 | move   | Transport | 2 | Atlantic | North Sea
        ok     | Germany | 2 | unload | Armor     | 2 | England
        ok     | Germany | 2 | buy    | Infantry  | 6 | Karelia
        ok     | Russia  | 2 | buy    | Submarine | 1 | Black Sea
        {mark} | Germany | 2 | move   | Fighter   | {2 if mark == "ok" else 3} | Norway | Baltic
    """
    whole = play(
        f"""
        ok | Germany | 1 | load | Armor     | 2 |           | Berlin
        ok | Germany | 1 | move | Transport | 2 | North Sea | Baltic
        ok | Germany | 1 | move | Fighter   | 2 | Baltic    | Berlin
        ok | Russia  | 1 | buy  | Complex   | 1 | Caucasus
        {later}
        """,
        "ok | 1 | capture | Germany | | | Karelia",
        turn=2,
    )

    sheets = WORLD.sheets(later, first=2)
    for row in sheets["Nations"][1:]:
        row[2] = whole.figure(row[0], 2, "Credits available")
    next(row for row in sheets["Map"] if row[0] == "Karelia")[2] = "Germany"
    sheets["Facilities"].append(["Caucasus", "IC"])
    sheets["Forces"][1:] = [
        [f.nation, f.where, f.name.removesuffix(" units"), f.value]
        for f in whole.report.figures
        if f.turn == 1 and f.name.endswith(" units")
    ]
    resumed = Played(sheets)
    assert set(resumed.report.figures) == {f for f in whole.report.figures if f.turn == 2}
    assert resumed.messages == whole.messages


def test_a_complex_with_its_own_capacity_may_stand_on_worthless_land():
    facilities = "[Facilities]\nTerritory | Capacity\nTundra | 2"
    play("ok | Russia | 1 | buy | Armor | 2 | Tundra", sheets=facilities, format=2)

"""Liberation. Germany holds Russia's Poland and Norway, and Britain has armor in Karelia."""

import pytest

from games.concurrent_aa.world import CAPITALS, WORLD, units, with_column
from kit import Played
from properties import assert_every_snapshot_continues_the_campaign, continued_from
from warchest_rules.engine.snapshot import snapshot
from warchest_rules.engine.things import things_before
from warchest_rules.games.concurrent_aa.tables import MapRow

MAP = with_column("Map", "Original owner", Poland="Russia", Norway="Russia")
FORCES = "[Forces]\nNation|Where|Item|Qty\nBritain|Karelia|Armor|2\nGermany|Poland|AA gun|1\n"
PRICES = with_column("Prices", "Note") + "AA gun | land | 5 | 1\n"


def attack(*places, events="", setup="", turn=1, first=1, steps=""):
    """The sheets in which one British armor enters each of these empty territories."""
    orders = (f"ok | Britain | {turn} | move | Armor | 1 | {steps}{p} | Karelia" for p in places)
    rows = "\n".join(f"{turn} | {place} | Britain | Armor | 1" for place in places)
    sheets = (
        f"{CAPITALS}{MAP}{FORCES}{PRICES}{setup}\n[Battles]\nTurn|Where|Nation|Item|Qty|Survivors\n"
    )
    return WORLD.sheets(
        "\n".join(orders), events, sheets=sheets + rows, turn=turn + 1, first=first, format=2
    )


def owners(sheets, *places):
    verdict = Played(sheets).verdict
    assert [f.message for f in verdict.findings if f.severity != "note"] == []
    rows = snapshot(verdict.game, verdict.log, verdict.log.turn).rows(MapRow)
    return [row.owner for place in places for row in rows if row.name == place]


@pytest.mark.parametrize("first", [1, 7])
def test_the_land_and_its_complex_go_back_and_the_aa_gun_goes_to_the_captor(first):
    played = Played(attack("Poland", first=first, turn=first))
    incomes = [played.figure(nation, first, "Credits income") for nation in ("Russia", "Britain")]
    assert incomes == [14 + 3, 8]
    assert played.figure("Russia", first + 1, "complex capacity", "Poland") == 3
    assert units(played, "Britain", "Poland", first) == {"Armor": 1, "AA gun": 1}


def test_so_does_land_on_the_way():
    assert owners(attack("Berlin", steps="Poland > "), "Poland", "Berlin") == ["Russia", "Britain"]


@pytest.mark.parametrize(
    ("events", "owner"),
    [
        ("ok | 1 | capture | Germany | | | Moscow", "Britain"),
        ("ok | 2 | capture | Germany | | | Moscow", "Britain"),
        ("ok | 1 | capture | Britain | | | Moscow", "Britain"),
        (
            "ok | 1 | capture | Germany | | | Moscow\nok | 2 | capture | Russia | | | Moscow",
            "Russia",
        ),
        ("ok | 1 | out | Russia", "Britain"),
        ("ok | 2 | capture | Britain | | | Poland", "Britain"),
    ],
)
def test_it_needs_an_ally_that_holds_its_capital_after_the_combat_and_no_event(events, owner):
    assert owners(attack("Poland", events=events, turn=2), "Poland") == [owner]


def test_land_does_not_go_back_to_an_enemy():
    setup = with_column("Map", "Original owner", Poland="Russia")
    setup = setup.replace("Karelia | land | Russia", "Karelia | land | Britain")
    sheets = attack("Poland", events="ok | 1 | side | Russia | Axis", setup=setup)
    assert owners(sheets, "Poland") == ["Britain"]


def test_an_owner_that_has_no_capital_needs_none():
    assert owners(attack("Poland", setup=CAPITALS.replace("Moscow", "")), "Poland") == ["Russia"]


@pytest.mark.parametrize("capital", ["Poland", "Norway"])
def test_a_capital_goes_back_without_credits_and_brings_back_the_land_taken_with_it(capital):
    sheets = attack("Poland", "Norway", setup=CAPITALS.replace("Moscow", capital))
    assert owners(sheets, "Poland", "Norway") == ["Russia", "Russia"]
    after = [
        Played(sheets).figure(n, 2, "Credits available") for n in ("Russia", "Germany", "Britain")
    ]
    assert after == [200 + 19, 200 + 10, 208]


def test_land_that_an_ally_has_kept_stays_with_it_when_the_capital_is_retaken():
    events = "ok | 2 | capture | Russia | | | Norway"
    sheets = attack("Poland", events=events, setup=CAPITALS.replace("Moscow", "Norway"))
    assert Played(sheets).figure("Britain", 2, "Credits income") == 8 + 3


def test_a_blank_is_the_opening_owner_and_a_handout_remembers_that():
    events = "ok | 1 | capture | Germany | | | Caucasus\nok | 1 | capture | Germany | | | Iceland"
    sheets = attack("Caucasus", events=events, turn=2, steps="Moscow > ")
    assert owners(sheets, "Caucasus") == ["Russia"]
    assert_every_snapshot_continues_the_campaign(sheets)
    originals = {
        r.name: r.original_owner for r in continued_from(sheets, 2).verdict.log.setup.rows(MapRow)
    }
    assert [originals[name] for name in ("Caucasus", "Iceland", "Berlin")] == [
        "Russia",
        "Neutral",
        None,
    ]


def test_the_position_names_capitals_and_original_owners():
    verdict = Played(attack()).verdict
    land = (t for t in things_before(verdict.game, verdict.log, 1) if t.kind == "Land")
    details = {thing.where: thing.details for thing in land}
    assert [details[name] for name in ("Moscow", "Poland", "Karelia")] == [
        "Value 8. Capital of Russia",
        "Value 3. Original owner: Russia",
        "Value 3",
    ]


def test_a_sea_zone_has_no_original_owner():
    sheets = with_column("Map", "Original owner", Baltic="Russia", Arctic="Neutral")
    WORLD.play(sheets=sheets, format=2, elsewhere=["Map!F11 owned-sea"])

"""A complex's own capacity, and the settings for other editions."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from depth import examples
from games.concurrent_aa.world import WORLD, units, with_column
from kit import Played, World
from land_games import row, working
from properties import assert_every_snapshot_continues_the_campaign
from warchest.sheets.planning.questions import how_many_more
from warchest_rules.engine.things import things_before

FULL = "complex-overfull"
SHIPS = {"Ships count toward the cap": "yes"}
OWN = with_column("Facilities", "Capacity", Karelia=5, Moscow=0, Poland=1)
OWN += with_column("Prices", "Capacity", Complex=2) + "Shed | complex | 9\n"


def capacity(played, nation, turn, where):
    return played.figure(nation, turn, "complex capacity", where)


@pytest.mark.parametrize(
    ("qty", "where", "mark"), [(10, "Karelia", "ok"), (11, "Karelia", FULL), (1, "Moscow", FULL)]
)
def test_a_capacity_replaces_the_value_but_not_the_income(qty, where, mark):
    played = WORLD.play(
        f"{mark} | Russia | 1 | buy | Infantry | {qty} | {where}", sheets=OWN, format=2
    )
    assert played.figure("Russia", 1, "Credits income") == 14
    assert working(played, "Russia", 1, "complex capacity", "Karelia") == (
        "5 as the Capacity of the complex in Karelia"
    )
    assert ("has a capacity of" in played.messages) == (mark == FULL)


def test_format_1_does_not_read_it():
    notes = ["Facilities!C1 note:needs-upgrade", "Prices!E1 note:needs-upgrade"]
    WORLD.play(f"{FULL} | Russia | 1 | buy | Infantry | 7 | Karelia", sheets=OWN, elsewhere=notes)


def test_a_capacity_is_bought_captured_adjusted_and_handed_out_with_its_complex():
    orders = """
        ok | Russia  | 1 | buy | Complex | 1 | Caucasus
        ok | Germany | 1 | buy | Shed    | 1 | Norway
    """
    events = """
        ok                    | 1 | capture | Germany |         |    | Karelia
        adjusted-out-of-range | 2 | adjust  | Germany | IC      | 1  | Karelia
        ok                    | 2 | adjust  | Germany | Complex | 0  | Karelia
        ok                    | 2 | adjust  | Germany | IC      | -1 | Poland
        ok                    | 3 | adjust  | Germany | IC      | 1  | Poland
        ok                    | 2 | adjust  | Russia  | IC      | -1 | Moscow
        ok                    | 2 | adjust  | Russia  | Complex | 1  | Moscow
    """
    changes = {"sheets": OWN, "format": 2, "turn": 4}
    played = WORLD.play(orders, events, **changes)
    assert [capacity(played, "Russia", 4, at) for at in ("Caucasus", "Moscow")] == [2, 2]
    assert [capacity(played, "Germany", 4, at) for at in ("Karelia", "Norway", "Poland")] == [
        5,
        2,
        3,
    ]
    assert_every_snapshot_continues_the_campaign(WORLD.sheets(orders, events, **changes))
    things = things_before(played.verdict.game, played.verdict.log, 4)
    details = {thing.where: thing.details for thing in things if thing.kind == "Facility"}
    assert (details["Karelia"], details["Norway"]) == ("Capacity 5", None)


def test_a_complex_keeps_the_capacity_of_the_turn_on_which_it_was_bought():
    prices = (
        "[Prices]\nItem|Kind|Credits|Capacity|From turn\nComplex|complex|9|1\nComplex|complex|9|7|2"
    )
    orders = "ok | Russia | 1 | buy | Complex | 1 | Caucasus"
    played = WORLD.play(orders, sheets=prices, drop=["Forces"], format=2, turn=3)
    assert capacity(played, "Russia", 3, "Caucasus") == 1


def test_another_unit_has_no_capacity():
    sheets = with_column("Prices", "Capacity", Transport=2)
    WORLD.play(sheets=sheets, format=2, elsewhere=["Prices!E6 warn:ignored-cell"])


@pytest.mark.parametrize("format", [1, 2])
def test_infantry_counts_in_full_from_the_turn_of_the_setting(format):
    played = WORLD.play(
        f"""
        ok     | Russia | 1 | buy | Infantry | 6 | Karelia
        {FULL} | Russia | 2 | buy | Infantry | 4 | Karelia
        ok     | Russia | 3 | buy | Infantry | 3 | Karelia
        """,
        settings={"Infantry counts half": {2: "no"}},
        turn=3,
        format=format,
    )
    assert played.messages == (
        "Karelia has a value of 3, and these rows count 4 toward it, with infantry in full. "
        "Remove 1 Infantry, or move it to Moscow (room for 8)."
    )
    assert played.dashboard("Russia", "Complex room") == "Moscow 8 left · Karelia 0 left"


# West and East share the Gulf. The Bay is West's alone, and the Sound is East's and North's.
COAST = World(
    "concurrent-aa",
    """
    [Nations]
    Nation | Side | Credits
    Red    | A    | 999
    Blue   | B    | 999
    [Map]
    Territory | Type | Owner | Value | Neighbours
    West      | land | Red   | 3     | Bay; Gulf
    East      | land | Red   | 2     | Gulf; Sound
    North     | land | Red   | 1     | Sound
    Bay       | sea
    Gulf      | sea
    Sound     | sea
    Deep      | sea
    [Facilities]
    Territory | Facility
    West
    East
    North
    [Prices]
    Item       | Kind     | Credits
    Infantry   | infantry | 2
    Armor      | land     | 5
    Fighter    | air      | 12
    Submarine  | sea      | 8
    Battleship | sea      | 24
    """,
)
VALUES = {"West": 3, "East": 2, "North": 1}
BESIDE = {"Bay": ["West"], "Gulf": ["West", "East"], "Sound": ["East", "North"]}


def buy(text, events="", **changes):
    """Red's purchases, each as `expected Qty Item Where`, and parted by `; `."""
    parts = (part.split() for part in text.split("; "))
    orders = "\n".join(f"{mark} | Red | 1 | buy | {u} | {n} | {at}" for mark, n, u, at in parts)
    return COAST.play(orders, events, settings=SHIPS, **changes)


def test_ships_move_aside_to_make_room():
    played = buy("ok 2 Submarine Bay; ok 2 Submarine Gulf; ok 1 Submarine Sound")
    assert played.dashboard("Red", "New ships go to") == "Bay 1 left · Gulf 1 left · Sound 1 left"
    assert [played.figure("Red", 1, "complex used", site) for site in VALUES] == [2, 1, 0]
    assert (
        working(played, "Red", 1, "complex used", "East")
        == "1 for 1 ship that no other complex takes"
    )


def test_only_the_rows_of_the_full_complexes_are_flagged():
    played = buy(
        f"{FULL} 3 Submarine Gulf; {FULL} 3 Armor West; ok 1 Battleship Sound; ok 4 Fighter West"
    )
    assert played.messages.splitlines()[0] == (
        "East and West have a capacity of 5 together, and these rows count 6 toward it, with "
        "infantry at half and ships in full. Remove 1 Submarine in Gulf."
    )
    assert (
        played.dashboard("Red", "Complex room") == "West OVER by 1 · East OVER by 1 · North 0 left"
    )


def test_a_ship_that_has_another_complex_is_not_flagged_with_a_full_one():
    buy(f"{FULL} 4 Armor West; ok 2 Submarine Gulf")


def test_two_half_places_take_no_ship():
    played = buy(f"{FULL} 5 Infantry West; {FULL} 3 Infantry East; {FULL} 1 Submarine Gulf")
    assert (
        "count 5 toward it, with infantry at half and each ship whole at one complex"
        in played.messages
    )


def test_a_waived_ship_without_a_complex_uses_none():
    played = buy(
        "note:no-complex-on-coast 9 Submarine Deep", "ok | 1 | waive | Red | no-complex-on-coast"
    )
    assert units(played, "Red", "Deep") == {"Submarine": 9}


def test_a_long_coast_that_is_too_full_says_how_many_must_go():
    land = [f"L{n} | land | Red | 1 | S{n}; S{n + 1}" for n in range(24)]
    rows = ["[Map]", "Territory|Type|Owner|Value|Neighbours", *land]
    rows += [f"S{n} | sea" for n in range(25)]
    rows += ["[Facilities]", "Territory|Facility", *(f"L{n}" for n in range(24))]
    played = buy("; ".join(f"{FULL} 1 Submarine S{n}" for n in range(25)), sheets="\n".join(rows))
    assert played.messages.endswith("Remove at least 1 unit.")


def test_a_million_ships_are_one_row_of_work():
    sheets = "[Facilities]\nTerritory | Capacity\nWest | 500000\nEast | 500000"
    buy("overspent 1000000 Submarine Gulf", sheets=sheets, format=2)


LOST = "warn:purchase-forfeit"
WEST_FALLS = "ok | 1 | capture | Blue | | | West\n"


def test_ships_survive_a_capture_if_the_other_complexes_have_room():
    played = buy(f"ok 2 Submarine Gulf; ok 1 Submarine Sound; {LOST} 1 Submarine Bay", WEST_FALLS)
    assert played.figure("Red", 1, "Credits forfeited") == 8


def test_otherwise_the_cheapest_are_forfeit():
    text = f"ok 1 Battleship Gulf; {LOST} 1 Submarine Gulf; {LOST} 2 Submarine Gulf"
    played = buy(text, WEST_FALLS)
    assert units(played, "Red", "Gulf") == {"Submarine": 1, "Battleship": 1}
    assert played.figure("Red", 1, "Credits forfeited") == 16
    assert set(played.messages.splitlines()) == {
        "Red lost West on this turn, so its other complexes lack room for 2 of the 3 Submarine "
        "bought for Gulf: those are forfeit, and their 16 Credits are not refunded."
    }
    waived = buy(
        text.replace("warn", "note"), WEST_FALLS + "ok | 1 | waive | Red | purchase-forfeit"
    )
    assert units(waived, "Red", "Gulf") == {"Submarine": 3, "Battleship": 1}


def test_ships_that_never_fitted_are_not_forfeit_by_a_capture_elsewhere():
    played = buy(f"{FULL} 4 Submarine Bay", WEST_FALLS.replace("West", "North"))
    assert units(played, "Red", "Bay") == {"Submarine": 4}


def fits(bought, infantry, fallen=()):
    """Try every way to give each sea zone's ships to the complexes beside it."""
    shares = {"Infantry": infantry, "Armor": 1}
    free = {site: 0 if site in fallen else value for site, value in VALUES.items()}
    for unit, where, qty in (lot for lot in bought if lot[1] in free and lot[1] not in fallen):
        free[where] -= shares[unit] * qty
    ways = []
    for zone, sites in BESIDE.items():
        ships = sum(qty for _, where, qty in bought if where == zone)
        splits = product(range(ships + 1), repeat=len(sites))
        ways.append(
            [list(zip(sites, split, strict=True)) for split in splits if sum(split) == ships]
        )
    return any(
        all(sum(n for zone in way for at, n in zone if at == site) <= free[site] for site in free)
        for way in product(*ways)
    )


LOTS = [*product(["Infantry", "Armor"], VALUES), *product(["Submarine", "Battleship"], BESIDE)]
BOUGHT = st.lists(st.tuples(st.sampled_from(LOTS), st.sampled_from([1, 1, 2, 3])), max_size=5).map(
    lambda rows: [(*lot, qty) for lot, qty in rows]
)


def ordered(bought, is_half, events=""):
    orders = "\n".join(row("Red | 1 | buy", unit, qty, where) for unit, where, qty in bought)
    return Played(COAST.sheets(orders, events, settings=SHIPS | {"Infantry counts half": is_half}))


@settings(max_examples=examples(160))
@given(BOUGHT, st.booleans(), st.sampled_from(LOTS))
def test_orders_are_legal_exactly_when_some_assignment_exists(bought, is_half, more):
    infantry, played = Fraction(1, 2) if is_half else 1, ordered(bought, is_half)
    assert (played.report.status == "legal") == fits(bought, infantry)
    flagged = {finding.origin.row - 2 for finding in played.verdict.findings}
    assert fits([lot for number, lot in enumerate(bought) if number not in flagged], infantry)
    assert bool(flagged) == any(played.figure("Red", 1, "complex free", at) < 0 for at in VALUES)
    if not flagged:
        most = max(n for n in range(7) if fits([*bought, (*more, n)], infantry))
        assert how_many_more(played.verdict, "Red", {"Item": more[0], "Where": more[1]})[0] == most
        if more[1] in VALUES:
            share = infantry if more[0] == "Infantry" else 1
            assert played.figure("Red", 1, "complex free", more[1]) // share == most
        else:
            assert f"{more[1]} {most} left" in played.dashboard("Red", "New ships go to")


@settings(max_examples=examples(100))
@given(BOUGHT.filter(lambda bought: fits(bought, 1)), st.sampled_from(list(VALUES)))
def test_a_capture_forfeits_no_more_than_it_must(bought, fallen):
    played = ordered(bought, False, WEST_FALLS.replace("West", fallen))
    prices = {"Infantry": 2, "Armor": 5, "Submarine": 8, "Battleship": 24}
    kept = (range(q + 1) if at in BESIDE else [q * (at != fallen)] for _, at, q in bought)
    options = (
        [(*lot[:2], q) for lot, q in zip(bought, some, strict=True)] for some in product(*kept)
    )
    best = max(
        sum(prices[u] * q for u, _, q in lots) for lots in options if fits(lots, 1, [fallen])
    )
    assert (
        played.figure("Red", 1, "Credits forfeited")
        == played.figure("Red", 1, "Credits spent") - best
    )

"""Rebasing aircraft, operating a whole port, expecting a port, and relocate and seize."""

import pytest

from games.tgd_naval.world import WORLD, holdings
from kit import Played
from properties import assert_every_snapshot_continues_the_campaign
from referee.desk import Desk, send
from warchest_rules.engine.treasury import Price
from warchest_rules.engine.turn import Turn

AIR = holdings("""
    England | Seaplane base | 1 | Malta
    England | Seaplane base | 1 | Alexandria
    France  | Seaplane base | 1 | Toulon
    England | Seaplane      | 3 | Malta
    England | Seaplane      | 4
    France  | Seaplane      | 2
""")
FLOTILLAS = """
    [Ships]
    Ship | Nation  | Type | Port       | Sisters
    MW 1 | England | MW   | Alexandria | {}
"""


@pytest.fixture(params=[1, 2], ids=["format 1", "format 2"])
def play(request):
    return lambda *rows, **changes: WORLD.play(*rows, format=request.param, **changes)


def seaplanes(played, nation="England"):
    found = (f for f in played.report.figures if (f.nation, f.name) == (nation, "seaplanes"))
    return {figure.where: figure.value for figure in found}


def test_aircraft_move_from_the_reserve_to_it_and_to_an_allys_base(play):
    orders = """
        ok | England | 1 | rebase | seaplanes | 3 | Alexandria
        ok | England | 1 | rebase | Seaplane  | 1 | Toulon  | Reserve
        ok | England | 1 | rebase | Seaplane  | 1 | Toulon  | Malta
        ok | England | 1 | rebase | Seaplane  | 1 |         | Malta
        ok | England | 1 | rebase | Seaplane  | 1 | reserve | Malta
    """
    played = play(orders, sheets=AIR)
    assert seaplanes(played) == {"Alexandria": 3, "Toulon": 2, None: 2}
    assert played.figure("England", 1, "RP spent") == 0


def test_room_is_judged_after_every_move_and_purchase(play):
    orders = """
        {0} | England | 1 | rebase | Seaplane | 1   | Malta
        {0} | England | 1 | buy    | Seaplane | {1} | Malta
        ok  | England | 1 | rebase | Seaplane | 2   | Alexandria | Malta
    """
    assert seaplanes(play(orders.format("ok", 1), sheets=AIR))["Malta"] == 3
    play(orders.format("air-base-full", 2), sheets=AIR)


def test_allies_fill_a_base_together_and_each_kind_needs_its_own(play):
    orders = """
        air-base-full | England | 1 | rebase | Seaplane | 2 | Toulon
        air-base-full | France  | 1 | rebase | Seaplane | 2 | Toulon
        warn:aircraft-in-reserve | England | 1 | buy | Fighter
        air-base-full | England | 1 | rebase | Fighter  | 1 | Alexandria
    """
    play(orders, sheets=AIR)


def test_only_aircraft_that_are_there_before_the_moves_can_move(play):
    orders = """
        ok               | England | 1 | rebase | Seaplane | 1 | Alexandria
        too-few-aircraft | England | 1 | rebase | Seaplane | 1 | Toulon     | Alexandria
        too-few-aircraft | England | 1 | rebase | Seaplane | 2 | Toulon     | Malta
        too-few-aircraft | England | 1 | rebase | Seaplane | 2 |            | Malta
    """
    assert seaplanes(play(orders, sheets=AIR)) == {"Malta": 3, "Alexandria": 1, None: 3}


def test_a_flight_needs_two_different_places_and_a_friendly_end(play):
    orders = """
        rebased-to-enemy-port | England | 1 | rebase | Seaplane | 1 | Pola
        rebased-in-place      | England | 1 | rebase | Seaplane | 1 | Malta | Malta
        rebased-in-place      | England | 1 | rebase | Seaplane | 1 | reserve
        missing-value         | England | 1 | rebase | Seaplane
        missing-value         | England | 1 | rebase | Old
        unknown-name          | England | 1 | rebase | Seaplane | 1 | Malta | Atlantis
    """
    assert seaplanes(play(orders, sheets=AIR)) == {"Malta": 3, None: 4}


def test_seaplane_completed_to_its_base_gets_a_hint(play):
    played = play(
        "unknown-name | England | 1 | rebase | Seaplane base | 2 | Alexandria", sheets=AIR
    )
    assert "Type Seaplanes" in played.messages


def test_a_ship_called_fighter_is_meant_only_by_its_owner(play):
    ships = "\n[Ships]\nShip | Nation | Type | Port\nFighter | England | DD | Malta"
    orders = """
        ok | England | 1 | rebase | Fighter | | Toulon
        ok | France  | 1 | rebase | Fighter | | Toulon
    """
    base = holdings("France | Fighter\nFrance | Land aircraft base | 1 | Toulon")
    played = play(orders, sheets=base + ships)
    assert played.figure("England", 1, "ships in port", "Toulon") == 1
    assert played.figure("France", 1, "fighters", "Toulon") == 1


def test_a_whole_port_is_its_active_ships_without_another_order(play):
    # Malta has 8 active ships, and a ninth comes out of mothballs. Dread 2, Dread 3 and Reserve
    # take its 3 capital places.
    orders = """
        note:whole-port-operates | England | 1 | operate  |         | | Malta
        ok                       | England | 1 | operate  | Light
        ok                       | England | 1 | rebase   | Dread 1 | | Toulon
        ok                       | England | 1 | mothball | Old
        ok                       | England | 1 | buy | Deactivate ship       | | Scout
        ok                       | England | 1 | buy | Take out of mothballs | | Reserve
        ok                       | England | 1 | buy | Refit                 | | Armor
    """
    played = play(orders)
    assert played.figure("England", 1, "ships operating", "Malta") == 6
    assert "operates Armor, Diver, Dread 2, Dread 3 and Reserve from Malta" in played.messages


def test_a_whole_port_needs_its_controller_one_row_and_room(play):
    orders = """
        note:whole-port-operates too-many-capital-ships | England | 1 | operate | | | Malta
        note:whole-port-operates                        | England | 1 | operate | | | Alexandria
        note:whole-port-operates ordered-more-than-once | France  | 1 | operate | | 2 | Toulon
        not-held                                        | Germany | 1 | operate | | | Pola
        note:whole-port-operates                        | Austria | 1 | operate | | | Pola
        missing-value                                   | Italy   | 1 | operate
        unknown-name                                    | Italy   | 1 | operate | | | Atlantis
    """
    played = play(orders)
    assert played.figure("Austria", 1, "ships operating", "Pola") == 1
    assert played.messages.count("capital places") == 1


@pytest.mark.parametrize(
    ("ships", "mark"), [(6, ""), (7, "port-overcrowded"), (10**6, "port-overcrowded")]
)
def test_every_sister_operates_with_its_port_and_may_have_a_mission(play, ships, mark):
    played = play(
        f"note:whole-port-operates {mark} | England | 1 | operate | | | Alexandria",
        "ok | 1 | mines laid | | MW 3 | 1 | Otranto",
        sheets=FLOTILLAS.format(ships - 1)
        + holdings("England | Offensive minefield | 1 | Alexandria"),
    )
    assert played.figure("England", 1, "ships operating", "Alexandria") == ships


def test_a_cell_that_is_ignored_for_a_ship_is_no_part_of_a_lock(play):
    # Commit 5fa2334 gives these orders this fingerprint.
    play("""
        warn:ignored-cell     | France | 1 | operate | Danton | | Toulon
        warn:ignored-cell not-your-ship | France | 1 | rebase  | Old    | | Toulon | Malta
        note:counted-on-trust | France | 1 | expect  | rp     | 2 |      | England
        ok                    | France | 1 | lock    | L-82AE-72E0-D309
    """)


def test_an_expected_port_counts_on_trust_and_may_be_passed_on(play):
    orders = """
        note:counted-on-trust | Germany | 1 | expect  | pola   | | | Austria
        ok                    | Germany | 1 | cede    | Pola   | | Italy
        ok                    | Italy   | 1 | operate | Raider
    """
    played = play(orders)
    assert played.figure("Italy", 1, "capital capacity", "Pola") == 5
    assert played.figure("Germany", 1, "RP available") == 10


@pytest.mark.parametrize(
    ("real", "expect", "operate"),
    [
        ("cede | Pola | | Germany", "ok", "ok"),
        ("cede | Pola | | Italy", "warn:promise-not-kept", "ship-not-in-your-port"),
        ("buy | Naval crew", "warn:promise-not-kept", "ship-not-in-your-port"),
    ],
)
def test_the_allys_real_orders_replace_an_expected_port(play, real, expect, operate):
    play(f"""
        {expect}  | Germany | 1 | expect  | Pola | | | Austria
        {operate} | Germany | 1 | operate | Raider
        ok        | Austria | 1 | {real}
    """)


def test_a_port_is_expected_from_the_ally_that_holds_it_and_by_one_nation(play):
    play("""
        not-theirs-to-cede | Germany | 1 | expect | Pola   | | | Turkey
        not-an-ally        | Germany | 1 | expect | Malta  | | | England
        transfer-to-self   | Germany | 1 | expect | Pola   | | | Germany
        unknown-name       | Germany | 1 | expect | Polla  | | | Austria
        sent-two-ways      | Greece  | 1 | expect | Toulon | | | France
        sent-two-ways      | Spain   | 1 | expect | Toulon | | | France
        note:counted-on-trust ordered-more-than-once | Italy | 1 | expect | Pola | 2 | | Austria
    """)


def test_a_port_built_in_play_can_be_expected_and_a_waiver_grants_a_port(play):
    orders = """
        ok                    | England | 1 | buy    | Minor port   | | Mudros
        note:promise-not-kept | France  | 2 | expect | Mudros       | | | England
        ok                    | France  | 2 | buy    | Searchlights | | Mudros
        note:counted-on-trust | Greece  | 3 | expect | Mudros       | | | France
    """
    played = play(orders, "ok | 2 | waive | France | promise-not-kept", turn=3)
    assert played.figure("Greece", 3, "searchlights", "Mudros") == 1


def test_a_file_that_expects_a_port_is_accepted_before_the_cede_comes(tmp_path):
    desk = Desk.of(tmp_path, WORLD.sheets(format=2))
    send(desk, "Germany", "1|expect|Pola|||Austria\n1|operate|||Pola")
    assert desk.accept().returncode == 0
    send(desk, "Austria", "1|cede|Pola||Germany")
    assert desk.accept().returncode == 0
    assert desk.figure("Germany", 1, "ships operating", "Pola") == 1


def test_a_relocated_ship_ends_the_turn_there_whatever_its_orders(play):
    orders = """
        ok | England | 1 | rebase  | Light | | Alexandria
        ok | England | 1 | operate | Scout
        ok | France  | 2 | operate | Light
        ship-not-in-your-port | England | 2 | operate | Scout
    """
    events = "ok | 1 | relocate | | Light | | Toulon\nok | 1 | relocate | | Scout | | Pola"
    assert play(orders, events, turn=2).series("England", "ships in port", "Pola") == [1, 1]


def test_a_seized_ship_keeps_its_fittings_and_stays_where_it_is(play):
    orders = """
        ok            | England | 1 | buy    | Refit | | Old
        ok            | England | 1 | rebase | Old   | | Alexandria
        not-your-ship | England | 2 | buy    | Refit | | Old
        ok            | France  | 2 | buy    | Refit | | Old
    """
    events = "ok | 1 | seize | France | Old"
    played = play(orders, events, turn=2)
    assert played.series("France", "refits", "Old") == [1, 2]
    assert played.series("France", "ships in port", "Malta") == [1, 1]
    assert_every_snapshot_continues_the_campaign(WORLD.sheets(orders, events, turn=2))


def test_relocate_and_seize_need_a_ship_afloat(play):
    events = """
        ok                | 1 | sunk     |         | Old
        wrong-ship-status | 1 | seize    | Italy   | Old
        wrong-ship-status | 1 | relocate |         | Old   | | Pola
        unknown-name      | 1 | relocate |         | Light | | Atlantis
        warn:already-held | 1 | seize    | England | Light
    """
    play(events=events)


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        ({"RP": 4}, "4 RP and adds 1 RP a turn from turn 2, so it has paid for itself on turn 5."),
        ({"RP": 0}, "nothing and adds 1 RP a turn from turn 2."),
        ({"RP": 0, "Coal": 2}, "2 Coal and adds 1 RP a turn from turn 2."),
        (
            {"RP": 4, "Coal": 2},
            "4 RP + 2 Coal and adds 1 RP a turn from turn 2, so it has repaid the RP on turn 5.",
        ),
    ],
)
def test_the_payback_note_fits_any_price(monkeypatch, cost, words):
    monkeypatch.setattr(Turn, "price", lambda *_: Price(cost, ""))
    monkeypatch.setattr(Turn, "buy", lambda *_: cost)
    played = Played(WORLD.sheets("any | England | 1 | buy | Industry"))
    assert played.messages == f"An industry costs {words}"

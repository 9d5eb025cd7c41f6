"""What a port's controller may do to other nations' ships and aircraft, in both formats."""

import pytest

from games.tgd_naval.world import WORLD, holdings, play
from referee.desk import Desk, send, table

MALTA_FALLS = "ok | 1 | capture | Austria | | | Malta"
DAMAGED = holdings("England | Area 1 damage | 1 | Old\nEngland | Area 5 damage | 1 | Old")
WORK = [
    "buy | Construction | | Keel",
    "buy | Take out of mothballs | | Reserve",
    "buy | Fire control | | Old",
    "buy | Elevate guns | | Old",
    "buy | Deactivate ship | | Old",
    "buy | Repair primary guns | | Old",
    "buy | Repair hull | | Old",
    "buy | Refit | | Old",
    "buy | Finish fleet submarine | | Hull",
    "buy | Finish fleet submarine | | Malta",
    "buy | Finish fleet submarine",
    "buy | Submarine minelaying | | Diver",
    "buy | Cruiser minelaying | | Light",
    "mothball | Old",
]
RETIREMENTS = pytest.mark.parametrize(
    "order", ["mothball | Raider", "buy | Deactivate ship | | Raider"]
)
TWO_HULLS = """
    [Ships]
    Ship | Nation  | Type | Port       | Status
    A    | England | FS   | Malta      | building
    B    | England | FS   | Alexandria | building
"""
SEAPLANES = holdings("""
    England | Seaplane base      | 1 | Malta
    England | Land aircraft base | 1 | Malta
    England | Seaplane           | 2 | Malta
    France  | Seaplane           | 1 | Malta
    England | Bomber             | 1 | Malta
    England | Dismounted guns    | 1 | Malta
""")


@pytest.mark.parametrize("work", WORK)
def test_work_in_an_enemys_port_does_nothing_and_in_format_1_only_gets_a_warning(work):
    same = {"events": MALTA_FALLS, "turn": 2, "sheets": DAMAGED}
    refused = play(f"port-in-enemy-hands | England | 2 | {work}", format=2, **same)
    assert refused.report.figures == play(format=2, **same).report.figures
    allowed = play(f"warn:work-in-enemy-port | England | 2 | {work}", **same)
    assert allowed.figure("England", 2, "RP spent") == work.startswith("buy")
    assert allowed.report.figures != refused.report.figures


def test_work_is_done_until_the_port_falls_in_an_allys_port_and_once_it_is_retaken():
    events = f"{MALTA_FALLS}\nok | 2 | capture | France | | | Malta"
    orders = """
        ok                  | England | 1 | buy    | Refit | | Old
        port-in-enemy-hands | England | 2 | buy    | Refit | | Old
        ok                  | England | 2 | rebase | Light | | Alexandria
        ok                  | England | 3 | buy    | Refit | | Old
    """
    assert play(orders, events, turn=3, format=2).series("England", "refits", "Old") == [1, 1, 2]


def test_a_capture_that_counts_at_once_or_a_change_of_sides_stops_work_on_that_turn():
    refit = "port-in-enemy-hands | England | 5 | buy | Refit | | Old"
    at_once = {"Captures count at once": "yes"}
    play(refit, "ok | 5 | capture | Italy | | | Malta", first=5, format=2, settings=at_once)
    refit = "port-in-enemy-hands | Germany | 1 | buy | Refit | | Raider"
    play(refit, "ok | 1 | side | Austria | Entente", format=2)


def test_the_setting_decides_in_either_format():
    refit, same = "England | 2 | buy | Refit | | Old", {"events": MALTA_FALLS, "turn": 2}
    play(f"port-in-enemy-hands | {refit}", settings={"Strict port control": "yes"}, **same)
    later = {"Strict port control": {None: "no", 3: "yes"}}
    play(f"warn:work-in-enemy-port | {refit}", settings=later, format=2, **same)


def test_unnamed_submarines_in_an_enemys_port_are_passed_over_unless_that_is_waived():
    def active(mark, qty, more=""):
        order = f"{mark} | England | 2 | buy | Finish fleet submarine | {qty}"
        played = play(order, f"{MALTA_FALLS}\n{more}", turn=2, format=2, sheets=TWO_HULLS)
        return played.dashboard("England", "Dockyard"), played.series(
            "England", "active ships", "FS"
        )

    assert active("ok", 1) == active("no-submarine-to-finish", 2) == ("A: 1 turn to build", [1])
    waiver = "ok | 2 | waive | England | port-in-enemy-hands"
    assert active("note:port-in-enemy-hands", 2, waiver)[1] == [2]


@RETIREMENTS
def test_the_controllers_operate_outranks_the_owner_except_in_format_1(order):
    rows = "{} | Austria | 1 | operate | Raider\n{} | Germany | 1 | " + order
    played = play(rows.format("ok", "overruled-by-controller"), format=2)
    assert played.figure("Austria", 1, "ships operating", "Pola") == 1
    assert [played.figure("Germany", 1, name) for name in ("crew", "RP spent")] == [0, 0]
    played = play(rows.format("wrong-ship-status", "warn:controller-overruled"))
    assert played.figure("Germany", 1, "crew") == 1


@RETIREMENTS
def test_only_an_operate_order_of_another_nation_that_controls_the_port_outranks(order):
    retire = f"ok | Germany | 1 | {order}\n"
    for others in (
        "ship-not-in-your-port | Italy | 1 | operate | Raider",
        "note:zero-quantity | Austria | 1 | operate | Raider | 0",
        "note:whole-port-operates | Austria | 1 | operate | | | Pola",
        "ok | Austria | 1 | cede | Pola | | Germany\n"
        "wrong-ship-status | Germany | 1 | operate | Raider",
    ):
        assert play(retire + others, format=2).figure("Germany", 1, "crew") == 1


def test_the_owner_pays_for_work_on_a_ship_that_an_ally_operates():
    orders = "ok | Austria | 1 | operate | Raider\nok | Germany | 1 | buy | Refit | | Raider"
    assert play(orders, format=2).figure("Germany", 1, "refits", "Raider") == 1


@pytest.mark.parametrize("is_owner_first", [True, False])
def test_the_owner_learns_of_the_controllers_order_only_as_a_clash(tmp_path, is_owner_first):
    desk = Desk.of(tmp_path, WORLD.sheets(format=2))
    send(desk, "Germany", "1|mothball|Raider")
    if is_owner_first:
        assert desk.accept().returncode == 0
    send(desk, "Austria", "1|operate|Raider")
    assert desk.codes("--annotate", desk.flagged) == {"Germany.csv": ["overruled-by-controller"]}
    (copy,) = desk.flagged.glob("Germany*")
    ((flag,),) = table(copy, "Germany", "Check")
    assert "clash" in flag
    assert "Austria" not in flag


def test_the_losing_sides_aircraft_go_to_their_owners_reserves():
    played = play(events=MALTA_FALLS, sheets=SEAPLANES, format=2)
    assert [played.series(n, "seaplanes") for n in ("England", "France")] == [[2], [1]]
    assert played.series("England", "bombers") == [1]
    assert played.series("England", "seaplanes", "Malta") == []
    assert played.series("England", "dismounted guns", "Malta") == [1]
    assert played.series("Austria", "seaplane bases", "Malta") == [1]


def test_the_aircraft_of_the_captors_side_stay():
    played = play(
        events=f"ok | 1 | side | France | Central Powers\n{MALTA_FALLS}", sheets=SEAPLANES, format=2
    )
    assert played.series("France", "seaplanes", "Malta") == [1]
    again = "warn:already-held | 1 | capture | England | | | Malta"
    assert play(events=again, sheets=SEAPLANES, format=2).series("England", "seaplanes") == []


def test_in_format_1_the_losers_aircraft_stay_and_take_no_room():
    played = play(
        "warn:air-base-shared | Austria | 2 | buy | Seaplane | 3 | Malta",
        MALTA_FALLS.replace("ok", "warn:aircraft-left-behind"),
        sheets=SEAPLANES,
        turn=2,
    )
    assert played.series("England", "seaplanes", "Malta") == [2, 2]


@pytest.mark.parametrize(("qty", "mark"), [(2, "ok"), (3, "air-base-full")])
def test_an_enemys_aircraft_take_room(qty, mark):
    sheets = holdings("England | Land aircraft base | 1 | Malta\nItaly | Bomber | 1 | Malta")
    play(f"{mark} | England | 1 | buy | Fighter | {qty} | Malta", sheets=sheets, format=2)

"""Ships that are built in two cycles, and repairs. A Cruiser costs 4 and then 5, 3 turns each."""

import pytest

from games.world_in_flames.world import INDUSTRY, SAVING, SHIPS, WORLD, holdings, play, play_2
from kit import Played
from warchest.sheets.planning import questions
from warchest_rules.engine.replay import resume

BUY = "ok | Germany | SO39 | buy | Cruiser | 2\n"


def by_turn(played, name, where="Cruiser", nation="Germany"):
    wanted = (nation, name, where)
    return {f.turn: f.value for f in played.report.figures if (f.nation, f.name, f.where) == wanted}


def test_a_hull_waits_from_the_end_of_its_first_cycle_and_is_no_arrival():
    played = play_2(BUY, turn="JA40")
    assert played.figure("Germany", "SO39", "BP spent") == 8
    assert played.figure("Germany", "JF40", "on order", "Cruiser hull due MA40") == 2
    assert by_turn(played, "hulls") == {"MA40": 2, "MJ40": 2, "JA40": 2}
    assert by_turn(played, "arrivals") == {}


def test_finish_takes_a_hull_on_that_turn_or_later_and_the_ship_arrives_a_cycle_on():
    orders = """
        none-waiting | Germany | JF40 | finish | Cruiser
        ok           | Germany | MA40 | finish | Cruiser
        ok           | Germany | JA40 | finish | CA
        none-waiting | Germany | SO40 | finish | Cruiser
        none-waiting | France  | MA40 | finish | Cruiser
    """
    played = play_2(BUY + orders, turn="JF41")
    assert played.series("Germany", "BP spent") == [8, 0, 0, 5, 0, 5, 0, 0, 0]
    assert by_turn(played, "hulls") == {"MA40": 1, "MJ40": 1, "JA40": 0}
    assert by_turn(played, "arrivals") == {"SO40": 1, "JF41": 1}
    assert "The next first cycle ends in MA40" in played.messages


def test_rows_that_take_more_than_the_pool_has_are_all_flagged_and_charged():
    orders = """
        too-few-waiting | Germany | SO39 | finish | Cruiser | 2
        too-few-waiting | Germany | SO39 | finish | Cruiser | 1
        ok              | Germany | SO39 | repair | Cruiser | 1
    """
    played = play_2(orders, sheets=holdings("Germany | CA hull | 2\nGermany | Damaged CA | 3"))
    assert played.figure("Germany", "SO39", "BP spent") == 3 * 5 + 4
    assert (by_turn(played, "hulls"), by_turn(played, "repair pool")) == ({"SO39": 0}, {"SO39": 2})


def test_the_referee_can_allow_a_finish_without_a_hull():
    orders = "note:none-waiting | Germany | SO39 | finish | Cruiser"
    played = play_2(orders, "ok | SO39 | waive | Germany | none-waiting", turn="MA40")
    assert by_turn(played, "arrivals") == {"MA40": 1}


def test_in_format_1_a_second_price_is_not_read():
    orders = BUY + "no-second-cycle | Germany | MA40 | finish | Cruiser"
    played = play(orders, sheets=SHIPS, turn="MA40", elsewhere=["Prices!E1 note:needs-upgrade"])
    assert by_turn(played, "arrivals") == {"MA40": 2}


def test_a_second_price_of_0_is_a_free_cycle_for_a_ship_and_nothing_for_others():
    prices = """
        [Prices]
        Item    | Class    | BP | Turns | Second BP
        Raft    | ship     | 1  | 0     | 0
        Militia | infantry | 2  | 0     | 0
    """
    orders = """
        ok | Germany | SO39 | buy    | Raft    | 3
        ok | Germany | SO39 | finish | Raft    | 2
        ok | Germany | SO39 | buy    | Militia | 1
    """
    played = play_2(orders, sheets=prices)
    assert played.figure("Germany", "SO39", "BP spent") == 5
    now = [("hulls", "Raft"), ("arrivals", "Raft"), ("arrivals", "Militia")]
    assert [played.figure("Germany", "SO39", *figure) for figure in now] == [1, 2, 1]


@pytest.mark.parametrize(("second", "cost"), [(7, 7), ("", 5)])
def test_finish_pays_the_price_of_its_own_turn(second, cost):
    played = play_2(
        BUY + "ok | Germany | MA40 | finish | Cruiser",
        sheets=SHIPS + f"Cruiser | ship | 9 | 1 | {second} | JF40",
        turn="MJ40",
        elsewhere=[] if second else ["Prices!E5 warn:left-out-of-new-price"],
    )
    assert played.figure("Germany", "MA40", "BP spent") == cost
    assert by_turn(played, "arrivals") == {"MJ40": 1}


@pytest.mark.parametrize("format", [1, 2])
def test_a_damaged_ship_is_repaired_for_its_bp_and_arrives_two_turns_later(format):
    orders = """
        none-waiting | Germany | SO39 | repair | Cruiser
        ok           | Germany | ND39 | repair | Cruiser
        none-waiting | Germany | ND39 | repair | Convoy
        not-a-ship   | Germany | ND39 | repair | Infantry
        ok           | Germany | JF40 | repair | Cruiser | 2
    """
    events = """
        ok         | ND39 | damaged | Germany | Cruiser  | 3
        not-a-ship | ND39 | damaged | Germany | Infantry
    """
    prices = SHIPS if format == 2 else SHIPS.replace("Second BP", "Crew")
    played = play(orders, events, sheets=prices, turn="MJ40", format=format)
    assert played.series("Germany", "BP spent") == [0, 4, 8, 0, 0]
    assert by_turn(played, "repair pool") == {"ND39": 2, "JF40": 0}
    assert by_turn(played, "arrivals") == {"MA40": 1, "MJ40": 2}


@pytest.mark.parametrize(("last", "mark"), [(2, "ok"), (1, "over-gearing-limit")])
def test_finish_and_repair_count_for_gearing_on_their_turn_and_the_next(last, mark):
    orders = f"""
        {mark} | Germany | SO39 | buy    | Convoy
        {mark} | Germany | SO39 | finish | Cruiser
        {mark} | Germany | SO39 | repair | Cruiser
        ok     | Germany | ND39 | buy    | Convoy  | 4
    """
    held = f"Germany | ship | {last}\nGermany | Cruiser hull\nGermany | Damaged Cruiser"
    played = play_2(orders, sheets=holdings(held), turn="ND39")
    assert by_turn(played, "gearing limit", "ship") == {"SO39": last + 1, "ND39": 4}


def test_a_ship_that_is_not_on_sale_can_be_repaired_within_the_gearing_limit():
    prices = SHIPS + "Relic | old | 2 | 1 | | JF45\n"
    orders = "over-gearing-limit | Germany | ND39 | repair | Relic | 2"
    played = play_2(orders, "ok | SO39 | damaged | Germany | Relic | 2", sheets=prices, turn="ND39")
    assert played.figure("Germany", "ND39", "BP spent") == 4


def test_holdings_give_hulls_second_cycles_and_the_repair_pool_but_set_no_gearing_limit():
    held = """
        Germany | Cruiser hull    | 1
        Germany | Cruiser hull    | 2 | MA41
        Germany | Cruiser         | 3 | MJ41
        Germany | Damaged Cruiser | 4
    """
    played = play_2(
        "ok | Germany | JF41 | buy | Convoy | 9", sheets=holdings(held), first="JF41", turn="JF41"
    )
    assert played.dashboard("Germany", "Due to arrive") == (
        "hulls to finish: 1 Cruiser · to repair: 4 Cruiser · MA41: 2 Cruiser hull · "
        "MJ41: 3 Cruiser · SO41: 9 Convoy"
    )
    played = play_2(sheets=holdings(held), first="JF41", turn="MJ41")
    assert by_turn(played, "hulls") == {"JF41": 1, "MA41": 3, "MJ41": 3}
    assert by_turn(played, "arrivals") == {"MJ41": 3}


def test_the_referee_adjusts_both_pools_and_the_first_cycles():
    events = """
        ok                    | SO39 | damaged | Germany | Cruiser         | 2
        ok                    | ND39 | adjust  | Germany | Damaged Cruiser | -1
        adjusted-out-of-range | ND39 | adjust  | Germany | Damaged Cruiser | -2
        damaged-on-order      | ND39 | adjust  | Germany | Damaged Cruiser | 1  | JF40
        ok                    | ND39 | adjust  | Germany | Cruiser hull    | -2 | MA40
        ok                    | MA40 | adjust  | Germany | Cruiser hulls   | 5
    """
    played = play_2(BUY, events, turn="MA40")
    assert by_turn(played, "repair pool") == {"SO39": 2, "ND39": 1, "JF40": 1, "MA40": 1}
    assert by_turn(played, "hulls") == {"MA40": 5}


def test_a_unit_called_cruiser_hull_stays_that_unit():
    sheets = SHIPS + "Cruiser hull | none | 1 | 1\n"
    held = "Germany | Cruiser hull | 2 | SO39\nGermany | Cruiser hull in construction pool | 3"
    played = play_2(sheets=sheets + holdings(held))
    assert by_turn(played, "arrivals", "Cruiser hull") == {"SO39": 2}
    assert by_turn(played, "hulls") == {"SO39": 3}


def test_max_and_why_know_finish_and_repair():
    held = holdings("Germany | Cruiser hull | 3\nFrance | Damaged Cruiser | 5")
    verdict = play_2("ok | Germany | SO39 | finish | Cruiser", sheets=held).verdict
    most, reason = questions.how_many_more(verdict, "Germany", {"Item": "finish CA"})
    assert (most, reason[:16]) == (2, "If you finish 3:")
    assert questions.how_many_more(verdict, "France", {"Item": "Repair cruisers"})[0] == 6 // 4
    assert questions.how_many_more(verdict, "Germany", {"Item": "Cruiser"})[0] == (100 - 5) // 4
    assert questions.explain_cost(verdict, "Germany", 2) == (
        "Row 2 costs 5 BP: 1 x 5 BP, the price of the second cycle of Cruiser in row 3 of Prices."
    )
    turn = verdict.log.turn
    assert questions.explain(verdict, "Germany", "hulls", turn, "CA") == (
        "hulls in Cruiser is 2: 3 on Holdings - 1 taken by finish in SO39."
    )
    assert questions.figure(verdict, "USA", "repair pool", turn, "Convoy").value == 0


def test_skipping_empty_turns_misses_no_hull():
    orders = """
        any | Germany | SO39 | buy      | Cruiser   | 1
        any | USA     | JF45 | transfer | Resources | 2 | France
        any | Germany | JF60 | finish   | Cruiser   | 1
    """
    slow = SHIPS.replace("| 3     | 5", "| 50    | 5")
    events = "any | JF53 | bombing | Germany | | 30"
    sheets = WORLD.sheets(orders, events, sheets=INDUSTRY + slow, format=2, settings=SAVING)
    verdict = Played(sheets).verdict
    skipping, log = verdict.results, verdict.log
    whole = resume(verdict.game, log, every_turn=True).results
    assert len(skipping.figures) < len(whole.figures)
    assert skipping.figures_on(log.last_turn) == whole.figures_on(log.last_turn)
    turns = log.last_turn - log.turn + 1
    assert verdict.value("Germany", log.last_turn, "BP left") == 100 * turns - 4 - 30 - 5


def test_house_prices_and_limits_apply_to_buy_alone():
    rules = "[House rules]\nRule | Item | Qty\nprice | CA | 2\nlimit | ship | 1\n"
    orders = """
        ok | Germany | SO39 | buy    | Cruiser
        ok | Germany | SO39 | finish | Cruiser
        ok | Germany | SO39 | repair | Cruiser
    """
    played = play_2(orders, sheets=rules + holdings("Germany | CA hull\nGermany | Damaged CA"))
    assert played.figure("Germany", "SO39", "BP spent") == (4 + 2) + 5 + 4

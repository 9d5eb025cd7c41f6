"""Production points from factories and resources, lending resources, and bombing."""

import pytest

from games.world_in_flames.world import INDUSTRY, WORLD, only, play, play_2
from kit import Played
from properties import continued_from
from warchest.sheets.planning import questions
from warchest_rules.engine.locks import fingerprint
from warchest_rules.model.transfers import Transfer

LOAN = "ok | Commonwealth | SO39 | transfer | Resources | {} | France"


def incomes(played, *nations):
    return [played.series(nation, "BP income") for nation in nations]


def italy(cells):
    return f"""
        [Nations]
        Nation | Production points | Factories | Resources
        Italy  | {cells}
        [Multiples]
        Nation | 1939
        Italy  | 1
    """


@pytest.mark.parametrize(
    ("cells", "points", "finding"),
    [
        ("  | 7 | 5", 5, None),
        ("  | 5 | 7", 5, None),
        ("  | 5 | 0", 0, None),
        ("  |   |  ", 0, None),
        ("  | 5 |  ", 0, "D2 warn:half-an-industry"),
        ("  |   | 5", 0, "C2 warn:half-an-industry"),
        ("9 | 7 | 5", 9, "B2 note:industry-unused"),
        ("0 | 7 | 5", 0, "B2 note:industry-unused"),
    ],
)
def test_blank_production_points_are_the_lesser_of_factories_and_resources(cells, points, finding):
    elsewhere = [f"Nations!{finding}"] if finding else []
    played = play(sheets=italy(cells), format=2, elsewhere=elsewhere)
    assert played.series("Italy", "BP income") == [points]


def test_in_format_1_a_blank_is_a_fixed_0_and_the_columns_are_the_users_own():
    events = """
        warn:no-industry-to-adjust | SO39 | adjust | Italy | Factories         | 3
        ok                         | ND39 | adjust | Italy | production points | 2
    """
    notes = ["Nations!C1 note:needs-upgrade", "Nations!D1 note:needs-upgrade"]
    played = play("", events, sheets=italy(" | 7 | 5"), turn="ND39", elsewhere=notes)
    assert played.series("Italy", "BP income") == [0, 2]


def test_adjusted_factories_and_resources_last_and_stay_at_0_or_more():
    events = """
        ok                         | ND39 | adjust | France | Resources         | 6
        ok                         | JF40 | adjust | France | factory           | -3
        adjusted-out-of-range      | JF40 | adjust | France | Factories         | -8
        points-not-fixed           | JF40 | adjust | France | production points | 1
        warn:no-industry-to-adjust | JF40 | adjust | USSR   | Resources         | 1
    """
    played = play_2("", events, turn="MA40")
    assert incomes(played, "France", "USSR") == [[6, 10, 7, 7], [20] * 4]
    assert played.series("France", "resources") == [6, 12, 12, 12]


def test_a_power_with_nothing_on_nations_may_get_either_kind_of_production():
    fixed = "ok | SO39 | adjust | Italy | production points | 4"
    both = "ok | SO39 | adjust | Italy | Factories | 4\nok | SO39 | adjust | Italy | Resources | 5"
    for events in (fixed, both):
        assert incomes(play("", events, sheets=only("Italy"), format=2), "Italy") == [[4]]


def test_a_unit_called_factory_keeps_its_plural_where_nobody_has_factories():
    prices = "[Prices]\nItem | Class | BP | Turns\nFactory | none | 8 | 1"
    played = play("", "ok | SO39 | adjust | France | Factories | 2 | SO39", sheets=prices)
    assert played.figure("France", "SO39", "arrivals", "Factory") == 2
    events = "ok | SO39 | adjust | France | Factories | -5"
    assert incomes(play_2("", events, sheets=prices), "France") == [[5]]


@pytest.mark.parametrize(
    ("qty", "lender", "borrower"), [(2, 20, 8), (3, 19, 9), (5, 17, 10), (22, 0, 10)]
)
def test_a_loan_moves_resources_before_production_for_one_turn(qty, lender, borrower):
    played = play_2(LOAN.format(qty), turn="ND39")
    assert incomes(played, "Commonwealth", "France") == [[lender, 20], [borrower, 6]]
    assert played.figure("Commonwealth", "SO39", "BP available") == lender
    assert played.verdict.results.costs == {}


def test_loans_over_what_is_held_are_all_flagged_and_leave_no_debt():
    orders = """
        transfer-not-covered | France | SO39 | transfer | Resources | 4 | USA
        transfer-not-covered | France | SO39 | transfer | resource  | 3 | CW
    """
    assert incomes(play_2(orders, turn="ND39"), "France") == [[0, 6]]


def test_borrowed_resources_can_be_lent_on():
    orders = LOAN.format(2) + "\nok | France | SO39 | transfer | Resources | 7 | USA"
    assert incomes(play_2(orders), "France") == [[1]]


def test_a_loan_needs_an_ally_without_fixed_points_and_otherwise_does_nothing():
    played = play_2(
        """
        not-an-ally      | France | SO39 | transfer | Resources | 1 | Germany
        transfer-to-self | France | SO39 | transfer | Resources | 1 | France
        points-are-fixed | France | SO39 | transfer | Resources | 1 | USSR
        points-are-fixed | France | SO39 | expect   | Resources | 1 |        | USSR
        points-are-fixed | USSR   | SO39 | transfer | Resources | 1 | France
        unknown-name     | France | SO39 | transfer | Factories | 1 | USA
        """
    )
    assert incomes(played, "France", "USSR") == [[6], [20]]
    assert "USSR's production points are fixed at 20," in played.messages


def test_a_production_event_fixes_the_points_from_its_turn():
    orders = (
        LOAN.format(2)
        + "\npoints-are-fixed | Commonwealth | ND39 | transfer | Resources | 3 | France"
    )
    played = play_2(orders, "ok | ND39 | production | France | | 0", turn="JF40")
    assert incomes(played, "France", "Commonwealth") == [[8, 0, 0], [20, 20, 20]]
    assert "France's production points are fixed at 0," in played.messages


def test_a_handout_gives_the_same_reason_as_the_master():
    orders = "points-are-fixed | USA | ND39 | transfer | Resources | 1 | France"
    sheets = WORLD.sheets(
        orders, "ok | SO39 | production | France | | 4", sheets=INDUSTRY, format=2, turn="ND39"
    )
    master = Played(sheets)
    (error,) = (f.message for f in master.report.findings if f.severity == "error")
    assert error in continued_from(sheets, master.verdict.log.turn).messages


def test_in_format_1_nothing_can_be_lent():
    play("points-are-fixed | Commonwealth | SO39 | transfer | Resources | 1 | France")


@pytest.mark.parametrize(
    ("mark", "lenders_row", "points"),
    [
        ("note:counted-on-trust", "", 9),
        ("ok", LOAN.format(3), 9),
        ("warn:promise-not-kept", LOAN.format(1), 7),
        ("warn:promise-not-kept", "ok | Commonwealth | SO39 | transfer | BP | 3 | France", 6),
    ],
)
def test_expected_resources_count_until_the_lenders_orders_are_known(mark, lenders_row, points):
    orders = f"{mark} | France | SO39 | expect | Resources | 3 | | Commonwealth\n{lenders_row}"
    assert incomes(play_2(orders), "France") == [[points]]


def test_a_lock_tells_a_loan_from_a_gift_and_a_gift_keeps_its_fingerprint():
    def locked(item):
        orders = f"any | Commonwealth | SO39 | transfer | {item} | 2 | France"
        (order,) = Played(WORLD.sheets(orders)).verdict.log.orders
        return order.turn, fingerprint("Commonwealth", order.turn, [order], ["BP"])

    turn, gift = locked("BP")
    shared = Transfer(nation="Commonwealth", turn=turn, qty=2, receiver="France")
    assert gift == locked("")[1] == fingerprint("Commonwealth", turn, [shared], ["BP"])
    assert gift != locked("Resources")[1]


@pytest.mark.parametrize(("qty", "points"), [(1, 9), (4, 6), (10, 0), (11, 0)])
def test_bombing_takes_points_on_its_turn_alone_and_never_below_0(qty, points):
    played = play("", f"ok | ND39 | bombing | France | | {qty}", turn="JF40")
    assert incomes(played, "France") == [[10, points, 10]]


def test_bombings_add_up_and_count_after_loans_and_whatever_event_follows():
    events = """
        ok | SO39 | bombing    | France | | 1
        ok | SO39 | bombing    | France | | 2
        ok | SO39 | bombing    | USA    | | 2
        ok | SO39 | production | USA    | | 12
    """
    played = play_2(LOAN.format(5), events)
    assert incomes(played, "France", "USA") == [[10 - 3], [12 - 2]]
    turn = played.verdict.log.turn
    assert questions.explain(played.verdict, "France", "production points", turn, None) == (
        "production points is 7: 10 as the lesser of factories (10 on Nations) and resources "
        "(6 on Nations + 5 from Commonwealth) - 3 bombed."
    )
    assert played.dashboard("France", "Multiple").endswith(
        "x 7 points = 7 BP · 10 factories, 11 resources (5 borrowed), 3 points bombed"
    )
    assert questions.explain_cost(played.verdict, "Commonwealth", 2) == (
        "Row 2 costs nothing. It lends 5 Resources to France."
    )


def test_bombing_comes_before_the_multiple():
    played = play("", "ok | SO39 | bombing | Commonwealth | | 3")
    assert played.figure("Commonwealth", "SO39", "BP income") == 9  # 17 x 0.5 = 8.5


def test_max_counts_borrowed_resources_and_says_how_many_can_be_lent():
    verdict = play_2(LOAN.format(3)).verdict
    assert questions.how_many_more(verdict, "France", {"Item": "INF"})[0] == 9 // 3
    orders = "ok | Commonwealth | SO39 | buy | Infantry | 6"
    lend = {"Item": "transfer Resources", "Where": "France"}
    assert questions.how_many_more(play_2(orders).verdict, "Commonwealth", lend)[0] == 22 - 18


def test_a_power_with_only_resources_or_only_factories_is_still_awaited():
    nations = INDUSTRY.replace("| 10        | 6", "| 0 | 6").replace("| 30        | 30", "| 0 | 0")
    assert play_2(sheets=nations.replace("| 22", "| 0")).verdict.results.idle == {"USA"}

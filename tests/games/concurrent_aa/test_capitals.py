"""Capitals. Each nation has 200 Credits. Russia's income is 14, Germany's 15 and Britain's 8."""

import pytest

from games.concurrent_aa.world import CAPITALS, WORLD, units, with_column
from kit import Played
from land_games import working
from properties import assert_every_snapshot_continues_the_campaign

FALL = "ok | 1 | capture | Germany | | | Moscow\n"
RUSSIA, GERMANY, BRITAIN = (f"Nations!D{row} note:capital-captured" for row in (2, 3, 4))
FORFEIT = "warn:purchase-forfeit | Russia | 1 | buy | Armor | 2 | Karelia\n"


def play(orders="", events=FALL, notes=(RUSSIA,), sheets="", turn=2, **changes):
    setup = CAPITALS + sheets
    return WORLD.play(orders, events, sheets=setup, elsewhere=notes, turn=turn, format=2, **changes)


def available(played, turn=2):
    nations = ("Russia", "Germany", "Britain")
    return [played.figure(nation, turn, "Credits available") for nation in nations]


def moscow_held_by(owner):
    return with_column("Map", "Note").replace("Moscow | land | Russia", f"Moscow | land | {owner}")


def test_every_purchase_is_forfeit_and_the_captor_gets_what_is_left_on_the_next_turn():
    played = play(
        FORFEIT
        + """
        warn:purchase-forfeit | Russia  | 1 | buy | Submarine | 1 | Baltic
        warn:purchase-forfeit | Russia  | 1 | buy | Complex   | 1 | Caucasus
        ok                    | Britain | 1 | buy | Armor     | 1 | England
        """
    )
    assert played.figure("Russia", 1, "Credits forfeited") == 10 + 8 + 15
    assert units(played, "Russia", "Karelia") == {"Infantry": 2}
    assert [played.figure(n, 1, "Credits income") for n in ("Russia", "Germany")] == [0, 15 + 8]
    assert (available(played, 1), available(played)) == ([200] * 3, [0, 200 + 23 + 167, 203])
    assert "Russia lost its capital, Moscow, on this turn, so this purchase" in played.messages
    assert "1, Germany captured the capital of Russia, and took its 167 Credits." in played.messages


def test_the_workings_name_the_capital():
    played = play(FORFEIT)
    assert [working(played, n, 2, "Credits available") for n in ("Russia", "Germany")] == [
        "190 carried over - 190 lost with its capital, Moscow",
        "200 carried over + 23 of last turn's income + 190 captured from Russia",
    ]
    assert working(played, "Russia", 1, "Credits income") == (
        "nothing, since Russia does not hold its capital, Moscow"
    )


@pytest.mark.parametrize(
    ("turn", "qty", "mark"), [(1, 26, "overspent"), (2, 52, "ok"), (2, 53, "overspent")]
)
def test_the_captor_can_spend_them_from_the_next_turn(turn, qty, mark):
    play(f"{mark} | Germany | {turn} | buy | Submarine | {qty} | Baltic")  # 200, then 423.


def test_without_its_capital_a_nation_moves_but_cannot_buy_even_on_the_turn_it_retakes_it():
    played = play(
        """
        no-capital | Russia | 2 | buy  | Infantry | 1 | Karelia
        no-capital | Russia | 2 | buy  | Complex  | 1 | Berlin
        ok         | Russia | 2 | move | Infantry | 2 | Moscow  | Karelia
        ok         | Russia | 3 | buy  | Infantry | 7 | Moscow
        """,
        FALL + "ok | 2 | capture | Russia | | | Moscow",
        turn=3,
    )
    assert played.series("Russia", "Credits income") == [0, 14, 14]
    assert played.series("Russia", "Credits spent") == [0, 0, 14]


def test_a_capital_that_is_retaken_on_the_same_turn_costs_all_but_the_income():
    played = play(
        FORFEIT + "ok | Russia | 2 | buy | Infantry | 7 | Moscow",
        FALL + "ok | 1 | capture | Russia | | | Moscow",
    )
    assert available(played) == [14, 200 + 15 + 190, 208]


def test_of_two_enemies_that_take_it_on_one_turn_the_first_gets_the_credits():
    played = play(
        events=FALL + "ok | 1 | capture | Britain | | | Moscow",
        sheets=CAPITALS.replace("Britain | Allies", "Britain | Axis"),
    )
    assert available(played) == [0, 415, 216]


def test_two_capitals_may_fall_to_one_captor():
    played = play("", FALL + "ok | 1 | capture | Germany | | | England", [RUSSIA, BRITAIN])
    assert available(played) == [0, 200 + 31 + 400, 0]


@pytest.mark.parametrize("step", [1, -1])
def test_nations_that_take_each_others_capitals_swap_what_they_have_left(step):
    events = "".join([FALL, "ok | 1 | capture | Russia | | | Berlin\n"][::step])
    assert available(play(FORFEIT, events, [RUSSIA, GERMANY])) == [200, 190, 208]


def test_a_captor_that_loses_its_own_capital_keeps_what_it_has_taken():
    played = play(FORFEIT, FALL + "ok | 1 | capture | Britain | | | Berlin", [RUSSIA, GERMANY])
    assert available(played) == [0, 190, 200 + 18 + 200]


def test_a_debt_stays_with_its_nation():
    played = play("overspent warn:purchase-forfeit | Russia | 1 | buy | Submarine | 26 | Baltic")
    assert available(played) == [-8, 223, 208]
    assert "which had no Credits left" in played.messages


def test_an_ally_that_takes_it_gets_nothing_but_the_nation_still_lacks_it():
    played = play(
        """
        ok         | Russia | 1 | buy | Armor | 2 | Karelia
        no-capital | Russia | 2 | buy | Armor | 2 | Karelia
        """,
        FALL.replace("Germany", "Britain"),
        notes=(),
    )
    assert available(played) == [190, 215, 216]


def test_a_nation_that_changes_sides_on_that_turn_is_an_enemy():
    events = FALL.replace("Germany", "Britain") + "ok | 1 | side | Britain | Axis"
    assert available(play("", events)) == [0, 215, 416]


@pytest.mark.parametrize(("owner", "held"), [("Britain", "held by Britain"), ("", "neutral")])
def test_a_campaign_may_open_without_a_capital_and_an_enemy_may_take_it_from_others(owner, held):
    played = play(
        "no-capital | Russia | 5 | buy | Armor | 1 | Karelia",
        FALL.replace("1", "6"),
        sheets=moscow_held_by(owner),
        first=5,
        turn=7,
    )
    assert f"Moscow, is {held} at the start" in played.messages
    assert played.series("Russia", "Credits available") == [200, 200, 0]


def test_a_capture_that_changes_nothing_takes_nothing():
    events = FALL.replace("ok", "warn:already-held")
    assert available(play("", events, (), moscow_held_by("Germany"))) == [200, 223, 208]


def test_a_captor_that_is_out_gets_nothing_and_the_amount_is_not_told():
    played = play("", FALL.replace("1", "2") + "ok | 1 | out | Germany", turn=3)
    assert available(played, 3) == [0, 215, 216]
    assert "214" not in played.messages


def test_a_nation_that_is_out_still_loses_its_credits():
    played = play("", FALL.replace("1", "2") + "ok | 1 | out | Russia", turn=3)
    assert available(played, 3) == [0, 215 + 23 + 214, 216]


def test_waivers_place_a_purchase_and_allow_one_but_give_no_income_back():
    played = play(
        FORFEIT.replace("warn", "note")
        + "note:no-capital | Russia | 2 | buy | Armor | 1 | Karelia",
        FALL
        + """
        ok | 1 | waive  | Russia | purchase-forfeit
        ok | 2 | waive  | Russia | no-capital
        ok | 2 | adjust | Russia | Credits | 5
        """,
    )
    assert units(played, "Russia", "Karelia", 2)["Armor"] == 3
    assert played.series("Russia", "Credits left") == [190, 0]
    assert played.series("Russia", "Credits income") == [0, 0]
    assert played.dashboard("Russia", "Complex room") == "Karelia 2 left (4 infantry)"


def test_the_dashboard_offers_no_room_and_a_plan_gets_a_warning():
    played = play("warn:no-capital | Russia | 3 | buy | Armor | 1 | Karelia")
    lines = [played.dashboard("Russia", label) for label in ("Complex room", "New ships go to")]
    assert lines == ["none: you cannot buy without your capital, Moscow", "none"]


def test_a_battle_takes_a_capital_as_an_event_does_but_only_once_it_is_fought():
    attack = "ok | Russia | 1 | move | Infantry | 2 | Poland | Karelia\n"
    buy = "{} | Germany | 1 | buy | Armor | 1 | Berlin"
    sheets = (
        CAPITALS.replace("Berlin", "Poland") + "[Battles]\nTurn|Where|Nation|Item|Qty|Survivors"
    )
    row = "\n1 | Poland | Russia | Infantry | {}"
    played = play(
        attack + buy.format("warn:purchase-forfeit"), "", [GERMANY], sheets + row.format(2)
    )
    assert available(played) == [200 + 17 + 195, 0, 208]
    flags = ["Battles!E2 warn:battle-out-of-date"]
    played = play(attack + buy.format("ok"), "", flags, sheets + row.format(3))
    assert available(played) == [214, 210, 208]


HOUSE = """
    [Nations]
    Nation  | Side   | Credits | Capital | Oil
    Russia  | Allies | 200     | Moscow  | 9
    Germany | Axis   | 200     | Berlin  | 0
    Britain | Allies | 200     | England | 0
    [House rules]
    Rule      | Nation | Item  | Qty | Resource | Where
    resource  |        | Oil
    price     |        | Armor | 3   | Oil
    income    | Russia |       | 4   | Oil
    income    | Russia |       | 5
    transfers | Russia
"""


def test_a_house_resource_is_forfeit_and_not_earned_but_is_not_captured():
    played = play(FORFEIT + "ok | Russia | 1 | transfer | Credits | 90 | Britain", sheets=HOUSE)
    assert "its 10 Credits + 6 Oil are not refunded" in played.messages
    assert [played.figure(n, 2, "Oil available") for n in ("Russia", "Germany")] == [3, 0]
    assert available(played) == [0, 223 + 100, 298]


@pytest.mark.parametrize(
    ("sheets", "format", "notes"),
    [
        (CAPITALS, 1, ["Nations!D1 note:needs-upgrade"]),
        (CAPITALS.replace("Moscow", ""), 2, []),
        ("", 2, []),
    ],
)
def test_without_a_capital_on_the_sheet_or_in_format_1_nothing_of_this_applies(
    sheets, format, notes
):
    orders = (
        "ok | Russia | 1 | buy | Armor | 2 | Karelia\nok | Russia | 2 | buy | Armor | 1 | Karelia"
    )
    played = WORLD.play(orders, FALL, sheets=sheets, format=format, turn=2, elsewhere=notes)
    assert available(played) == [196, 223, 208]


@pytest.mark.parametrize(
    ("typed", "code"), [("Baltic", "capital-at-sea"), ("Mosco", "unknown-name")]
)
def test_a_capital_is_land_on_the_map(typed, code):
    play("", "", [f"Nations!D2 {code}"], CAPITALS.replace("Moscow", typed))


@pytest.mark.parametrize(
    ("more", "idle"),
    [
        ("", set()),
        ("ok | 1 | losses | Russia | Infantry | 2 | Karelia", {"Russia"}),
        (
            "ok | 1 | losses | Russia | Infantry | 2 | Karelia\n"
            "any | 2 | waive | Russia | no-capital",
            set(),
        ),
    ],
)
def test_a_nation_that_can_neither_buy_nor_move_is_not_awaited(more, idle):
    sheets = WORLD.sheets("", FALL + more, sheets=CAPITALS, turn=2, format=2)
    assert Played(sheets).verdict.results.idle == idle


def test_captured_credits_are_part_of_every_later_position():
    events = FALL + "ok | 2 | capture | Russia | | | Berlin\nok | 3 | capture | Russia | | | Moscow"
    sheets = WORLD.sheets(FORFEIT, events, sheets=CAPITALS, turn=4, format=2)
    assert_every_snapshot_continues_the_campaign(sheets)

"""The rules `limit` and `total limit`."""

import pytest

from house_rules.worlds import AA, NAVAL, STEEL, WIF, play, played
from warchest.sheets.planning.questions import explain, how_many_more

OVER, TOTAL = "over-house-limit", "over-total-limit"


@pytest.mark.parametrize(
    ("world", "items", "order"),
    [
        (STEEL, "Fighter", "Germany | 1 | buy | Fighter | {} | Ruhr"),
        (AA, "land", "Russia | 1 | buy | Armor | {} | Moscow"),
        (WIF, "air", "Germany | SO39 | buy | Fighter | {}"),
        (NAVAL, "Searchlights", "England | 1 | buy | Searchlights | {} | Malta"),
    ],
)
@pytest.mark.parametrize(("verb", "code"), [("limit", OVER), ("total limit", TOTAL)])
def test_the_limit_itself_is_legal_and_one_more_is_not(world, items, order, verb, code):
    play(world, f"{verb} | | {items} | 2", f"ok | {order.format(2)}")
    play(
        world, f"{verb} | | {items} | 2", f"{code} | {order.format(2)}\n{code} | {order.format(1)}"
    )
    play(world, f"{verb} | | {items} | 0", f"{code} | {order.format(1)}")


def test_items_count_together_for_each_nation_and_turn_and_are_still_charged():
    result = play(
        AA,
        "limit | Russia; Germany | Armor, Fighter | 2",
        f"""
        ok     | Russia  | 1 | buy | Armor    | 2 | Moscow
        {OVER} | Russia  | 2 | buy | Armor    | 2 | Moscow
        {OVER} | Russia  | 2 | buy | Fighter  | 1 | Moscow
        ok     | Russia  | 2 | buy | Infantry | 3 | Karelia
        ok     | Germany | 2 | buy | Armor    | 2 | Berlin
        ok     | Britain | 2 | buy | Armor    | 5 | England
        """,
        turn=2,
    )
    assert result.figure("Russia", 2, "Credits spent") == 10 + 12 + 6
    assert result.series("Russia", "limit free", "Armor; Fighter") == [0, -1]
    assert result.dashboard("Russia", "House rules") == "Armor/Fighter OVER by 1"


def test_a_row_that_is_illegal_by_itself_does_not_count():
    orders = """
        ok         | Russia | 1 | buy | Armor | 1 | Moscow
        no-complex | Russia | 1 | buy | Armor | 1 | Caucasus
    """
    play(AA, "limit | | Armor | 1", orders)


def test_a_conversion_counts_as_its_new_unit():
    orders = """
        ok   | Germany | 1 | research | Battle tanks 2
        {0}  | Germany | 1 | convert  | Battle tank | 2 |      | Medium tank
        {0}  | Germany | 1 | buy      | Battle tank | 1 | Ruhr
    """
    play(STEEL, "limit | | Battle tank | 2", orders.format(OVER))
    play(STEEL, "limit | | Battle tank | 3\nlimit | | Medium tank | 0", orders.format("ok"))


def test_refunded_units_do_not_count():
    orders = "{} | Germany | 1 | buy | Fighter | 5\nok | Germany | 1 | place | Fighter | {} | Ruhr"
    rule = "total limit | | Fighter | 2"
    within = play(STEEL, rule, orders.format("warn:not-placed warn:over-limit-once-placed", 2))
    assert within.figure("Germany", 1, "total limit free", "Fighter") == 0
    play(STEEL, rule, orders.format(f"warn:not-placed {TOTAL}", 3))


def test_only_the_turns_that_buy_while_the_total_is_too_high_are_flagged():
    result = play(
        AA,
        "total limit | Russia | Armor | 3 | | | 2 | 5",
        f"""
        ok      | Russia | 1 | buy | Armor    | 4 | Moscow
        ok      | Russia | 2 | buy | Armor    | 2 | Moscow
        {TOTAL} | Russia | 3 | buy | Armor    | 2 | Moscow
        ok      | Russia | 4 | buy | Infantry | 1 | Moscow
        {TOTAL} | Russia | 5 | buy | Armor    | 1 | Moscow
        ok      | Russia | 6 | buy | Armor    | 4 | Moscow
        """,
        turn=6,
    )
    assert result.series("Russia", "total limit free", "Armor") == [1, -1, -1, -2]
    assert explain(result.verdict, "Russia", "total limit free", 3, "Armor") == (
        "total limit free in Armor is -1: 3 by House rules row 2 - 2 bought before "
        "- 2 bought on this turn."
    )


@pytest.mark.parametrize(
    ("nation", "used"), [("Russia", "2"), ("", "russia: 2; Germany 3"), ("", "USSR=2")]
)
def test_an_opening_position_says_what_is_used(nation, used):
    rule, order = (
        f"total limit | {nation} | Armor | 3 | | | | | {used}",
        "| Russia | 4 | buy | Armor",
    )
    play(
        AA, rule, f"ok {order} | 1 | Moscow\nok | Britain | 4 | buy | Armor | 3 | England", first=4
    )
    play(AA, rule, f"{TOTAL} {order} | 2 | Moscow", first=4)


def test_a_plan_gets_a_warning_and_a_waiver_allows_it():
    play(AA, "limit | | Armor | 0", f"warn:{OVER} | Russia | 2 | buy | Armor | 1 | Moscow")
    waiver = f"ok | 1 | waive | Russia | {OVER}"
    play(AA, "limit | | Armor | 0", f"note:{OVER} | Russia | 1 | buy | Armor | 1 | Moscow", waiver)


def test_max_stops_at_the_limit_and_names_it():
    rules = "total limit | | Armor | 4 | | | | | | Treaty"
    verdict = played(AA, rules, "any | Russia | 1 | buy | Armor | 3 | Moscow", turn=2).verdict
    number, why = how_many_more(verdict, "Russia", {"Item": "Armor", "Where": "Moscow"})
    assert (number, 'House rules row 2 ("Treaty")' in why) == (1, True)

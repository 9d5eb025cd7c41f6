"""The rules `price` and `resource`."""

import pytest

from house_rules.worlds import AA, NAVAL, OIL, STEEL, WIF, play, played
from warchest.sheets.planning.questions import explain


@pytest.mark.parametrize(
    ("world", "rule", "order", "figure", "spent"),
    [
        (STEEL, "Germany | Fighter | -1", "Germany | 1 | buy | Fighter | 2 | Ruhr", "PU", 14),
        (STEEL, "Britain | Fighter | -1", "Germany | 1 | buy | Fighter | 2 | Ruhr", "PU", 16),
        (STEEL, "| air | 2 | EU", "Germany | 1 | buy | Fighter | 2 | Ruhr", "EU", 4),
        (
            AA,
            "Russia; Britain | sea | -3",
            "Russia | 1 | buy | Carrier | 1 | Baltic",
            "Credits",
            15,
        ),
        (AA, "| Complex | -5", "Russia | 1 | buy | Complex | 1 | Caucasus", "Credits", 10),
        (WIF, "France | air | 2", "France | SO39 | buy | Fighter | 2", "BP", 10),
        (NAVAL, "| Naval crew | 2", "England | 1 | buy | Naval crew | 3", "RP", 9),
        (NAVAL, "| Refit ship | -1", "England | 1 | buy | Refit | 1 | Old", "RP", 0),
    ],
)
def test_a_price_rule_changes_what_is_spent_in_every_game(world, rule, order, figure, spent):
    nation = order.split(" |")[0]
    result = play(world, f"price | {rule}", f"ok | {order}")
    assert result.figure(nation, world.first, f"{figure} spent") == spent


def test_a_unit_hides_the_class_of_its_name():
    prices = "[Prices]\nItem | Class | BP | Turns\nArmor | Armor | 6 | 4\nMech | Armor | 5 | 3"
    orders = "ok | Germany | SO39 | buy | Armor\nok | Germany | SO39 | buy | Mech"
    result = play(WIF, "price | | armor | -2", orders, sheets=prices)
    assert result.figure("Germany", "SO39", "BP spent") == 4 + 5


def test_a_unit_that_is_named_twice_in_a_row_gets_the_change_once():
    result = play(
        STEEL, "price | | Fighter; air | 1", "ok | Germany | 1 | buy | Fighter | 1 | Ruhr"
    )
    assert result.figure("Germany", 1, "PU spent") == 9


def test_rows_add_up_and_only_then_is_the_price_kept_from_going_below_0():
    orders = (
        "ok | Germany | 1 | buy | Fighter | 1 | Ruhr\nok | Japan | 1 | buy | Fighter | 1 | Honshu"
    )
    result = play(STEEL, "price | | Fighter | -20\nprice | Germany | air | 15", orders)
    assert [result.figure(n, 1, "PU spent") for n in ("Germany", "Japan")] == [3, 0]
    assert "no price is below 0" in explain(result.verdict, "Japan", "2", 1, None)


def test_it_comes_after_technology_and_infantrys_scaling():
    result = play(
        STEEL,
        "price | | Fighter | -1\nprice | | Infantry | 1 | MP",
        """
        ok | Germany | 5 | research | Fighters 1
        ok | Germany | 5 | buy      | Fighter  | 1 | Ruhr
        ok | Germany | 5 | buy      | Infantry | 2 | Ruhr
        """,
        first=5,
    )
    assert [result.figure("Germany", 5, f"{r} spent") for r in ("PU", "MP")] == [6 + 2, 2 * 3]
    assert result.dashboard("Germany", "Infantry price").startswith("Infantry 1 PU + 3 MP")


def test_a_conversion_keeps_its_price_and_a_refund_gives_back_what_was_paid():
    result = play(
        STEEL,
        "price | | Battle tank; Fighter | 3",
        """
        ok              | Germany | 1 | research | Battle tanks 2
        ok              | Germany | 1 | convert  | Battle tank | 2 | | Medium tank
        warn:not-placed | Germany | 1 | buy      | Fighter     | 3
        ok              | Germany | 1 | place    | Fighter     | 1 | Ruhr
        """,
    )
    assert result.figure("Germany", 1, "PU spent") == 2 * 2 + 11


def test_both_of_its_turns_are_included():
    orders = "\n".join(f"ok | Russia | {turn} | buy | Armor | 1 | Moscow" for turn in range(1, 5))
    result = play(AA, "price | Russia | Armor | -2 | | | 2 | 3", orders, turn=4)
    assert result.series("Russia", "Credits spent") == [5, 3, 3, 5]


def test_the_working_cites_the_row_and_its_note():
    rules = "limit | | Carrier | 9\nprice | Russia | Armor | -2 | | | | | | Tankograd"
    verdict = played(AA, rules, "any | Russia | 1 | buy | Armor | 2 | Moscow").verdict
    assert explain(verdict, "Russia", "2", 1, None) == (
        "Row 2 costs 6 Credits: 2 x (3 Credits): Armor (listed at 5 Credits); "
        '2 Credits less by House rules row 3 ("Tankograd").'
    )


def test_a_new_resource_is_earned_adjusted_spent_and_carried_over():
    result = play(
        STEEL,
        "resource | | Oil\nincome | Germany | | 3 | oil",
        """
        ok        | Germany | 1 | buy | Medium tank | 2 | Ruhr
        overspent | Germany | 2 | buy | Medium tank | 3 | Ruhr
        ok        | Germany | 2 | buy | Fighter     | 1 | Ruhr
        """,
        "ok | 2 | adjust | Germany | Oil | 1",
        sheets=OIL,
        turn=3,
    )
    figures = ("available", "spent", "left", "income")
    assert [result.series("Germany", f"Oil {name}") for name in figures] == [
        [5, 5, 2],
        [4, 6, 0],
        [1, -1, 2],
        [3, 3, 3],
    ]
    assert result.series("Britain", "Oil available") == [0, 0, 0]


@pytest.mark.parametrize(
    ("world", "nation", "has"), [(WIF, "France", 3), (NAVAL, "England", 3), (AA, "Russia", 0)]
)
def test_its_income_can_be_spent_when_the_games_own_can(world, nation, has):
    result = play(world, "resource | | Oil\nincome | | | 3 | Oil")
    assert [result.figure(nation, world.first, f"Oil {n}") for n in ("income", "available")] == [
        3,
        has,
    ]


def test_it_carries_over_where_the_games_own_points_are_lost():
    rules, lost = "resource | | Oil\nincome | | | 3 | Oil", {"Save build points": "no"}
    result = played(WIF, rules, settings=lost, turn="ND39")
    assert result.series("France", "Oil available") == [3, 6]
    assert result.series("France", "BP available") == [10, 10]


def test_a_rulebook_price_can_gain_a_part_in_it():
    rules = "resource | | Coal\nprice | | Naval crew | 2 | Coal\nincome | | | 3 | Coal"
    result = play(NAVAL, rules, "overspent | England | 1 | buy | Naval crew | 2")
    assert [result.figure("England", 1, f"{r} spent") for r in ("RP", "Coal")] == [2, 4]


def test_outside_its_nations_and_turns_a_resource_is_neither_paid_nor_earned():
    result = play(
        STEEL,
        "resource | Germany | Oil | | | | 2\nincome | | | 3 | Oil",
        """
        ok | Germany | 1 | buy | Medium tank | 4 | Ruhr
        ok | Germany | 2 | buy | Medium tank | 2 | Ruhr
        ok | Britain | 2 | buy | Medium tank | 4 | England
        """,
        sheets=OIL,
        turn=2,
    )
    assert result.series("Germany", "Oil spent") == [0, 4]
    assert result.series("Germany", "Oil income") == [0, 3]
    assert result.series("Britain", "Oil left") == result.series("Britain", "Oil income") == [0, 0]


def test_without_the_rule_or_in_format_1_the_column_is_the_users_own():
    order = "ok | Britain | 1 | buy | Medium tank | 4 | England"
    play(STEEL, "", order, sheets=OIL)
    sheets = f"{OIL}\n[House rules]\nRule | Item\nresource | Oil"
    STEEL.play(order, sheets=sheets, elsewhere=["House rules!A1 note:needs-upgrade"])

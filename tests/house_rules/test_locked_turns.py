"""A rule that makes a locked or played turn illegal is named, with a From turn that cures it."""

import re

import pytest

from house_rules.worlds import AA, played, sheets_of
from kit import Played
from warchest.sheets import actions

INNOCENT = "price | Russia | Infantry | 1\nincome | Germany | | -3\nlimit | | Bomber | 1\n"
POOR = "any | 1 | adjust | Russia | Credits | -170"
ARMOR = "any | Russia | 1 | buy | Armor | 6 | Moscow\nany | Russia | 2 | buy | Armor | 2 | Moscow"


def locked(rules, then, orders=ARMOR, turn=2):
    """Lock Russia's turn under some rules, and then change them."""
    before = sheets_of(AA, rules, orders, POOR, turn=turn)
    (edits,) = actions.lock(Played(before).verdict, "Russia")
    lock = f"\nany | Russia | {turn} | lock | {[*edits.cells.values()][-1]}"
    return played(AA, then, orders + lock, POOR, turn=turn)


@pytest.mark.parametrize(
    "rule",
    [
        "price | | Armor | 1 | | | {}",
        "limit | | land | 1 | | | {}",
        "total limit | | Armor | 7 | | | {}",
        "income | Russia | | -5 | | | {}",
        "payment | Russia | | 3 | | Germany | {}",
    ],
)
def test_a_new_rule_is_named_and_the_suggested_turn_cures_it(rule):
    result = locked(INNOCENT, INNOCENT + rule.format(""))
    assert result.verdict.errors
    for error in result.verdict.errors:
        assert set(re.findall(r"House rules row (\d+)", error.message)) == {"5"}
        assert error.message.endswith("start the change with From turn 3.")
    assert "House rules!G5 warn:breaks-locked-turn" in result.findings
    assert locked(INNOCENT, INNOCENT + rule.format(3)).findings == []


def test_a_new_resource_is_named():
    prices = "[Prices]\nItem | Kind | Credits | Oil\nArmor | land | 5 | 1\n[Forces]"
    (error, _) = played(AA, "resource | | Oil", ARMOR, sheets=prices, turn=2).verdict.errors
    assert error.message.endswith(
        "Turn 1 is over: if House rules row 2 is new or edited, start the change with From turn 2."
    )


@pytest.mark.parametrize(
    ("rule", "edited"),
    [
        ("price | | Armor | -2", "price | | Armor | -1"),
        ("price | | Armor | -2", "price | | Armor | -2 | | | 2"),
        ("payment | Britain | | 10 | | Russia", "payment | Britain | | 9 | | Russia"),
    ],
)
def test_a_benefit_that_was_cut_is_named(rule, edited):
    orders = "any | Russia | 1 | buy | Armor | 8 | Moscow"
    (error,) = locked(INNOCENT + rule, INNOCENT + edited, orders, turn=1).verdict.errors
    assert "Turn 1 is locked: if House rules row 5 is new or edited" in error.message


def test_a_route_that_was_closed_is_named():
    orders = "any | Russia | 1 | transfer | | 3 | Britain"
    result = locked("transfers | Russia", "transfers | Germany", orders, turn=1)
    assert "if House rules row 2 is new or edited" in result.verdict.errors[0].message


def test_no_rule_is_blamed_for_an_open_turn_an_edited_one_or_another_cause():
    dear, too_many = "price | | Armor | 1", "any | Russia | 1 | buy | Armor | 7 | Moscow\n"
    for result in (
        played(AA, dear, too_many, POOR),
        played(AA, dear, too_many + "any | Russia | 1 | lock | L-0000-0000-0000", POOR),
        played(AA, INNOCENT, too_many, POOR, turn=2),
    ):
        assert "Russia!D2 overspent" in result.findings
        assert "From turn" not in result.messages


def test_a_resource_that_now_starts_later_is_named_and_a_route_for_another_one_is_not():
    oil, route = (
        "resource | | Oil | | | | {}\npayment | Britain | | 1 | Oil | Russia\n",
        "transfers | | | | Oil",
    )
    orders = "any | Russia | 1 | transfer | Oil | 1 | Britain"
    (error,) = played(AA, oil.format(2) + route, orders, turn=2).verdict.errors
    assert "gives Russia or Britain Oil now" in error.message
    assert "if House rules row 2 is new or edited" in error.message
    (error,) = played(AA, oil.format(1) + route, orders.replace("Oil", ""), turn=2).verdict.errors
    assert "new or edited" not in error.message

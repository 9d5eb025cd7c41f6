"""Each change that a house rule's finding proposes is made, and seen to work."""

from curing import Cures, assert_cured, cutting, removing, typing
from house_rules.worlds import AA, STEEL, sheets_of
from kit import Played

CURES = Cures(AA)
R = "any | Russia | 1 | "


def cure(code, rules, orders="", world=AA, **changes):
    return CURES.of(code, [sheets_of(world, rules, orders, **changes)])


BUYS = f"{R}buy | Armor | 3 | Moscow\n{R}buy | Fighter | 2 | Moscow"
cure("over-house-limit", "limit | | Armor; air | 2", BUYS)(cutting(r"Remove (\d+)"))
for used in (1, 5):
    rule = f"total limit | Russia | Armor; air | 3 | | | | | {used}"
    cure("over-total-limit", rule, BUYS)(cutting(r"Remove (\d+)"))
UNPLACED = "any | Germany | 1 | buy | Fighter | 3"
cure("over-limit-once-placed", "limit | | air | 1", UNPLACED, STEEL)(cutting(r"Remove (\d+)"))


@cure("no-transfers-rule", "", f"{R}transfer | | 3 | Britain")
def remove_or_allow(faulty):
    sheet = faulty.says("Remove this row, or have a transfers row added to (.*)\\.")
    yield faulty.remove()
    yield faulty.add(sheet, Rule="transfers")


cure("no-transfers-rule", "transfers | | | | | Germany", f"{R}transfer | | 3 | Britain")(
    typing(r"may transfer Credits to (\w+)")
)
cure(
    "no-transfers-rule", "transfers | | | | EU", "any | Japan | 1 | transfer | | 3 | Germany", STEEL
)(typing(r"may transfer (\w+)"))
cure("impossible-house-rule", "price | | Armor | 1 | | Moscow")(typing('Clear "Moscow"', None))
cure("impossible-house-rule", "price | | Armor | 1 | | | 5 | 3")(typing("or Until turn", 5))
cure("idle-house-rule", "price | | Armor | 0")(removing("or remove the row"))


@cure("idle-house-rule", "resource | | Oil")
def use_it(faulty):
    name = faulty.says(r"Add a column (\w+) to Nations and to Prices, or give it an income rule")
    yield faulty.add(Rule="income", Qty=1, Resource=name)


LOCK = Played(sheets_of(AA, "", f"{BUYS}\n{R}lock")).messages.split()[-3]
cure("breaks-locked-turn", "limit | | Armor | 2", f"{BUYS}\n{R}lock | {LOCK}")(
    typing(r"give it From turn (\d+)")
)


@CURES.each_case
def test_the_cure_works(sheets, cures, how):
    assert assert_cured(sheets, cures, **how)


def test_every_rule_that_proposes_a_change_has_a_case():
    CURES.assert_they_cover("warchest_rules.engine.house", {"payment-on-trust", "payment-short"})

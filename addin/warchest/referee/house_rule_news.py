"""What the news says of the house rules."""

from collections.abc import Iterator

from warchest.sheets.check import Verdict
from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.engine.house.wording import in_words
from warchest_rules.model.house_rules import HouseRule, PaymentRule


def changes(master: Verdict) -> Iterator[str]:
    """Yield the rules that start on the current turn, and those that ended with the last."""
    rules, now = (
        HouseRules(master.log.setup.rows(HouseRule), master.game.resources),
        master.log.turn,
    )
    for rule in rules.rows:
        before, since = (
            {n for n in master.nations if rules.binds(rule, n, t)} for t in (now - 1, now)
        )
        if since - before or (before and not since):
            sentence = in_words(rules, rule, master.game.calendar)
            note = f" ({rule.note})" if rule.note else ""
            yield f"{'New' if since else 'Ended'}: {sentence}{note}"


def payments(master: Verdict, nation: str, turn: int) -> Iterator[str]:
    """Yield what a nation paid and was paid on a turn."""
    for when, own, resource, rule, amount, other in master.results.effects:
        if (when, own) == (turn, nation) and isinstance(rule, PaymentRule):
            who = f"{other} paid you" if nation == rule.payee else f"You paid {other}"
            due = f" of the {rule.qty} due" if abs(amount) < rule.qty else ""
            yield f"{who} {abs(amount)} {resource}{due}, by {rule.cited}."

"""What the news says of the house rules."""

from collections.abc import Iterator

from warchest.sheets.check import Verdict
from warchest_rules.model.house_rules import HouseRule, PaymentRule


def changes(master: Verdict) -> Iterator[str]:
    """Yield the rules that start on the current turn, and those that ended with the last."""
    now = master.log.turn
    for rule in master.log.setup.rows(HouseRule):
        sentence = master.book.said_back[rule.origin] + (f" ({rule.note})" if rule.note else "")
        if rule.from_turn == now:
            yield f"New: {sentence}"
        elif rule.until_turn == now - 1:
            yield f"Ended: {sentence}"


def payments(master: Verdict, nation: str, turn: int) -> Iterator[str]:
    """Yield what a nation paid and was paid on a turn."""
    for when, own, resource, rule, amount, other in master.results.effects:
        if (when, own) == (turn, nation) and isinstance(rule, PaymentRule):
            who = f"{other} paid you" if nation == rule.payee else f"You paid {other}"
            due = f" of the {rule.qty} due" if abs(amount) < rule.qty else ""
            yield f"{who} {abs(amount)} {resource}{due}, by {rule.cited}."

"""Carrying out `payment` rules."""

from dataclasses import replace
from typing import Any

from warchest_rules.engine.results import Effect
from warchest_rules.engine.turn import Turn
from warchest_rules.model.findings import Level, Rule
from warchest_rules.model.house_rules import PaymentRule

PAYMENT_ON_TRUST = Rule(
    "payment-on-trust",
    Level.NOTE,
    "{row.qty} {resource} from {payer} is counted on trust: a payer that is short pays less.",
    why="What a payer really has may be secret, so the payee's handout counts the whole payment. "
    "The referee's check counts what is paid.",
    example="France is to pay Germany 3 BP a turn, and Germany opens its handout.",
)
PAYMENT_SHORT = Rule(
    "payment-short",
    Level.NOTE,
    "By the balances in this workbook, {payer} can pay only {paid} of its {row.qty} {resource} on "
    "this turn.",
    why="A payer that is short pays what it has, and one in debt pays nothing. The rest is not "
    "owed later.",
    example="France is to pay 3 BP a turn, and has 2.",
)


def pay(turn: Turn[Any]) -> None:
    """Make the turn's payments, top to bottom. None goes to or from a nation that is out."""
    rules = turn.house_rules
    for rule in rules.every(PaymentRule):
        if rule.payee in turn.out or not rules.uses(
            rule.payee, rules.resource_of(rule), turn.number
        ):
            continue
        for payer in rule.nations or turn.treasury.nations:
            is_due = payer != rule.payee and rules.binds(rule, payer, turn.number)
            if is_due and payer not in turn.out:
                _pay(turn, rule, payer)


def _pay(turn: Turn[Any], rule: PaymentRule, payer: str) -> None:
    treasury, resource, payee = turn.treasury, turn.house_rules.resource_of(rule), rule.payee
    paid = max(min(rule.qty, treasury.account(payer, resource).available), 0)
    why = f"by {rule.cited}" if paid == rule.qty else f"of the {rule.qty} due by {rule.cited}"
    treasury.add(payer, resource, -paid, f"paid to {payee}, {why}")
    is_on_trust = payee == turn.viewer
    received, how = (rule.qty, f"on trust, by {rule.cited}") if is_on_trust else (paid, why)
    treasury.add(payee, resource, received, f"from {payer}, {how}")
    turn.results.effects += [
        Effect(turn.number, payer, resource, rule, -paid, payee),
        Effect(turn.number, payee, resource, rule, received, payer),
    ]
    told = [PAYMENT_ON_TRUST] if is_on_trust else []
    if (
        paid < rule.qty
        and turn.viewer in (None, payer, payee)
        and payer not in turn.results.unknown
    ):
        told.append(PAYMENT_SHORT)
    for kind in told if turn.is_current else ():
        note = kind.on(rule, "Qty", resource=resource, payer=payer, paid=paid)
        turn.report([replace(note, nation=turn.viewer or payer, turn=turn.number)])

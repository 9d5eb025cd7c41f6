"""The transfers that `transfers` rules allow."""

from dataclasses import replace
from typing import Any

from warchest_rules.engine.turn import Turn
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.house_rules import SHEET, ResourceRule, TransfersRule
from warchest_rules.model.transfers import Expect, Transfer
from warchest_rules.text.wording import listed

NO_TRANSFERS_RULE = Rule(
    "no-transfers-rule",
    Level.BREACH,
    "No house rule lets {row.giver} transfer {resource} to {row.receiver} on this turn. {fix}",
    why="A game without transfers of its own gets them from a transfers row on House rules. So "
    "does a resource that a house rule has added.",
    example="A house rule lets Germany transfer EU, and it transfers PU.",
)
_MOST_NAMED = 3


def allowing(turn: Turn[Any], row: Transfer | Expect, resource: str) -> TransfersRule | None:
    """Return the first rule that allows a transfer, if one does."""
    rules = turn.house_rules
    if not rules.uses(row.receiver, resource, turn.number):
        return None
    is_ally = turn.sides.allied(row.giver, row.receiver)
    for rule in rules.in_force(TransfersRule, row.giver, turn.number):
        reaches = row.receiver in rule.receivers if rule.receivers else is_ally
        if reaches and rules.resource_of(rule) == resource:
            return rule
    return None


def refusal(turn: Turn[Any], row: Transfer | Expect, resource: str, header: str) -> Finding:
    """Return the error for a transfer that only a house rule could allow."""
    rules = turn.house_rules
    own = {rules.resource_of(r) for r in rules.in_force(TransfersRule, row.giver, turn.number)}
    fix = allowed(turn, row) or f"Remove this row, or have a transfers row added to {SHEET}."
    lacking = [n for n in (row.giver, row.receiver) if not rules.uses(n, resource, turn.number)]
    if lacking:
        fix = f"No resource row gives {listed(lacking, 'or')} {resource} now, so remove this row."
    elif own and resource not in own:
        header = "Item"
        fix += "" if row.resource else f" An empty Item means {resource}."
    finding = NO_TRANSFERS_RULE.on(row, header, resource=resource, fix=fix)
    adding = tuple(rule for rule in rules.every(ResourceRule) if resource in rule.names)
    return replace(finding, cause=adding) if lacking else with_rules(turn, finding, resource)


def allowed(turn: Turn[Any], row: Transfer | Expect) -> str:
    """Return a sentence on what the house rules let a row's giver transfer, if anything."""
    rules = turn.house_rules
    routes = [
        f"{rules.resource_of(rule)} to {rule.to_whom} by {rule.cited}"
        for rule in rules.in_force(TransfersRule, row.giver, turn.number)[:_MOST_NAMED]
    ]
    return f"{row.giver} may transfer {listed(routes)}." if routes else ""


def with_rules(turn: Turn[Any], finding: Finding, resource: str) -> Finding:
    """Return a refusal that knows the rules of which one may have allowed the transfer before."""
    rules = turn.house_rules
    alike = (rule for rule in rules.every(TransfersRule) if rules.resource_of(rule) == resource)
    return replace(finding, cause=tuple(alike))

"""Naming the house rules that may have made a locked or played turn illegal.

Such a turn was legal once, so a rule has probably been added or edited since. The workbook does
not say which. So the rules named are those that explain the error, or else all that bear on it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.engine.locks import LOCK_BROKEN
from warchest_rules.engine.results import Results
from warchest_rules.engine.treasury import Shortfall
from warchest_rules.model.calendar import Calendar
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.house_rules import HouseRule, IncomeRule, PaymentRule, PriceRule
from warchest_rules.model.records import CampaignLog, Lock
from warchest_rules.text.wording import listed

BREAKS_LOCKED_TURN = Rule(
    "breaks-locked-turn",
    Level.WARNING,
    "{nation}'s turn {turn} is locked, and is now illegal. If this rule is new, give it From turn "
    "{free}. If it was edited, put it back, and add a row from that turn.",
    why="Every turn is replayed under the house rules as they are now. To leave the past as it "
    "was, a change needs a row of its own, with a From turn that nobody has locked. The row that "
    "it replaces gets an Until turn.",
    example="On turn 4 a rule without a From turn forbids the Battleship bought on turn 1.",
)
_ADVICE = (
    "Turn {turn} is {state}: if {rules} is new or edited, start the change with From turn {free}."
)
_MOST_NAMED = 4


def with_rules_named(
    rules: HouseRules, results: Results, log: CampaignLog, calendar: Calendar
) -> Iterator[Finding]:
    """Yield the findings. An error on a locked or played turn names its rules."""
    locked = {(o.nation, o.turn) for o in log.orders if isinstance(o, Lock) and o.fingerprint}
    edited = {(f.nation, f.turn) for f in results.findings if f.rule is LOCK_BROKEN}
    free = calendar.label(max([log.turn, *(turn + 1 for _, turn in locked)]))
    suspects: dict[tuple[object, ...], Sequence[HouseRule]] = {}
    flagged: set[HouseRule] = set()
    for finding in results.findings:
        nation, turn = finding.nation, finding.turn
        if finding.severity != "error" or not finding.cause or nation is None or turn is None:
            yield finding
            continue
        key, is_locked = (nation, turn, finding.cause), (nation, turn) in locked
        if key not in suspects:
            was_legal = (is_locked or turn < log.turn) and (nation, turn) not in edited
            found = _suspects(rules, results, nation, turn, finding.cause) if was_legal else []
            suspects[key] = sorted(found, key=rules.rows.index)[-_MOST_NAMED:]
        told = {"turn": calendar.label(turn), "state": "locked" if is_locked else "over"}
        if named := suspects[key]:
            cited = (r.place if r.cited in finding.message else r.cited for r in named)
            advice = _ADVICE.format(rules=listed(cited, "or"), free=free, **told)
            finding = replace(finding, message=f"{finding.message} {advice}")
        yield finding
        if is_locked and len(named) == 1 and (rule := named[0]) not in flagged:
            flagged.add(rule)
            warning = BREAKS_LOCKED_TURN.on(rule, "From turn", nation=nation, free=free, **told)
            yield replace(warning, nation=nation, turn=turn)


def _suspects(
    rules: HouseRules, results: Results, nation: str, turn: int, cause: tuple[object, ...]
) -> list[HouseRule]:
    """Return the rules that have cost a nation what it lacks, or that could have given it that."""
    if not isinstance(cause, Shortfall):
        return [rule for rule in cause if isinstance(rule, HouseRule)]
    cost: Counter[HouseRule] = Counter()
    for effect in results.effects:
        if (effect.nation, effect.resource) == (nation, cause.resource) and effect.turn <= turn:
            cost[effect.rule] -= effect.amount
    if enough := [rule for rule, amount in cost.items() if amount >= cause.amount]:
        return enough
    if (+cost).total() >= cause.amount:
        return list(+cost)
    bought = {(p.item, p.kind) for p in results.purchases if p.nation == nation and p.turn <= turn}
    helping: list[PriceRule | IncomeRule | PaymentRule] = [
        *(r for r in rules.every(IncomeRule, nation) if r.qty > 0),
        *(r for r in rules.every(PaymentRule) if r.payee == nation),
        *(
            r
            for r in rules.every(PriceRule, nation)
            if r.qty < 0 and any(r.covers(*b) for b in bought)
        ),
    ]
    return [rule for rule in helping if rules.resource_of(rule) == cause.resource]

"""Finding the house rules that contradict themselves, or can never apply."""

from collections.abc import Iterator, Sequence

from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.model.calendar import Calendar
from warchest_rules.model.columns import Declares, columns_of
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.house_rules import (
    HouseRule,
    IncomeRule,
    InResource,
    ItemRule,
    PaymentRule,
    PriceRule,
    ResourceRule,
    TotalLimitRule,
    TransfersRule,
)
from warchest_rules.model.records import Nation, Priced, Setup

IMPOSSIBLE_HOUSE_RULE = Rule(
    "impossible-house-rule",
    Level.FAULT,
    "{problem}. {fix}",
    why="A house rule that cannot be what was meant is an error, so that no order is judged "
    "without it. To keep a row for later, give it a From turn.",
    example="A rule runs from turn 5 until turn 3.",
)
IDLE_HOUSE_RULE = Rule(
    "idle-house-rule",
    Level.WARNING,
    "This rule changes nothing, since {reason}. {fix}",
    why="A row that can never change a number is probably a mistake.",
    example="A rule takes 1 MP off the price of a Fighter, which costs no MP.",
)


def check_row(rule: HouseRule, calendar: Calendar) -> Iterator[Finding]:
    """Yield the errors for which a row is left out."""

    def impossible(header: str, problem: str, fix: str) -> Finding:
        return IMPOSSIBLE_HOUSE_RULE.on(rule, header, problem=problem, fix=fix)

    if rule.from_turn is not None and not rule.holds_on(rule.from_turn):
        problem = f"This rule ends before it starts on turn {calendar.label(rule.from_turn)}"
        yield impossible("Until turn", problem, "Correct From turn or Until turn.")
    if isinstance(rule, PaymentRule) and rule.payees[1:]:
        yield impossible("Where", "A payment goes to one nation", "Give each payee its own row.")
    elif isinstance(rule, PaymentRule) and rule.payee in rule.nations:
        fix = "Put who pays in Nation, and who is paid in Where."
        yield impossible("Where", f"{rule.payee} would pay itself", fix)
    elif len(rule.nations) == 1 and _other_nations(rule) == rule.nations:
        fix = "Put who gives in Nation, and who receives in Where."
        yield impossible("Where", f"{rule.nations[0]} could transfer only to itself", fix)
    for nation, number in rule.used if isinstance(rule, TotalLimitRule) else ():
        if nation is None and len(rule.nations) != 1:
            fix = f"Name the nation too, with a colon before the {number}."
            yield impossible("Used", "This rule is for several nations", fix)
        elif nation and not rule.is_for(nation):
            yield impossible("Used", f"This rule is not for {nation}", "Correct Nation or Used.")


def check_idle(
    rules: HouseRules, setup: Setup, turns: range, calendar: Calendar
) -> Iterator[Finding]:
    """Warn of each rule that changes nothing on any of `turns`, which a campaign can reach."""
    for rule in rules.rows:
        for header, reason, fix in _why_idle(rules, rule, setup, turns, calendar):
            yield IDLE_HOUSE_RULE.on(rule, header, reason=reason, fix=fix)
            break


def _why_idle(
    rules: HouseRules, rule: HouseRule, setup: Setup, turns: range, calendar: Calendar
) -> Iterator[tuple[str, str, str]]:
    """Yield the cell at fault, the reason and the fix."""
    own, prices = _turns_of(rule, turns), setup.rows(Priced)
    if not own and rule.until_turn is not None and rule.until_turn < turns.start:
        reason = f"it ends before First turn, {calendar.label(turns.start)}"
        yield "Until turn", reason, "Correct Until turn, or remove the row."
    elif not own:
        yield "From turn", "no campaign lasts that long", "Correct From turn."
    if isinstance(rule, PriceRule | IncomeRule) and not rule.qty:
        yield "Qty", "Qty is 0", "Correct Qty, or remove the row."
    if isinstance(rule, InResource) and (resource := rules.resource_of(rule)) in rules.added:
        adding = [other for other in rules.every(ResourceRule) if resource in other.names]
        during = [other for other in adding if _turns_of(other, own)]
        having = {n.name for n in setup.rows(Nation) if any(r.is_for(n.name) for r in during)}
        ones, others = (
            having.intersection(n or having) for n in (rule.nations, _other_nations(rule))
        )
        needs_two = isinstance(rule, PaymentRule | TransfersRule)
        if not (ones and others) or (needs_two and len(ones | others) < 2):
            reason = (
                f"{adding[0].place} gives {resource} to too few of its nations, or on other turns"
            )
            yield "Resource", reason, "Correct one of the two rows."
    if isinstance(rule, ItemRule) and own:
        yield from _why_no_item_fits(rules, rule, prices, own)
    if isinstance(rule, ResourceRule):
        for name in (name for name in rule.names if not _is_in_use(rules, setup, name)):
            fix = f"Add a column {name} to Nations and to Prices, or give it an income rule."
            yield "Item", f"nothing has, earns or costs {name}", fix


def _turns_of(rule: HouseRule, turns: range) -> range:
    first = turns.start if rule.from_turn is None else max(rule.from_turn, turns.start)
    return range(
        first, turns.stop if rule.until_turn is None else min(rule.until_turn + 1, turns.stop)
    )


def _other_nations(rule: HouseRule) -> tuple[str, ...]:
    if isinstance(rule, PaymentRule):
        return rule.payees
    return rule.receivers if isinstance(rule, TransfersRule) else ()


def _why_no_item_fits(
    rules: HouseRules, rule: ItemRule, prices: Sequence[Priced], turns: range
) -> Iterator[tuple[str, str, str]]:
    """Judge by the rows of Prices. An item without one has a price from the game's rulebook."""
    rows = [row for row in prices if rule.covers(row.name, row.kind)]
    if not rule.units <= {row.name for row in rows}:
        return
    names = rule.items_in_words("or", "unit")
    is_declared_there = all(isinstance(columns_of(type(r))["name"].kind, Declares) for r in rows)
    if is_declared_there and all((row.from_turn or 0) > turns[-1] for row in rows):
        yield "Item", f"no {names} is on sale on its turns", "Correct its turns, or Prices."
    if isinstance(rule, PriceRule) and rule.qty < 0:
        resource = rules.resource_of(rule)
        raising = (
            r for r in rules.every(PriceRule) if r.qty > 0 and rules.resource_of(r) == resource
        )
        is_raised = any(other.covers(row.name, row.kind) for other in raising for row in rows)
        if not is_raised and not any(row.cost.get(resource) for row in rows):
            yield "Resource", f"Prices gives no {names} a price in {resource}", "Correct Resource."


def _is_in_use(rules: HouseRules, setup: Setup, resource: str) -> bool:
    amounts = [
        *(row.balances for row in setup.rows(Nation)),
        *(row.cost for row in setup.rows(Priced)),
    ]
    named = (rule.resource for rule in rules.rows if isinstance(rule, InResource))
    return resource in named or any(each.get(resource) for each in amounts)

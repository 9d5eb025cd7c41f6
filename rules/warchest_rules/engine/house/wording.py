"""Saying a house rule back in plain words."""

from collections.abc import Iterator

from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.model.calendar import Calendar
from warchest_rules.model.house_rules import (
    UNITS,
    HouseRule,
    IncomeRule,
    InResource,
    ItemRule,
    LimitRule,
    PaymentRule,
    PriceRule,
    ResourceRule,
    TotalLimitRule,
    TransfersRule,
)
from warchest_rules.text.wording import listed, quoted


def in_words(rules: HouseRules, rule: HouseRule, calendar: Calendar) -> str:
    """Return a sentence such as `From turn 3, Germany pays 1 PU less for each Submarine.`"""
    resource = rules.resource_of(rule) if isinstance(rule, InResource) else ""
    adding = [other for other in rules.every(ResourceRule) if resource in other.names]
    is_partial = adding and all(r.nations or r.from_turn or r.until_turn for r in adding)
    proviso = f", while {resource} counts for it" if is_partial else ""
    said = f"{_who(rule)} {_what(rule, resource)}"
    if isinstance(rule, LimitRule) and not rule.qty and not rule.nations:
        said = f"no nation may buy {rule.items_in_words()}"
    sentence = f"{_when(rule, calendar)}, {said}{proviso}."
    return " ".join([sentence, *_caveats(rules, rule)])


def said_back(rules: HouseRules, rule: HouseRule, calendar: Calendar) -> str:
    """Return the text for the rule's own row. Unlike `in_words` it has Used, which is secret."""
    used = rule.used if isinstance(rule, TotalLimitRule) else ()
    counts = listed(f"{number} by {nation}" if nation else number for nation, number in used)
    return in_words(rules, rule, calendar) + (f" Counted as bought: {counts}." if used else "")


def _caveats(rules: HouseRules, rule: HouseRule) -> Iterator[str]:
    """Yield what a reader might take the rule to cover, although it does not."""
    for kind, units in rule.left_out if isinstance(rule, ItemRule) else ():
        whole = quoted(kind + UNITS)
        yield f"It leaves out {listed(units)}: {whole} in Item would cover those too."
    if isinstance(rule, TotalLimitRule) and (start := rule.from_turn) is not None:
        ended = (r for r in rules.every(TotalLimitRule) if r.until_turn == start - 1)
        if any({*other.items} & {*rule.items} for other in ended):
            yield "This total starts again: earlier purchases count only if they are in Used."


def _when(rule: HouseRule, calendar: Calendar) -> str:
    first, last = (
        None if t is None else calendar.label(t) for t in (rule.from_turn, rule.until_turn)
    )
    if last is None:
        return "From the start" if first is None else f"From turn {first}"
    if first is None:
        return f"Up to and including turn {last}"
    return f"On turn {first}" if first == last else f"From turn {first} to turn {last}"


def _who(rule: HouseRule) -> str:
    if rule.nations:
        return f"each of {listed(rule.nations)}" if rule.nations[1:] else rule.nations[0]
    return "every other nation" if isinstance(rule, PaymentRule) else "every nation"


def _what(rule: HouseRule, resource: str) -> str:
    match rule:
        case PriceRule():
            more, items = "less" if rule.qty < 0 else "more", rule.items_in_words("and", "unit")
            return f"pays {abs(rule.qty)} {resource} {more} for each {items}"
        case LimitRule():
            return _limit(rule)
        case IncomeRule():
            more = "less" if rule.qty < 0 else "more"
            both = "all of " if rule.places[1:] else ""
            held = f" if it holds {both}{listed(rule.places)}" if rule.places else ""
            return f"earns {abs(rule.qty)} {resource} {more} a turn{held}"
        case PaymentRule():
            return f"pays {rule.payee} {rule.qty} {resource} a turn, or what it has"
        case TransfersRule():
            return f"may transfer {resource} to {rule.to_whom}"
    assert isinstance(rule, ResourceRule)
    return f"has the new {'resources' if rule.names[1:] else 'resource'} {listed(rule.names)}"


def _limit(rule: LimitRule) -> str:
    if not rule.qty:
        return f"may buy no {rule.items_in_words()}"
    span = "in all" if isinstance(rule, TotalLimitRule) else "a turn"
    together = ", counted together" if rule.items[1:] else ""
    return f"may buy at most {rule.qty} {rule.items_in_words()} {span}{together}"

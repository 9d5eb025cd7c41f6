"""Limits that rows break together, and the bounds on a referee's adjustment."""

from collections.abc import Iterator, Sequence

from warchest_rules.engine.results import Results
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Adjust, Counted, total

ADJUSTED_OUT_OF_RANGE = Rule(
    "adjusted-out-of-range",
    Level.FAULT,
    "This would take {what} from {old} to {new}, and it must be {allowed}. Change Qty.",
    why="An adjustment adds its Qty to what is there. Only a balance can be negative.",
    example="An IC at level 1 is adjusted by -2.",
)


def over_limit(
    rule: Rule, orders: Sequence[Counted], limit: int, /, **values: object
) -> Iterator[Finding]:
    """Flag every order if together they pass `limit`.

    The rule's message may use `{limit}`, `{ordered}` and `{excess}`.
    """
    ordered = total(orders)
    if ordered > limit:
        for order in orders:
            yield rule.on(
                order, "Qty", limit=limit, ordered=ordered, excess=ordered - limit, **values
            )


def adjusted(results: Results, event: Adjust, old: int, top: int | None = None) -> int:
    """Return a count after an adjustment. One that is out of range is reported, and not made."""
    new = old + event.change
    if new < 0 or (top is not None and new > top):
        allowed = "0 or more" if top is None else f"from 0 to {top}"
        values = {"what": event.item, "old": old, "new": new, "allowed": allowed}
        results.report([ADJUSTED_OUT_OF_RANGE.on(event, "Qty", **values)])
        return old
    return new

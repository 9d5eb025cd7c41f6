"""The table of each turn: who bought, received, captured and lost what."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from warchest.sheets.check import Verdict
from warchest.sheets.model.record_cells import cells_of
from warchest_rules.collect import grouped
from warchest_rules.engine.fog import view_of
from warchest_rules.engine.things import in_natural_order, own_function
from warchest_rules.model.happenings import Deed, Happening
from warchest_rules.model.house_rules import PaymentRule
from warchest_rules.model.records import Order
from warchest_rules.model.transfers import Transfer
from warchest_rules.text.wording import amounts

_BOUGHT, _REFUNDED, _GAVE, _LENT, _PAID = "bought", "refunded", "gave", "lent", "paid"
_DEEDS = (
    Deed.LAUNCHED,
    Deed.RECEIVED,
    Deed.CAPTURED,
    Deed.LOST,
    Deed.DAMAGED,
    Deed.FORFEITED,
    Deed.TOLD,
)
_SEQUENCE = (_PAID, _BOUGHT, _REFUNDED, _GAVE, _LENT, *(deed.value for deed in _DEEDS))


class Happened(NamedTuple):
    """One row of the table."""

    nation: str
    turn: int
    what: str
    item: str | None
    qty: int | None
    where: str | None = None
    details: str | None = None


def happened(verdict: Verdict, public: bool) -> list[Happened]:
    """Return the rows up to the current turn. If `public`, only what every nation has been told.

    They are added up and sorted, so that they say nothing of the orders that caused them.
    """
    now, ordered = verdict.log.turn, verdict.log.orders_known(verdict.log.turn)
    happenings = [each for each in verdict.results.happenings if each.turn <= now]
    if public:
        view = view_of(verdict.game, verdict.log, None)
        told = (view.happening(h) for h in happenings if h.turn < now and not h.is_secret)
        rows = list(_deeds(each for each in told if each))
    else:
        # A nation whose orders are not in yet has not failed to spend its points.
        sure = (
            each
            for each in happenings
            if each.deed is not Deed.FORFEITED or each.turn < now or each.nation in ordered
        )
        rows = [
            *_purchases(verdict, happenings),
            *_gifts(verdict),
            *_payments(verdict),
            *_deeds(sure),
        ]
    return sorted(
        rows,
        key=lambda r: (
            _SEQUENCE.index(r.what),
            *map(in_natural_order, (r.where, r.item, r.details)),
        ),
    )


def _deeds(happenings: Iterable[Happening]) -> Iterator[Happened]:
    """Yield a row for each kind of thing that happened, and one for the loser of each capture."""
    numbers: Counter[Happening] = Counter()
    for each in happenings:
        if each.deed in _DEEDS:
            numbers[each._replace(qty=0, is_secret=False)] += each.qty
    for each, qty in numbers.items():
        nation, turn, what = each.nation, each.turn, each.deed.value
        if each.deed is Deed.TOLD:
            yield Happened(nation, turn, what, None, None, each.where, each.other)
            continue
        if each.deed is not Deed.CAPTURED:
            yield Happened(nation, turn, what, each.item, qty, each.where)
            continue
        item, number = each.item, qty if each.item else None
        loser = each.other and f"From {each.other}"
        yield Happened(nation, turn, what, item, number, each.where, loser)
        if each.other:
            lost = Deed.LOST.value
            yield Happened(each.other, turn, lost, item, number, each.where, f"To {nation}")


def _gifts(verdict: Verdict) -> Iterator[Happened]:
    """Yield the points and places that were given to another nation."""
    results = verdict.results
    for order in verdict.log.orders:
        if order.turn <= verdict.log.turn and order.origin in results.gifts:
            place, to = results.gifts[order.origin], f"To {order.addressee}"
            if place:
                yield Happened(order.nation, order.turn, _GAVE, None, None, place, to)
            elif isinstance(order, Transfer) and order.origin not in results.costs:
                yield Happened(order.nation, order.turn, _LENT, order.resource, order.qty, None, to)
            for resource, qty in results.costs.get(order.origin, {}).items():
                yield Happened(order.nation, order.turn, _GAVE, resource, qty, None, to)


def _payments(verdict: Verdict) -> Iterator[Happened]:
    for turn, nation, resource, rule, amount, other in verdict.results.effects:
        if isinstance(rule, PaymentRule) and turn <= verdict.log.turn and nation != rule.payee:
            details = f"To {other}, by {rule.cited}"
            yield Happened(nation, turn, _PAID, resource, -amount, None, details)


def _purchases(verdict: Verdict, happenings: list[Happening]) -> Iterator[Happened]:
    """Yield what the nations were charged for, and what they got their points back for."""
    results, calendar = verdict.results, verdict.game.calendar
    so_far = (order for order in verdict.log.orders if order.turn <= verdict.log.turn)
    paid = [order for order in so_far if order.origin in results.workings and not order.addressee]

    def identity(order: Order) -> tuple[str, int, str, str, str | None]:
        cells = cells_of(order, calendar)
        where = str(cells["Where"]) if "Where" in cells else None
        return order.nation, order.turn, order.verb, str(cells.get("Item", order.verb)), where

    for (nation, turn, verb, item, where), orders in grouped(paid, identity).items():
        costs = [results.costs[order.origin] for order in orders]
        cost = amounts({r: sum(c.get(r, 0) for c in costs) for r in verdict.game.resources})
        qty = sum(getattr(order, "qty", 1) for order in orders)
        details = f"For {cost}" if verb == "buy" else f"{verb.capitalize()}, for {cost}"
        yield Happened(nation, turn, _BOUGHT, item, qty, where, details)
    if refunded := own_function(verdict.game.package, "refunded"):
        for (turn, nation, item), qty in refunded(paid, happenings).items():
            yield Happened(nation, turn, _REFUNDED, item, qty, details="Not placed")

"""Buying units, and their prices. A buy order with an illegal Where is not charged."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.engine.treasury import Price
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.happenings import Deed
from warchest_rules.model.records import total
from warchest_rules.text.wording import amounts

from . import numbers, placement
from .capacity import Room
from .entries import Buy, Place, UnitOrder
from .factories import Batch
from .research import needs_technology
from .tables import PriceRow, TechRow
from .turn import NationTurn

NOT_BOUGHT = Rule(
    "not-bought",
    Level.BREACH,
    "The place rows have {ordered} {row.unit}, and {limit} were bought for placing later. "
    "Place {excess} fewer, or buy {excess} more with Where left empty.",
    why="A place row is for units that were bought on the same turn without a Where. A buy "
    "row with a Where has placed its units already.",
    example="Three tanks are bought, and four are placed.",
)
NOT_PLACED = Rule(
    "not-placed",
    Level.WARNING,
    "{unplaced} of {bought} {row.unit} bought without a Where have no place. Add place rows "
    "after combat; until then their {refund} counts as refunded.",
    why="Units that are never placed are refunded. They must be affordable all the same, since "
    "they are paid for before combat.",
    example="Three tanks are bought without a Where, and two are placed.",
)


def unit_price(unit: PriceRow, effects: Iterable[tuple[str, TechRow]], turn: int) -> Price:
    """Return the listed price, changed by the technologies' effects and infantry's multiplier."""
    cost = unit.listed
    steps = [f"listed at {amounts(cost)}"]
    for label, effect in effects:
        if repriced := effect.repriced:
            cost |= repriced
            steps.append(f"{amounts(cost)} with {label}")
    if unit.kind == "infantry" and (multiplier := numbers.infantry_multiplier(turn)) > 1:
        cost["MP"] *= multiplier
        steps.append(f"MP x{multiplier} on turn {turn}")
    return Price(cost, f"{unit.name} ({', '.join(steps)})", unit.name, unit.kind)


def buy_and_place(turn: NationTurn) -> tuple[Room, Counter[str]]:
    """Carry out the buy and place orders. Return the room, and the units that have no place yet."""
    orders: list[UnitOrder] = [o for o in turn.orders(Buy) if turn.report(_check(turn, o))]
    for_later = [order for order in orders if order.where is None]
    for order in for_later:
        turn.buy(order, order.unit)
    waiting = grouped(for_later, lambda order: order.unit)
    for unit, rows in grouped(turn.orders(Place), lambda order: order.unit).items():
        if unit in waiting:
            orders += rows
        elif turn.report(over_limit(NOT_BOUGHT, rows, 0)):
            orders += [order for order in rows if turn.report(_check(turn, order))]

    units = {name: turn.prices.nearest(name, turn.number) for name in {o.unit for o in orders}}
    room = placement.place(turn, [Batch(o, units[o.unit], o.where) for o in orders if o.where])
    for order, _, where in room.batches:
        # No handout shows the units on this game's board.
        turn.results.happened(
            Deed.RECEIVED, turn.nation, order.unit, order.qty, where, is_secret=True
        )
        if isinstance(order, Buy):
            turn.buy(order, order.unit)
    placed = grouped((o for o, _, _ in room.batches if isinstance(o, Place)), lambda o: o.unit)
    unplaced = {unit: _refund(turn, rows, placed.get(unit, ())) for unit, rows in waiting.items()}
    return room, +Counter(unplaced)


def _check(turn: NationTurn, order: UnitOrder) -> Iterator[Finding]:
    if (unit := turn.prices.on_turn(order.unit, turn.number)) is None:
        yield turn.prices.not_yet(order, order.unit)
    elif unit.requires and not turn.has(unit.requires):
        yield needs_technology(turn, order, unit.name, unit.requires)
    if order.where is None:
        yield from unused(order, "A buy order without a Where", "From", order.builder)


def _refund(turn: NationTurn, bought: Sequence[UnitOrder], placed: Sequence[Place]) -> int:
    """Refund the units of one type that were bought and not placed, and return how many."""
    turn.report(over_limit(NOT_BOUGHT, placed, total(bought)))
    unplaced = max(total(bought) - total(placed), 0)
    if unplaced:
        refund = turn.refund(turn.nation, bought[0].unit, unplaced)
        values = {"unplaced": unplaced, "bought": total(bought), "refund": amounts(refund)}
        told = turn.nation, bought[0].unit, unplaced
        turn.results.happened(Deed.REFUNDED, *told, other=amounts(refund), is_secret=True)
        turn.report(NOT_PLACED.on(order, "Where", **values) for order in bought)
    return unplaced

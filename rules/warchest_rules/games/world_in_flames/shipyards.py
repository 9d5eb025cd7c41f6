"""Hulls and damaged ships: how they enter their pools, and the orders that take them out."""

from collections.abc import Iterator, Sequence

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.happenings import Deed
from warchest_rules.model.records import total

from .calendar import CALENDAR
from .entries import Damaged, Finish, Repair
from .major_power import GameTurn, Power
from .numbers import REPAIR_TURNS
from .pools import ShipPool, Waiting
from .units import Units

NOT_A_SHIP = Rule(
    "not-a-ship",
    Level.FAULT,
    "{row.unit} is of the class {unit_class}, and only a ship can be in the repair pool. Name a "
    "ship, or remove this row.",
    why="Land and air units are never repaired. They are bought again.",
    example="A damaged event names Infantry.",
)
NO_SECOND_CYCLE = Rule(
    "no-second-cycle",
    Level.FAULT,
    "{row.unit} has no Second BP on Prices, so it is built in one cycle and needs no finish. "
    "Remove this row.",
    why="Only a ship with a Second BP waits as a hull. That column is read in format 2 alone.",
    example="France buys a Convoy, and later orders it finished.",
)
NONE_WAITING = Rule(
    "none-waiting",
    Level.BREACH,
    "{row.nation} has no {row.unit} in the {pool} on this turn. {cure}",
    why="A finish order needs a hull whose first cycle has ended, and a repair order needs a "
    "damaged ship. Without any, the row costs nothing and does nothing.",
    example="Germany orders a Cruiser finished one turn before its first cycle ends.",
)
TOO_FEW_WAITING = Rule(
    "too-few-waiting",
    Level.BREACH,
    "{row.nation} has {limit} {row.unit} in the {pool}, and these rows {row.verb} {ordered}. "
    "Remove {excess}.",
    why="Each finish or repair takes one ship from its pool. Rows over that limit are still "
    "charged and built, and leave the pool empty.",
    example="France has 1 damaged Cruiser, and repairs 2.",
)


def damage(turn: GameTurn, power: Power, units: Units, event: Damaged) -> None:
    """Put ships in the repair pool. They can be repaired on the same turn."""
    if turn.report(_check_is_ship(units, event)):
        cause = f"damaged in {CALENDAR.label(turn.number)}"
        power.waiting.add(Waiting(ShipPool.REPAIR, event.unit), event.qty, cause)
        turn.results.happened(Deed.DAMAGED, power.name, event.unit, event.qty)


def launch(turn: GameTurn, power: Power) -> None:
    """Move the hulls whose first cycle ends on this turn to the construction pool."""
    for due, unit in sorted(key for key in power.first_cycles if key[0] == turn.number):
        qty = power.first_cycles.remove((due, unit)).value
        cause = f"launched in {CALENDAR.label(due)}"
        power.waiting.add(Waiting(ShipPool.CONSTRUCTION, unit), qty, cause)
        turn.results.happened(Deed.LAUNCHED, power.name, unit, qty, is_secret=True)


def work(turn: GameTurn, power: Power, units: Units) -> list[Finish | Repair]:
    """Charge the finish and repair orders, and put their ships on order. Return those orders."""
    given: list[Finish | Repair] = [
        *turn.orders_of(power.name, Finish),
        *turn.orders_of(power.name, Repair),
    ]
    legal = [order for order in given if turn.report(_check(power, units, order))]
    for waiting, orders in grouped(legal, _source).items():
        _take(turn, power, waiting, orders)
        if waiting.pool is ShipPool.REPAIR:
            price, turns = units.repair_price(waiting.unit, turn.number), REPAIR_TURNS
        else:
            price = units.second_price(waiting.unit, turn.number)
            turns = units.prices.nearest(waiting.unit, turn.number).turns or 0
        for order in orders:
            turn.treasury.charge(order, price)
            cause = f"paid for by {order.verb} in {CALENDAR.label(turn.number)}"
            power.on_order.add((turn.number + turns, order.unit), order.qty, cause)
    _write_figures(turn, power, set(map(_source, legal)))
    return legal


def _source(order: Finish | Repair) -> Waiting:
    pool = ShipPool.CONSTRUCTION if isinstance(order, Finish) else ShipPool.REPAIR
    return Waiting(pool, order.unit)


def _take(
    turn: GameTurn, power: Power, waiting: Waiting, orders: Sequence[Finish | Repair]
) -> None:
    there = power.waiting[waiting]
    if there:  # With none, the referee has waived that already.
        turn.report(over_limit(TOO_FEW_WAITING, orders, there, pool=waiting.pool.value))
    cause = f"taken by {orders[0].verb} in {CALENDAR.label(turn.number)}"
    power.waiting.add(waiting, -min(total(orders), there), cause)


def _write_figures(turn: GameTurn, power: Power, used: set[Waiting]) -> None:
    """Write what waits after this turn's orders. An empty pool is left out unless it was used."""
    for waiting, qty in list(power.waiting.items()):
        if qty or waiting in used:
            working = power.waiting.of[waiting].working
            turn.results.figure(power.name, waiting.pool.figure, qty, waiting.unit, working)
        if not qty:
            power.waiting.remove(waiting)


def _check_is_ship(units: Units, row: Damaged | Repair) -> Iterator[Finding]:
    if Waiting(ShipPool.REPAIR, row.unit) not in units.pool_items:
        yield NOT_A_SHIP.on(row, "Item", unit_class=units.prices.nearest(row.unit, row.turn).kind)


def _check(power: Power, units: Units, order: Finish | Repair) -> Iterator[Finding]:
    waiting = _source(order)
    if waiting in units.pool_items:
        if not power.waiting[waiting]:
            yield NONE_WAITING.on(order, "Item", pool=waiting.pool.value, cure=_cure(power, order))
    elif isinstance(order, Repair):
        yield from _check_is_ship(units, order)
    else:
        yield NO_SECOND_CYCLE.on(order, "Item")


def _cure(power: Power, order: Finish | Repair) -> str:
    if isinstance(order, Repair):
        return "Remove this row, or ask the referee for a damaged event."
    coming = [due for due, unit, _ in power.hull_schedule() if unit == order.unit]
    if coming:
        return f"The next first cycle ends in {CALENDAR.label(coming[0])}: finish it then."
    return "Change Order to buy, for its first cycle."

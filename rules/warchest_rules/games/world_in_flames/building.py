"""Spending build points: prices, gearing limits and arrivals."""

from collections import Counter
from collections.abc import Iterator, Mapping

from warchest_rules.engine.caps import over_limit
from warchest_rules.model.findings import Level, Rule
from warchest_rules.model.happenings import Deed
from warchest_rules.text.wording import summed

from . import shipyards
from .calendar import CALENDAR
from .entries import Build, Buy
from .major_power import GameTurn, Power
from .numbers import GEARING_STEP
from .pools import has_two_cycles
from .units import Units
from .vocabulary import geared_class

OVER_GEARING_LIMIT = Rule(
    "over-gearing-limit",
    Level.BREACH,
    "{row.nation} built {last} of the class {unit_class} last turn, so it may build {limit} now; "
    "these rows build {ordered}. Remove {excess}.",
    why="Of each class, a power may build one more than it did on the turn before. The orders "
    "finish and repair count as buy does. Rows over the limit are still charged and built, and "
    "count toward the next turn's limit.",
    example="Germany builds 1 Infantry, and on the next turn 1 Infantry and 2 Militia.",
)
NO_GEARING_CLASS = Rule(
    "no-gearing-class",
    Level.WARNING,
    "{row.unit} has no Class on Prices, so gearing does not limit it. Give it one there, or none "
    "if that is meant.",
    why="Gearing counts units by their class. The class called none has no limit.",
    example="Paratroop is added to Prices without a Class, and then bought.",
)


def gearing_limits(turn: GameTurn, power: Power, units: Units) -> dict[str, int]:
    """Return the most of each class that may be built, or nothing on a turn without limits.

    A ship that waits in a pool has a limit even if it is not on sale.
    """
    if power.last_builds is None or not turn.rulings.gearing:
        return {}
    waiting = [w.unit for w, qty in power.waiting.items() if qty]
    waiting += [unit for due, unit, _ in power.hull_schedule() if due == turn.number]
    others = (units.class_of(unit, turn.number) for unit in sorted(waiting))
    classes = [*units.classes(turn.number), *filter(None, others)]
    return {unit_class: power.last_builds[unit_class] + GEARING_STEP for unit_class in classes}


def build(turn: GameTurn, power: Power, units: Units, limits: dict[str, int]) -> None:
    """Charge a power's builds, put them on order, and check the gearing limits."""
    results, bought = turn.results, list(_buy(turn, power, units))
    shipyards.launch(turn, power)
    by_class: dict[str, list[Build]] = {}
    builds: list[Build] = [*bought, *shipyards.work(turn, power, units)]
    for order in builds:
        price = units.prices.nearest(order.unit, turn.number)
        if unit_class := geared_class(price):
            by_class.setdefault(unit_class, []).append(order)
        elif price.kind is None and turn.rulings.gearing:
            results.report([NO_GEARING_CLASS.on(order, "Item")])

    for unit_class, limit in limits.items():
        orders, last = by_class.get(unit_class, []), limit - GEARING_STEP
        results.report(
            over_limit(OVER_GEARING_LIMIT, orders, limit, unit_class=unit_class, last=last)
        )
        working = _gearing_working(power.last_units.get(unit_class, {}), last)
        results.figure(power.name, "gearing limit", limit, unit_class, working)
    power.last_builds, power.last_units = Counter(), {}
    for unit_class, orders in by_class.items():
        for order in orders:
            power.count_as_built(unit_class, order.unit, order.qty)
    for unit_class, built in power.last_builds.items():
        working = _by_unit(power.last_units[unit_class])
        results.figure(power.name, "builds", built, unit_class, working)


def _buy(turn: GameTurn, power: Power, units: Units) -> Iterator[Buy]:
    """Charge the purchases, put their units or hulls on order, and yield those that go ahead."""
    cause = f"bought in {CALENDAR.label(turn.number)}"
    for order in turn.orders_of(power.name, Buy):
        if (price := units.prices.on_turn(order.unit, turn.number)) is None:
            turn.report([units.prices.not_yet(order, order.unit)])
            continue
        turn.buy(order, order.unit)
        counts = power.first_cycles if has_two_cycles(price) else power.on_order
        counts.add((turn.number + (price.turns or 0), order.unit), order.qty, cause)
        yield order


def _gearing_working(items: Mapping[str, int], last: int) -> str:
    built = sum(items.values())
    which = f" ({_by_unit(items)})" if built else ""
    rest = summed({"more allowed": GEARING_STEP, "adjusted": last - built})
    return f"{built} built the turn before{which} + {rest}"


def _by_unit(items: Mapping[str, int]) -> str:
    return summed(dict(sorted(items.items())))


def deliver(turn: GameTurn, power: Power, units: Units) -> None:
    """Hand over the units that are due, and list those still to come."""
    for due, unit, qty in power.schedule():
        working = power.on_order.of[due, unit].working
        if due == turn.number:
            turn.results.figure(power.name, "arrivals", qty, unit, working)
            turn.results.happened(Deed.RECEIVED, power.name, unit, qty, is_secret=True)
            power.on_order.remove((due, unit))
        else:
            where = f"{unit} due {CALENDAR.label(due)}"
            turn.results.figure(power.name, "on order", qty, where, working)
    for due, unit, qty in power.hull_schedule():
        where = f"{units.hull(unit)} due {CALENDAR.label(due)}"
        working = power.first_cycles.of[due, unit].working
        turn.results.figure(power.name, "on order", qty, where, working)

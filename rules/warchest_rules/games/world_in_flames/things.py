"""The position in words, for the master's Position sheet and the reports."""

from collections.abc import Iterator

from warchest_rules.model.records import Setup
from warchest_rules.model.things import BUILT, MARKER, ON_ORDER, PRODUCTION, SHIP, Thing
from warchest_rules.text.wording import decimal

from .calendar import CALENDAR
from .markers import COLOURS, Markers
from .numbers import FACTORIES, RESOURCES
from .pools import ShipPool, pool_items
from .tables import HoldingRow, NationRow, PriceRow

_WAITING_FOR = {ShipPool.CONSTRUCTION: "Waits for finish", ShipPool.REPAIR: "Waits for repair"}


def things(setup: Setup) -> Iterator[Thing]:
    for power in setup.rows(NationRow):
        yield from _production(power)
        if power.bonus:
            details = f"{decimal(power.bonus)} is added to the multiple"
            yield Thing(power.name, PRODUCTION, "Bonus", details=details, rank=2)
        markers = Markers.counting(power.red or 0, power.yellow or 0, power.siberia)
        for colour in COLOURS:
            places = {"Home": markers.at_home(colour), "Siberia": markers.in_siberia(colour)}
            item = f"{colour.capitalize()} marker"
            yield from (Thing(power.name, MARKER, item, n, at) for at, n in places.items() if n)
    in_pool = {item: waiting for waiting, item in pool_items(setup.rows(PriceRow)).items()}
    for row in (row for row in setup.rows(HoldingRow) if row.qty):
        if row.due is None and row.item in in_pool:
            pool, unit = in_pool[row.item]
            state = f"in the {pool.value}"
            yield Thing(row.nation, SHIP, unit, row.qty, state=state, details=_WAITING_FOR[pool])
        elif row.due is None:
            details = "Sets the next gearing limit"
            yield Thing(row.nation, BUILT, row.item, row.qty, details=details)
        else:
            due = f"due {CALENDAR.label(row.due)}"
            yield Thing(row.nation, ON_ORDER, row.item, row.qty, state=due, rank=row.due)


def _production(power: NationRow) -> Iterator[Thing]:
    points, details = power.production_points, None
    if points is None:
        counts = {FACTORIES: power.factories or 0, RESOURCES: power.resources or 0}
        points, details = min(counts.values()), "The lesser of Factories and Resources"
        yield from (Thing(power.name, PRODUCTION, item, n, rank=1) for item, n in counts.items())
    yield Thing(power.name, PRODUCTION, "Production points", points, details=details)

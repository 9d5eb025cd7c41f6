"""The position between two turns, as rows of the setup sheets."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from warchest_rules.engine.turn import Tables
from warchest_rules.mechanics.holdings import restated
from warchest_rules.model.records import Setup

from .major_power import Power
from .markers import RED, YELLOW
from .tables import HoldingRow, NationRow
from .units import Units


def write_down(powers: Collection[Power], units: Units, opening: Setup) -> Tables:
    """Return the setup tables that describe the powers as they are now."""
    held = (row for power in powers for row in _holdings(power, units))
    return {
        NationRow: [_nation(power) for power in powers],
        HoldingRow: list(restated(opening.rows(HoldingRow), held)),
    }


def _nation(power: Power) -> NationRow:
    row = power.row
    if power.fixed_points:
        row = replace(row, production_points=power.fixed_points.value)
    elif power.has_industry or row.factories or row.resources:
        row = replace(row, factories=power.factories.value, resources=power.resources.value)
    return replace(
        row,
        red=power.markers.showing(RED),
        yellow=power.markers.showing(YELLOW),
        siberia=power.markers.siberia,
        bonus=power.bonus,
    )


def _holdings(power: Power, units: Units) -> Iterator[HoldingRow]:
    if power.last_builds is not None:
        # By unit, since a unit hides a class of its name. Gearing needs a row even for no builds.
        built = {item: qty for items in power.last_units.values() for item, qty in items.items()}
        for item, qty in sorted((built or dict.fromkeys(list(units.prices)[:1], 0)).items()):
            yield HoldingRow(nation=power.name, item=item, qty=qty)
    for due, unit, qty in power.schedule():
        yield HoldingRow(nation=power.name, item=unit, qty=qty, due=due)
    for due, unit, qty in power.hull_schedule():
        yield HoldingRow(nation=power.name, item=units.hull(unit), qty=qty, due=due)
    for waiting, item in units.pool_items.items():
        if qty := power.waiting[waiting]:
            yield HoldingRow(nation=power.name, item=item, qty=qty)

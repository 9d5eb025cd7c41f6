"""The position in words, for the master's Position sheet and the reports."""

from collections.abc import Iterator

from warchest_rules.collect import grouped
from warchest_rules.mechanics.ownership import NEUTRAL
from warchest_rules.model.records import Setup
from warchest_rules.model.things import FACILITY, FORCE, LAND, Thing

from .tables import FacilityRow, ForceRow, MapRow, NationRow


def things(setup: Setup) -> Iterator[Thing]:
    owners = {row.name: row.owner or NEUTRAL for row in setup.rows(MapRow)}
    capitals = grouped(setup.rows(NationRow), lambda nation: nation.capital)
    seas = {row.name for row in setup.rows(MapRow) if row.is_sea}
    for land in (row for row in setup.rows(MapRow) if not row.is_sea):
        details = [f"Value {land.value or 0}"]
        details += [f"Capital of {nation.name}" for nation in capitals.get(land.name, ())]
        if land.original_owner not in (None, owners[land.name]):
            details.append(f"Original owner: {land.original_owner}")
        yield Thing(owners[land.name], LAND, "Territory", 1, land.name, details=". ".join(details))
    for site in setup.rows(FacilityRow):
        own = None if site.capacity is None else f"Capacity {site.capacity}"
        yield Thing(owners[site.territory], FACILITY, site.kind, 1, site.territory, details=own)
    for force in setup.rows(ForceRow):
        state = "at sea" if force.where in seas else None
        yield Thing(force.nation, FORCE, force.unit, force.qty, force.where, state)

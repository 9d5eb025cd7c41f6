"""The names that cells may use, as far as they are worked out from the setup sheets."""

from warchest_rules.mechanics.ownership import map_vocabularies
from warchest_rules.model.records import HOLDING, Nation, Setup
from warchest_rules.text import countries
from warchest_rules.text.names import Names, OtherForms
from warchest_rules.text.synonyms import TERMS

from . import numbers, tables
from .tech_tree import tech_levels

_LEVEL_FORMS = ("level {1} {0}", "level {1} of {0}", "{0} level {1}", "{0} lvl {1}", "{0} {1}")


def owners_and_forms(setup: Setup) -> dict[str, Names]:
    """Return the owners, and the other forms of the names that later sheets declare."""
    return {
        **map_vocabularies(setup, tables.TERRITORY, tables.SEA, tables.REGION),
        **dict.fromkeys((tables.UNIT, tables.SHIP, HOLDING), Names((), TERMS)),
        tables.ROUTE: Names((), countries.NATIONS, countries.places(())),
    }


def regions(setup: Setup) -> dict[str, Names]:
    """Return the Soviet Union, which is a region even if no territory has it in Region."""
    return {tables.REGION: Names([numbers.SOVIET_UNION])}


def facilities(setup: Setup) -> dict[str, Names]:
    named = (row.name for row in setup.rows(tables.FacilityRow) if row.name)
    return {tables.FACILITY: Names([*tables.FACILITY_KINDS, *named])}


def technologies(setup: Setup) -> dict[str, Names]:
    rows = setup.rows(tables.TechRow)
    levels = tech_levels(rows)
    forms = [(label, f.format(*level)) for label, level in levels.items() for f in _LEVEL_FORMS]
    labels = Names((), OtherForms(lambda _: forms))
    for label, (tech, level) in levels.items():
        labels.add(label, f"{tech} {level}", f"{tech} level {level}")
    return {tables.TECH_LEVEL: labels, HOLDING: _adjustable(setup)}


def _adjustable(setup: Setup) -> Names:
    """Return what an adjust event may name besides a resource. A technology wins a shared name."""
    techs = [row.name for row in setup.rows(tables.TechRow)]
    on_board = (tables.PU_VALUE, *facilities(setup)[tables.FACILITY])
    return Names([*(name if name in techs else tables.OnBoard(name) for name in on_board), *techs])


def ships(setup: Setup) -> dict[str, Names]:
    priced = (row.name for row in setup.rows(tables.PriceRow) if row.kind == "sea")
    return {tables.SHIP: Names([*priced, numbers.TRANSPORT])}


def routes(setup: Setup) -> dict[str, Names]:
    return {tables.ROUTE: Names(route.name for route in setup.rows(tables.RouteRow))}


def default_routes(setup: Setup) -> list[tables.RouteRow]:
    """Return those of the rulebook's routes whose nation and area are in this campaign."""
    nations = Names(nation.name for nation in setup.rows(Nation))
    mapped = Names(region for row in setup.rows(tables.MapRow) for region in row.regions)
    return [
        tables.RouteRow(name=name, nation=nation, area=area, limit=limit)
        for name, (owner, area, limit) in numbers.ROUTES.items()
        if (nation := nations.exactly(owner)) and any(map(mapped.exactly, area))
    ]

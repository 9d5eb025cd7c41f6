"""The referee's adjustments of a technology, a facility's level or a territory's PU value."""

from warchest_rules.engine.caps import adjusted
from warchest_rules.engine.results import Results
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Finding, look_up, missing
from warchest_rules.model.records import Adjust
from warchest_rules.text import countries
from warchest_rules.text.names import Names

from . import numbers
from .board import Board, Territory
from .tables import PU_VALUE
from .tech_tree import TechTree


def adjust(board: Board, tree: TechTree, results: Results, event: Adjust) -> None:
    if levels := [level for tech, level in tree.levels.values() if tech == event.item]:
        techs, old = board.techs[event.nation], board.techs[event.nation][event.item]
        techs.add(event.item, adjusted(results, event, old, max(levels)) - old, "adjusted")
        results.report(unused(event, "Adjusting a technology", "Where", event.where))
    elif isinstance(territory := _territory(board, event), Finding):
        results.report([territory])
    elif event.item == PU_VALUE:
        territory.pu_value.set(adjusted(results, event, territory.pu), "adjusted")
    elif isinstance(found := territory.facility(event, event.item), Finding):
        results.report([found])
    else:
        top = numbers.HIGHEST_IC_LEVEL if found.kind == "IC" else None
        found.levels.set(adjusted(results, event, found.level, top), "adjusted")


def _territory(board: Board, event: Adjust) -> Territory | Finding:
    if event.where is None:
        return missing(event, "Where", "Name the territory.")
    names = Names(board.territories, countries.places(board.nations))
    name = look_up(names, event.where, event, "Where", "territory")
    return name if isinstance(name, Finding) else board.territories[name]

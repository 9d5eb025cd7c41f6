"""The referee's adjustments of the units in a place, or of its complex."""

from warchest_rules.engine.caps import adjusted
from warchest_rules.model.findings import missing

from .entries import AdjustOnMap
from .tables import IC
from .turn import NationTurn


def adjust(turn: NationTurn, event: AdjustOnMap) -> None:
    if event.where is None:
        turn.report([missing(event, "Where", "Name the territory or sea zone.")])
    elif event.item == IC or turn.units[event.item].kind == "complex":
        site = turn.board.territories[event.where]
        if turn.report(site.check_site(event, "Where")) and turn.report(site.check_held(event)):
            if not adjusted(turn.results, event, int(site.has_complex), top=1):
                site.has_complex, site.capacity = False, None
            elif not site.has_complex:
                site.build(turn.units[event.item].capacity if event.item in turn.prices else None)
    else:
        unit, old = turn.units[event.item], turn.forces.at(event.where)[event.item]
        terrain = turn.board.check_terrain(event, turn.nation, unit, event.where, turn.units)
        if event.change <= 0 or turn.report(terrain):
            new = adjusted(turn.results, event, old)
            turn.add(event.where, event.item, new - old, "adjusted", event)

"""Writing the board as rows of the setup sheets, for a handout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from warchest_rules.engine.turn import Tables
from warchest_rules.mechanics.ownership import NEUTRAL
from warchest_rules.model.records import Setup
from warchest_rules.text.names import Names

from . import numbers
from .board import Board, Territory
from .tables import FacilityRow, MapRow, ResearchRow, RouteRow


def setup_rows(board: Board, opening: Setup) -> Tables:
    return {
        MapRow: [_territory(row, board.territories[row.name]) for row in opening.rows(MapRow)],
        FacilityRow: list(_facilities(board, opening.rows(FacilityRow))),
        ResearchRow: _research(board, opening.rows(ResearchRow)),
        RouteRow: list(_routes(board)),
    }


def _territory(row: MapRow, territory: Territory) -> MapRow:
    owner, original = territory.owner or NEUTRAL, territory.original_owner or NEUTRAL
    stated = None if original == owner else original
    return replace(row, owner=owner, original_owner=stated, pu=territory.pu)


def _facilities(board: Board, opening: Sequence[FacilityRow]) -> Iterator[FacilityRow]:
    """Yield the opening rows that still stand, with their present levels, then the new ones."""
    levels = {f.listed_at: f.level for land in board.territories.values() for f in land.facilities}
    for index, row in enumerate(opening):
        if (level := levels.get(index)) is not None:
            past_the_top = row.kind == "IC" and row.level <= numbers.HIGHEST_IC_LEVEL < level
            yield replace(row, level=level, allowed=past_the_top or row.allowed)
    for name, land in board.territories.items():
        for new in (facility for facility in land.facilities if facility.listed_at is None):
            others = [f for f in land.facilities if f is not new]
            is_twin = any(f.kind == new.kind or f.is_called(new.name) for f in others)
            row = FacilityRow(territory=name, kind=new.kind, level=new.level, name=new.name)
            yield replace(row, allowed=True) if is_twin else row


def _research(board: Board, opening: Sequence[ResearchRow]) -> list[ResearchRow]:
    rows = {(row.nation, row.tech): row for row in opening}
    for nation, held in board.techs.items():
        for tech, level in held.items():
            row = rows.get((nation, tech), ResearchRow(nation=nation, tech=tech))
            rows[nation, tech] = replace(row, has=level)
    return list(rows.values())


def _routes(board: Board) -> Iterator[RouteRow]:
    """Yield the routes, without the regions of a default route that this map does not have."""
    regions = Names(region for land in board.territories.values() for region in land.regions)
    regions.add(numbers.SOVIET_UNION)
    for route in board.routes.values():
        area = tuple(region for region in route.area if regions.exactly(region))
        yield replace(route, area=area, so_far=board.starvations[route.name])

"""Writing the board as rows of the setup sheets, for a handout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from warchest_rules.engine.turn import Tables
from warchest_rules.mechanics.ownership import NEUTRAL
from warchest_rules.model.columns import columns_of
from warchest_rules.model.records import MOST_QTY, Setup

from .board import Board, Territory
from .opening import check_force
from .tables import FacilityRow, ForceRow, MapRow
from .units import Units


def setup_rows(board: Board, opening: Setup, units: Units) -> Tables:
    land = board.territories
    built = {row.territory: row for row in opening.rows(FacilityRow)}
    sites = [name for name in dict.fromkeys([*built, *land]) if land[name].has_complex]
    return {
        MapRow: [_place(row, land[row.name]) for row in opening.rows(MapRow)],
        FacilityRow: [
            replace(built.get(name, FacilityRow(territory=name)), capacity=land[name].capacity)
            for name in sites
        ],
        ForceRow: list(_forces(board, opening.rows(ForceRow), units)),
    }


def _place(row: MapRow, land: Territory) -> MapRow:
    """Return a row with its present owner. A blank Original owner would now mean that one."""
    row = replace(row, owner=land.owner or row.owner)
    if land.owner != land.original_owner and "original_owner" in columns_of(type(row)):
        return replace(row, original_owner=land.original_owner or NEUTRAL)
    return row


def _forces(board: Board, opening: Sequence[ForceRow], units: Units) -> Iterator[ForceRow]:
    rows = {(row.nation, row.where, row.unit): row for row in reversed(opening)}
    for nation, forces in board.forces.items():
        for place in forces.places():
            for unit, qty in units.in_order(forces.at(place)):
                new = ForceRow(nation=nation, where=place, unit=unit)
                # A new row on Prices can take a ship's hold away from under its cargo.
                allowed = any(check_force(board, new, units)) or None
                row = rows.get((nation, place, unit), new)
                for left in range(qty, 0, -MOST_QTY):
                    yield replace(row, qty=min(left, MOST_QTY), allowed=allowed)

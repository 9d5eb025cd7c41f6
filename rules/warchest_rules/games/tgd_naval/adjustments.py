"""Rows that change a holding directly: adjust events, and the rows of Holdings."""

from typing import cast

from warchest_rules.engine.caps import adjusted
from warchest_rules.engine.results import Results
from warchest_rules.model.findings import Level, Rule

from . import assets
from .assets import BUILDING, SUNK, At, Vessel
from .board import Board, Country, Port
from .entries import Adjust
from .fleet import Ship
from .holdings import check_unused_cells, locate
from .tables import HoldingRow

Adjustment = Adjust | HoldingRow

HOLDING_OF_ANOTHER_NATION = Rule(
    "holding-of-another-nation",
    Level.FAULT,
    "{holder.name} is {holder.owner}'s, not {row.nation}'s. Correct Nation or Where.",
    why="A port's works are listed under its controller, and a ship's fittings under its owner.",
    example="Holdings gives England searchlights in Pola.",
)


def adjust(board: Board, row: Adjustment) -> None:
    """Add a row's Qty to the war, to a number of vessels, to an asset or to a ship's state."""
    results = board.results
    if row.item == assets.WAR:
        results.report(check_unused_cells(row, At.NATION))
        board.set_war(bool(_changed(results, row, board.at_war, 1)), f"1 {_cause(row)}")
    elif vessel := assets.VESSELS.get(row.item):
        results.report(check_unused_cells(row, At.PORT))
        if port := board.port(row, "Where", row.where):
            _adjust_vessels(board, row, vessel, port.name)
    elif asset := assets.ASSETS.get(row.item):
        results.report(check_unused_cells(row, asset.at))
        if (stock := locate(board, row, asset)) and _is_its_own(results, row, stock.holder):
            stock.add(_changed(results, row, stock.count, asset.most) - stock.count, _cause(row))
    elif (ship := board.ship(row, "Where", row.where)) and _is_its_own(results, row, ship):
        results.report(check_unused_cells(row, At.SHIP))
        _adjust_state(results, row, ship)


def _cause(row: Adjustment) -> str:
    return "adjusted" if isinstance(row, Adjust) else "on Holdings"


def _changed(results: Results, row: Adjustment, old: int, top: int | None = None) -> int:
    """Return a count after the row's change. A debt may be paid off in part."""
    if old < 0 <= row.change:
        return old + row.change
    return adjusted(results, cast(Adjust, row), int(old), top)


def _is_its_own(results: Results, row: Adjustment, holder: Country | Port | Ship) -> bool:
    if isinstance(holder, Country) or holder.owner == row.nation:
        return True
    return results.report([HOLDING_OF_ANOTHER_NATION.on(row, "Where", holder=holder)])


def _adjust_vessels(board: Board, row: Adjustment, vessel: Vessel, port: str) -> None:
    if row.change > 0:
        board.add_run(vessel, row.nation, port, row.change, None)
        return
    wanted = row.nation, port, vessel.type, vessel.status
    present = [s for s in board.fleet if (s.owner, s.port, s.type, s.status) == wanted]
    count = sum(ship.count for ship in present)
    for ship in board.fleet.take(present, count - _changed(board.results, row, count)):
        ship.status = SUNK


def _adjust_state(results: Results, row: Adjustment, ship: Ship) -> None:
    if row.item == assets.TURNS_LEFT:
        old = ship.turns_left if ship.status == BUILDING else 0
        if (new := _changed(results, row, old)) != old:
            ship.set_turns_left(new, _cause(row))
    elif _changed(results, row, 0, 1):
        ship.set_turns_left(0, _cause(row))
        ship.status = assets.SHIP_STATES[row.item]

"""The position between two turns, as rows of the setup sheets."""

from collections.abc import Iterator
from dataclasses import replace

from warchest_rules.engine.turn import Tables
from warchest_rules.mechanics.holdings import restated
from warchest_rules.model.records import Setup

from . import assets
from .assets import BUILDING
from .board import Board, Country, Port
from .fleet import Ship, in_name_order
from .tables import HoldingRow, NationRow, PortRow, ShipRow

_IN_COLUMNS = (*assets.ON_NATIONS, *assets.CAPACITIES)


def write_down(board: Board, opening: Setup) -> Tables:
    """Return the setup tables that describe the board as it is now."""
    ports = {row.name: row for row in opening.rows(PortRow)}
    of_ports = next(kind for kind in opening.tables if issubclass(kind, PortRow))
    ships = {row.name: row for row in opening.rows(ShipRow)}
    listed = [ship for ship in board.fleet if ship.name in ships]
    new = in_name_order(ship for ship in board.fleet if ship.name not in ships)
    return {
        NationRow: [_nation(board.countries[row.name], row) for row in opening.rows(NationRow)],
        PortRow: [_port(port, ports.get(name), of_ports) for name, port in board.ports.items()],
        ShipRow: [ship_row(ship, ships.get(ship.name)) for ship in listed + new],
        HoldingRow: list(restated(opening.rows(HoldingRow), _holdings(board))),
    }


def _nation(country: Country, row: NationRow) -> NationRow:
    crew, infantry, industries, academies = (country.holdings[a, None] for a in assets.ON_NATIONS)
    return replace(row, crew=crew, infantry=infantry, industries=industries, academies=academies)


def _port(port: Port, row: PortRow | None, kind: type[PortRow]) -> PortRow:
    """Return a port's row, with its capacities: the rulebook's depend on sides, which change."""
    row = row or kind(name=port.name, nation=port.founder, size="minor", is_new=True)
    return replace(
        row,
        controller=None if port.owner == row.nation else port.owner,
        capital=port.holdings[assets.CAPITAL_CAPACITY, None],
        light=port.holdings[assets.LIGHT_CAPACITY, None],
    )


def ship_row(ship: Ship, row: ShipRow | None) -> ShipRow:
    """Return a ship's row. A sunk ship keeps one, so that its name is not used again."""
    return replace(
        row or ShipRow(name=ship.name, nation=ship.owner, type=ship.type, batteries=ship.batteries),
        nation=ship.owner,
        port=ship.port,
        status=ship.status,
        turns_left=ship.turns_left if ship.status == BUILDING else None,
        sisters=ship.count - 1 or None,
        first_owner=ship.founder if ship.tag or ship.founder != ship.owner else None,
    )


def _holdings(board: Board) -> Iterator[HoldingRow]:
    if board.at_war:
        yield HoldingRow(nation=next(iter(board.countries)), item=assets.WAR)
    for nation, country in board.countries.items():
        for (asset, where), qty in country.holdings.items():
            if qty and asset not in _IN_COLUMNS:
                yield HoldingRow(nation=nation, item=asset.name, qty=qty, where=where)
    holders: list[Port | Ship] = [*board.ports.values(), *board.fleet]
    for holder in holders:
        for (asset, battery), qty in holder.holdings.items():
            if qty and asset not in _IN_COLUMNS:
                yield HoldingRow(
                    nation=holder.owner, item=asset.name, qty=qty, where=holder.name, name=battery
                )

"""The figures for everything that each nation holds at the end of a turn."""

from collections.abc import Iterator

from . import assets
from .assets import BUILDING, SUNK
from .board import Board

Key = tuple[str, str, str | None]
"""A figure's nation, name and place."""

NAMES = (
    "at war",
    "ships in port",
    "ships operating",
    *(f"{status} ships" for status in (BUILDING, *assets.SHIP_STATES.values())),
    *(asset.figure for asset in assets.ASSETS.values() if asset not in assets.CAPACITIES),
)
_EVEN_IF_ZERO = {asset.figure for asset in (assets.CREW, assets.INFANTRY, *assets.CAPACITIES)}


def record(board: Board) -> None:
    """Write each figure as the sum of its terms."""
    values: dict[Key, int] = {}
    workings: dict[Key, list[str]] = {}
    for key, value, working in _terms(board):
        if value or key[1] in _EVEN_IF_ZERO:
            values[key] = values.get(key, 0) + value
            workings.setdefault(key, []).append(working)
    for key in sorted(values, key=str):
        nation, name, where = key
        board.results.figure(nation, name, values[key], where, " + ".join(workings[key]))


def _terms(board: Board) -> Iterator[tuple[Key, int, str]]:
    """Yield every amount that adds to a figure, with its working."""
    for nation, country in board.countries.items():
        yield (nation, "at war", None), int(board.at_war), board.cause_of_war
        for (asset, where), tally in country.holdings.of.items():
            yield (nation, asset.figure, where), tally.value, tally.working
    for port in board.ports.values():
        for (asset, _), tally in port.holdings.of.items():
            yield (port.owner, asset.figure, port.name), tally.value, tally.working
    for ship in (ship for ship in board.fleet if ship.status != SUNK):
        name = ship.as_term
        if ship.owner not in board.results.in_fog:
            yield (ship.owner, f"{ship.status} ships", ship.type), ship.count, name
        if ship.port:
            yield (ship.owner, "ships in port", ship.port), ship.count, name
        if ship.status == BUILDING and not ship.awaits_finishing:
            yield (ship.owner, "turns left", ship.name), ship.turns_left, ship.construction.working
        for (asset, battery), tally in ship.holdings.of.items():
            working = tally.working + (f" for the {battery} battery" if battery else "")
            yield (ship.owner, asset.figure, ship.name), tally.value, working

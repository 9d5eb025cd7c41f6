"""Finding the holding that a row means, from its Where and its Name."""

from collections.abc import Iterator

from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Finding, Level, Rule, look_up, missing
from warchest_rules.text.names import Names, fold
from warchest_rules.text.wording import quoted

from .assets import Asset, At
from .board import Board, Stock
from .entries import Adjust, Buy
from .fleet import Ship
from .intelligence_targets import Target, front_or_straits
from .tables import HoldingRow

Located = Buy | Adjust | HoldingRow

UNKNOWN_TARGET = Rule(
    "unknown-target",
    Level.FAULT,
    "{typed} is not a port, a front, straits or a nation's office. {hint}",
    why="An intelligence target is a port, a name with the word front or straits in it, or a "
    "nation followed by admiralty, war department or government.",
    example="A spy ring has Vienna in Where, not Austria government.",
)


def locate(board: Board, row: Located, asset: Asset) -> Stock | None:
    """Return the stock of an asset that a row means. If there is none, report why."""
    if asset.at in (At.SHIP, At.BATTERY):
        ship = board.ship(row, "Where", row.where)
        return on_ship(board, row, asset, ship) if ship else None
    if asset.at is At.PORT:
        port = board.port(row, "Where", row.where)
        return Stock(port, asset) if port else None
    if asset.at is At.TARGET or (asset.at is At.STATION and row.where):
        place = target(board, row) if asset.at is At.TARGET else board.port(row, "Where", row.where)
        return board.stock(row.nation, asset, place.name) if place else None
    if asset.at is At.LOCATION and row.where is None:
        board.results.report([missing(row, "Where", "Name any location.")])
        return None
    is_after_fog = isinstance(row, Buy) and asset.at is At.LOCATION and board.fog_has_lifted
    if is_after_fog and row.where and (port := board.find_port(row, row.where)):
        return board.stock(row.nation, asset, board.note_named(row, "Where", row.where, port).name)
    typed = {At.LOCATION: row.where, At.SUBJECT: row.name or row.where}.get(asset.at)
    return board.stock(row.nation, asset, typed and board.spelling(row.nation, typed))


def target(board: Board, row: Located) -> Target | None:
    """Return the intelligence target in a row's Where. If there is none, report that."""
    forms = "Write it like Pola, Isonzo front, Otranto straits or Austria admiralty."
    if row.where is None:
        finding = missing(row, "Where", f"Name the target. {forms}")
    elif port := board.find_port(row, row.where):
        board.note_named(row, "Where", row.where, port)
        return Target(port.name, "port", port.owner)
    elif office := board.offices.find(row.where):
        return office
    elif kind := front_or_straits(row.where):
        return Target(board.spelling(row.nation, row.where), kind)
    else:
        finding = UNKNOWN_TARGET.on(row, "Where", typed=quoted(row.where), hint=forms)
    board.results.report([finding])
    return None


def check_unused_cells(row: Located, at: At) -> Iterator[Finding]:
    if at is At.NATION or (at is At.SUBJECT and row.name):
        yield from unused(row, row.item, "Where", row.where)
    if at not in (At.SUBJECT, At.BATTERY):
        yield from unused(row, row.item, "Name", row.name)


def on_ship(board: Board, row: Located, asset: Asset, ship: Ship) -> Stock | None:
    """Return a ship's stock. A ship with no Batteries on Ships may have any battery in Name."""
    if asset.at is At.SHIP:
        return Stock(ship, asset)
    batteries = Names(ship.batteries or ["main"])
    main = next(iter(batteries))
    batteries.add(main, "main", "primary", "main battery", "primary guns", "main guns")
    typed = row.name or main
    if not ship.batteries:
        return Stock(ship, asset, fold(batteries.find(typed) or typed))
    battery = look_up(
        batteries, typed, row, "Name", f"battery on {ship.name.removeprefix(ship.tag)}"
    )
    if isinstance(battery, Finding):
        board.results.report([battery])
        return None
    return Stock(ship, asset, fold(battery))

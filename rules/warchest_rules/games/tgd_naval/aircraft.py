"""Aircraft: where they may be based, their moves, and their retreat from a captured port."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.model.findings import UNKNOWN_NAME, Finding, Level, Rule, missing
from warchest_rules.model.happenings import Deed
from warchest_rules.model.records import Counted, total
from warchest_rules.text.names import Names, fold
from warchest_rules.text.wording import counted, listed, quoted

from . import assets, numbers
from .assets import Asset
from .basing import REBASED_IN_PLACE, REBASED_TO_ENEMY
from .board import Board, Port, Stock
from .entries import AIRCRAFT_NAMES, Buy, Capture, Rebase
from .turn import NavalTurn

AIR_BASE_FULL = Rule(
    "air-base-full",
    Level.BREACH,
    "{port} has {room}, and these rows add {ordered}. {cure}",
    why="A seaplane base holds three seaplanes, and a land aircraft base three fighters or "
    "bombers, whoever owns them. A base bought on the same turn counts, and so does the room "
    "that aircraft leave when they are rebased.",
    example="Four seaplanes are bought for a port with one seaplane base.",
)
AIR_BASE_SHARED = Rule(
    "air-base-shared",
    Level.WARNING,
    "Counting an enemy's aircraft, {port} would have {present} in its {bases}, which hold "
    "{places}, so this row is allowed only because Strict port control is no.",
    why="An air base holds three aircraft, whoever owns them. Where Strict port control is no, "
    "as it is by default in format 1, those that an enemy left behind take no room.",
    example="Austria bases a seaplane at Taranto, where Italy, now an enemy, has three.",
)
AIRCRAFT_IN_RESERVE = Rule(
    "aircraft-in-reserve",
    Level.WARNING,
    "With no Where, this {row.item} goes into reserve and has no base. To use it, name a port "
    "that has a {base}.",
    why="Aircraft can be bought without a base. A rebase order stations them later.",
    example="A bomber is bought with Where left empty.",
)
TOO_FEW_AIRCRAFT = Rule(
    "too-few-aircraft",
    Level.FAULT,
    "{row.nation} has {aircraft} {place}, and these rows move {ordered}, so none moves. "
    "Move {excess} fewer{elsewhere}.",
    why="Aircraft are rebased from the port in From, or from the reserve if that is empty. Those "
    "bought on this turn count, and those that arrive by another rebase order do not.",
    example="England rebases two seaplanes to Malta, and has only one in reserve.",
)
AIRCRAFT_LEFT_BEHIND = Rule(
    "aircraft-left-behind",
    Level.WARNING,
    "The loser's aircraft stay at {port}, and do not go into reserve, because Strict port control "
    "is no.",
    why="When a port is captured, the loser's aircraft there go to their owners' reserves. Where "
    "Strict port control is no, as it is by default in format 1, they stay.",
    example="France captures Taranto, where Italy has three seaplanes.",
)

_COMPLETED = "The spreadsheet may have completed your typing. Type Seaplanes, with the s."
_RESERVE = Names()
_RESERVE.add("reserve", "the reserve", "in reserve")


class _Flight(NamedTuple):
    """A rebase order for aircraft, with the stocks that it takes from and adds to."""

    order: Rebase
    start: Stock
    end: Stock


def check_station(board: Board, order: Buy, stock: Stock) -> Iterator[Finding]:
    """New aircraft go to a port that their nation holds, or into reserve."""
    if stock.detail:
        yield from board.ports[stock.detail].check_held(order)
    else:
        yield AIRCRAFT_IN_RESERVE.on(order, "Where", base=assets.BASE_OF[stock.asset].name.lower())


def rebase(turn: NavalTurn) -> list[Rebase]:
    """Move aircraft, all at once, and check the bases' room. Return the orders for ships."""
    fleet, flights, for_ships = turn.board.fleet, [], []
    for order in turn.everyones(Rebase):
        if fold(order.ship) == fold(assets.SEAPLANE_BASE.name) and not fleet.find(order.ship):
            values = {"what": "ship or aircraft", "typed": quoted(order.ship), "hint": _COMPLETED}
            turn.report([UNKNOWN_NAME.on(order, "Item", **values)])
        elif (aircraft := _named_in(turn.board, order)) is None:
            for_ships.append(order)
        elif flight := _flight(turn, order, aircraft):
            flights.append(flight)
    by_start = grouped(flights, lambda flight: flight.start).values()
    possible = [some for some in by_start if turn.report(_check_enough(turn.board, some))]
    for order, start, end in (flight for some in possible for flight in some):
        start.add(-order.qty, f"rebased to {end.detail or 'the reserve'}")
        end.add(order.qty, f"rebased from {start.detail or 'the reserve'}")
        turn.station(order, end)
    for (port, base), orders in turn.stationed.items():
        turn.report(_check_room(turn, port, base, orders))
    return for_ships


def retreat(turn: NavalTurn, event: Capture, column: str, port: Port, loser: str) -> None:
    """Send the aircraft of a captured port's loser, and of the captor's enemies, into reserve."""
    board = turn.board
    losers = (n for n in board.countries if n == loser or not turn.sides.allied(n, port.owner))
    stocks = (board.stock(n, aircraft, port.name) for n in losers for aircraft in assets.BASE_OF)
    present = [(stock, stock.count) for stock in stocks if stock.count]
    if turn.rulings.strict_port_control:
        for stock, count in present:
            stock.add(-count, "withdrawn at the port's capture")
            replace(stock, detail=None).add(count, f"withdrawn from {port.name}")
            _tell_of_retreat(turn, stock, count, port)
    elif present:
        turn.report([AIRCRAFT_LEFT_BEHIND.on(event, column, port=port.name)])


def _tell_of_retreat(turn: NavalTurn, stock: Stock, count: int, port: Port) -> None:
    """Tell only the owner, since a reserve is secret. In the fog, a port's tag may be too."""
    name = turn.board.tags.plain(port.name) if turn.board.known else port.name
    nation, aircraft = stock.holder.name, counted(count, stock.asset.name.lower())
    news = f"{nation}'s {aircraft} at {name} went into reserve when the port was captured."
    turn.results.happened(Deed.TOLD, nation, "aircraft", other=news, is_secret=True)


def _named_in(board: Board, order: Rebase) -> Asset | None:
    """Return the aircraft in Item, or None for a ship. The nation's own may have such a name."""
    if (name := AIRCRAFT_NAMES.find(order.ship)) is None:
        return None
    namesake = board.find_ship(order, order.ship)
    is_ship = namesake and namesake.owner == order.nation and order.port and not order.start
    return None if is_ship else assets.ASSETS[name]


def _flight(turn: NavalTurn, order: Rebase, aircraft: Asset) -> _Flight | None:
    """Return an order's flight. If it is illegal by itself, report why."""
    cells = (("From", order.start), ("Where", order.port))
    start, end = (_station(turn.board, order, aircraft, *cell) for cell in cells)
    if start and end and turn.report(_check_route(turn, order, start, end)):
        return _Flight(order, start, end)
    return None


def _station(
    board: Board, order: Rebase, aircraft: Asset, column: str, typed: str | None
) -> Stock | None:
    """Return the aircraft at the port in a cell, or in reserve if it is empty or says so."""
    if typed is None or (_RESERVE.find(typed) and not board.find_port(order, typed)):
        return board.stock(order.nation, aircraft)
    port = board.port(order, column, typed)
    return board.stock(order.nation, aircraft, port.name) if port else None


def _check_route(turn: NavalTurn, order: Rebase, start: Stock, end: Stock) -> Iterator[Finding]:
    if start == end and not (order.port or order.start):
        yield missing(order, "Where", "Name their new port, or put their present one in From.")
    elif start == end:
        what = f"The {start.asset.name.lower()}"
        yield REBASED_IN_PLACE.on(order, "Where", ship=what, port=start.detail or "reserve")
    elif end.detail and not turn.sides.allied(order.nation, turn.board.ports[end.detail].owner):
        yield REBASED_TO_ENEMY.on(order, "Where", port=end.detail)


def _check_enough(board: Board, flights: Sequence[_Flight]) -> Iterator[Finding]:
    """The flights from one place may take only the aircraft that are there before any flight."""
    start, orders = flights[0].start, [flight.order for flight in flights]
    taken = {start.detail, *(flight.end.detail for flight in flights)}
    others = [
        port or "reserve"
        for port in (*board.ports, None)
        if port not in taken and replace(start, detail=port).count >= total(orders)
    ]
    return over_limit(
        TOO_FEW_AIRCRAFT,
        orders,
        start.count,
        aircraft=counted(start.count, start.asset.name.lower()),
        place=f"at {start.detail}" if start.detail else "in reserve",
        elsewhere=f", or put {listed(others, 'or')} in From" if others else "",
    )


def _check_room(
    turn: NavalTurn, port: Port, base: Asset, orders: Sequence[Counted]
) -> Iterator[Finding]:
    """A port's bases must hold the aircraft that are there after all purchases and flights."""
    kinds = [aircraft for aircraft, needed in assets.BASE_OF.items() if needed == base]
    present = {
        nation: sum(turn.board.stock(nation, aircraft, port.name).count for aircraft in kinds)
        for nation in turn.board.countries
    }
    counting = (
        count
        for nation, count in present.items()
        if turn.rulings.strict_port_control
        or any(turn.sides.allied(nation, order.nation) for order in orders)
    )
    places, values = port.places_in(base), {"port": port.name, "bases": base.figure}
    if (short := sum(counting) - places) > 0:
        room = max(total(orders) - short, 0)
        has = f"room for {room} more in" if room else "no more room in"
        has = f"{has} its {base.figure}" if places else f"no {base.name.lower()}"
        for order in orders:
            cure = _how_to_fit(order, port, base, short, total(orders) - room)
            yield AIR_BASE_FULL.on(
                order, "Qty", cure=cure, port=port.name, room=has, ordered=total(orders)
            )
    elif (everyones := sum(present.values())) > places:
        sums = {"present": everyones, "places": places}
        yield from (AIR_BASE_SHARED.on(order, "Qty", **sums, **values) for order in orders)


def _how_to_fit(order: Counted, port: Port, base: Asset, short: int, excess: int) -> str:
    more = " more" if port.places_in(base) else ""
    bases = f"{math.ceil(Fraction(short, numbers.BASE_CAPACITY))}{more} {base.name} there"
    if isinstance(order, Buy):
        return f"Buy {bases}, buy {excess} fewer aircraft, or empty Where to keep them in reserve."
    buy = "buy" if port.owner == order.nation else f"have {port.owner} buy"
    return f"Move {excess} fewer, or {buy} {bases}."

"""Buying new ports and vessels, and giving them their names."""

from collections.abc import Iterator

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Level, Rule, missing
from warchest_rules.model.records import total
from warchest_rules.text.names import Names, fold
from warchest_rules.text.wording import quoted

from . import numbers
from .assets import Vessel
from .board import Port
from .entries import Buy
from .fleet import Ship
from .fog.namesakes import NAME_RESERVED
from .purchases import PURCHASES
from .turn import NavalTurn

NAME_TAKEN = Rule(
    "name-taken",
    Level.FAULT,
    "There is already a {what} called {typed}. Choose another name.",
    why="Later orders know a ship or a port by its name alone, so no two may share one, even "
    "across nations. A sunk ship keeps its name.",
    example="A new minor port has Malta in Where.",
)
NAME_GIVEN_TWICE = Rule(
    "name-given-twice",
    Level.FAULT,
    "{typed} would name more than one new {what} this turn, so none is bought. Give each a row "
    "and a name of its own.",
    why="The sequence of the rows never matters, so no row gets the name first. Vessels bought "
    "without a Name are numbered for you.",
    example="Two coastal submarines are bought in one row, with the Name U 5.",
)
VESSEL_NUMBERED = Rule(
    "vessel-numbered",
    Level.NOTE,
    "New at {port}: {names}. Later orders need these names.",
    why="A vessel bought without a Name is called by its nation, its type and the next number. "
    "Numbers go to the ports in alphabetical order.",
    example="England's first torpedo boat flotilla becomes England TB 1.",
)


def build_ports(turn: NavalTurn, orders: list[Buy]) -> None:
    new_names: dict[Buy, str] = {}
    for order in orders:
        if order.where:
            turn.report(unused(order, "A port named in Where", "Name", order.name))
        if (name := order.where or order.name) is None:
            turn.report([missing(order, "Where", "Name the new port.")])
        elif turn.board.find_port(order, name):
            column = "Where" if order.where else "Name"
            turn.report([NAME_TAKEN.on(order, column, what="port", typed=quoted(name))])
        else:
            new_names[order] = name
    capacities = [(places, "for a new port") for places in numbers.NEW_PORT]
    for order in _with_unique_names(turn, new_names, "port"):
        turn.buy(order, order.item)
        port = Port(new_names[order], order.nation, order.nation, is_new=True)
        turn.board.add_port(port, capacities)


def launch(turn: NavalTurn, orders: list[Buy]) -> None:
    """Add the vessels that have a Name, and then number the others."""
    board, now = turn.board, turn.number
    ports = {
        order: port.name
        for order in orders
        if (port := turn.board.port(order, "Where", order.where))
        and turn.report(port.check_held(order))
    }
    new_names: dict[Buy, str] = {}
    for order in ports:
        if order.name and board.find_ship(order, order.name):
            turn.report([NAME_TAKEN.on(order, "Name", what="ship", typed=quoted(order.name))])
        elif order.name:
            new_names[order] = order.name
    for order in _with_unique_names(turn, new_names, "ship"):
        turn.buy(order, order.item)
        board.add_ship(Ship.new(_vessel(order), new_names[order], order.nation, ports[order], now))

    nameless = (order for order in ports if not order.name)
    homes = {order: (fold(board.tags.plain(port)), port) for order, port in ports.items()}
    runs = grouped(nameless, lambda order: (homes[order], order.nation, order.item))
    for _, rows in sorted(runs.items()):
        home = ports[rows[0]]
        run = board.add_run(_vessel(rows[0]), rows[0].nation, home, total(rows), now)
        turn.buy_all(rows)
        turn.report(VESSEL_NUMBERED.on(row, "Name", port=home, names=run) for row in rows)


def _with_unique_names(turn: NavalTurn, new_names: dict[Buy, str], what: str) -> Iterator[Buy]:
    """Yield the orders whose new name no other order asks for. With fog, no order of that side."""
    board, by_side = turn.board, dict[tuple[str, ...], dict[Buy, str]]()
    for order, name in new_names.items():
        if turn.rulings.fog_of_war and (plain := board.tags.plain(name)) != name:
            column = "Name" if name == order.name else "Where"
            turn.report([NAME_RESERVED.on(order, column, plain=quoted(plain))])
        else:
            known = board.known.get(order.nation)
            by_side.setdefault(tuple(sorted(known.sight.friends if known else ())), {})[order] = (
                name
            )
    allowed = {order for names in by_side.values() for order in _unrivalled(turn, names, what)}
    return (order for order in new_names if order in allowed)


def _unrivalled(turn: NavalTurn, new_names: dict[Buy, str], what: str) -> Iterator[Buy]:
    """Yield the orders whose name none of the others asks for. A plural is the same name."""
    names = Names()
    for name in new_names.values():
        names.add(names.find(name) or name)
    for rivals in grouped(new_names, lambda order: names.find(new_names[order])).values():
        typed = quoted(new_names[rivals[0]])
        if turn.report(over_limit(NAME_GIVEN_TWICE, rivals, 1, what=what, typed=typed)):
            yield rivals[0]


def _vessel(order: Buy) -> Vessel:
    vessel = PURCHASES[order.item].gives
    assert isinstance(vessel, Vessel)
    return vessel

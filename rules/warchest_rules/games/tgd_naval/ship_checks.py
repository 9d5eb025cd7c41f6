"""Checking that a ship has the owner, status, type and port that a row needs."""

from collections.abc import Iterator, Sequence

from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Entry, Order
from warchest_rules.text.wording import listed

from . import numbers
from .assets import At
from .entries import Buy
from .fleet import Ship
from .holdings import check_unused_cells
from .purchases import PURCHASES
from .turn import NavalTurn

NOT_YOUR_SHIP = Rule(
    "not-your-ship",
    Level.BREACH,
    "{ship.name} belongs to {ship.owner}. Choose a ship of {row.nation}'s own.",
    why="Only its owner improves, mothballs or rebases a ship, whoever controls its port.",
    example="Austria refits a German ship that is in Pola.",
)
WRONG_SHIP_TYPE = Rule(
    "wrong-ship-type",
    Level.BREACH,
    "{ship.name} is of type {ship.type}, and {row.item} needs {types}. Choose another ship.",
    why="Guns are elevated on pre-dreadnoughts and armored cruisers, and minelaying is added to "
    "submarines and to light and scout cruisers. A fleet submarine takes Finish fleet "
    "submarine in place of Construction.",
    example="Elevate guns is bought for a dreadnought.",
)
WRONG_SHIP_STATUS = Rule(
    "wrong-ship-status",
    Level.FAULT,
    "{ship.name} is {ship.status} at this point of the turn, and this row needs a ship that is "
    "{statuses}. Choose another ship.",
    why="A turn finishes and reactivates ships first, then improves, deactivates and mothballs "
    "them. Those that are active after that may operate or change base.",
    example="Take out of mothballs is bought for an active ship.",
)
PORT_IN_ENEMY_HANDS = Rule(
    "port-in-enemy-hands",
    Level.BREACH,
    "{ship.name} is in {port.name}, which {port.owner} controls, and that is no ally of "
    "{row.nation}. Remove this row.",
    why="Whoever controls a port controls the ships in it. While that is an enemy, the owner can "
    "neither buy work on a ship nor mothball it. It may still rebase an active one.",
    example="Austria has captured Malta, and England refits a dreadnought that is there.",
)
WORK_IN_ENEMY_PORT = Rule(
    "work-in-enemy-port",
    Level.WARNING,
    "{ship.name} is in {port.name}, which {port.owner} controls, so this row is allowed only "
    "because Strict port control is no.",
    why="No work is done on a ship in an enemy's port. Where Strict port control is no, as it is "
    "by default in format 1, the order is still carried out.",
    example="In format 1, England refits a dreadnought in Malta, which Austria has captured.",
)


def check_status(row: Entry, column: str, ship: Ship, statuses: Sequence[str]) -> Iterator[Finding]:
    if ship.status not in statuses:
        yield WRONG_SHIP_STATUS.on(row, column, ship=ship, statuses=listed(statuses, "or"))


def may_order(turn: NavalTurn, order: Order, column: str, ship: Ship, *statuses: str) -> bool:
    """Check a ship's owner, and only then its status, which may be another nation's secret."""
    not_yours = [NOT_YOUR_SHIP.on(order, column, ship=ship)] if ship.owner != order.nation else []
    return turn.report(not_yours) and turn.report(check_status(order, column, ship, statuses))


def check_port(turn: NavalTurn, order: Order, column: str, ship: Ship) -> Iterator[Finding]:
    """No work is done on a ship in a port that an enemy controls."""
    port = turn.board.ports.get(ship.port or "")
    if port and not turn.sides.allied(order.nation, port.owner):
        rule = PORT_IN_ENEMY_HANDS if turn.rulings.strict_port_control else WORK_IN_ENEMY_PORT
        yield rule.on(order, column, ship=ship, port=port)


def may_buy_for(turn: NavalTurn, order: Buy, ship: Ship) -> bool:
    """Check that a ship has the owner, status, type and port that a purchase needs."""
    purchase = PURCHASES[order.item]
    allowed = may_order(turn, order, "Where", ship, *purchase.statuses)
    if allowed and purchase.types and ship.type not in purchase.types:
        types = listed((f"{code} ({numbers.SHIP_TYPES[code]})" for code in purchase.types), "or")
        allowed = turn.report([WRONG_SHIP_TYPE.on(order, "Where", ship=ship, types=types)])
    return allowed and turn.report(check_port(turn, order, "Where", ship))


def by_ship(turn: NavalTurn, orders: list[Buy]) -> dict[Ship, list[Buy]]:
    """Group purchases by the ship in Where. Those that fail a check are reported and left out."""
    groups: dict[Ship, list[Buy]] = {}
    for order in orders:
        turn.report(check_unused_cells(order, At.SHIP))
        ship = turn.board.ship(order, "Where", order.where)
        if ship and may_buy_for(turn, order, ship):
            groups.setdefault(ship, []).append(order)
    return groups

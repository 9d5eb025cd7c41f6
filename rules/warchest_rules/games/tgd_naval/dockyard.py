"""Work on ships that exist: fittings, repairs, mothballs and deactivation."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from warchest_rules.collect import grouped
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.names import fold
from warchest_rules.text.wording import listed

from . import assets, numbers
from .assets import ACTIVE, DEACTIVATED, MOTHBALLED, Asset
from .board import Stock
from .entries import Buy, Mothball, Operate
from .fleet import Ship
from .holdings import check_unused_cells, on_ship
from .purchases import PURCHASES
from .ship_checks import by_ship, check_port, may_buy_for, may_order
from .turn import NavalTurn

ALREADY_FITTED = Rule(
    "already-fitted",
    Level.FAULT,
    "{ship} already has {fitting}. {cure}",
    why="Elevated guns and minelaying are bought once for a ship, and fire control once for each "
    "battery. An empty Name means the main battery.",
    example="Elevate guns is bought for the same ship on two turns.",
)
NOTHING_TO_REPAIR = Rule(
    "nothing-to-repair",
    Level.FAULT,
    "{row.item} is for area {repairs}, and {ship} has no damage there. "
    "Choose another repair or ship.",
    why="A repair needs damage from an earlier turn in one of its areas, and repairs all of them.",
    example="Repair hull is bought for a ship that is damaged in area 1 only.",
)
OVERRULED_BY_CONTROLLER = Rule(
    "overruled-by-controller",
    Level.BREACH,
    "{port.owner} controls {port.name} and operates {ship.name} this turn, so the ship stays "
    "active. Remove this row.",
    why="Whoever controls a port controls the ships in it. Its operate order for an ally's ship "
    "outranks the owner's mothball or Deactivate ship, which then costs and does nothing.",
    example="Austria operates a German ship from Pola, and Germany mothballs it.",
)
CONTROLLER_OVERRULED = Rule(
    "controller-overruled",
    Level.WARNING,
    "{port.owner} controls {port.name} and operates {ship.name} this turn, so this row goes ahead "
    "only because Strict port control is no.",
    why="A controller's operate order outranks the owner's mothball or Deactivate ship. Where "
    "Strict port control is no, as it is by default in format 1, the operate order fails instead.",
    example="In format 1, Austria operates a German ship from Pola, and Germany mothballs it.",
)

Retirement = TypeVar("Retirement", Buy, Mothball)


def reactivate(turn: NavalTurn, orders: list[Buy]) -> None:
    for ship, rows in by_ship(turn, orders).items():
        turn.buy_once(rows, ship.name)
        ship.status = ACTIVE
        if turn.rulings.reactivation_needs_crew:
            crew = turn.board.stock(rows[0].nation, assets.CREW)
            for row in rows:
                needed = numbers.CREW_PER_SHIP if row is rows[0] else 0
                turn.use_up(row, crew, needed, "for ships taken out of mothballs")


def fit(turn: NavalTurn, orders: list[Buy]) -> None:
    """Buy fire control, elevated guns, minelaying and refits."""
    fittings: dict[Stock, list[Buy]] = {}
    for order in orders:
        asset = PURCHASES[order.item].gives
        assert isinstance(asset, Asset)
        turn.report(check_unused_cells(order, asset.at))
        ship = turn.board.ship(order, "Where", order.where)
        if ship and may_buy_for(turn, order, ship):
            stock = on_ship(turn.board, order, asset, ship)
            if stock and turn.report(_check_not_fitted(order, ship, stock)):
                fittings.setdefault(stock, []).append(order)
    for stock, rows in fittings.items():
        battery = f"'s {stock.detail} battery" if stock.detail else ""
        turn.buy_once(rows, stock.holder.name + battery)
        stock.add(1, "bought")


def repair(turn: NavalTurn, orders: list[Buy]) -> None:
    for item, alike in grouped(orders, lambda order: order.item).items():
        repairs = PURCHASES[item].repairs
        for ship, rows in by_ship(turn, alike).items():
            if set(repairs).isdisjoint(ship.damaged_areas):
                values = {"ship": ship.name, "repairs": listed(repairs, "or")}
                turn.report(NOTHING_TO_REPAIR.on(row, "Where", **values) for row in rows)
            else:
                turn.buy_once(rows, ship.name)
                for area in repairs:
                    damage = Stock(ship, assets.DAMAGE[area])
                    damage.add(-damage.count, "repaired")


def deactivate(turn: NavalTurn, orders: list[Buy]) -> None:
    for ship, rows in _not_overruled(turn, by_ship(turn, orders), "Where"):
        turn.buy_once(rows, ship.name)
        _retire(turn, ship, DEACTIVATED)
        turn.board.stock(ship.owner, assets.DISMOUNTED_GUNS, ship.port).add(1, f"from {ship.name}")


def mothball(turn: NavalTurn) -> None:
    groups: dict[Ship, list[Mothball]] = {}
    for order in turn.everyones(Mothball):
        ship = turn.board.ship(order, "Item", order.ship)
        is_active = ship and may_order(turn, order, "Item", ship, ACTIVE)
        if ship and is_active and turn.report(check_port(turn, order, "Item", ship)):
            groups.setdefault(ship, []).append(order)
    for ship, rows in _not_overruled(turn, groups, "Item"):
        turn.check_once(rows, ship.name)
        _retire(turn, ship, MOTHBALLED)


def _not_overruled(
    turn: NavalTurn, groups: Mapping[Ship, list[Retirement]], column: str
) -> Iterator[tuple[Ship, list[Retirement]]]:
    """Yield the ships to retire with their orders, except those that a controller operates."""
    named = ((o, o.ship) for o in turn.everyones(Operate) if groups and o.ship)
    operated = {(order.nation, turn.board.find_ship(order, name)) for order, name in named}
    rule = OVERRULED_BY_CONTROLLER if turn.rulings.strict_port_control else CONTROLLER_OVERRULED
    for ship, rows in groups.items():
        port = turn.board.ports.get(ship.port or "")
        if port and port.owner != ship.owner and (port.owner, ship) in operated:
            rows = [
                row for row in rows if turn.report([rule.on(row, column, ship=ship, port=port)])
            ]
        if rows:
            yield ship, rows


def _retire(turn: NavalTurn, ship: Ship, status: str) -> None:
    """Take a ship out of service, and give its crew to its owner."""
    ship.status = status
    turn.board.stock(ship.owner, assets.CREW).add(numbers.CREW_PER_SHIP, f"from {status} ships")


def _check_not_fitted(order: Buy, ship: Ship, stock: Stock) -> Iterator[Finding]:
    if stock.asset.most is not None and stock.count >= stock.asset.most:
        fitting, cure = stock.asset.figure, "Remove this row."
        if stock.detail:
            fitting += f" on its {stock.detail} battery"
            free = [b for b in ship.batteries if not ship.holdings[stock.asset, fold(b)]]
            if free or not ship.batteries:
                cure = f"Put {listed(free, 'or') or 'another one'} in Name, or remove this row."
        yield ALREADY_FITTED.on(order, "Where", ship=ship.name, fitting=fitting, cure=cure)

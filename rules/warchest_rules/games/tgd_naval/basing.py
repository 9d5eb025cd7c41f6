"""Basing: which ships change port, and how many may operate from each."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from warchest_rules.collect import grouped
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import UNKNOWN_NAME, Finding, Level, Rule, missing
from warchest_rules.text.names import fold
from warchest_rules.text.wording import counted, listed, quoted

from . import assets, numbers
from .assets import ACTIVE
from .board import Board, Port
from .entries import Basing, Operate, Rebase
from .fleet import Ship, in_name_order
from .ship_checks import check_status, may_order
from .turn import NavalTurn

REBASED_TO_ENEMY = Rule(
    "rebased-to-enemy-port",
    Level.BREACH,
    "{port} is controlled by another side. Choose a port of {row.nation} or an ally.",
    why="Ships and aircraft change base only to a port that their side controls on that turn.",
    example="England rebases a cruiser to Pola.",
)
REBASED_IN_PLACE = Rule(
    "rebased-in-place",
    Level.FAULT,
    "{ship} is already in {port}. Put its new port in Where.",
    why="A rebase order names the port to which the ship or aircraft is going.",
    example="A ship in Malta is rebased to Malta.",
)
NOT_IN_YOUR_PORT = Rule(
    "ship-not-in-your-port",
    Level.BREACH,
    "{ship} is in {port}, which {row.nation} does not control. {cure}",
    why="Whoever controls a port gives the operate orders for all the ships in it.",
    example="Germany operates its battlecruiser from Pola while Austria controls Pola.",
)
SHIP_WITHOUT_BASE = Rule(
    "ship-without-base",
    Level.FAULT,
    "{ship} has no base this turn, so it cannot operate. {cure}",
    why="A ship that is changing base arrives on the next turn. One with no Port on the Ships "
    "sheet needs a rebase order first.",
    example="A ship has a rebase order and an operate order on the same turn.",
)
TOO_MANY_CAPITAL_SHIPS = Rule(
    "too-many-capital-ships",
    Level.BREACH,
    "{port} has {places}, and these rows operate {ordered} DN, BC or BB from it. Leave {excess} "
    "in port{how}, or buy {cure} there.",
    why="Only capital capacity holds a dreadnought, a battlecruiser or a pre-dreadnought.",
    example="Four dreadnoughts operate from Malta, which has three capital places.",
)
PORT_OVERCROWDED = Rule(
    "port-overcrowded",
    Level.BREACH,
    "After its capital ships, {port} has {places}, and the other ships that operate need "
    "{needed}. Free {excess} ({how}), or buy {cure} there.",
    why="A light ship takes a light place or a spare capital place, and a submarine may use a "
    "submarine base. An armored cruiser takes a capital place if one is spare, and else two "
    "light places. Every ship whose staying in port would help is flagged.",
    example="Seven light cruisers operate from a minor port.",
)
WHOLE_PORT_OPERATES = Rule(
    "whole-port-operates",
    Level.NOTE,
    "This row operates {ships} from {port}{others}.",
    why="An operate row with a port in Where and no Item means all the active ships there, whoever "
    "owns them, except those that another row operates, rebases, mothballs or deactivates. "
    "Another owner's orders are secret, so its ships may yet be left out.",
    example="England operates Malta, and rebases one of the five ships that are there.",
)

_BY_NAME = "by giving each ship that operates a row, in place of this one"
_MOST_NAMED = 6


@dataclass(frozen=True)
class PortUse:
    """How a port's places are used, with each armored cruiser counted in the best way."""

    capital_places: int
    capital_ships: int
    light_places: int
    """Including the capital places that are spare."""
    light_needed: int
    submarines_fit: bool

    @classmethod
    def of(cls, port: Port, ships: Iterable[Ship]) -> "PortUse":
        types: Counter[str] = Counter()
        for ship in ships:
            types[ship.type] += ship.count
        capital = sum(types[code] for code in numbers.NEED_A_CAPITAL_PLACE)
        cruisers = types[numbers.ARMORED_CRUISER]
        submarines = sum(types[code] for code in numbers.SUBMARINES)
        in_base = min(submarines, port.places_in(assets.SUBMARINE_BASE))
        capital_places, light_places = (max(port.holdings[c, None], 0) for c in assets.CAPACITIES)
        spare = max(capital_places - capital, 0)
        # A capital place saves two light ones if an armored cruiser takes it, and else only one.
        as_capital = min(cruisers, spare)
        needed = types.total() - capital - cruisers - in_base
        needed += (cruisers - as_capital) * numbers.LIGHT_PLACES_PER_ARMORED_CRUISER
        light_places += spare - as_capital
        return cls(capital_places, capital, light_places, needed, in_base == submarines)

    @property
    def capital_excess(self) -> int:
        return self.capital_ships - self.capital_places

    @property
    def light_excess(self) -> int:
        return self.light_needed - self.light_places


def rebase(turn: NavalTurn, orders: Iterable[Rebase]) -> dict[Ship, str]:
    """Check the rebase orders for ships, and return the new port of each that changes base."""
    groups: dict[Ship, list[tuple[Rebase, str]]] = {}
    for order in orders:
        turn.report(_check_ignored(order, "From"))
        if misplaced := _misplaced(turn.board, order):
            turn.report([misplaced])
            continue
        ship = turn.board.ship(order, "Item", order.ship)
        port = turn.board.port(order, "Where", order.port)
        can_sail = ship and may_order(turn, order, "Item", ship, ACTIVE)
        if ship and port and can_sail and turn.report(_check_voyage(turn, order, ship, port)):
            groups.setdefault(ship, []).append((order, port.name))
    return {s: to for s, rows in groups.items() if (to := turn.sole_destination(rows, s.name))}


def operate(turn: NavalTurn, voyages: Container[Ship]) -> dict[Port, list[Ship]]:
    """Check the operate orders, and return the ships that operate from each port."""
    orders: dict[Ship, list[Operate]] = {}
    whole_ports: dict[Port, list[Operate]] = {}
    for order in turn.everyones(Operate):
        turn.report(_check_ignored(order, "Where"))
        if misplaced := _misplaced(turn.board, order):
            turn.report([misplaced])
        elif order.ship:
            ship = turn.board.ship(order, "Item", order.ship)
            if ship and _may_operate(turn, order, ship, ship in voyages):
                orders.setdefault(ship, []).append(order)
        elif order.port:
            port = turn.board.port(order, "Where", order.port)
            if port and turn.report(port.check_held(order)):
                whole_ports.setdefault(port, []).append(order)
        else:
            turn.report([missing(order, "Item", "Name the ship, or put a port in Where.")])
    for ship, rows in orders.items():
        turn.check_once(rows, ship.name)
    for port, rows in whole_ports.items():
        there = (s for s in turn.board.fleet if (s.port, s.status) == (port.name, ACTIVE))
        known = (ship for ship in there if turn.board.is_known(rows[0].nation, ship))
        free = in_name_order(s for s in known if s not in orders and s not in voyages)
        orders |= dict.fromkeys(free, rows)
        turn.check_once(rows, port.name)
        turn.report(_note_whole_port(row, port, free) for row in rows)
    operating = grouped(orders, lambda ship: turn.board.ports[ship.port or ""])
    for port, ships in operating.items():
        turn.report(_check_capacity(port, {ship: orders[ship] for ship in ships}))
        working = " + ".join(ship.as_term for ship in in_name_order(ships))
        count = sum(ship.count for ship in ships)
        turn.results.figure(port.owner, "ships operating", count, port.name, working)
    return operating


def _misplaced(board: Board, order: Operate | Rebase) -> Finding | None:
    """Return the error for a port in Item, or for a ship in Where while Item is empty."""
    if order.ship and board.find_port(order, order.ship) and not board.find_ship(order, order.ship):
        hint = "To operate all the ships in that port, put it in Where and leave Item empty."
        if isinstance(order, Rebase):
            hint = "That is a port. Put the ship in Item, and its new port in Where."
        return UNKNOWN_NAME.on(order, "Item", what="ship", typed=quoted(order.ship), hint=hint)
    where = None if order.ship else order.port
    if where and not board.find_port(order, where) and board.find_ship(order, where):
        hint = "To operate that ship, put it in Item and leave Where empty."
        return UNKNOWN_NAME.on(order, "Where", what="port", typed=quoted(where), hint=hint)
    return None


def _note_whole_port(row: Operate, port: Port, ships: list[Ship]) -> Finding:
    """Name the ships that operate. Another owner's may have an order that the player cannot see."""
    own = [ship for ship in ships if ship.owner == row.nation]
    others, also = [ship for ship in ships if ship.owner != row.nation], ""
    if others:
        whose = "its" if sum(ship.count for ship in others) == 1 else "their"
        owners = "owners order" if len({ship.owner for ship in others}) > 1 else "owner orders"
        also = f", and {_some_names(others)}" if own else ""
        also += f" unless {whose} {owners} otherwise"
    named = _some_names(own or others)
    return WHOLE_PORT_OPERATES.on(row, "Where", ships=named, port=port.name, others=also)


def _check_ignored(order: Basing, header: str) -> Iterator[Finding]:
    """Warn of a cell that an order for a ship does not use, unless it says nothing new."""
    if fold(order.ignored or "-") not in ("-", fold(order.nation)):
        yield from unused(order, f"{quoted(order.verb)} for one ship", header, order.ignored)


def _some_names(ships: list[Ship]) -> str:
    more = sum(ship.count for ship in ships[_MOST_NAMED:])
    return listed([*ships[:_MOST_NAMED], *([f"{more} more"] if more else [])]) or "no ship"


def _check_voyage(turn: NavalTurn, order: Rebase, ship: Ship, port: Port) -> Iterator[Finding]:
    if ship.port == port.name:
        yield REBASED_IN_PLACE.on(order, "Where", ship=ship.name, port=port.name)
    elif not turn.sides.allied(order.nation, port.owner):
        yield REBASED_TO_ENEMY.on(order, "Where", port=port.name)


def _may_operate(turn: NavalTurn, order: Operate, ship: Ship, is_leaving: bool) -> bool:
    """Check who controls the port first, so that nobody else learns of the owner's orders."""
    if (
        ship.status != assets.SUNK
        and ship.port
        and turn.board.ports[ship.port].owner != order.nation
    ):
        cure = _how_to_command(turn, order.nation, ship, turn.board.ports[ship.port])
        stranger = NOT_IN_YOUR_PORT.on(order, "Item", ship=ship.name, port=ship.port, cure=cure)
        if not turn.report([stranger]):
            return False
    if ship.status != assets.SUNK and (ship.port is None or is_leaving):
        cure = f"Have it rebased to a port of yours, and operate it on turn {order.turn + 1}."
        if is_leaving:
            cure = "Remove this row, or the rebase order."
        return turn.report([SHIP_WITHOUT_BASE.on(order, "Item", ship=ship.name, cure=cure)])
    return turn.report(check_status(order, "Item", ship, [ACTIVE]))


def _how_to_command(turn: NavalTurn, nation: str, ship: Ship, port: Port) -> str:
    """Return the advice for a nation that operates a ship from another nation's port."""
    cures = ["Remove this row"]
    if turn.sides.allied(nation, port.owner):
        cures.append(f"have {port.owner} cede the port")
    if ship.owner == nation and any(p.owner == nation for p in turn.board.ports.values()):
        cures.append("rebase the ship to a port of your own and operate it a turn later")
    return f"{listed(cures, 'or')}."


def _capacity_to_buy(port: Port, use: PortUse) -> str:
    """Return the purchases that make room for all the ships, and pay any debt of light places."""
    converted = max(use.capital_excess, 0)
    debt = max(-port.holdings[assets.LIGHT_CAPACITY, None], 0)
    amounts = {
        "Convert capacity": converted,
        "Add light capacity": use.light_excess + debt + converted,
    }
    return listed(f"{qty} {purchase}" for purchase, qty in amounts.items() if qty > 0)


def _check_capacity(port: Port, orders: Mapping[Ship, list[Operate]]) -> Iterator[Finding]:
    """A port needs room for the ships that operate. Flag each whose staying in port would help."""
    use = PortUse.of(port, list(orders))
    if use.capital_excess <= 0 and use.light_excess <= 0:
        return
    freed = {
        code: use.light_excess - PortUse.of(port, [*orders, replace(one, count=-1)]).light_excess
        for code, one in {ship.type: ship for ship in orders}.items()
    }
    common = {"port": port.name, "cure": _capacity_to_buy(port, use)}
    flagged = set()
    for ship, rows in orders.items():
        has_own_base = ship.type in numbers.SUBMARINES and use.submarines_fit
        if ship.type in numbers.NEED_A_CAPITAL_PLACE and use.capital_excess > 0:
            rule, places = (
                TOO_MANY_CAPITAL_SHIPS,
                counted(use.capital_places, "capital place"),
            )
            values = {"ordered": use.capital_ships, "excess": use.capital_excess}
            how = "" if rows[0].ship else f" ({_BY_NAME})"
        elif use.light_excess > 0 and not has_own_base:
            rule, places = PORT_OVERCROWDED, counted(use.light_places, "light place")
            values = {"needed": use.light_needed, "excess": use.light_excess}
            how = (
                f"leaving this ship in port frees {freed[ship.type]}" if rows[0].ship else _BY_NAME
            )
        else:
            continue
        for row in (row for row in rows if (row, rule) not in flagged):
            flagged.add((row, rule))
            header = "Item" if row.ship else "Where"
            yield rule.on(row, header, places=places, how=how, **common, **values)

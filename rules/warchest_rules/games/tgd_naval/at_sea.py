"""The events that follow a turn's orders, and the arrival of the ships that change base."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from warchest_rules.mechanics.ownership import ALREADY_HELD
from warchest_rules.model.happenings import Deed

from . import assets, convoys, mines, port_control
from .board import Stock
from .entries import Capture, ConvoyEvent, Damage, MineMission, Relocate, Seize, ShipEvent, Sunk
from .fleet import Ship
from .ship_checks import check_status
from .turn import NavalTurn

_AFLOAT = [status for status in assets.STATUSES if status != assets.SUNK]


class _Sea(NamedTuple):
    """The ships that are at sea on this turn."""

    missions: dict[Ship, str | None]
    """Those that operate, each with its mine mission so far."""
    rebased: dict[Ship, str]
    """The ports to which orders send ships."""
    relocated: dict[Ship, str]
    """The ports to which events send them, which come first."""


def single_out_ships(turn: NavalTurn) -> None:
    """Split the ships that events name off their runs, before a whole port's ships operate."""
    for event in turn.events(ShipEvent):
        turn.board.find_ship(event, event.ship)


def play(turn: NavalTurn, operating: Iterable[Ship], voyages: Mapping[Ship, str]) -> None:
    """Apply the events from top to bottom. Then the ships reach their new ports."""
    sea = _Sea(dict.fromkeys(operating), dict(voyages), {})
    for event in turn.all_events:
        if isinstance(event, Capture) and not turn.rulings.captures_count_at_once:
            port_control.capture(turn, event)
        elif isinstance(event, ConvoyEvent):
            convoys.settle(turn, event)
        elif isinstance(event, ShipEvent):
            ship = turn.board.ship(event, "Item", event.ship)
            if ship and turn.report(check_status(event, "Item", ship, _AFLOAT)):
                _befall(turn, event, ship, sea)
    for ship, name in (sea.rebased | sea.relocated).items():
        ship.port = name


def _befall(turn: NavalTurn, event: ShipEvent, ship: Ship, sea: _Sea) -> None:
    """Apply an event to a ship that is afloat."""
    match event:
        case Damage():
            _damage(turn, event, ship)
        case Sunk():
            ship.status = assets.SUNK
            turn.results.happened(Deed.LOST, ship.owner, ship.name, is_named=True)
        case MineMission():
            mines.carry_out(turn, event, ship, sea.missions)
        case Relocate() if port := turn.board.port(event, "Where", event.port):
            sea.relocated[ship] = port.name
        case Seize() if ship.owner == event.nation:
            turn.report([ALREADY_HELD.on(event, "Item", place=ship.name)])
        case Seize():
            turn.board.concerned[event] = {ship.owner}
            ship.first_owner, ship.owner = ship.founder, event.nation
            sea.rebased.pop(ship, None)


def _damage(turn: NavalTurn, event: Damage, ship: Ship) -> None:
    damage = Stock(ship, assets.DAMAGE[event.area])
    damage.add(1 - damage.count, f"suffered on turn {event.turn}")
    part = f"area {event.area} of {ship.name}"
    turn.results.happened(Deed.DAMAGED, ship.owner, part, is_secret=True, is_named=True)

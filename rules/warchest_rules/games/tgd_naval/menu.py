"""The orders that a plain workbook can price."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from warchest_rules.mechanics.menus import transfer_offers
from warchest_rules.model.offers import Menu, Offer

from .assets import Asset, At
from .board import Board
from .entries import Buy, Cede, ConvertCrew, Expect, Mothball, Operate, Rebase
from .numbers import RP
from .purchases import PURCHASES, Purchase, Work
from .turn import NavalTurn

# These change a ship's status, on which the other purchases depend.
_NEW_STATUS = (Work.FINISH, Work.CONSTRUCT, Work.REACTIVATE)


def hosts(turn: NavalTurn) -> dict[str, dict[str, str]]:
    """Return by nation the allies' ports that have ships of its own, each with its controller."""
    found: dict[str, dict[str, str]] = {}
    for ship in turn.board.fleet:
        port = turn.board.ports.get(ship.port or "")
        if port and port.owner != ship.owner and turn.sides.allied(ship.owner, port.owner):
            found.setdefault(ship.owner, {})[port.name] = port.owner
    return found


def build(
    board: Board, nation: str, ports: Sequence[str], hosts: Mapping[str, str], turn: int
) -> Menu:
    """Return a nation's offers, for the ports that it controls while it spends, or may expect."""
    offers = transfer_offers(board.countries, nation, turn, RP)
    for purchase in PURCHASES.values():
        offers += _offers(board, Buy(nation=nation, turn=turn, item=purchase.name), ports)
    for port in ports:
        cede = Cede(nation=nation, turn=turn, port=port, ally=nation)
        offers.append(Offer(cede, trial=None, alters=(port,), anywhere=True))
    for port, ally in hosts.items():
        promise = Expect(nation=nation, turn=turn, resource=port, giver=ally)
        offers.append(Offer(promise, trial=None, alters=(port,)))
    return Menu(offers, free=[Operate, Rebase, Mothball, ConvertCrew])


def _offers(board: Board, order: Buy, ports: Sequence[str]) -> Iterator[Offer]:
    """Yield the offers for one purchase, at each place or ship that it can be bought for."""
    purchase = PURCHASES[order.item]
    at = purchase.gives.at if isinstance(purchase.gives, Asset) else None
    if purchase.work is Work.BUILD_PORT or at in (At.NATION, At.SUBJECT, At.LOCATION):
        sample = replace(order, where=f"{order.nation}'s next")
        is_port = purchase.work is Work.BUILD_PORT
        needs_where = is_port or at is At.LOCATION
        yield Offer(sample, anywhere=True, needs_where=needs_where, is_single=is_port)
    elif purchase.work in (Work.ACQUIRE, Work.LAUNCH):
        places = [*board.ports, *board.offices.names] if at is At.TARGET else [*ports, None]
        yield from (Offer(replace(order, where=where)) for where in places)
    else:
        yield from _for_ships(board, order, purchase)


def _for_ships(board: Board, order: Buy, purchase: Purchase) -> Iterator[Offer]:
    for ship in board.fleet:
        if (
            ship.owner == order.nation
            and ship.status in purchase.statuses
            and (not purchase.types or ship.type in purchase.types)
            and (not purchase.repairs or ship.damaged_areas)
        ):
            named = replace(order, where=ship.name)
            yield Offer(named, trial=int(purchase.work in _NEW_STATUS))
            if purchase.work is Work.FINISH:  # Separate trials, or they compete for the submarine.
                yield Offer(replace(order, where=ship.port), trial=2)
                yield Offer(order, trial=3)

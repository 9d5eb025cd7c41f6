"""The orders that a plain workbook can price, and the room that they use."""

from collections.abc import Sequence

from warchest_rules.model.offers import Menu, Offer, Pool

from .entries import Buy, Load, Move, Unload
from .room import Room, share
from .turn import NationTurn

_COMPLEXES = "Complexes"


def build(turn: NationTurn, held: Sequence[str], room: Room | None) -> Menu:
    """Return the menu of a nation with this land and room, before the turn's captures.

    A nation that cannot buy has no `room`.
    """
    if room is None:
        return Menu([], [], [Move, Load, Unload])
    pools = {site: Pool(_COMPLEXES, site, cap) for site, cap in room.caps.items()}
    if turn.rulings.ships_count:
        pools |= _shared_by_ships(room)
        pools |= {zone: pools[min(c)] for zone, c in room.coasts.items() if len(c) == 1}
    offers = []
    for name in turn.prices:
        kind, each = turn.units[name].kind, share(turn, name)
        for where in {"sea": [*room.coasts], "complex": held}.get(kind, [*room.caps]):
            order = Buy(nation=turn.nation, turn=turn.number, unit=name, where=where)
            offers.append(Offer(order, pool=pools[where], share=each) if each else Offer(order))
    return Menu(offers, list(dict.fromkeys(pools.values())), [Move, Load, Unload])


def _shared_by_ships(room: Room) -> dict[str, Pool]:
    """Return a pool for each sea zone beside several complexes, and for each of those complexes.

    Which complex takes a ship is no sum, so each of these pools shows only the most that is left.
    """
    shared = {zone: coast for zone, coast in room.coasts.items() if len(coast) > 1}
    pools = {}
    for zone, coast in shared.items():
        rivals = [other for other in shared if other != zone and shared[other] & coast]
        cap = sum(room.caps[site] for site in coast)
        pools[zone] = Pool(_COMPLEXES, zone, cap, False, (*sorted(coast), *rivals))
        for site in coast:
            zones = tuple(other for other in shared if site in shared[other])
            pools[site] = Pool(_COMPLEXES, site, room.caps[site], shared_with=zones)
    return pools

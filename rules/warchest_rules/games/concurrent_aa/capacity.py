"""How many new units a complex takes on a turn: its figures, and the orders that pass its cap."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from heapq import nlargest
from itertools import chain

from warchest_rules.collect import grouped
from warchest_rules.mechanics.placement_hints import suggest_moving
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.wording import counted, decimal, listed

from .entries import Buy
from .room import Bottleneck, Lot, Room, lots, share
from .turn import NationTurn

# Pricing the menu buys every type in every place, and naming all that is too much would be slow.
_MOST_TYPES_NAMED, _MOST_LOTS_SORTED = 10, 20
_NOTHING_USED = "nothing that counts is bought"

COMPLEX_OVERFULL = Rule(
    "complex-overfull",
    Level.BREACH,
    "{limit}, and these rows count {used} toward it{how}. Remove {excess}{elsewhere}.",
    why="A complex takes new land units up to its Capacity, or else its territory's value. Two "
    "infantry count as one, and halves are not rounded. Aircraft and ships do not count. Settings "
    "change each of these. A ship that counts can use any complex beside its sea zone.",
    example="Five infantry and one armor are bought for Karelia, which has a value of 3.",
)


def check_caps(turn: NationTurn, room: Room) -> None:
    """Write each complex's figures, and flag the orders that pass a cap."""
    for where, cap in room.caps.items():
        parts = [
            f"{decimal(room.count([o]))} for {o.qty} {o.unit} in row {o.origin and o.origin.row}"
            for o in room.on_land.get(where, ())
        ]
        if ships := room.for_ships[where]:
            parts.append(f"{ships} for {counted(ships, 'ship')} that no other complex takes")
        is_own = turn.board.territories[where].capacity is not None
        source = f"the Capacity of the complex in {where}" if is_own else f"the value of {where}"
        free = room.free[where]
        turn.figure("complex capacity", cap, where, f"{cap} as {source}")
        turn.figure("complex used", cap - free, where, " + ".join(parts) or _NOTHING_USED)
        turn.figure("complex free", free, where, f"{cap} of capacity - {decimal(cap - free)} used")
    for full in room.bottlenecks:
        flag = _one_complex if len(full.sites) == 1 else _several_complexes
        turn.report(flag(turn, room, full))


def _one_complex(turn: NationTurn, room: Room, full: Bottleneck) -> Iterator[Finding]:
    """Flag the orders for a full complex. Each names whole units to remove, its own type first."""
    (site,), orders = full.sites, full.orders
    over, facts = -room.free[site], _facts(turn, room, full)
    in_order = _by_type(turn, orders)
    most = sum(nlargest(_MOST_TYPES_NAMED, (share(turn, name) * n for name, n in in_order)))
    if over > most:
        facts |= {"excess": f"units that count {decimal(over)} in all", "elsewhere": ""}
        yield from (COMPLEX_OVERFULL.on(row, "Qty", **facts) for row in orders)
        return
    for unit, rows in grouped(orders, lambda order: order.unit).items():
        others = (item for item in in_order if item[0] != unit)
        cuts = _cuts(turn, over, chain(_by_type(turn, rows), others))
        are_ships = {turn.units[name].kind == "sea" for name in cuts}
        places = room.at_sea if all(are_ships) else {}
        if not any(are_ships):
            places = room.for_units(max(share(turn, name) for name in cuts))
        facts["excess"] = listed(f"{qty} {name}" for name, qty in cuts.items())
        facts["elsewhere"] = suggest_moving(places, cuts.total())
        yield from (COMPLEX_OVERFULL.on(row, "Qty", **facts) for row in rows)


def _several_complexes(turn: NationTurn, room: Room, full: Bottleneck) -> Iterator[Finding]:
    """Flag the orders for complexes that share too many ships, with one way to make all fit."""
    ships = lots(order for order in full.orders if order.where in room.coasts)
    cuts: Counter[Lot] = Counter()
    for site in (site for site in full.sites if room.left[site] < 0):
        of_site = _cuts(turn, -room.left[site], _by_type(turn, room.on_land[site]))
        cuts.update({(site, unit): qty for unit, qty in of_site.items()})
    facts = _facts(turn, room, full)
    if len(ships) + len(cuts) > _MOST_LOTS_SORTED:
        facts |= {
            "excess": f"at least {counted(cuts.total() + full.excess, 'unit')}",
            "elsewhere": "",
        }
    else:
        facts["elsewhere"] = "" if cuts else suggest_moving(room.at_sea, full.excess)
        cuts += ships - room.fitting(ships)
        facts["excess"] = listed(f"{qty} {unit} in {where}" for (where, unit), qty in cuts.items())
    yield from (COMPLEX_OVERFULL.on(row, "Qty", **facts) for row in full.orders)


def _facts(turn: NationTurn, room: Room, full: Bottleneck) -> dict[str, str]:
    """Return the words for a bottleneck's cap, and for what counts toward it."""
    cap, used = sum(room.caps[site] for site in full.sites), room.count(full.orders)
    if len(full.sites) > 1:
        many = len(full.sites) > _MOST_TYPES_NAMED
        names = f"{full.sites[0]} and {len(full.sites) - 1} other complexes" if many else ""
        limit = f"{names or listed(full.sites)} have a capacity of {cap} together"
    elif turn.board.territories[full.sites[0]].capacity is None:
        limit = f"{full.sites[0]} has a value of {cap}"
    else:
        limit = f"{full.sites[0]} has a capacity of {cap}"
    how = ["infantry at half" if turn.rulings.infantry_is_half else "infantry in full"]
    if full.ships:
        how.append("ships in full" if used > cap else "each ship whole at one complex")
    return {"limit": limit, "used": decimal(used), "how": f", with {listed(how)}"}


def _by_type(turn: NationTurn, orders: Iterable[Buy]) -> list[tuple[str, int]]:
    """Return how many of each type are bought, in the order of the Prices sheet."""
    bought: Counter[str] = Counter()
    for order in orders:
        bought[order.unit] += order.qty
    return turn.units.in_order(bought)


def _cuts(turn: NationTurn, over: Fraction, bought: Iterable[tuple[str, int]]) -> Counter[str]:
    """Return how many of each type to remove, from the first on, to get under the cap."""
    cuts: Counter[str] = Counter()
    for name, qty in bought:
        cuts[name] = min(qty, -(-over // share(turn, name)))
        over -= cuts[name] * share(turn, name)
        if over <= 0:
            break
    return cuts

"""The room at a nation's complexes on one turn, and how its purchases use it."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from warchest_rules.collect import grouped
from warchest_rules.mechanics.max_flow import Matching

from . import numbers
from .entries import Buy
from .turn import NationTurn

Coast = frozenset[str]
"""A nation's complexes beside one sea zone."""
Lot = tuple[str, str]
"""A place, and a type of unit that is bought for it."""


def share(turn: NationTurn, name: str) -> Fraction:
    """Return how much one new unit counts toward the cap."""
    kind, rulings = turn.units[name].kind, turn.rulings
    if kind == "infantry" and rulings.infantry_is_half:
        return numbers.INFANTRY_SHARE
    counts = {"air": rulings.aircraft_count, "sea": rulings.ships_count, "complex": False}
    return Fraction(counts.get(kind, True))


def lots(orders: Iterable[Buy]) -> Counter[Lot]:
    bought: Counter[Lot] = Counter()
    for order in orders:
        bought[order.where, order.unit] += order.qty
    return bought


class Bottleneck(NamedTuple):
    """Complexes that are too small together, and the orders that have nowhere else to go."""

    sites: Sequence[str]
    orders: Sequence[Buy]
    ships: int
    """How many ships those orders buy."""
    excess: int = 0
    """How many of those ships do not fit."""


class Room:
    """One nation's complexes at the start of a turn, with the purchases that count toward them.

    Any other unit uses the complex that its order names. A ship needs one whole place at any
    complex beside its sea zone, so ships are assigned to the places that are left.
    """

    def __init__(self, turn: NationTurn, orders: Iterable[Buy]) -> None:
        self._turn, land = turn, turn.board.territories
        counting = [order for order in orders if share(turn, order.unit)]
        self.complexes = turn.complexes()
        self.coasts = {
            zone: frozenset(turn.board.complexes_beside(zone, turn.nation))
            for zone in turn.ship_sites()
        }
        self.on_land = grouped((o for o in counting if not land[o.where].is_sea), lambda o: o.where)
        # With a waiver, a ship may have no complex, and another unit a territory without one.
        self.ships = [order for order in counting if order.where in self.coasts]
        self.caps = {site: land[site].cap for site in (*self.complexes, *sorted(self.on_land))}
        self.left = {
            site: cap - self.count(self.on_land.get(site, ())) for site, cap in self.caps.items()
        }
        """The room at each complex, before any ship."""
        self._places = {site: max(left // 1, 0) for site, left in self.left.items()}
        self._matching = Matching(self._places, self._by_coast(lots(self.ships)))
        self.for_ships = {site: self._needed_by_ships(site) for site in self.caps}
        """How many ships each complex must take, if the others take all that they can."""
        self.bottlenecks = self._find_bottlenecks()
        self.free = {site: left - self.for_ships[site] for site, left in self.left.items()}
        """The room at each complex, if no other gets more. Negative where it is too full."""

    def count(self, orders: Iterable[Buy]) -> Fraction:
        return sum((share(self._turn, o.unit) * o.qty for o in orders), Fraction())

    def for_units(self, each: Fraction) -> dict[str, int]:
        """Return how many more land units or aircraft of this share each complex takes."""
        return {site: self.free[site] // each for site in self.complexes}

    @cached_property
    def at_sea(self) -> dict[str, int]:
        """How many more ships each sea zone takes, where ships count."""
        return {zone: self._matching.room(coast) for zone, coast in self.coasts.items()}

    def fitting(self, ships: Mapping[Lot, int], without: Container[str] = ()) -> Counter[Lot]:
        """Return the most of these ships that fit, even `without` some complexes.

        Where not all do, the more expensive ones come first.
        """
        turn = self._turn
        places = {site: 0 if site in without else n for site, n in self._places.items()}
        cost = {unit: list(turn.price(turn.nation, unit).cost.values()) for _, unit in ships}
        fitted: Counter[Lot] = Counter()
        for lot in sorted(sorted(ships), key=lambda lot: cost[lot[1]], reverse=True):
            room = Matching(places, self._by_coast(fitted)).room(self.coasts[lot[0]])
            fitted[lot] = min(ships[lot], room)
        return fitted

    def _by_coast(self, ships: Mapping[Lot, int]) -> Counter[Coast]:
        demands: Counter[Coast] = Counter()
        for (zone, _), qty in ships.items():
            demands[self.coasts[zone]] += qty
        return demands

    def _needed_by_ships(self, site: str) -> int:
        return self._places[site] - self._matching.room(frozenset([site]))

    def _find_bottlenecks(self) -> list[Bottleneck]:
        """Return what is too full, and add the ships that do not fit to `for_ships`."""
        found = []
        for sites, places, need in self._matching.shortages():
            ships = [order for order in self.ships if self.coasts[order.where] <= sites]
            others = [order for site in sorted(sites) for order in self.on_land.get(site, ())]
            found.append(Bottleneck(sorted(sites), [*others, *ships], need, need - places))
            for site in sites:
                beside = sum(order.qty for order in ships if site in self.coasts[order.where])
                self.for_ships[site] = min(self._places[site] + need - places, beside)
        shared = {site for bottleneck in found for site in bottleneck.sites}
        alone = (site for site in self.on_land if self.left[site] < 0 and site not in shared)
        return found + [Bottleneck([site], self.on_land[site], 0) for site in alone]

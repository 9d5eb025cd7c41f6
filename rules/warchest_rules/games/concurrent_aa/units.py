"""The types of unit, and what can carry which."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from warchest_rules.mechanics.price_list import PriceList
from warchest_rules.text.names import Names
from warchest_rules.text.wording import listed

from . import numbers
from .tables import PriceRow

Stack = Counter[str]
"""Units of one nation, by type."""

_TRANSPORTS = Names(numbers.TRANSPORTS)
_CARRIERS = Names(numbers.CARRIERS)
_CARRIER_PLANES = Names(numbers.CARRIER_PLANES)
_AA_GUNS = Names(numbers.AA_GUNS)


@dataclass(frozen=True)
class Unit:
    """A type of unit, with the empty cells of its row on Prices filled in."""

    name: str
    kind: str
    move: int
    size: int
    hold: int
    deck: int
    carrier_plane: bool
    fights: bool
    capacity: int | None

    @classmethod
    def of(cls, row: PriceRow) -> "Unit":
        """Return a row's unit. An empty cell means what the rules say for that name."""

        def stated(value: int | None, kind: str, usual_for: Names, usual: int) -> int:
            if row.kind != kind:
                return 0
            return value if value is not None else usual if usual_for.find(row.name) else 0

        return cls(
            row.name,
            row.kind,
            row.move or 0,
            size=row.size or numbers.SIZE_BY_KIND.get(row.kind, 0),
            hold=stated(row.hold, "sea", _TRANSPORTS, numbers.HOLD),
            deck=stated(row.deck, "sea", _CARRIERS, numbers.DECK),
            carrier_plane=bool(stated(row.carrier_plane, "air", _CARRIER_PLANES, True)),
            fights=not _AA_GUNS.find(row.name) if row.fights is None else row.fights,
            capacity=row.capacity,
        )

    @property
    def is_land(self) -> bool:
        return self.kind in ("infantry", "land")


class Units:
    """Every type of unit as it is on one turn. One that is not for sale yet can still move."""

    def __init__(self, prices: PriceList[PriceRow], turn: int) -> None:
        self._units = {n: Unit.of(prices.nearest(n, turn)) for n in prices}

    def __getitem__(self, name: str) -> Unit:
        return self._units[name]

    def in_order(self, stack: Stack) -> list[tuple[str, int]]:
        """Return a stack's types and counts, in the order of the Prices sheet."""
        return [(name, stack[name]) for name in self._units if stack[name]]

    def describe(self, stack: Stack) -> str:
        """Return a stack in words: `2 Infantry and 1 Armor`."""
        return listed(f"{qty} {name}" for name, qty in self.in_order(stack)) or "nothing"

    def cargo(self, stack: Stack) -> Stack:
        return self._those(stack, lambda unit: unit.is_land)

    def fighting(self, stack: Stack) -> Stack:
        return self._those(stack, lambda unit: unit.fights)

    def transports(self, stack: Stack) -> Stack:
        return self._those(stack, lambda unit: unit.hold > 0)

    def aircraft(self, stack: Stack) -> Stack:
        return self._those(stack, lambda unit: unit.kind == "air")

    def carrier_planes(self, stack: Stack) -> Stack:
        return self._those(stack, lambda unit: unit.carrier_plane)

    def decks(self, stack: Stack) -> int:
        return sum(self[name].deck * qty for name, qty in stack.items())

    def hold(self, ships: Stack) -> int:
        return sum(self[name].hold * qty for name, qty in ships.items())

    def size(self, cargo: Stack) -> int:
        return sum(self[name].size * qty for name, qty in cargo.items())

    def fits(self, cargo: Stack, ships: Stack) -> bool:
        """Return True if the cargo fits the holds, without splitting a unit between two ships."""
        return self.size(cargo) <= self.hold(ships) and all(
            sum(qty for name, qty in cargo.items() if self[name].size >= size)
            <= sum(self[name].hold // size * qty for name, qty in ships.items())
            for size in {self[name].size for name in cargo}
        )

    def _those(self, stack: Stack, wanted: Callable[[Unit], bool]) -> Stack:
        return Counter({name: qty for name, qty in stack.items() if qty and wanted(self[name])})

"""The board as it changes in play, and what may stand where."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from warchest_rules.mechanics.ownership import Place
from warchest_rules.model.columns import Row
from warchest_rules.model.findings import Finding, Level, Rule

from . import numbers
from .units import Stack, Unit, Units

WRONG_ELEMENT = Rule(
    "wrong-element",
    Level.FAULT,
    "{place.name} is {element}, which is no place for {unit.name}. {fix}",
    why="Land units stay on land, and ships at sea. A land unit is at sea only aboard a "
    "transport of its own nation, and new aircraft and complexes are placed on land.",
    example="Infantry is moved into the Baltic Sea.",
)
COMPLEX_IS_NO_UNIT = Rule(
    "complex-is-no-unit",
    Level.FAULT,
    "{unit} is a complex, which belongs to its territory. {fix}",
    why="A complex neither moves nor fights. It changes hands with its territory.",
    example="The Forces sheet lists a Complex.",
)
WORTHLESS_SITE = Rule(
    "worthless-site",
    Level.FAULT,
    "{place.name} has a value of {place.value}, and a complex needs {least} or more. {fix}",
    why="A territory without economic value cannot have an industrial complex.",
    example="A complex is bought for Gibraltar.",
)


@dataclass(eq=False)
class Territory(Place):
    """A land territory, or a sea zone, which has no owner and no value."""

    is_sea: bool
    value: int
    neighbours: set[str] = field(default_factory=set)
    original_owner: str | None = None
    has_complex: bool = False
    capacity: int | None = None
    """The Capacity of its complex, if that has one of its own."""

    @property
    def cap(self) -> int:
        """How many new units it takes on a turn."""
        return self.value if self.capacity is None else self.capacity

    def build(self, capacity: int | None) -> None:
        """Put a complex here. Of several, which is an error, the largest stays."""
        if not self.has_complex or (self.value if capacity is None else capacity) > self.cap:
            self.has_complex, self.capacity = True, capacity

    def wrong_element(self, row: Row, column: str, unit: Unit, fix: str) -> Finding:
        """Return the finding for a ship on land, or for another unit at sea."""
        # Calc completes a typed Karelia to Karelia SZ, so the fix names such a coast first.
        if coasts := [name for name in self.neighbours if self.name.startswith(name)]:
            fix = f"Did you mean {max(coasts)}? {fix}"
        element = "a sea zone" if self.is_sea else "land"
        return WRONG_ELEMENT.on(row, column, place=self, element=element, unit=unit, fix=fix)

    def check_site(
        self, row: Row, column: str, fix: str = "Choose another territory."
    ) -> Iterator[Finding]:
        """Yield a finding if the territory is worth too little for a complex."""
        if self.value < (least := numbers.LEAST_VALUE_FOR_A_COMPLEX):
            yield WORTHLESS_SITE.on(row, column, place=self, least=least, fix=fix)


class Forces:
    """One nation's units. Land units in a sea zone are aboard its transports there."""

    def __init__(self) -> None:
        self._stacks: dict[str, Stack] = {}

    def at(self, place: str) -> Stack:
        return Counter(self._stacks.get(place, ()))

    def places(self) -> list[str]:
        """Return the places that have units, by name."""
        return sorted(self._stacks)

    def add(self, place: str, unit: str, change: int) -> None:
        stack = self._stacks.setdefault(place, Counter())
        stack[unit] += change
        if not stack[unit]:
            del stack[unit]
        if not stack:
            del self._stacks[place]

    def copy(self) -> "Forces":
        forces = Forces()
        forces._stacks = {place: stack.copy() for place, stack in self._stacks.items()}
        return forces


@dataclass
class Board:
    """The territories, and each nation's forces and capital."""

    territories: dict[str, Territory]
    forces: dict[str, Forces]
    capitals: dict[str, Territory] = field(default_factory=dict)
    """By nation, for those that have one."""

    def holds_capital(self, nation: str) -> bool:
        """Return True if a nation holds its capital, or has none and so needs none."""
        return nation not in self.capitals or self.capitals[nation].owner == nation

    def held_by(self, nation: str) -> list[Territory]:
        return [t for t in self.territories.values() if t.owner == nation]

    def complexes_beside(self, zone: str, nation: str) -> list[str]:
        coast = (self.territories[name] for name in self.territories[zone].neighbours)
        return sorted(t.name for t in coast if t.has_complex and t.owner == nation)

    def check_terrain(
        self, row: Row, nation: str, unit: Unit, where: str, units: Units
    ) -> Iterator[Finding]:
        """Yield a finding if a setup row or an event cannot put this unit there."""
        place = self.territories[where]
        if unit.kind == "sea" and not place.is_sea:
            yield place.wrong_element(row, "Where", unit, "Choose a sea zone.")
        elif unit.is_land and place.is_sea and not units.transports(self.forces[nation].at(where)):
            fix = f"Choose a territory, or put a transport of {nation} there first."
            yield place.wrong_element(row, "Where", unit, fix)

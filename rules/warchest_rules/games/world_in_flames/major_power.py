"""What a major power carries from one turn into the next."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from warchest_rules.engine.tally import Tallies, Tally
from warchest_rules.engine.turn import Turn

from .entries import Bonus
from .markers import Markers
from .pools import Waiting
from .tables import MultipleRow, NationRow, Rulings

GameTurn = Turn[Rulings]


@dataclass(eq=False)
class Power:
    """One major power, with its production, its markers and its units on order."""

    row: NationRow
    multiples: MultipleRow | None
    years: frozenset[int]
    """The years that have a column on Multiples."""
    fixed_points: Tally | None
    """None while its production points are the lesser of its factories and its resources."""
    factories: Tally
    resources: Tally
    bonus: Fraction
    markers: Markers
    last_negative_bonus: Bonus | None = None
    """The event that is flagged if the multiple falls below 0."""
    last_builds: Counter[str] | None = None
    """Last turn's builds by class. None on a first turn for which Holdings does not give them."""
    last_units: dict[str, Counter[str]] = field(default_factory=dict)
    """What those builds were, by class and then by unit, before any adjustment."""
    on_order: Tallies[tuple[int, str]] = field(default_factory=Tallies)
    """By the turn they are due and the unit."""
    first_cycles: Tallies[tuple[int, str]] = field(default_factory=Tallies)
    """The hulls being built, by the turn on which they reach the construction pool and the unit."""
    waiting: Tallies[Waiting] = field(default_factory=Tallies)
    """The hulls in the construction pool, and the ships in the repair pool."""
    flagged: set[object] = field(default_factory=set)
    """The findings about its multiple so far, each of which is reported only once."""

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def has_industry(self) -> bool:
        """Whether it has production points, or factories or resources that may give some."""
        if self.fixed_points:
            return self.fixed_points.value > 0
        return self.factories.value > 0 or self.resources.value > 0

    def count_as_built(self, unit_class: str, item: str, qty: int) -> None:
        self.last_builds = self.last_builds or Counter()
        self.last_builds[unit_class] += qty
        self.last_units.setdefault(unit_class, Counter())[item] += qty

    def schedule(self) -> list[tuple[int, str, int]]:
        """Return the turn due, unit and number of all that is on order, the soonest first."""
        return _soonest_first(self.on_order)

    def hull_schedule(self) -> list[tuple[int, str, int]]:
        """Return the same for the hulls in their first cycle."""
        return _soonest_first(self.first_cycles)


def _soonest_first(counts: Tallies[tuple[int, str]]) -> list[tuple[int, str, int]]:
    return sorted((due, unit, qty) for (due, unit), qty in counts.items() if qty > 0)

"""The board as it changes in play, and finding the facility that a row means."""

from collections import Counter
from dataclasses import dataclass, field

from warchest_rules.engine.tally import Tallies, Tally
from warchest_rules.mechanics.ownership import Place
from warchest_rules.model.columns import Row
from warchest_rules.model.findings import Finding, Level, Rule, look_up
from warchest_rules.text.names import Names, fold
from warchest_rules.text.synonyms import TERMS
from warchest_rules.text.wording import listed, quoted

from .tables import FACILITY_KINDS, RouteRow

NO_SUCH_FACILITY = Rule(
    "no-such-facility",
    Level.FAULT,
    "{territory} has no {wanted}. It has {present}.{gone}",
    why="Only a facility that stands in the territory can be upgraded, damaged, destroyed or "
    "adjusted.",
    example="An order upgrades an MPC in a territory that has only an IC.",
)
WHICH_FACILITY = Rule(
    "which-facility",
    Level.FAULT,
    "{territory} has {count} facilities {alike}. {fix}",
    why="Where a territory has several ICs, each has its own level, so a row must say which one "
    "it means. Their names are in the Name column of the Facilities sheet.",
    example="Ruhr has the ICs Essen and Dortmund, and an order upgrades IC.",
)

_KINDS = Names(FACILITY_KINDS, TERMS)


@dataclass(eq=False)
class Facility:
    """An IC, an MPC, a rail hub or a nuclear center."""

    kind: str
    levels: Tally
    name: str | None = None
    listed_at: int | None = None
    """Its index among the rows of Facilities. None if it was built in play."""

    @property
    def level(self) -> int:
        return self.levels.value

    def __str__(self) -> str:
        return f"{self.kind} {self.name}" if self.name else self.kind

    def is_called(self, name: str | None) -> bool:
        return bool(name and self.name and fold(self.name) == fold(name))


@dataclass(eq=False)
class Territory(Place):
    """A territory, with all that is built in it."""

    original_owner: str | None
    pu_value: Tally
    mp: int
    seas: tuple[str, ...]
    regions: tuple[str, ...]
    facilities: list[Facility] = field(default_factory=list)
    destroyed: list[Facility] = field(default_factory=list)
    """The facilities that it has lost on this turn."""

    @property
    def pu(self) -> int:
        return self.pu_value.value

    def having(self, *kinds: str) -> list[Facility]:
        return [facility for facility in self.facilities if facility.kind in kinds]

    def mp_for(self, nation: str) -> int:
        """Return the MP that a nation collects. Only the original owner does, while it holds it."""
        return self.mp if self.owner == self.original_owner == nation else 0

    def facility(self, row: Row, item: str, name: str | None = None) -> Facility | Finding:
        """Return the facility that a row means. `item` is a kind or a name; `name` narrows it."""
        kind, found = self.kind_called(item), self._meant(item, name)
        if len(found) == 1:
            return found[0]
        if found:
            alike = f"of kind {kind}" if kind else f"called {quoted(item)}"
            values = {"territory": self.name, "count": len(found), "alike": alike}
            return WHICH_FACILITY.on(row, "Item", fix=self._how_to_choose(found, name), **values)
        names = (f.name for f in (*self.facilities, *self.destroyed) if f.name)
        known = Names([*FACILITY_KINDS, *names], TERMS)
        looked_up = look_up(known, item, row, "Item", f"facility in {self.name}")
        if isinstance(looked_up, Finding):
            return looked_up
        return NO_SUCH_FACILITY.on(
            row,
            "Name" if name else "Where",
            territory=self.name,
            wanted=f"{kind or item} called {quoted(name)}" if name else kind or looked_up,
            present=listed(self.facilities) or "no facility at all",
            gone=f" {self.losses(*FACILITY_KINDS)}",
        )

    def destroy(self, facility: Facility) -> None:
        facility.levels.set(0, "destroyed")
        self.facilities.remove(facility)
        self.destroyed.append(facility)

    def losses(self, *kinds: str) -> str:
        """Return a sentence on the facilities of these kinds that this turn destroyed, if any."""
        lost = listed(f"its {facility}" for facility in self.destroyed if facility.kind in kinds)
        return f"{self.name} lost {lost} this turn." if lost else ""

    def kind_called(self, item: str) -> str | None:
        """Return the kind that `item` names, if any. A facility's own name wins over a synonym."""
        is_own_name = _KINDS.is_other_form(item) and any(f.is_called(item) for f in self.facilities)
        return None if is_own_name else _KINDS.find(item)

    def _meant(self, item: str, name: str | None) -> list[Facility]:
        kind = self.kind_called(item)
        found = self.having(kind) if kind else [f for f in self.facilities if f.is_called(item)]
        return [facility for facility in found if not name or facility.is_called(name)]

    def _how_to_choose(self, facilities: list[Facility], name: str | None) -> str:
        items = [
            next((i for i in (f.name, f.kind) if i and self._meant(i, name) == [f]), None)
            for f in facilities
        ]
        if all(items):
            return f"Put {listed(items, 'or')} in Item."
        return (
            "Give each a Name of its own, on the Facilities sheet or its build row, and put "
            "that name in Item."
        )


@dataclass
class Board:
    """All that one turn leaves to the next, apart from the balances."""

    nations: list[str]
    territories: dict[str, Territory]
    routes: dict[str, RouteRow]
    starvations: Counter[str]
    techs: dict[str, Tallies[str]]
    """The level of each technology, by nation."""

    def is_sea(self, place: str) -> bool:
        return place not in self.territories

    def held_by(self, nation: str) -> list[Territory]:
        return [t for t in self.territories.values() if t.owner == nation]

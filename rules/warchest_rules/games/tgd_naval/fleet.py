"""The ships, and finding one by name."""

import re
from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator, KeysView
from dataclasses import dataclass, field, replace

from warchest_rules.engine.tally import Tallies, Tally
from warchest_rules.text.names import Memo, Names, fold

from .assets import ACTIVE, BUILDING, DAMAGE, Holdings, Vessel
from .numbers import FLEET_SUBMARINE

_NUMBERED = re.compile(r"(.*?)([1-9][0-9]{0,17})")


@dataclass(eq=False)
class Ship:
    """One ship, or a run: `count` identical ships with consecutive numbers, from this name on."""

    name: str
    owner: str
    type: str
    port: str | None
    status: str
    construction: Tally
    """The turns of construction that it still needs."""
    batteries: tuple[str, ...] = ()
    count: int = 1
    laid_down: int | None = None
    """The turn on which it was bought."""
    finished: int | None = None
    """The turn of its last construction."""
    holdings: Holdings = field(default_factory=Tallies)
    tag: str = ""
    """The start of its name that tells it from a namesake. It plays no part in sorting."""
    first_owner: str | None = None
    """The nation that first had it, if that may not be its owner."""

    @classmethod
    def new(cls, vessel: Vessel, name: str, owner: str, port: str, turn: int | None) -> "Ship":
        turns_left = Tally(int(vessel.status == BUILDING))
        return cls(name, owner, vessel.type, port, vessel.status, turns_left, laid_down=turn)

    def __str__(self) -> str:
        return self.name if self.count == 1 else f"{self.name} to {self.sister(self.count - 1)}"

    @property
    def founder(self) -> str:
        """The nation that first had it. Its tag is always this nation's."""
        return self.first_owner or self.owner

    @property
    def as_term(self) -> str:
        """How it stands in a working: its name, or a run's count and names."""
        return self.name if self.count == 1 else f"{self.count} ({self})"

    def sister(self, steps: int) -> str:
        """Return the name of the ship that comes so many steps later in this run."""
        stem, _, number = self.name.rpartition(" ")
        return f"{stem} {int(number) + steps}" if steps else self.name

    def copy(self, name: str, count: int | None = None) -> "Ship":
        """Return a ship or run like this one, with another name and no holdings."""
        like = replace(self, name=name, holdings=Tallies(), construction=self.construction.copy())
        like.count = count or self.count
        return like

    @property
    def turns_left(self) -> int:
        return self.construction.value

    @property
    def damaged_areas(self) -> list[int]:
        return [area for area, damage in DAMAGE.items() if self.holdings[damage, None]]

    @property
    def awaits_finishing(self) -> bool:
        """Whether it is a fleet submarine that needs only Finish fleet submarine."""
        return self.type == FLEET_SUBMARINE and self.turns_left == 1

    @property
    def can_have_sisters(self) -> bool:
        number = _number(self)
        return number > 0 and self.name.endswith(f" {number}")

    def build(self, turns: int, turn: int) -> None:
        self.finished = turn
        self.set_turns_left(max(self.turns_left - turns, 0), "built")

    def set_turns_left(self, turns: int, cause: str) -> None:
        self.construction.set(turns, cause)
        self.status = BUILDING if turns else ACTIVE


def in_name_order(ships: Iterable[Ship]) -> list[Ship]:
    return sorted(ships, key=lambda ship: _parts(ship.name.removeprefix(ship.tag)))


class Fleet:
    """Every nation's ships. A sunk one stays, so that its name is not given again."""

    def __init__(self) -> None:
        self._names = Names()
        self._ships: dict[str, Ship] = {}
        self._series: dict[str, list[Ship]] = {}

    def __iter__(self) -> Iterator[Ship]:
        return iter(self._ships.values())

    def names(self) -> KeysView[str]:
        """Return the names, oldest first. A run has the name of its first ship."""
        return self._ships.keys()

    def add(self, ship: Ship) -> None:
        self._names.add(ship.name)
        self._ships[ship.name] = ship
        insort(self._series.setdefault(_parts(ship.name)[0], []), ship, key=_number)

    def namesake(self, ship: Ship) -> Ship | None:
        """Return a ship or run that already has one of the names of a new run."""
        stem, first = _parts(ship.name)
        return self._overlapping(stem, first, first + ship.count - 1)

    def has_name(self, name: str, count: int) -> bool:
        """Return True if a name of a new run of `count` ships is taken, even as a plural."""
        stem, first = _parts(name)
        return bool(self._overlapping(stem, first, first + count - 1) or self._names.find(name))

    def next_number(self, stem: str) -> int:
        """Return the number after the highest of the ships whose names start like `England TB`."""
        series = self._series.get(fold(stem))
        return _number(series[-1]) + series[-1].count if series else 1

    def locate(self, typed: str) -> tuple[Ship, int] | None:
        """Return the ship or run that has a name, and how many of the run come before that one."""
        stem, number = _parts(typed)
        if run := self._overlapping(stem, number, number):
            return run, number - _number(run)
        name = self._names.find(typed)
        return None if name is None else (self._ships[name], 0)

    def find(self, typed: str) -> Ship | None:
        """Return the one ship meant. If it is in a run, it is split off."""
        if (found := self.locate(typed)) is None:
            return None
        run, before = found
        return self.take([self._cut(run, before) if before else run], 1)[0]

    def take(self, ships: Iterable[Ship], wanted: int) -> list[Ship]:
        """Return the first `wanted` of these ships by name, and split a run if need be."""
        taken = []
        for ship in in_name_order(ships):
            if wanted <= 0:
                break
            if ship.count > wanted:
                self._cut(ship, wanted)
            taken.append(ship)
            wanted -= ship.count
        return taken

    def _overlapping(self, stem: str, first: int, last: int) -> Ship | None:
        """Return the last ship or run of a series that has a number from `first` to `last`."""
        series = self._series.get(stem, [])
        at = bisect_right(series, last, key=_number)
        run = series[at - 1] if at else None
        return run if run and _number(run) + run.count > first else None

    def _cut(self, run: Ship, kept: int) -> Ship:
        """Split a run after its first `kept` ships, and return the rest."""
        rest = run.copy(run.sister(kept), run.count - kept)
        run.count = kept
        self.add(rest)
        return rest


def _split(name: str) -> tuple[str, int]:
    """Return a folded name without its final number, and that number or 0."""
    match = _NUMBERED.fullmatch(fold(name))
    return (match[1], int(match[2])) if match else (fold(name), 0)


_parts = Memo(_split).__getitem__


def _number(ship: Ship) -> int:
    return _parts(ship.name)[1]

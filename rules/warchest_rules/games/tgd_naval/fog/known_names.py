"""The ports and ships that one nation knows of, under the names that its handout gives them.

These names depend on nothing that is hidden from it. The master's own names do: which of two
namesakes has a tag, and the number of a ship that was bought without a Name.

A name that the nation gave itself always means its own ship or port. Where it sees several others
of one name, they all have a tag, so that a plan's name never passes from one to another.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from warchest_rules.collect import grouped
from warchest_rules.text.names import Names, fold

from ..fleet import Fleet, Ship, in_name_order
from .namesakes import Tags, free_name, free_ship_name, tagged
from .sight import Sight

_SIGHTED = "Sighted"


class KnownPorts:
    """The ports in a nation's handout, and those that its side builds from then on."""

    def __init__(self, sight: Sight, founders: Mapping[str, str], tags: Tags) -> None:
        """`founders` has every port by its name in the master, with whose it is by right."""
        self._names = Names()
        self._real: dict[str, str] = {}
        self.called: dict[str, str] = {}
        """By the master's name."""
        known = [name for name in founders if name in sight.ports]
        plain = {name: tags.plain(name) for name in known}
        shared = _shared(plain.values())
        for name in sorted(known, key=lambda n: (founders[n] != sight.nation, founders[n])):
            called = plain[name]
            if called in shared and founders[name] != sight.nation:
                called = tagged(founders[name], called)
            self.add(name, free_name(called, founders[name], self._names.find))
        self.hints = Names(self.called[name] for name in known)

    def add(self, real: str, called: str) -> None:
        if not self._names.find(called):
            self._names.add(called)
            self._real[called], self.called[real] = real, called

    def find(self, typed: str) -> str | None:
        """Return the master's name for the port that the nation means."""
        return self._real.get(self._names.find(typed) or "")

    def exactly(self, typed: str) -> str | None:
        return self._real.get(self._names.exactly(typed) or "")


class KnownShips:
    """The ships in a nation's handout, and those that its side builds from then on.

    An enemy's numbered ships are counted afresh, as `Sighted Austria TB 1`, since a gap in their
    numbers would show that there are more. Such a ship stands for no particular one.
    """

    def __init__(
        self, sight: Sight, copies: Mapping[Ship, Ship], ports: KnownPorts, nations: list[str]
    ) -> None:
        """`copies` has each ship of the master, with a copy that will not change."""
        self.seen = Fleet()
        """Copies of the ships under the nation's names, which are never split."""
        self._twin: dict[Ship, Ship] = {}
        """For each of those, a copy under the master's name."""
        self._seen_as: dict[Ship, Ship] = {}
        self._real: Fleet | None = None
        """The twins, once one has been looked up by name."""
        self.sighted: dict[str, str] = {}
        """The type of each numbered enemy ship or run in sight, by the master's words for it."""
        enemies = [nation for nation in nations if nation not in sight.friends]
        numbered: list[tuple[str, Ship]] = []
        by_name: list[Ship] = []
        for ship in (ship for ship in copies if sight.sees_ship(ship.owner, ship.port)):
            is_spied_on = ship.owner not in sight.friends and ship.port not in sight.of_side
            if is_spied_on and (series := _series(ship, enemies)):
                numbered.append((series, ship))
                self.sighted[str(ship)] = ship.type
            else:
                by_name.append(ship)
        # The nation remembers the names that it gave to ships which it has lost.
        shared = _shared_by_ships([*by_name, *(s for s in copies if s.first_owner == sight.nation)])
        for ship in (ship for ship in by_name if ship not in shared):
            if ship.tag or self.seen.has_name(ship.name, ship.count):
                self.add(ship, free_ship_name(ship, _plain(ship), self.seen))
            else:  # Nearly every ship of a large fleet, so all the nations share one copy.
                self._pair(copies[ship], copies[ship])
        for ship in sorted(shared.intersection(by_name), key=_newest_first):
            name = _plain(ship)
            name = name if ship.founder == sight.nation else tagged(ship.founder, name)
            self.add(ship, free_ship_name(ship, name, self.seen))
        self._count_afresh(numbered, ports)
        self._rank = {nation: at for at, nation in enumerate(nations)}
        self._at_start = list(self.seen)

    @cached_property
    def listed(self) -> list[Ship]:
        """Those at the start of the turn, by nation and name."""
        return sorted(in_name_order(self._at_start), key=lambda ship: self._rank[ship.owner])

    @cached_property
    def hints(self) -> Names:
        return Names(ship.name for ship in self.listed)

    def _count_afresh(self, numbered: list[tuple[str, Ship]], ports: KnownPorts) -> None:
        def likeness(each: tuple[str, Ship]) -> tuple[str, str, str, str, int]:
            series, ship = each
            return series, ports.called[ship.port or ""], ship.owner, ship.status, ship.turns_left

        for (series, *_), alike in sorted(grouped(numbered, likeness).items()):
            stem, count = f"{_SIGHTED} {series}", sum(ship.count for _, ship in alike)
            name = f"{stem} {self.seen.next_number(stem)}"
            self.seen.add(replace(alike[0][1].copy(name, count), tag="", batteries=()))

    def add(self, ship: Ship, called: str) -> None:
        seen, real = ship.copy(called), ship.copy(ship.name)
        seen.tag = ""
        if not self.seen.has_name(called, seen.count):
            self._pair(seen, real)

    def _pair(self, seen: Ship, real: Ship) -> None:
        self.seen.add(seen)
        self._twin[seen] = real
        self._seen_as[real] = seen
        self._real = None

    def find(self, typed: str, fleet: Fleet) -> Ship | None:
        """Return the one ship of the master's fleet that the nation means, or a sighted one."""
        if (found := self.seen.locate(typed)) is None:
            return None
        run, steps = found
        if run in self._twin:
            return fleet.find(self._twin[run].sister(steps))
        return run.copy(run.sister(steps), 1)

    def called(self, real: str) -> str | None:
        """Return the nation's name for a ship of the master. None if it is hidden or sighted."""
        found = self._locate(real)
        return self._seen_as[found[0]].sister(found[1]) if found else None

    def owner(self, real: str) -> str:
        """Return whose a ship of the master was as the turn began, or "" if it is not known."""
        found = self._locate(real)
        return found[0].owner if found else ""

    def _locate(self, real: str) -> tuple[Ship, int] | None:
        if self._real is None:
            self._real = Fleet()
            for twin in self._seen_as:
                self._real.add(twin)
        return self._real.locate(real)

    def named(self) -> set[str]:
        """Return the master's words for the ships and runs known by name, as the news has them."""
        return set(map(str, self._seen_as))

    def in_master(self, seen: Ship) -> str | None:
        """Return the master's name for one of `listed`. None if it is only sighted."""
        return self._twin[seen].name if seen in self._twin else None


class KnownNames:
    """All that a nation's orders can name."""

    def __init__(
        self,
        sight: Sight,
        founders: Mapping[str, str],
        copies: Mapping[Ship, Ship],
        nations: list[str],
        tags: Tags,
    ) -> None:
        self.sight = sight
        self.ports = KnownPorts(sight, founders, tags)
        self.ships = KnownShips(sight, copies, self.ports, nations)


def _shared(names: Iterable[str]) -> set[str]:
    """Return the names that occur more than once, counting a plural as the same name."""
    first, shared = Names(), set()
    for name in names:
        if other := first.find(name):
            shared |= {name, other}
        else:
            first.add(name)
    return shared


def _shared_by_ships(ships: Iterable[Ship]) -> set[Ship]:
    """Return the ships and runs that have a namesake among these. One of any two has a tag."""
    ships = list(dict.fromkeys(ships))
    shared = set()
    for one in (ship for ship in ships if ship.tag):
        alone = Fleet()
        alone.add(one.copy(_plain(one)))
        for other in ships:
            if other is not one and alone.has_name(_plain(other), other.count):
                shared |= {one, other}
    return shared


def _plain(ship: Ship) -> str:
    return ship.name.removeprefix(ship.tag)


def _newest_first(ship: Ship) -> tuple[str, int, str]:
    """Sort namesakes. A nation may give a name again once it has lost sight of the first ship."""
    return ship.founder, -len(ship.tag), _plain(ship)


def _series(ship: Ship, nations: Iterable[str]) -> str | None:
    """Return `Austria TB` for a ship that is numbered as one of these nations' are."""
    stem = fold(_plain(ship).rpartition(" ")[0])
    stems = (f"{nation} {ship.type}" for nation in nations if ship.can_have_sisters)
    return next((each for each in stems if fold(each) == stem), None)

"""Telling apart ships or ports that have one name, by a tag in front: `England: Hawk`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from warchest_rules.model.columns import Immutable, Row
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.names import Names, fold
from warchest_rules.text.wording import listed, quoted

from ..assets import ASSETS, At
from ..entries import Adjust
from ..fleet import Fleet, Ship

NAME_SHARED = Rule(
    "name-shared",
    Level.WARNING,
    "More than one {what} is called {typed}, and this row is taken to mean {nation}'s. "
    "Write {names}.",
    why="With Fog of war, a nation may give a name that an enemy's hidden ship or port has. An "
    "event then says which it means, with the nation and a colon in front of the name.",
    example="England and Austria each have a ship called Hawk, and a sunk event has Hawk in Item.",
    holds_up_turn=True,
)
NAME_RESERVED = Rule(
    "name-reserved",
    Level.FAULT,
    "With Fog of war, a new name cannot start with a nation and a colon. Call it {plain}.",
    why="That form tells apart two ships or ports that have the same name.",
    example="A new submarine has the Name England: Hawk.",
)


class Namesake(NamedTuple):
    """One of the ships or ports that an event may mean."""

    name: str
    """In the master."""
    nation: str
    """A ship's owner, or whose a port is by right."""
    holder: str
    """A ship's owner, or a port's controller."""


class Tags(Immutable):
    """The tags of one campaign's nations."""

    def __init__(self, nations: Iterable[str]) -> None:
        self._nations = Names(nations)
        longest_first = sorted(self._nations, key=len, reverse=True)
        self._in_text = re.compile(
            rf'("[^"]*")|(?<!\w)(?:{"|".join(map(re.escape, longest_first))}): '
        )

    def split(self, name: str) -> tuple[str | None, str]:
        """Return the nation of a name's first tag, if it has one, and the name without any tag."""
        for colon in re.finditer(": *(?=.)", name):
            if nation := self._nations.exactly(name[: colon.start()]):
                return nation, self.split(name[colon.end() :])[1]
        return None, name

    def plain(self, name: str) -> str:
        return self.split(name)[1]

    def forms(self, name: str) -> list[str]:
        """Return a name without a tag, and with each nation's."""
        plain = self.plain(name)
        return [plain, *(tagged(nation, plain) for nation in self._nations)]

    def removed_from(self, text: str) -> str:
        """Return a sentence without the tags of its names. What it quotes stays as it was typed."""
        return self._in_text.sub(lambda match: match[1] or "", text)


def tagged(nation: str, name: str) -> str:
    return f"{nation}: {name}"


def free_name(name: str, nation: str, is_taken: Callable[[str], object]) -> str:
    """Return the name, with the nation's tag in front of it as often as it takes to be unique."""
    while is_taken(name):
        name = tagged(nation, name)
    return name


def free_ship_name(ship: Ship, name: str, fleet: Fleet) -> str:
    """Return a name for a ship or run that no ship of a fleet has."""
    return free_name(name, ship.owner, lambda each: fleet.has_name_of(ship.copy(each)))


def meant_by(row: Row, typed: str, alike: Sequence[Namesake], tags: Tags) -> str:
    """Return the master's name for what a row means, of the things that have that name.

    A tag may be put on the one that has none in the master.
    """
    nation, _ = tags.split(typed)
    if nation is None:
        meant = _held(row, alike) or alike
    elif any(fold(each.name) == fold(typed) for each in alike):
        meant = []
    else:
        meant = [each for each in alike if each.nation == nation]
    return meant[0].name if meant else typed


def check_shared(
    row: Row, column: str, typed: str, alike: Sequence[Namesake], is_port: bool, tags: Tags
) -> Iterator[Finding]:
    """A name that several things have needs a tag, unless the row can mean only one."""
    meant = _held(row, alike) or alike
    if meant[1:] and tags.split(typed)[0] is None:
        names = (e.name if tags.split(e.name)[0] else tagged(e.nation, e.name) for e in meant)
        yield NAME_SHARED.on(
            row,
            column,
            what="port" if is_port else "ship",
            typed=quoted(typed),
            nation=meant[0].nation,
            names=listed(map(quoted, names), "or"),
        )


def _held(row: Row, alike: Sequence[Namesake]) -> Sequence[Namesake]:
    """Return those that an adjust event's nation holds, unless it is for a team, which roams."""
    if not isinstance(row, Adjust) or (row.item in ASSETS and ASSETS[row.item].at is At.TARGET):
        return []
    return [each for each in alike if each.holder == row.nation]

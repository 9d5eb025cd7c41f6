"""Telling apart ships or ports that have one name, by a tag in front: `England: Hawk`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from warchest_rules.model.columns import Immutable, Row
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Order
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
NAME_NOW_SHARED = Rule(
    "name-now-shared",
    Level.WARNING,
    "The fog has lifted, and more than one {what} is called {typed}. This row is taken to mean "
    "{nation}'s. Write {names}.",
    why="Once the fog of war has lifted, every nation sees both of two things with one name. In an "
    "order, a name that the nation gave itself still means its own ship or port.",
    example="England planned a Refit for its Hawk, and now sees that Austria has a Hawk too.",
)
NAME_RESERVED = Rule(
    "name-reserved",
    Level.FAULT,
    "With Fog of war, a new name cannot start with a nation and a colon. Call it {plain}.",
    why="That form tells apart two ships or ports that have the same name.",
    example="A new submarine has the Name England: Hawk.",
)


class Namesake(NamedTuple):
    """One of the ships or ports that a row may mean."""

    name: str
    """In the master."""
    nation: str
    """The nation that first had it."""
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

    def read(self, ship: Ship) -> None:
        """Note the tag in a name that was typed, on Ships or while there was no fog."""
        nation, plain = self.split(ship.name)
        ship.tag, ship.first_owner = ship.name.removesuffix(plain), ship.first_owner or nation

    def forms(self, name: str, exists: Callable[[str], object]) -> Iterator[str]:
        """Yield the names in use that differ from this one only by tags. One with none is first."""
        if exists(plain := self.plain(name)):
            yield plain
        for nation in self._nations:
            form = plain
            while exists(form := tagged(nation, form)):
                yield form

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
    return free_name(name, ship.founder, lambda each: fleet.has_name(each, ship.count))


def meant_by(row: Row, typed: str, alike: Sequence[Namesake], tags: Tags) -> str:
    """Return the master's name for what a row means, of the things that have that name.

    A tag may be put on the one that has none in the master.
    """
    nation, _ = tags.split(typed)
    if nation is None:
        meant = _given_by(row, alike, tags) or _held(row, alike) or alike
    elif any(fold(each.name) == fold(typed) for each in alike):
        meant = []
    else:
        held = [each for each in alike if each.holder == nation]
        meant = [each for each in alike if each.nation == nation] or ([] if held[1:] else held)
        if not meant and isinstance(row, Order) and alike[1:]:  # A handout has no First owner.
            meant = [each for each in alike if tags.plain(each.name) == each.name]
    return meant[0].name if meant else typed


def check_shared(
    row: Row, column: str, typed: str, alike: Sequence[Namesake], is_port: bool, tags: Tags
) -> Iterator[Finding]:
    """A name that several things have needs a tag, unless the row can mean only one."""
    meant = _held(row, alike) or alike
    if not meant[1:] or tags.split(typed)[0]:
        return
    rule, taken = NAME_SHARED, meant[0]
    if isinstance(row, Order):
        own = _given_by(row, alike, tags)
        if not own and taken.holder == row.nation:
            return
        rule, taken = NAME_NOW_SHARED, (own or meant)[0]
    names = (_in_full(each, alike, tags) for each in dict.fromkeys([taken, *meant]))
    yield rule.on(
        row,
        column,
        what="port" if is_port else "ship",
        typed=quoted(typed),
        nation=taken.nation,
        names=listed(map(quoted, names), "or"),
    )


def _in_full(thing: Namesake, alike: Sequence[Namesake], tags: Tags) -> str:
    """Return a name with a tag that means this one of the namesakes, and no other."""
    if tags.split(thing.name)[0]:
        return thing.name
    names = {fold(each.name) for each in alike}
    for nation in (thing.nation, thing.holder):
        if fold(name := tagged(nation, thing.name)) not in names:
            return name
    return free_name(thing.name, thing.nation, lambda name: fold(name) in names)


def _given_by(row: Row, alike: Sequence[Namesake], tags: Tags) -> Sequence[Namesake]:
    """Return those that have the tag of an order's nation, the newest first."""
    if not isinstance(row, Order):
        return []
    return [each for each in reversed(alike) if tags.split(each.name)[0] == row.nation]


def _held(row: Row, alike: Sequence[Namesake]) -> Sequence[Namesake]:
    """Return those that an adjust event's nation holds, unless it is for a team, which roams."""
    if not isinstance(row, Adjust) or (row.item in ASSETS and ASSETS[row.item].at is At.TARGET):
        return []
    return [each for each in alike if each.holder == row.nation]

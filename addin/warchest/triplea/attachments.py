"""Reading attachments: TripleA's lists of options for a unit, a territory or a player."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import NamedTuple

from warchest.triplea.markup import GameFileError, Node, boolean, integer, key
from warchest_rules.text.wording import quoted

UNIT, TERRITORY, CANAL = "unit", "territory", "canal"
RULES, TRIGGER, PLAYER = "rules", "trigger", "player"

_MOST_EXPANDED_CHARACTERS = 20_000_000


class Option(NamedTuple):
    """One option of an attachment, and its place in the file."""

    name: str
    value: str
    place: str


@dataclass
class Options:
    """The options of one attachment. Of several with one name, the last counts."""

    given: list[Option] = field(default_factory=list)

    def all(self, *names: str) -> list[Option]:
        keys = [key(name) for name in names]
        return [option for option in self.given if key(option.name) in keys]

    def integer(self, *names: str) -> int | None:
        """Return the number of the last option that has one of the names, if there is any."""
        found = self.all(*names)
        return integer(found[-1].value, found[-1].name, found[-1].place) if found else None

    def text(self, *names: str) -> str:
        """Return the value of the last option that has one of the names, or an empty text."""
        found = self.all(*names)
        return found[-1].value if found else ""

    def parts(self, *names: str) -> list[str]:
        """Return the items of all options that have one of the names. Colons separate items."""
        return [part for option in self.all(*names) for part in option.value.split(":") if part]

    def is_true(self, *names: str) -> bool:
        """Return True if the last option of any of the names is true."""
        last = {key(option.name): option for option in self.all(*names)}
        return any(boolean(option.value, option.name, option.place) for option in last.values())

    def other_names(self, *names: str) -> list[str]:
        """Return the names of all other options, except those that are false."""
        known = set(self.all(*names))
        return [o.name for o in self.given if o not in known and o.value.lower() != "false"]


class Named(NamedTuple):
    """An attachment of which its target may have several, such as a player's objective."""

    target: str
    name: str
    options: Options


class Attachments:
    """A game's attachments, with their variables and foreach loops filled in."""

    def __init__(self, game: Node) -> None:
        self.replaced: list[str] = []
        self._by_kind: dict[str, dict[str, Options]] = {UNIT: {}, TERRITORY: {}, CANAL: {}}
        self._others: dict[str, list[Node]] = {}
        self._named: dict[str, list[Named]] = {}
        self._variables: dict[str, list[str]] = {}
        self._expanded = 0
        for variable in game.all("variableList/variable"):
            values: list[str] = []
            for name in (element.get("name") for element in variable.all("element")):
                more = self._variables.get(name, [name])
                self._count_expansion(len(more) + sum(map(len, more)))
                values += more
            self._variables[f"${variable['name']}$"] = values
        for attachment in game.all("attachmentList/attachment"):
            if (kind := _kind(attachment)) in self._by_kind:
                self._add(attachment, kind)
            else:
                self._others.setdefault(kind, []).append(attachment)

    @property
    def other_kinds(self) -> list[str]:
        """The kinds of the attachments that `of` does not give."""
        return list(self._others)

    def of(self, kind: str) -> Mapping[str, Options]:
        """Return the options of each unit, territory or canal, by its name."""
        return self._by_kind[kind]

    def named(self, kind: str) -> list[Named]:
        """Return the attachments of another kind. They are read only when they are asked for."""
        if kind not in self._named:
            found = {}
            for node in self._others.get(kind, ()):
                for loop in self._loops(node):
                    target, name = (self._filled(node[a], loop) for a in ("attachTo", "name"))
                    found[target, name] = Named(target, name, Options(self._options(node, loop)))
            self._named[kind] = list(found.values())
        return self._named[kind]

    def values(self, text: str) -> list[str]:
        """Return every value that `@variable@` takes in a loop. Any other text is its own value."""
        return self._variables.get(text.replace("@", "$"), [text])

    def _add(self, attachment: Node, kind: str) -> None:
        """Add an attachment. As in TripleA, it replaces an earlier one, unless it is a canal."""
        target = attachment["attachTo"]
        for loop in self._loops(attachment):
            found, name = self._by_kind[kind], self._filled(target, loop)
            if kind != CANAL and name in found:
                del found[name]
                self.replaced.append(name)
            found.setdefault(name, Options()).given += self._options(attachment, loop)

    def _options(self, attachment: Node, loop: Mapping[str, str]) -> list[Option]:
        """Return the options for one round of a loop. An option's count goes before its value."""
        empty = [mark for mark, value in loop.items() if not value]
        options = []
        for node in attachment.all("option"):
            value = ":".join(part for part in (node.get("count"), node.get("value")) if part)
            self._count_expansion(len(node.get("name")) + len(value) + 1)
            if not any(mark in value for mark in empty):
                options.append(Option(node.get("name"), self._filled(value, loop), node.place))
        return options

    def _loops(self, attachment: Node) -> Iterator[dict[str, str]]:
        """Yield the values of the variables for each round of an attachment's foreach.

        `$a$:$b$` goes through two lists side by side, and `$a$^$b$` through every pair.
        """
        levels = []
        for level in filter(None, attachment.get("foreach").strip().split("^")):
            names = level.split(":")
            lists = [self._variables.get(name) for name in names]
            if len({len(values or ()) for values in lists}) > 1 or None in lists:
                raise GameFileError(
                    f"{attachment.place}: foreach needs variables of one length, and "
                    f"{quoted(level)} is not that. Compare it with the variableList."
                )
            marks = [name.replace("$", "@") for name in names]
            self._count_expansion(len(names) * len(lists[0] or ()) * 10)
            rows = zip(*(values or () for values in lists), strict=True)
            levels.append([dict(zip(marks, row, strict=True)) for row in rows])
        self._count_expansion(prod(map(len, levels)) * 100)
        for parts in product(*levels):
            yield {mark: value for part in parts for mark, value in part.items()}

    def _filled(self, text: str, loop: Mapping[str, str]) -> str:
        """Return a text with each `@loop value@` and `$variable$` filled in."""

        def value(match: re.Match[str]) -> str:
            whole_list = ":".join(self._variables.get(match[0], [match[0]]))
            self._count_expansion(len(filled := loop.get(match[0], whole_list)))
            return filled

        return re.sub(r"@[^@]+@|\$[^$]+\$", value, text)

    def _count_expansion(self, size: int) -> None:
        """Count expanded characters, and refuse a file whose variables multiply too far."""
        self._expanded += size
        if self._expanded > _MOST_EXPANDED_CHARACTERS:
            raise GameFileError(
                "Its variables and foreach loops expand to more than any map needs."
            )


def _kind(attachment: Node) -> str:
    """Return an attachment's kind: `unit` for `games.strategy.(...).UnitAttachment`."""
    name = attachment.get("javaClass").rpartition(".")[2] or attachment["name"]
    return key(name).strip().partition("attachment")[0]

"""How a game describes the rows of its sheets.

A record is a subclass of `Row` whose fields are made with `column` or `by_resource`. The add-in
reads these descriptions to parse sheets and to draw templates, so it knows no game by name.
"""

import sys
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

if sys.version_info >= (3, 11):
    from typing import dataclass_transform
else:
    dataclass_transform = lambda **_: lambda cls: cls  # noqa: E731  Only type checkers need it.

_REQUIRED = object()


class Origin(NamedTuple):
    """The sheet and row that a record was read from."""

    sheet: str
    row: int


class Immutable:
    """An object that never changes, so the copies of a checkpoint share it."""

    def __deepcopy__(self, memo: object) -> "Immutable":
        return self


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Record(Immutable):
    """Makes every subclass a frozen, keyword-only dataclass, so that none needs the decorator."""

    def __init_subclass__(cls, has_fields: bool = True) -> None:
        if has_fields:
            dataclass(frozen=True, kw_only=True)(cls)


class Row(_Record):
    """One row of a sheet. A subclass is a frozen dataclass, and takes no `@dataclass`."""

    origin: Origin | None = None
    """None for a game's default, which is on no sheet."""

    @property
    def secret_of(self) -> str | None:
        """The only nation whose handout may show this row, or None if it is public."""
        return None

    def as_seen_by(self, nation: str) -> "Row":
        """Return a setup row without those cells of it that are secret from a nation."""
        return self


R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Text:
    """Any text, read as `str`. The drop-down offers the names of these vocabularies."""

    offers: tuple[str, ...] = ()
    spelt_as: str | None = None
    """A vocabulary whose names are read in their proper spelling. Other text stays as typed."""


@dataclass(frozen=True)
class Whole:
    """A whole number, read as `int`."""

    least: int = 0
    most: int = 1_000_000_000
    may_be_hidden: bool = False
    """Whether it is a balance, which a handout may give as `UNKNOWN`."""


class Unknown(int):
    """A hidden balance, whose cell says `unknown`. It is played as 0, but equals no number."""

    def __str__(self) -> str:
        return "unknown"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unknown)

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, Unknown)

    __hash__ = int.__hash__


UNKNOWN = Unknown()


@dataclass(frozen=True)
class Number:
    """A number with up to six decimals, read exactly as a `Fraction`."""

    least: int = 0
    most: int = 1_000_000_000


@dataclass(frozen=True)
class YesNo:
    """Yes or no, read as `bool`."""


@dataclass(frozen=True)
class TurnName:
    """A turn, read as `int`."""


@dataclass(frozen=True)
class OneOf:
    """One of a few fixed words, read as that word."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class Declares:
    """A new name, which this cell adds to a vocabulary. It is read in its first spelling.

    `repeated` marks names that are retyped on many rows, where a typo would quietly make a new one.
    """

    vocabulary: str
    repeated: bool = False


@dataclass(frozen=True, init=False)
class Ref:
    """A name from one of these vocabularies, read in its proper spelling."""

    vocabularies: tuple[str, ...]

    def __init__(self, *vocabularies: str) -> None:
        object.__setattr__(self, "vocabularies", vocabularies)


@dataclass(frozen=True)
class Several:
    """Names separated by `;` or `,`, read as a tuple."""

    each: Declares | Ref


@dataclass(frozen=True)
class Steps:
    """A path: names separated by `>`, read as a tuple. A name may come twice."""

    each: Ref


@dataclass(frozen=True)
class Counts:
    """Names with numbers, such as `Italy: 2; Japan: 1`, read as pairs. A bare number has None."""

    each: Ref


@dataclass(frozen=True)
class Series:
    """All the columns whose headers match a pattern, read as a dict with None for empty cells.

    The header of the `Column` only describes them, for messages: `a year, such as 1940`.
    """

    pattern: str
    each: Whole | Number


_Single = Text | Whole | Number | YesNo | TurnName | OneOf | Declares | Ref
Kind = _Single | Several | Steps | Counts | Series


@dataclass(frozen=True)
class Column:
    """One column of a table: its header, and how its cells are read."""

    header: str
    kind: Kind
    help: str = ""
    blank: Any = _REQUIRED
    """What an empty cell means. Without it, an empty cell is an error."""
    essential: bool = False
    """Whether the table is unreadable without this column."""
    since: int = 1
    """The first workbook format that has this column. In an earlier one it is always empty.

    A ruling is read in every format. A handout of an earlier one leaves out its default.
    """

    @property
    def optional(self) -> bool:
        return self.blank is not _REQUIRED


def column(
    header: str,
    kind: Kind,
    help: str = "",
    *,
    blank: Any = _REQUIRED,
    essential: bool = False,
    since: int = 1,
) -> Any:
    """Return a dataclass field that is read from the column `header`."""
    spec = Column(header, kind, help, blank, essential, since)
    return field(default=blank if spec.optional else MISSING, metadata={"column": spec})


def by_resource(*columns: Column) -> Any:
    """Return a dataclass field that maps resources to the cells of the columns named after them."""
    return field(default_factory=dict, hash=False, metadata={"resources": columns})


@cache
def _resource_columns(record: type) -> dict[str, tuple[Column, ...]]:
    return {f.name: f.metadata["resources"] for f in fields(record) if "resources" in f.metadata}


@cache
def with_resources(record: type, name: str, columns: tuple[Column, ...]) -> Any:
    """Return a subclass of a record whose `by_resource` field `name` has these columns too."""
    wider = by_resource(*_resource_columns(record)[name], *columns)
    return type(record.__name__, (record,), {name: wider, "__annotations__": {name: Mapping}})


_columns: dict[type[Row], dict[str, Column]] = {}


def columns_of(record: type[Row]) -> dict[str, Column]:
    """Return a record's columns by field name. A resource's is named like `cost.PU`."""
    if record not in _columns:
        found = {}
        for each in fields(record):
            if "column" in each.metadata:
                found[each.name] = each.metadata["column"]
            found |= {f"{each.name}.{c.header}": c for c in each.metadata.get("resources", ())}
        _columns[record] = found
    return _columns[record]


def in_format(record: type[R], format: int) -> type[R]:
    """Return a record, or a subclass of it without the columns of later workbook formats."""
    kept = {name: spec for name, spec in columns_of(record).items() if spec.since <= format}
    if kept == columns_of(record):
        return record
    older: Any = type(record.__name__, (record,), {})
    _columns[older], older._newest = kept, record
    return cast(type[R], older)


def in_newest_format(record: type[R]) -> type[R]:
    """Return the record that `in_format` or `with_blanks` made this one from, or else this one."""
    return getattr(record, "_newest", record)


def with_blanks(record: type[R], blanks: Mapping[str, object]) -> type[R]:
    """Return a record, or a subclass of it in which these fields' empty cells mean other values."""
    specs = {name: replace(columns_of(record)[name], blank=v) for name, v in blanks.items()}
    own = {name: field(default=c.blank, metadata={"column": c}) for name, c in specs.items()}
    body = own | {"_newest": record, "__annotations__": dict.fromkeys(own, object)}
    return cast(type[R], type(record.__name__, (record,), body)) if own else record


def make_row(record: type[R], /, **values: Any) -> R:
    """Return a record with these values, which are named as `columns_of` names them."""
    for name, columns in _resource_columns(cast(type, record)).items():
        values[name] = {c.header: values.pop(f"{name}.{c.header}", c.blank) for c in columns}
    return record(**values)


def value_of(row: Row, name: str) -> Any:
    """Return a record's value in the column that `columns_of` calls `name`."""
    attribute, _, resource = name.partition(".")
    return getattr(row, attribute).get(resource) if resource else getattr(row, name)

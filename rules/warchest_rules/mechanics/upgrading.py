"""How a game says what a workbook of format 1 must spell out, to play the same in format 2."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, ClassVar

from warchest_rules.model.columns import R, in_newest_format
from warchest_rules.model.records import Setup


class ChangedBlanks:
    """A setup record with a cell whose blank means something else in format 2."""

    def written_out(self) -> Mapping[str, object]:
        """Return what this row's blanks mean in format 1, by field, where format 2 differs."""
        raise NotImplementedError


class RemembersThePast:
    """A setup record with a new column that play fills in, and on which no order depends."""

    remembered: ClassVar[str]
    """That column's field."""


class StricterRulings:
    """A game's rulings, of which some have a stricter default in format 2."""

    in_format_1: ClassVar[Mapping[str, object]]
    """The defaults of format 1, by field. An upgrade keeps them until the turn ends."""


def with_blanks_written_out(row: R) -> R:
    """Return a setup row of format 1 as it reads after an upgrade."""
    values: Mapping[str, Any] = row.written_out() if isinstance(row, ChangedBlanks) else {}
    if not values:
        return row
    cells = {field.name: getattr(row, field.name) for field in fields(row)}
    return in_newest_format(type(row))(**{**cells, **values})


def as_handed_out(position: Setup, sent: Setup) -> Setup:
    """Return a snapshot without what it remembers of the past, if a file has none of that.

    A handout from before the upgrade has none, even if its player has upgraded it too.
    """
    theirs = (row for rows in sent.tables.values() for row in rows)
    if any(isinstance(row, RemembersThePast) and getattr(row, row.remembered) for row in theirs):
        return position
    tables = dict(position.tables)
    for kind, rows in position.tables.items():
        if issubclass(kind, RemembersThePast):
            blank: dict[str, Any] = {kind.remembered: None}
            tables[kind] = [replace(row, **blank) for row in rows]
    return Setup(tables)

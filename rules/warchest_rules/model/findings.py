"""What a check can find. Each `Rule` is defined beside the code that reports it."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from warchest_rules.model.columns import Origin, Row
from warchest_rules.text.names import Names
from warchest_rules.text.wording import quoted

Severity = Literal["error", "warning", "note"]


class Level(Enum):
    """What a finding means for the file, in the words of the reference."""

    REFUSAL = "Error: the file cannot be checked."
    FAULT = "Error."
    BREACH = "Error. A referee can waive it."
    WARNING = "Warning."
    NOTE = "Note."

    @property
    def severity(self) -> Severity:
        if self is Level.NOTE:
            return "note"
        return "warning" if self is Level.WARNING else "error"


@dataclass(frozen=True)
class Finding:
    """One error, warning or note, on the cell at fault."""

    rule: "Rule"
    severity: Severity
    message: str
    origin: Origin | None = None
    column: str | int | None = None
    """The header of the cell at fault, or its number where the header is not one of ours."""
    nation: str | None = None
    turn: int | None = None
    cause: tuple[object, ...] = ()
    """The `Shortfall` or the house rules behind an error. See `engine/house/locked_turns.py`."""


@dataclass(frozen=True)
class Rule:
    """One kind of finding. Its code is public and never changes."""

    code: str
    level: Level
    message: str
    why: str
    example: str
    holds_up_turn: bool = False
    """Whether the turn cannot end while it has this finding, although that is no error."""

    def on(self, row: Row, column: str | int | None, /, **values: object) -> Finding:
        """Return a finding on one cell of a row.

        The message may use `{row.field}`, `values`, and `{header}`, which is the cell's by default.
        """
        values.setdefault("header", column)
        return Finding(
            self,
            self.level.severity,
            self.message.format(row=row, **values).strip(),
            row.origin,
            column,
            getattr(row, "nation", None),
            getattr(row, "turn", None),
        )

    def on_file(self, **values: object) -> Finding:
        """Return a finding on no cell."""
        return self.on(Row(), None, **values)


UNKNOWN_NAME = Rule(
    "unknown-name",
    Level.FAULT,
    "There is no {what} called {typed}. {hint}",
    why="Every order, unit, place and nation that a row names must be known to the game or "
    "listed on a setup sheet. Letter case, spacing, accents and plurals do not matter. "
    "The row costs nothing and does nothing.",
    example="An order buys a Figther.",
)
MISSING_VALUE = Rule(
    "missing-value",
    Level.FAULT,
    "{header} is empty, and this row needs it. {hint}",
    why="Some cells have no sensible default. The row does nothing until they are filled in.",
    example="A build order has no Where.",
)
DUPLICATE_ROW = Rule(
    "duplicate-row",
    Level.FAULT,
    "{what} is already given in row {first}. Remove one of the two rows.",
    why="When a setup sheet says the same thing twice, nobody can tell which row is meant. To "
    "change a price or a ruling in mid-game, give the new row a From turn.",
    example="Prices has two rows for Fighter, both without a From turn.",
)
IGNORED_CELL = Rule(
    "ignored-cell",
    Level.WARNING,
    "{what} does not use {header}, so {typed} has no effect. Clear it, or move it to Note.",
    why="A value in a column that the row does not use is often a value in the wrong column.",
    example="A research order has a territory in Where.",
)


def look_up(names: Names, typed: str, row: Row, column: str, what: str) -> str | Finding:
    """Return the name meant, or else a finding. Use it for names that only the replay knows."""
    if (name := names.find(typed)) is None:
        return UNKNOWN_NAME.on(row, column, what=what, typed=quoted(typed), hint=names.hint(typed))
    return name


def missing(row: Row, header: str, hint: str) -> Finding:
    """Return the finding for an empty cell that the row needs."""
    return MISSING_VALUE.on(row, header, hint=hint)


def duplicate(row: Row, column: str, what: str, first: Row) -> Finding:
    """Return the finding for a setup row that repeats an earlier one."""
    return DUPLICATE_ROW.on(row, column, what=what, first=first.origin and first.origin.row)

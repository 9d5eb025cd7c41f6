"""What a host is asked to change on a sheet. Text is always written as text."""

import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from warchest.sheets.model.dashboard_text import source_of
from warchest.sheets.model.grid import Area, Cell, Grid
from warchest_rules.collect import grouped, runs

Output = str | int | float | None
T = TypeVar("T")

_DIALECTS = str.maketrans("!;", ".,", "'$")
_OF_CAMPAIGN = r"\(Campaign[,;] ?\$[A-Z]+\$\d+"
_LIVE = re.compile(
    rf"[{{=@]*(?:WC_TABLE\(.*|WC_CHECK{_OF_CAMPAIGN}.*|WC_DASHBOARD{_OF_CAMPAIGN}[,;] ?IFERROR\(.*"
    # Saved workbooks may have a call in each cell of the dashboard.
    rf'|WC_(?:FIGURE|AHEAD){_OF_CAMPAIGN}(?:[^()"]|" ")*\)\}}?'
    rf"|IF\(.*TEXTJOIN\(.*WC_MAX{_OF_CAMPAIGN}.*)",
    re.I,
)

HIGHLIGHT_MARK = 'N("Warchest")=0'
"""Always true. It tells our conditional formats from the player's."""


@dataclass(frozen=True)
class CellStyle:
    """The colours of a cell, as RRGGBB, and any text that is shown in place of its value."""

    colour: str
    fill: str
    shown_instead: str | None = None
    is_struck_through: bool = False


class Highlight(NamedTuple):
    """Conditional formats for an area. The first condition that holds gives the style."""

    area: Area
    cases: tuple[tuple[str, CellStyle], ...]


class SilentList(NamedTuple):
    """One rectangle of a list validation whose error message is switched off."""

    area: Area
    formula: str
    message: str


@dataclass
class SheetEdits:
    """The changes to one sheet."""

    grid: Grid
    cells: dict[Cell, Output] = field(default_factory=dict)
    """What each cell is to hold, whether or not it does already."""
    stored_results: dict[Cell, Output] = field(default_factory=dict)
    """The results of our own live formulas, for a host that calculates nothing to store."""
    formulas: dict[Cell, str | None] = field(default_factory=dict)
    """Ordinary formulas of ours, as a file spells them. None removes one."""
    styled_like: dict[Cell, Cell] = field(default_factory=dict)
    """Cells that are to take another cell's format."""
    widths: dict[int, float] = field(default_factory=dict)
    """A width of 0 hides the column."""
    heights: dict[int, float | None] = field(default_factory=dict)
    """None lets a row fit its text, unless the player has set its height."""
    highlights: list[Highlight] = field(default_factory=list)
    """If there are any, they replace the ones that Warchest put on the sheet before."""
    formulas_kept: list[Cell] = field(default_factory=list)
    """Cells that were not written, because they hold a formula of the user's."""
    rows_have_moved: bool = False
    """If so, the sheet's filter hides the wrong rows. A host applies it again, or clears it."""
    needs_prompt: Callable[[SilentList], bool] | None = None
    """For a running host: which of the sheet's silent lists to repair."""

    @property
    def changes(self) -> dict[Cell, Output]:
        """The `cells` that differ from what the sheet holds."""
        get, formulas = self.grid.get, self.grid.formulas
        return {c: new for c, new in self.cells.items() if new != get(*c) or c in formulas}

    @property
    def touches_sheet(self) -> bool:
        """Return True if a saved file's copy of the sheet has to be rewritten."""
        return bool(self.stored_results or self.formulas or self.highlights or self.changes)

    @property
    def formula_blocks(self) -> list[tuple[Area, list[list[str | None]]]]:
        """The rectangles of `formulas` that hold a change, however the host spells formulas."""
        old, new = self.grid.formulas, self.formulas
        changed = {c for c in new if _without_dialect(new[c]) != _without_dialect(old.get(c))}
        return blocks(new, changed)

    def write(self, row: int, column: int, value: Output) -> None:
        """Set a cell's value. A formula is never overwritten: a live one gets a stored result."""
        formula = self.grid.formula(row, column)
        if formula is None:
            self.cells[row, column] = value
        elif is_live(formula):
            self.stored_results[row, column] = value
        elif value is not None:
            self.formulas_kept.append((row, column))

    def write_all(self, values: Mapping[Cell, Output]) -> None:
        """Do as `write` does, for many cells."""
        if not self.grid.arrays and self.grid.formulas.keys().isdisjoint(values):
            self.cells.update(values)
        else:
            for cell, value in values.items():
                self.write(*cell, value)

    def highlight(self, where: Cell | Area, *cases: tuple[str, CellStyle]) -> None:
        """Add conditional formats, each a condition and its style, to a cell or an area."""
        area = where if isinstance(where, Area) else Area(*where, *where)
        self.highlights.append(Highlight(area, cases))


def _without_dialect(formula: str | None) -> str | None:
    """Return a formula without the differences in spelling between Excel, Calc and files."""
    return formula and formula.translate(_DIALECTS)


def blocks(cells: Mapping[Cell, T], changed: Container[Cell]) -> list[tuple[Area, list[list[T]]]]:
    """Return rectangles of these cells, each with a change in every column, and their values."""
    strips = [
        (run, column)
        for column, some in grouped(sorted(cells), lambda cell: cell[1]).items()
        for run in runs(row for row, _ in some)
        if any((row, column) in changed for row in run)
    ]
    return [
        (Area(rows[0], wide[0], rows[-1], wide[-1]), [[cells[r, c] for c in wide] for r in rows])
        for rows, alike in grouped(strips, lambda strip: strip[0]).items()
        for wide in runs(sorted(column for _, column in alike))
    ]


def is_live(formula: str) -> bool:
    """Return True for the formulas that `warchest new` writes, or wrote, into a live workbook."""
    return bool(_LIVE.fullmatch(formula) or source_of(formula))

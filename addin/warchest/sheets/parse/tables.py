"""Finding a sheet's table by its header row, and going through its rows."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from warchest.sheets.model.grid import Area, ErrorValue, Grid, Uncalculated, Value, address, letters
from warchest.sheets.model.headers import ALIASES, CHECKED_AS, ESTIMATE, Headers
from warchest.sheets.model.limits import UnreadableError
from warchest.sheets.parse.cells import ERROR_VALUE, as_text, is_blank
from warchest_rules.collect import grouped
from warchest_rules.model.columns import Origin, Row
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.names import fold, near_miss
from warchest_rules.text.wording import listed, quoted

MISSING_COLUMN = Rule(
    "missing-column",
    Level.REFUSAL,
    "The sheet {sheet} needs a header row with {missing}. {hint}",
    why="A table is found by its header row, which may stand anywhere on the sheet. A nation's "
    "sheet needs Turn, Order, Item and Qty; a setup sheet needs its name and price columns.",
    example="The Qty column was deleted from a nation's sheet.",
)
AMBIGUOUS_COLUMN = Rule(
    "ambiguous-column",
    Level.REFUSAL,
    "Both {first} and {second} are headers for {header}. Rename or remove one of them.",
    why="A sheet holds one table, with one column for each header. The header row may be "
    "repeated further down, as long as its columns stay the same.",
    example="A nation's sheet has both a Where and a To column.",
)
MISSPELT_COLUMN = Rule(
    "misspelt-column",
    Level.FAULT,
    "The header {typed} is not read. Did you mean {header}? If the column is your own, give it a "
    "less similar name.",
    why="Columns of your own are left alone, but a misspelt one of ours would be read as empty.",
    example="The Map has a column headed Orignal owner.",
)
COLUMN_WITHOUT_HEADER = Rule(
    "column-without-header",
    Level.WARNING,
    "Column {letter} has values but no header, so it is not read. Is it {absent}?",
    why="A column inside a table that has lost its header is read as empty.",
    example="The word Where was deleted from the header row.",
)
ROW_ABOVE_HEADER = Rule(
    "row-above-header",
    Level.FAULT,
    "This looks like a row of the table, but it is above the header (row {header_row}), so it is "
    "not read. Move it below.",
    why="A sort that includes the header can leave rows above it. A row that was never checked, "
    "above a table that has others, may be a sample, and gets only a warning.",
    example="A nation's sheet is sorted by Turn, and the header sinks to the bottom.",
)

COLUMN_NOT_LIVE = Rule(
    "column-not-live",
    Level.WARNING,
    "The live flags do not see the column {header}, and so may be wrong. Insert a column to the "
    "left of Note, and move it there.",
    why="A live table's WC_TABLE formula reads the columns from the first to Note. It takes in a "
    "column that is inserted between those, but not one that is typed beyond them.",
    example="The column for a new resource is typed to the right of Check.",
)

_LIVE_RANGE = re.compile(r"WC_TABLE\(.*?[,;] ?\$([A-Z]+)\$\d+:\$([A-Z]+)\$\d+", re.I)
_DASHES = re.compile(r"[-=_\u2013\u2014\s]+")
_CAPTION = re.compile(r"\s*[(\[]\D*[)\]]\s*")


class Line(NamedTuple):
    """The input cells of one row of a table."""

    origin: Origin
    cells: dict[str, Value]
    """By header. Blank cells are left out."""
    columns: Mapping[str, int] = {}
    """The column of each input header that its table has."""

    def finding(self, rule: Rule, column: str | int | None, /, **values: object) -> Finding:
        """Return a finding on one of the row's cells, given by its header or its number."""
        return rule.on(Row(origin=self.origin), column, **values)

    def refusal(self, rule: Rule, header: str, /, **values: object) -> UnreadableError:
        """Return the error for a cell because of which the workbook cannot be checked."""
        return UnreadableError(self.finding(rule, self.columns[header], **values))


@dataclass(frozen=True)
class SheetTable:
    """A table as it was found on a sheet: its header row, and the column of each header."""

    grid: Grid
    headers: Headers
    header_row: int
    columns: dict[str, int]

    @cached_property
    def inputs(self) -> dict[str, int]:
        """The column of each input header that the sheet has."""
        return {h: self.columns[h] for h in self.headers.inputs if h in self.columns}

    @cached_property
    def outputs(self) -> dict[str, int]:
        """The column of each header that Warchest fills in, Checked as included."""
        ours = (*self.headers.outputs, CHECKED_AS)
        return {header: self.columns[header] for header in ours if header in self.columns}

    def get(self, row: int, header: str) -> Value | None:
        return self.grid.get(row, self.columns.get(header, 0))

    @property
    def body(self) -> list[int]:
        """The numbers of the rows below the header that hold anything."""
        return [number for number in self.grid.rows if number > self.header_row]

    @property
    def first_free_row(self) -> int:
        """The row below all that the player has typed or merged. Our own outputs do not count."""
        ours = {*self.outputs.values(), self.columns.get(ESTIMATE)}
        typed = [number for number, row in self.grid.rows.items() if row.keys() - ours]
        formulas = [row for row, column in self.grid.formulas if column not in ours]
        return max(*typed, *formulas, *(area.bottom for area in self.grid.merged), 0) + 1

    def column_of(self, column: str | int | None) -> int:
        """Return the column that a finding points at. If the sheet lacks it, return a main one."""
        if isinstance(column, int):
            return column
        return self.columns.get(column or "") or self.columns[self.headers.essential[0]]

    @cached_property
    def lines(self) -> list[Line]:
        """The rows that have any input. A cell merged downward counts for each row it covers."""
        return self._lines(self.body)

    @cached_property
    def lines_above(self) -> list[Line]:
        """The rows above the header, read like the table's: a sort may have moved one there."""
        return self._lines([number for number in self.grid.rows if number < self.header_row])

    def check_above(self, belongs: Callable[[Line], object]) -> Iterator[Finding]:
        """Report the rows above the header that read like rows of the table.

        It is only a warning if the row may be a sample: never checked, and not the only one.
        """
        for line in filter(belongs, self.lines_above):
            finding = line.finding(ROW_ABOVE_HEADER, None, header_row=self.header_row)
            is_lost = isinstance(self.get(line.origin.row, CHECKED_AS), str) or not self.lines
            yield finding if is_lost else replace(finding, severity="warning")

    def _lines(self, numbers: list[int]) -> list[Line]:
        lines, inputs = [], self.inputs.items()
        for number in numbers:
            row = self.grid.rows[number]
            cells = {h: row[c] for h, c in inputs if c in row and not is_blank(row[c])}
            if not cells or (number > self.header_row and self._repeats_header(number)):
                continue
            if self._merges:
                found = ((h, self._merged_value(number, c)) for h, c in inputs)
                cells = {h: v for h, v in found if v is not None and not is_blank(v)}
            if not all(self._is_filler(value, number) for value in cells.values()):
                lines.append(Line(Origin(self.grid.name, number), cells, self.inputs))
        return lines

    def _is_filler(self, value: Value, row: int) -> bool:
        """Return True for an unticked box, a line of dashes, or a caption such as `(units)`."""
        if not isinstance(value, str):
            return value is False
        is_caption = row == self.header_row + 1 and _CAPTION.fullmatch(value)
        return bool(is_caption or _DASHES.fullmatch(value))

    @cached_property
    def _merges(self) -> dict[int, list[Area]]:
        """The areas that are merged downward below the header, by column, top to bottom."""
        tall = (area for area in self.grid.merged if area.bottom > area.top > self.header_row)
        return grouped(sorted(tall), lambda area: area.left)

    def _merged_value(self, row: int, column: int) -> Value | None:
        if areas := self._merges.get(column):
            above = bisect_right(areas, row, key=lambda area: area.top)
            if above and areas[above - 1].holds(row, column):
                row = areas[above - 1].top
        return self.grid.get(row, column)

    def _repeats_header(self, number: int) -> bool:
        """Return True if a row is the header again. Raise if its columns have moved."""
        columns = header_cells(self.grid.rows[number], self.headers)
        if len(columns) < 2 or not columns.keys() >= set(self.headers.essential):
            return False
        for header in self.headers.inputs:
            if header in columns and columns[header][0] != self.columns.get(header):
                raise self.ambiguous(header, number, columns[header][0])
        return True

    def ambiguous(self, header: str, row: int, column: int) -> UnreadableError:
        """Return the error for a second cell that has this header."""
        first, second = address(self.header_row, self.column_of(header)), address(row, column)
        at = row_at(self.grid, row)
        finding = AMBIGUOUS_COLUMN.on(at, column, header=header, first=first, second=second)
        return UnreadableError(finding)

    def check_header(self) -> Iterator[Finding]:
        """Report headers that are misspelt, show an error, or were deleted."""
        absent = [header for header in self.headers.visible if header not in self.columns]
        absent_inputs = [header for header in absent if header in self.headers.inputs]
        absent_inputs += [self.headers.series.header] if self.headers.series else []
        at = row_at(self.grid, self.header_row)
        for column, value in self.grid.rows[self.header_row].items():
            if column in self.columns.values():
                continue
            typed = as_text(value)
            if self.headers.series and any(character.isdigit() for character in typed):
                meant: str | None = self.headers.series.header
                yield MISSPELT_COLUMN.on(at, column, typed=quoted(typed), header=meant)
            elif isinstance(value, ErrorValue | Uncalculated) and absent_inputs:
                yield ERROR_VALUE.on(at, column, header="A header", text=typed)
            elif meant := next((h for h in absent if self._resembles(typed, h)), None):
                yield MISSPELT_COLUMN.on(at, column, typed=quoted(typed), header=meant)
        filled = {column for number in self.body for column in self.grid.rows[number]}
        beyond = max(max(self.columns.values()), max(self.inputs.values()) + 2)
        for column in range(min(self.columns.values()), beyond):
            has_no_header = is_blank(self.grid.get(self.header_row, column))
            if absent_inputs and column in filled and has_no_header:
                options = listed(absent_inputs, "or")
                yield COLUMN_WITHOUT_HEADER.on(at, column, letter=letters(column), absent=options)

    def check_live_range(self) -> Iterator[Finding]:
        """Report the input columns beyond the range that the table's own WC_TABLE reads."""
        above = ((row, self.columns.get(CHECKED_AS, 0)) for row in range(1, self.header_row))
        formulas = (self.grid.formulas.get(cell, "") for cell in above)
        for found in filter(None, map(_LIVE_RANGE.search, formulas)):
            first, last = ((len(name), name) for name in found.groups())
            for header, column in self.inputs.items():
                if not first <= (len(letters(column)), letters(column)) <= last:
                    at = row_at(self.grid, self.header_row)
                    yield COLUMN_NOT_LIVE.on(at, column, header=header)

    def _resembles(self, typed: str, header: str) -> bool:
        """Return True if `typed` is the header with a typo, or a word added, dropped or moved."""
        words, ours = [fold(w) for w in typed.split()], [fold(w) for w in header.split()]
        shared = min(len(words), len(ours))
        extends = header in self.headers.inputs and shared > 0 and words[:shared] == ours[:shared]
        is_reworded = sorted(re.findall(r"\w+", " ".join(words))) == sorted(ours)
        spellings = header, ALIASES.get(header, header)
        return extends or is_reworded or any(near_miss(typed, each) for each in spellings)


def row_at(grid: Grid, row: int) -> Row:
    """Return a row of a sheet, for a finding to point at."""
    return Row(origin=Origin(grid.name, row))


def header_cells(row: Mapping[int, Value], headers: Headers) -> dict[str, list[int]]:
    """Return the columns in which a row has each header, exact spellings first."""
    found: dict[str, list[tuple[bool, int]]] = {}
    for column, value in row.items():
        if headers.series and headers.in_series(as_text(value)):
            found.setdefault(as_text(value), []).append((False, column))
        elif isinstance(value, str) and (header := headers.meant_by[value]):
            found.setdefault(header, []).append((fold(value) != fold(header), column))
    return {header: [column for _, column in sorted(at)] for header, at in found.items()}


def find_table(grid: Grid, headers: Headers) -> SheetTable | None:
    """Return a sheet's table, or None if the sheet is empty. Raise if its header is unusable."""
    if not grid.rows:
        return None
    number, found = _header_row(grid, headers)
    columns = {header: at[0] for header, at in found.items()}
    table = SheetTable(grid, headers.given(found), number, columns)
    for header in table.inputs:
        if len(found[header]) > 1:
            raise table.ambiguous(header, number, found[header][1])
    if missing := listed(header for header in headers.essential if header not in found):
        mistakes = (f for f in (table.check_header() if found else ()) if f.rule is MISSPELT_COLUMN)
        mistake = next(mistakes, None)
        column = mistake.column if mistake else min(grid.rows[number])
        hint = mistake.message if mistake else "Add what is missing."
        told = {"sheet": grid.name, "missing": missing, "hint": hint}
        raise UnreadableError(MISSING_COLUMN.on(row_at(grid, number), column, **told))
    return table


def _header_row(grid: Grid, headers: Headers) -> tuple[int, dict[str, list[int]]]:
    """Return the first row that is clearly the header, or else the likeliest, with its headers.

    A title or a summary above the table may share a word or two with it.
    """
    best: tuple[int, dict[str, list[int]]] = (min(grid.rows), {})
    best_score = (0, 0, 0)
    for number, row in grid.rows.items():
        found = header_cells(row, headers)
        essential = len(found.keys() & set(headers.essential))
        if essential == len(headers.essential) and len(found) > 3:
            return number, found
        exact = sum(fold(as_text(row[at[0]])) == fold(header) for header, at in found.items())
        if (score := (len(found), essential, exact)) > best_score:
            best, best_score = (number, found), score
    return best

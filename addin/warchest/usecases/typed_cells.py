"""Typing texts into one table, as a spreadsheet program would, but without changing its grid."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from warchest.errors import WarchestError
from warchest.referee.typed_rows import as_number
from warchest.sheets.live import live_formulas
from warchest.sheets.model.edits import Output, SheetEdits
from warchest.sheets.model.grid import CELL_HOLDS, LAST_ROW, Cell, Grid, Value, address
from warchest.sheets.model.headers import CHECKED_AS, ESTIMATE
from warchest.sheets.model.limits import cut_to_fit
from warchest.sheets.parse.cells import as_text
from warchest.sheets.parse.tables import MISSPELT_COLUMN, SheetTable
from warchest.usecases.editable_sheets import EditableSheet
from warchest_rules.model.columns import Number, Series, TurnName, Whole
from warchest_rules.text.names import fold

Texts = Mapping[int, Mapping[str, str]]
"""What is typed on a sheet, by row and header. An empty text empties its cell."""

_NEW_WIDTH = 14


class TypedTable(NamedTuple):
    """A table after typing, and the edits that make it of the sheet as it was."""

    table: SheetTable
    edits: SheetEdits


def text_of(value: Value | None) -> str:
    """Return a cell as an editor shows it."""
    return value if isinstance(value, str) else "" if value is None else as_text(value)


def is_fixed(grid: Grid, row: int, column: int) -> bool:
    """Return True if a cell is merged or holds a formula, so that it cannot be typed in."""
    return grid.formula(row, column) is not None or any(a.holds(row, column) for a in grid.merged)


def typed_in(sheet: EditableSheet, table: SheetTable, texts: Texts) -> TypedTable:
    """Return the table with these texts, and any column that they need. Raise if one cannot go in.

    A text becomes a number only in a column of numbers or turns.
    """
    edits = SheetEdits(table.grid)
    table = _with_columns(table, texts, edits)
    verbs, last_live_row = sheet.verb_names(), _last_live_row(table)
    for row, cells in texts.items():
        if not table.header_row < row <= LAST_ROW:
            raise WarchestError(f"Row {row:,} is outside the table of {sheet.name}.")
        noun = sheet.verb_column or ""
        verb = verbs.find(as_text(cells.get(noun, text_of(table.get(row, noun)))).rstrip(":"))
        for header, text in cells.items():
            if text == text_of(table.get(row, header)):
                continue
            _check_fits(table, (row, table.columns[header]), text, last_live_row)
            is_number = isinstance(sheet.kind_of(header, verb), Whole | Number | TurnName | Series)
            value = as_number(text) if is_number else text
            edits.cells[row, table.columns[header]] = value if text else None
    return TypedTable(replace(table, grid=_changed(table.grid, edits.cells)), edits)


def _with_columns(table: SheetTable, texts: Texts, edits: SheetEdits) -> SheetTable:
    """Return the table with a column for each header under which something is typed."""
    filled = dict.fromkeys(h for cells in texts.values() for h, text in cells.items() if text)
    if not table.columns and filled:  # The sheet is empty.
        filled = dict.fromkeys((*table.headers.inputs, *table.headers.remarks)) | filled
    grid, top, columns = table.grid, table.header_row, dict(table.columns)
    # A new resource's column may be on the sheet already, where it was not read until now.
    unread = {fold(as_text(v)): c for c, v in grid.rows.get(top, {}).items()}
    last = max(table.inputs.values(), default=0)
    free = _free_columns(table)
    for header in dict.fromkeys(h for cells in texts.values() for h in (*filled, *cells)):
        if header in (*table.headers.outputs, CHECKED_AS, ESTIMATE):
            raise WarchestError(f"Warchest fills in {header}. Type your own text in Note.")
        if column := columns.get(header) or unread.get(fold(header)):
            columns[header] = column
        elif header in filled:
            _refuse_if_misspelt(table, header)
            column = columns[header] = next(free)
            edits.cells[top, column], edits.widths[column] = header, _NEW_WIDTH
            edits.styled_like[top, column] = (top, last or column)
    return replace(
        table, columns=columns, headers=table.headers.given(columns.keys() - table.columns)
    )


def _free_columns(table: SheetTable) -> Iterator[int]:
    grid, last = table.grid, max(table.columns.values(), default=0)
    return (c for c in grid.free_columns(after=last) if not is_fixed(grid, table.header_row, c))


def _refuse_if_misspelt(table: SheetTable, header: str) -> None:
    """Raise if a new column would hide the error on one that was meant to have its header."""
    for finding in table.check_header() if table.columns else ():
        if finding.rule is MISSPELT_COLUMN and f" {header}?" in finding.message:
            raise WarchestError(
                f"Correct the headers of {table.grid.name} in your spreadsheet program first. "
                f"{finding.message}"
            )


def _last_live_row(table: SheetTable) -> int:
    """Return the last row that a table's live formulas read. With none, every row will do."""
    if (cell := live_formulas.table_cell(table)) is None:
        return LAST_ROW
    from warchest.files.patch.references import references

    areas = (area for _, area in references(table.grid.formulas[cell], table.grid.name))
    return max((a.bottom for a in areas if a.top <= table.header_row), default=LAST_ROW)


def _check_fits(table: SheetTable, cell: Cell, text: str, last_live_row: int) -> None:
    grid = table.grid
    if is_fixed(grid, *cell):
        what = "is merged" if grid.formula(*cell) is None else "holds a formula"
        problem = f"{what}, so it can be changed only in your spreadsheet program."
    elif cut_to_fit(text) != text:
        problem = f"cannot hold more than {CELL_HOLDS:,} characters. Shorten its text."
    elif text and cell[0] > last_live_row:
        problem = (
            f"is below row {last_live_row}, where the live formulas of this workbook end. Use an "
            "empty row above it, or first insert rows in your spreadsheet program."
        )
    else:
        return
    raise WarchestError(f"{grid.name}!{address(*cell)} {problem}")


def _changed(grid: Grid, cells: Mapping[Cell, Output]) -> Grid:
    """Return a grid with these cells, which shares its other rows with the old one."""
    rows = grid.rows | {row: dict(grid.rows.get(row, {})) for row, _ in cells}
    for (row, column), value in cells.items():
        rows[row].pop(column, None)
        if value is not None:
            rows[row] = dict(sorted({**rows[row], column: value}.items()))
    return replace(grid, rows={number: rows[number] for number in sorted(rows) if rows[number]})

"""Turning records back into the cells that they would be read from."""

from fractions import Fraction
from typing import Any

from warchest.sheets.model.grid import plain_number
from warchest_rules.model.calendar import Calendar
from warchest_rules.model.columns import (
    Counts,
    Kind,
    Row,
    Series,
    Several,
    Steps,
    TurnName,
    Unknown,
    columns_of,
    value_of,
)

Plain = str | int | float
Record = dict[str, Plain]
"""One row, by header."""


def cells_of(row: Row, calendar: Calendar) -> Record:
    """Return a record's cells by header, without the empty ones."""
    cells: dict[str, Plain | None] = {}
    for name, column in columns_of(type(row)).items():
        value = value_of(row, name)
        if isinstance(column.kind, Series):
            cells |= {h: cell_of(each, column.kind.each, calendar) for h, each in value.items()}
        else:
            cells[column.header] = cell_of(value, column.kind, calendar)
    return {header: cell for header, cell in cells.items() if cell is not None}


def cell_of(value: Any, kind: Kind, calendar: Calendar) -> Plain | None:
    """Return one field's value as a cell."""
    if value is None:
        return None
    if isinstance(kind, TurnName):
        return calendar.label(value)
    if isinstance(kind, Several | Steps):
        return (" > " if isinstance(kind, Steps) else "; ").join(value) or None
    if isinstance(kind, Counts):
        return "; ".join(f"{name}: {n}" if name else str(n) for name, n in value) or None
    if isinstance(value, bool):
        return "yes" if value else "no"
    is_number = isinstance(value, int | Fraction) and not isinstance(value, Unknown)
    return plain_number(value) if is_number else str(value)

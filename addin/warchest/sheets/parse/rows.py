"""Reading one row of a table as a record."""

import re
from dataclasses import dataclass, replace
from typing import Any

from warchest.sheets.parse.cells import CellError, CellReader
from warchest.sheets.parse.tables import Line
from warchest_rules.model.columns import Column, OneOf, Ref, Series, Several, columns_of, make_row
from warchest_rules.model.findings import MISSING_VALUE, Finding, Rule
from warchest_rules.model.records import R
from warchest_rules.text.wording import listed

FAULTY: Any = object()
"""Stands for a cell whose fault has been reported."""


@dataclass
class RowReader:
    """Reads the cells of one line, and keeps what it finds wrong with them."""

    cells: CellReader
    line: Line
    findings: list[Finding]
    nation: str | None = None
    turn: int | None = None

    def report(self, rule: Rule, header: str, /, **values: object) -> None:
        finding = self.line.finding(rule, header, **values)
        self.findings.append(replace(finding, nation=self.nation, turn=self.turn))

    def value(self, column: Column, header: str | None = None) -> Any:
        """Return a cell's value, or report it and return `FAULTY`. `header` may name the cell."""
        if isinstance(series := column.kind, Series):
            present = (h for h in self.line.columns if re.fullmatch(series.pattern, h))
            values = {h: self.value(Column(h, series.each, blank=None)) for h in present}
            return FAULTY if FAULTY in values.values() else values
        header = header or column.header
        try:
            if header in self.line.cells:
                return self.cells.read(self.line.cells[header], column.kind)
            if not column.optional:
                raise CellError(MISSING_VALUE, hint=_what_goes_in(column))
        except CellError as error:
            self.report(error.rule, header, **{"header": column.header} | error.values)
            return FAULTY
        return column.blank

    def record(self, record: type[R], *, forgiving: bool = False, **fixed: Any) -> R | None:
        """Return the row as a record, or None if a cell is faulty.

        If `forgiving`, a faulty optional cell counts as blank. `fixed` gives further fields.
        """
        values, is_usable = {}, True
        for name, column in columns_of(record).items():
            if (value := self.value(column)) is not FAULTY:
                values[name] = value
            elif not (forgiving and column.optional):
                is_usable = False
        return make_row(record, origin=self.line.origin, **values, **fixed) if is_usable else None


def _what_goes_in(column: Column) -> str:
    if isinstance(column.kind, OneOf):
        return f"Choose {listed(column.kind.words, 'or')}."
    if isinstance(
        kind := column.kind.each if isinstance(column.kind, Several) else column.kind, Ref
    ):
        return f"Name the {listed(kind.vocabularies, 'or')}."
    return "Fill it in, or clear the row."

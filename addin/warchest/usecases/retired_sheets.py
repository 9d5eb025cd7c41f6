"""Putting aside the empty sheet of a nation that a draft removes or renames.

Left as it is, that sheet would be an error which only a spreadsheet program could fix.
"""

from collections.abc import Iterable, Mapping
from itertools import count

from warchest.files.read.reader import Package, read_package
from warchest.sheets.check import Verdict
from warchest.sheets.model.edits import SheetEdits
from warchest.sheets.model.headers import NOTE
from warchest.sheets.parse.tables import SheetTable
from warchest.sheets.parse.workbook import STRAY_ORDERS


def to_retire(verdict: Verdict, of_nations: Mapping[str, SheetTable]) -> list[SheetTable]:
    """Return those of these tables, by their sheets, that have lost their nation and are empty."""
    strays = (f.origin.sheet for f in verdict.book.findings if f.rule is STRAY_ORDERS and f.origin)
    tables = (of_nations[name] for name in strays if name in of_nations)
    return [t for t in tables if not t.lines and all(t.get(row, NOTE) is None for row in t.body)]


def retired(package: Package, tables: Iterable[SheetTable]) -> Package:
    """Return a copy in which these sheets have no header row, and names such as `Unused 1`."""
    from warchest.files.patch.drawn_sheet import all_sheet_names
    from warchest.files.patch.moving import moved
    from warchest.files.patch.patching import patched
    from warchest.files.patch.references import Moves

    grids, taken = {g.name: g for g in package.grids}, set(map(str.lower, all_sheet_names(package)))
    edits = [
        SheetEdits(grids[t.grid.name], {(t.header_row, c): None for c in t.columns.values()})
        for t in tables
    ]
    free = (name for name in map("Unused {}".format, count(1)) if name.lower() not in taken)
    names = {each.grid.name: next(free) for each in edits}
    return read_package(moved(read_package(patched(package, edits)), Moves(renamed=names), {}))

"""Copying legal submissions into the master."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import chain, count

from warchest.errors import WarchestError
from warchest.files.patch.patching import with_sheet
from warchest.files.workbook import Workbook
from warchest.referee.submitted_sheet import SubmittedSheet
from warchest.referee.typed_rows import TypedRow, not_among, order_rows
from warchest.sheets.check import Verdict
from warchest.sheets.model.edits import Output, SheetEdits
from warchest.sheets.model.grid import address
from warchest.sheets.model.headers import NOTE, ORDERS
from warchest.sheets.model.record_cells import Plain, Record
from warchest.sheets.model.sheet_names import sheet_names
from warchest.sheets.parse.tables import SheetTable
from warchest_rules.collect import grouped
from warchest_rules.engine.locks import fingerprint
from warchest_rules.model.records import Lock


def with_orders(master: Workbook, sheets: Sequence[SubmittedSheet]) -> Workbook:
    """Return the master with these sheets' orders, locked. It is the same if it has them."""
    wanted = {sheet.nation: _locked(sheet, master.verdict) for sheet in sheets}
    changed = master
    for nation, rows in wanted.items():
        changed = _with_room(changed, nation, rows)
    edits = [_replace(changed.verdict, nation, rows) for nation, rows in wanted.items()]
    if not any(some.changes for some in edits):
        return master
    changed = changed.edited(edits)
    _check_copied(master.verdict, changed.verdict, wanted)
    return changed


def is_in_master(master: Verdict, sheet: SubmittedSheet) -> bool:
    """Return True if the master already has exactly the sheet's orders and plans, locked."""
    there = [row for row in order_rows(master, sheet.nation) if row.turn >= master.log.turn]
    wanted = _locked(sheet, master)
    return not not_among(there, wanted) and not not_among(wanted, there)


def _locked(sheet: SubmittedSheet, master: Verdict) -> list[TypedRow]:
    """Return the rows that the master is to have: this turn's, their lock, and the plans."""
    now = master.log.turn
    orders = [order for order in sheet.orders if order.turn == now]
    digest = fingerprint(sheet.nation, now, orders, master.game.resources)
    lock: Record = {"Order": Lock.verb, "Item": digest}
    current = [row for row in sheet.rows if row.turn == now and not row.is_lock]
    notes = (row.note for row in sheet.rows if row.turn == now and row.is_lock)
    note = reduce(_merged_note, notes, None)
    plans = [row for row in sheet.rows if row.turn > now]
    return [*current, *sheet.kept, TypedRow(sheet.header, now, lock, note), *plans]


def _with_room(master: Workbook, nation: str, rows: Sequence[TypedRow]) -> Workbook:
    """Return the master with the sheet and the columns that these rows need."""
    verdict = master.verdict
    sheets = {owner: sheet for sheet, owner in verdict.nation_sheets.items()}
    if nation not in sheets:
        name = sheet_names(verdict.game, verdict.nations)[nation]
        return _with_room(Workbook.of(with_sheet(master.package, name)), nation, rows)
    if table := verdict.order_tables.get(nation):
        grid, top, last = table.grid, table.header_row, max(table.columns.values())
        used = {header for row in rows for header in row.record(verdict.game.calendar)}
        missing = [h for h in ORDERS.visible if h in used and h not in table.columns]
    else:
        grid = next(grid for grid in verdict.book.grids if grid.name == sheets[nation])
        top, last, missing = 1, 0, [*ORDERS.inputs, NOTE]
    edits = SheetEdits(grid)
    for header, column in zip(missing, grid.free_columns(after=last), strict=False):
        edits.write(top, column, header)
    return master.edited([edits]) if missing else master


def _replace(master: Verdict, nation: str, rows: Sequence[TypedRow]) -> SheetEdits:
    """Return the edits that give the nation these rows, from the current turn on.

    An unchanged row stays in its place, with whatever the referee has put beside it.
    """
    table = master.order_tables[nation]
    edits, calendar = SheetEdits(table.grid), master.game.calendar
    every = order_rows(master, nation)
    old = [row for row in every if row.turn >= master.log.turn]
    gone, new = not_among(old, rows), not_among(rows, old)
    staying = {key: iter(same) for key, same in grouped(rows, lambda row: row.key).items()}
    for row in (row for row in old if row not in gone):
        if (note := _merged_note(row.note, next(staying[row.key]).note)) is not None:
            _write(table, edits, row.origin.row, {NOTE: note})
    # An empty Turn would change its meaning when the rows are sorted, or one above it is removed.
    for row in (row for row in every if master.entry_rows[row.origin].turn_continued):
        edits.write(row.origin.row, table.columns["Turn"], calendar.label(row.turn))
    for row in gone:
        ours = (h for h in (*table.inputs, NOTE) if h in table.columns)
        _write(table, edits, row.origin.row, dict.fromkeys(ours))
    reusable = (row.origin.row for row in gone if not _has_extra_cells(table, row.origin.row))
    for row, number in zip(new, chain(reusable, count(table.first_free_row)), strict=False):
        _write(table, edits, number, row.record(calendar))
    return edits


def _merged_note(old: Plain | None, new: Plain | None) -> Plain | None:
    """Return a note that loses neither the master's words nor the player's."""
    if new is None or (old is not None and _contains(old, new)):
        return old
    return new if old is None or _contains(new, old) else f"{old} / {new}"


def _contains(note: Plain, other: Plain) -> bool:
    """Return True if the note, or one of those merged in it, starts with the other's words."""
    return re.search(rf"(^| / ){re.escape(str(other))}(?!\w)", str(note)) is not None


def _write(table: SheetTable, edits: SheetEdits, row: int, cells: Mapping[str, Output]) -> None:
    """Write a row's cells by their headers. Raise if a merged cell or a formula would change."""
    grid = table.grid
    for header, value in cells.items():
        column = table.columns[header]
        is_merged = any(area.holds(row, column) for area in grid.merged)
        if grid.get(row, column) != value and (is_merged or grid.formula(row, column) is not None):
            raise WarchestError(
                f"{grid.name}!{address(row, column)} in the master must be replaced, and is "
                f"{'merged' if is_merged else 'a formula'}. Make it a plain cell, and accept again."
            )
        edits.write(row, column, value)


def _has_extra_cells(table: SheetTable, row: int) -> bool:
    """Return True if the referee's own columns are filled in. No other order may get those."""
    return bool(table.grid.rows[row].keys() - set(table.columns.values()))


def _check_copied(before: Verdict, after: Verdict, wanted: Mapping[str, list[TypedRow]]) -> None:
    """Raise unless every nation's rows read back as intended. The master is the only record."""
    now = before.log.turn
    for nation in before.nations:
        rows = [r for r in order_rows(before, nation) if r.turn < now or nation not in wanted]
        rows += wanted.get(nation, [])
        found = order_rows(after, nation)
        if not_among(rows, found) or not_among(found, rows):
            raise WarchestError(
                f"{nation}'s orders would not read back as they were sent, so the master is "
                "unchanged. Remove merged cells and stray headers from its sheet in the master."
            )

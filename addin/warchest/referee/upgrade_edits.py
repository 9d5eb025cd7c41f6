"""The cells that an upgrade writes: the format's number, and what format 1 took for granted."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from warchest.errors import WarchestError
from warchest.referee.position import Position
from warchest.sheets.check import Verdict
from warchest.sheets.model.edits import SheetEdits
from warchest.sheets.model.grid import address
from warchest.sheets.model.record_cells import Plain, Record, cell_of, cells_of
from warchest.sheets.parse.cells import as_text
from warchest.sheets.parse.settings import HANDOUT, PLAYER
from warchest_rules.engine.game import FORMAT
from warchest_rules.mechanics.upgrading import (
    ChangedBlanks,
    StricterRulings,
    with_blanks_written_out,
)
from warchest_rules.model.columns import Origin, columns_of, in_newest_format
from warchest_rules.model.records import Ruling, Setup, started
from warchest_rules.text.names import Names

Written = tuple[Origin, str, Plain | None]
"""A row, the header of a cell in it, and the cell's new value."""


def blanks_to_write(verdict: Verdict) -> Iterator[Written]:
    """Yield the blank cells whose meaning changes. Raise if a faulty row may hide one."""
    game = verdict.game
    for table in game.tables if game.format == 1 else ():
        if not issubclass(table.record, ChangedBlanks):
            continue
        for error in verdict.setup_errors:
            if error.origin and Names([table.sheet]).find(error.origin.sheet):
                raise WarchestError(f"Fix {verdict.place(error)} first: {error.message}")
        columns = columns_of(in_newest_format(table.record))
        for row in verdict.log.setup.tables[table.record]:
            if row.origin and isinstance(row, ChangedBlanks):
                for name, value in row.written_out().items():
                    column = columns[name]
                    yield row.origin, column.header, cell_of(value, column.kind, game.calendar)
    yield from _blank_rulings(verdict)


def _blank_rulings(verdict: Verdict) -> Iterator[Written]:
    game, settings = verdict.game, columns_of(verdict.game.rulings)
    for ruling in verdict.log.rulings:
        if (at := ruling.origin) and ruling.field_name in _old_defaults(verdict):
            lines, kind = verdict.book.tables[at.sheet].lines, settings[ruling.field_name].kind
            if any(line.origin == at and "Value" not in line.cells for line in lines):
                yield at, "Value", cell_of(ruling.value, kind, game.calendar)


def rulings_to_keep(verdict: Verdict) -> list[Record]:
    """Return the rows for Game that play by format 1 until this turn ends, and then by format 2."""
    columns, calendar = columns_of(verdict.game.rulings), verdict.game.calendar
    rows = []
    for ruling in _kept_rulings(verdict):
        column = columns[ruling.field_name]
        value = cell_of(ruling.value, column.kind, calendar)
        row: Record = {"Setting": column.header, "Value": "" if value is None else value}
        rows.append(row | cells_of(ruling, calendar))
    return rows


def _kept_rulings(verdict: Verdict) -> Iterator[Ruling]:
    """Yield the old and the new value of each stricter ruling, unless the group has set its own.

    If the group's own rows start in mid-game, the turns before them still need the old value.
    """
    for name, old in _old_defaults(verdict).items():
        given = [ruling for ruling in verdict.log.rulings if ruling.field_name == name]
        if all(ruling.from_turn is not None for ruling in given):
            yield Ruling(field_name=name, value=old)
        if not given:
            new = columns_of(in_newest_format(verdict.game.rulings))[name].blank
            yield Ruling(field_name=name, value=new, from_turn=verdict.log.turn + 1)


def _old_defaults(verdict: Verdict) -> Mapping[str, object]:
    """Return the workbook's defaults that an upgrade would change, by field."""
    rulings = verdict.game.rulings
    is_old = verdict.game.format == 1
    return rulings.in_format_1 if is_old and issubclass(rulings, StricterRulings) else {}


def _rulings_beside(other: Verdict, verdict: Verdict) -> list[Ruling]:
    """Return the rulings of a workbook of format 1, to compare with those of an upgraded one.

    An old default agrees with any rows that still give the old value on this turn.
    """
    rulings = [*verdict.log.rulings, *_kept_rulings(verdict)]
    for name, old in _old_defaults(verdict).items():
        theirs = [ruling for ruling in other.log.rulings if ruling.field_name == name]
        now = [ruling.value for ruling in started(theirs, verdict.log.turn)][-1:]
        if now == [old] and all(
            r.value == old for r in verdict.log.rulings if r.field_name == name
        ):
            rulings = [*(ruling for ruling in rulings if ruling.field_name != name), *theirs]
    return rulings


def position_beside(other: Verdict, nation: str, verdict: Verdict, setup: Setup) -> Position:
    """Return a position to compare with another workbook's: as upgraded, if only the other is."""
    if verdict.game.format < other.game.format:
        log = replace(verdict.log, rulings=_rulings_beside(other, verdict))
        verdict, tables = replace(verdict, log=log), setup.tables.items()
        setup = Setup({kind: list(map(with_blanks_written_out, rows)) for kind, rows in tables})
        return Position.known_to(nation, verdict, setup, other.game)
    return Position.known_to(nation, verdict, setup)


def format_edits(verdict: Verdict) -> list[SheetEdits]:
    """Return the edits that make a workbook of format 1 play the same in the newest."""
    game_sheet = verdict.book.tables[verdict.settings.turn_line.origin.sheet]
    named = ((as_text(line.cells.get("Setting", "")), line.origin) for line in game_sheet.lines)
    at = next(origin for typed, origin in named if Names(["Format"]).find(typed.rstrip(":")))
    cells: list[Written] = [(at, "Value", FORMAT), *blanks_to_write(verdict)]
    for row, record in enumerate(rulings_to_keep(verdict), game_sheet.first_free_row):
        cells += [(Origin(at.sheet, row), header, value) for header, value in record.items()]

    edits: dict[str, SheetEdits] = {}
    for (sheet, row), header, value in cells:
        table = verdict.book.tables[sheet]
        grid = table.grid
        # A column that the upgrade has just added is not read until the format changes.
        added = (at for at, typed in grid.rows[table.header_row].items() if typed == header)
        column = table.columns.get(header) or next(added)
        merged = (a for a in grid.merged if a.holds(row, column))
        is_shared = any(area.top < area.bottom or area.left < column for area in merged)
        if is_shared or grid.formula(row, column) is not None:
            raise WarchestError(
                f"{sheet}!{address(row, column)} must become {value}, and is "
                f"{'merged' if is_shared else 'a formula'}. Make it a plain cell first."
            )
        edits.setdefault(sheet, SheetEdits(grid)).write(row, column, value)
    return list(edits.values())


def fresh_stamp(before: Verdict, after: Verdict) -> SheetEdits | None:
    """Return the edit by which an unedited handout still counts as unedited, if it needs one."""
    if HANDOUT not in before.labels or PLAYER not in before.labels:
        return None
    (sheet, row), stamp = before.labels[HANDOUT]
    player = before.labels[PLAYER].text
    old, new = (Position.known_to(player, v, v.log.setup).stamp for v in (before, after))
    if stamp != old or stamp == new:
        return None
    table = after.book.tables[sheet]
    edits = SheetEdits(table.grid)
    edits.write(row, table.columns["Value"], new)
    return edits

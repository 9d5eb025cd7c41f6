"""The sheets and columns that workbook format 2 adds, in a workbook that does not read them."""

from collections.abc import Iterator
from typing import NamedTuple

from warchest.sheets.model import headers
from warchest.sheets.model.grid import Grid
from warchest.sheets.parse.cells import as_text, is_blank
from warchest.sheets.parse.tables import SheetTable, row_at
from warchest.sheets.parse.workbook import SheetReader
from warchest_rules.catalog import game_with_id, games
from warchest_rules.engine.game import Game
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.names import Names, fold

NEEDS_UPGRADE = Rule(
    "needs-upgrade",
    Level.NOTE,
    "{what} is not read, since this workbook has format 1. If it is your own, all is well. To use "
    "Warchest's, rename it and run warchest upgrade.",
    why="Format 2 adds sheets and columns. In format 1 those names are free for your own use.",
    example="A referee adds a column Announce to the Events of an older campaign.",
)
NOT_READ_YET = Rule(
    "not-read-yet",
    Level.FAULT,
    "{what} is filled in, but this Warchest does not have its rule. Update Warchest or, if it is "
    "your own, rename it.",
    why="Format 2 keeps some names for further rules. Overlooking one would give a wrong verdict.",
    example="A workbook has a column that a later Warchest has added.",
)


class NewName(NamedTuple):
    """A sheet or a column that has a name from format 2, and is not read."""

    what: str
    """Such as `The column Announce on Events`."""
    grid: Grid
    row: int
    column: int
    is_filled: bool


def check_new_names(book: SheetReader, game: Game) -> Iterator[Finding]:
    """Note each unread name in format 1. In format 2, one that is filled in is an error."""
    for found in new_names(book, game):
        if game.format == 1 or found.is_filled:
            rule = NEEDS_UPGRADE if game.format == 1 else NOT_READ_YET
            yield rule.on(row_at(found.grid, found.row), found.column, what=found.what)


def new_names(book: SheetReader, game: Game) -> Iterator[NewName]:
    """Yield the unread sheets and columns that have a name from format 2. Read all others first."""
    sheets = Names(_new_sheets(newest(game)))
    for grid in book.grids:
        if grid.name not in book.tables and sheets.find(grid.name):
            top = min(grid.rows, default=1)
            left = min(grid.rows.get(top, ()), default=1)
            yield NewName(f"The sheet {grid.name}", grid, top, left, len(grid.rows) > 1)
    for sheet, unread in _unread_columns(game).items():
        for name, table in book.tables.items():
            if Names([sheet]).find(name):
                yield from _columns_named(table, unread)


def newest(game: Game) -> Game:
    """Return a game as the newest format has it."""
    return game if game.format > 1 else game_with_id(game.id) or games()[game.id]


def _new_sheets(game: Game) -> list[str]:
    return [headers.HOUSE_RULES_SHEET, *([headers.BATTLES_SHEET] if game.battles else [])]


def _unread_columns(game: Game) -> dict[str, set[str]]:
    """Return the headers of format 2 that this workbook's format or this version does not read."""

    def visible(one: Game) -> dict[str, tuple[str, ...]]:
        setup = {table.sheet: headers.of_record(table.record).visible for table in one.tables}
        return setup | {headers.EVENTS_SHEET: headers.of_events(one).visible}

    unread = {sheet: set(kept) for sheet, kept in game.unread_columns.items()}
    if game.format == 1:
        read = visible(game)
        for sheet, every in visible(newest(game)).items():
            unread.setdefault(sheet, set()).update(set(every) - set(read.get(sheet, ())))
    return {sheet: names for sheet, names in unread.items() if names}


def _columns_named(table: SheetTable, names: set[str]) -> Iterator[NewName]:
    grid, wanted = table.grid, set(map(fold, names))
    for column, value in grid.rows[table.header_row].items():
        if fold(typed := as_text(value)) in wanted and column not in table.columns.values():
            is_filled = any(not is_blank(grid.get(row, column)) for row in table.body)
            what = f"The column {typed} on {grid.name}"
            yield NewName(what, grid, table.header_row, column, is_filled)

"""The sheets and columns that workbook format 2 adds, in a workbook of format 1."""

from collections.abc import Iterator
from typing import NamedTuple

from warchest.sheets.model import headers
from warchest.sheets.model.grid import Grid
from warchest.sheets.parse.cells import as_text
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


class NewName(NamedTuple):
    """A sheet or a column that has a name from format 2, and is not read."""

    what: str
    """Such as `The column Announce on Events`."""
    grid: Grid
    row: int
    column: int


def check_new_names(book: SheetReader, game: Game) -> Iterator[Finding]:
    for found in new_names(book, game):
        yield NEEDS_UPGRADE.on(row_at(found.grid, found.row), found.column, what=found.what)


def new_names(book: SheetReader, game: Game) -> Iterator[NewName]:
    """Yield the sheets and columns that only a newer format would read. Read all others first."""
    if (newer := newest(game)) is game:
        return
    sheets = Names([headers.HOUSE_RULES_SHEET, *([headers.BATTLES_SHEET] if newer.battles else [])])
    for grid in book.grids:
        if grid.name not in book.tables and sheets.find(grid.name):
            top = min(grid.rows, default=1)
            yield NewName(
                f"The sheet {grid.name}", grid, top, min(grid.rows.get(top, ()), default=1)
            )
    read, every = _headers(game), _headers(newer)
    tables = Names(book.tables)
    for sheet in read:
        if (unread := every[sheet] - read[sheet]) and (name := tables.find(sheet)):
            yield from _columns_named(book.tables[name], unread)


def newest(game: Game) -> Game:
    """Return a game as the newest format has it."""
    return game if game.format > 1 else game_with_id(game.id) or games()[game.id]


def _headers(game: Game) -> dict[str, set[str]]:
    setup = {table.sheet: set(headers.of_record(table.record).visible) for table in game.tables}
    return setup | {headers.EVENTS_SHEET: set(headers.of_events(game).visible)}


def _columns_named(table: SheetTable, names: set[str]) -> Iterator[NewName]:
    grid, wanted = table.grid, set(map(fold, names))
    for column, value in grid.rows[table.header_row].items():
        if fold(typed := as_text(value)) in wanted and column not in table.columns.values():
            yield NewName(f"The column {typed} on {grid.name}", grid, table.header_row, column)

"""What an upgrade adds: the sheets and columns of a new workbook that format 1 did not have."""

from collections.abc import Iterator
from typing import NamedTuple

from warchest.files.patch.drawn_columns import NewColumns
from warchest.files.patch.drawn_sheet import all_sheet_names
from warchest.files.read.reader import Package, read_package
from warchest.files.workbook import Workbook
from warchest.referee.upgrade_edits import blanks_to_write, rulings_to_keep
from warchest.sheets.check import Verdict
from warchest.sheets.live import live_formulas
from warchest.sheets.model import headers, position_layout
from warchest.sheets.model.headers import Headers
from warchest.sheets.model.sheet_names import sheet_names
from warchest.sheets.parse.cells import as_text
from warchest.sheets.parse.formats import new_names, newest
from warchest.sheets.parse.tables import SheetTable, find_table, header_cells
from warchest.template.contents import Contents
from warchest.template.workbook import unchecked_workbook
from warchest_rules.engine.game import Game
from warchest_rules.text.names import Names, fold


class Additions(NamedTuple):
    """What one workbook lacks."""

    donor: Package
    """A new workbook of the same game and kind, without any rows."""
    sheets: list[str]
    columns: list[NewColumns]
    renamed: dict[str, str]
    """The new name of each nation's sheet whose old one format 2 needs."""
    empty_sheets: list[str]
    """One for each nation without a sheet that would otherwise take a new sheet for its own."""
    in_the_way: list[str]
    """The user's own sheets and columns that have a new name, such as `The sheet Battles`."""


def additions(workbook: Workbook) -> Additions:
    verdict = workbook.verdict
    donor, renamed = _donor(verdict), _renamed(verdict)
    ours = {
        *verdict.book.tables,
        *(g.name for g in verdict.book.grids if position_layout.is_ours(g)),
    }
    present = Names(ours - verdict.nation_sheets.keys())
    sheets = [
        name for name in donor.parts if _is_new(verdict.game, name) and not present.find(name)
    ]
    names = sheet_names(newest(verdict.game), verdict.nations)
    absent = (nation for nation in names if nation not in verdict.nation_sheets.values())
    empty = [names[nation] for nation in absent if any(Names([nation]).find(s) for s in sheets)]
    columns = list(_missing_columns(verdict, donor))

    in_the_way = [found.what for found in new_names(verdict.book, verdict.game)]
    needed = set(map(fold, [*sheets, *empty, *renamed.values()]))
    others = (name for name in all_sheet_names(workbook.package) if name not in renamed)
    in_the_way += [f"The sheet {name}" for name in others if fold(name) in needed]
    in_the_way += [what for new in columns for what in _columns_in_the_way(new)]
    return Additions(donor, sheets, columns, renamed, empty, list(dict.fromkeys(in_the_way)))


def _donor(verdict: Verdict) -> Package:
    tables = verdict.book.tables.values()
    is_live = any(live_formulas.table_cell(table) for table in tables)
    player = verdict.nations[0] if verdict.is_players_file else None
    contents = Contents(
        newest(verdict.game), {headers.GAME_SHEET: [], headers.NATIONS_SHEET: []}, player
    )
    return read_package(unchecked_workbook(contents, is_live))


def _is_new(game: Game, sheet: str) -> bool:
    """Return True for a sheet that format 1 did not have: there, a nation could take its name."""
    return sheet_names(newest(game).in_format(1), [sheet])[sheet] == sheet


def _renamed(verdict: Verdict) -> dict[str, str]:
    old, new = (sheet_names(g, verdict.nations) for g in (verdict.game, newest(verdict.game)))
    sheets = verdict.nation_sheets.items()
    return {sheet: new[nation] for sheet, nation in sheets if old[nation] != new[nation]}


def _missing_columns(verdict: Verdict, donor: Package) -> Iterator[NewColumns]:
    """Yield the new columns that each table lacks, and any old one that the upgrade writes in.

    Other old columns stay out. The user may have deleted them, or misspelt one, which must show.
    """
    game, drawn = newest(verdict.game), {grid.name: grid for grid in donor.grids}
    before = _headers(game.in_format(1))
    written = {(origin.sheet, header) for origin, header, _ in blanks_to_write(verdict)}
    if rulings_to_keep(verdict):
        written.add((verdict.settings.turn_line.origin.sheet, "From turn"))
    for sheet, expected in _headers(game).items():
        if (table := _table(verdict, sheet)) and (model := find_table(drawn[sheet], expected)):
            old = before.get(sheet, expected).visible
            wanted = (
                h for h in expected.visible if h not in old or (table.grid.name, h) in written
            )
            if missing := [header for header in wanted if header not in table.columns]:
                yield NewColumns(table, missing, model)


def _headers(game: Game) -> dict[str, Headers]:
    setup = {table.sheet: headers.of_record(table.record) for table in game.tables}
    others = {headers.EVENTS_SHEET: headers.of_events(game), headers.GAME_SHEET: headers.SETTINGS}
    return others | setup


def _table(verdict: Verdict, sheet: str) -> SheetTable | None:
    found = Names(verdict.book.tables.keys() - verdict.nation_sheets.keys()).find(sheet)
    return verdict.book.tables[found] if found else None


def _columns_in_the_way(new: NewColumns) -> Iterator[str]:
    """Yield the user's columns that would be read as new ones, such as Fight for Fights."""
    row = new.table.grid.rows[new.table.header_row]
    found = header_cells(row, new.drawn.headers)
    for column in (column for header in new.headers for column in found.get(header, ())):
        yield f"The column {as_text(row[column])} on {new.table.grid.name}"

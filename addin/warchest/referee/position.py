"""The position as one nation may know it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from warchest.referee.knowledge import setup_known_to
from warchest.sheets.check import Verdict
from warchest.sheets.model import headers
from warchest.sheets.model.record_cells import Record, cell_of, cells_of
from warchest_rules.engine.game import Game
from warchest_rules.model.columns import Origin, columns_of
from warchest_rules.model.records import Ruling, Setup
from warchest_rules.text.names import fold


class SetupRow(NamedTuple):
    """A row of a setup sheet, as the cells that a workbook would have for it."""

    origin: Origin | None
    name: str
    """The cells that identify it in its table, as one text."""
    cells: Record

    @property
    def key(self) -> tuple[tuple[str, str], ...]:
        return tuple(sorted((header, fold(str(value))) for header, value in self.cells.items()))


@dataclass(frozen=True)
class Position:
    """The setup rows and rulings that one nation may see."""

    tables: Mapping[str, list[SetupRow]]
    """By sheet. `Game` has the rulings."""

    @classmethod
    def known_to(
        cls, nation: str, verdict: Verdict, setup: Setup, settings_of: Game | None = None
    ) -> "Position":
        """Return the nation's part of `setup`, which is the verdict's own or a snapshot.

        `settings_of` is the game in a later format, if the rulings are to be listed as in that.
        """
        tables = {headers.GAME_SHEET: _rulings(verdict, settings_of or verdict.game)}
        known = setup_known_to(nation, setup)
        for table in verdict.game.tables:
            columns = columns_of(table.record)
            naming = [columns[name].header for name in table.key] or [
                column.header for column in columns.values() if column.essential
            ]
            tables[table.sheet] = []
            for row in known.tables[table.record]:
                cells = cells_of(row, verdict.game.calendar)
                name = ", ".join(str(cells[header]) for header in naming if header in cells)
                tables[table.sheet].append(SetupRow(row.origin, name, cells))
        return cls(tables)

    @property
    def stamp(self) -> str:
        """Return a digest, which tells a handout that is out of date from an edited one."""
        content = [
            (sheet, sorted(row.key for row in rows))
            for sheet, rows in self.tables.items()
            if rows or sheet != headers.HOUSE_RULES_SHEET  # An upgrade adds it empty.
        ]
        return f"H-{hashlib.sha256(ascii(content).encode()).hexdigest()[:12].upper()}"


def _rulings(verdict: Verdict, game: Game) -> list[SetupRow]:
    """Return a row for each ruling. One that the workbook leaves out has its default.

    A ruling that is newer than the format is left out while it only has its default, since an
    older Warchest would refuse the row.
    """
    columns, calendar = columns_of(game.rulings), game.calendar
    defaults = [Ruling(field_name=name, value=column.blank) for name, column in columns.items()]
    rulings = {(r.field_name, r.from_turn): r for r in (*defaults, *verdict.log.rulings)}
    in_use = {r.field_name for r in rulings.values() if r.value != columns[r.field_name].blank}
    rows = []
    for ruling in rulings.values():
        column = columns[ruling.field_name]
        if column.since > game.format and ruling.field_name not in in_use:
            continue
        cells: Record = {"Setting": column.header, **cells_of(ruling, calendar)}
        name = " from turn ".join(map(str, cells.values()))
        if (value := cell_of(ruling.value, column.kind, calendar)) is not None:
            cells["Value"] = value
        rows.append(SetupRow(ruling.origin, name, cells))
    return rows

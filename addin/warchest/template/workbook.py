"""Putting a new workbook together."""

from datetime import datetime
from io import BytesIO
from typing import Any, Protocol

from xlsxwriter import Workbook as Writer

from warchest.files.workbook import Workbook
from warchest.sheets.annotate import dropdowns
from warchest.sheets.estimates import estimates_sheet
from warchest.sheets.live import live_formulas
from warchest.sheets.model import headers
from warchest.sheets.model.formula_text import absolute_range
from warchest.sheets.model.grid import Area
from warchest.sheets.model.sheet_names import sheet_names
from warchest.template import (
    battles_sheet,
    house_rules_sheet,
    howto,
    news_sheet,
    play_sheets,
    position_sheet,
    setup_sheets,
)
from warchest.template.contents import Contents
from warchest.template.drawing import Canvas
from warchest.template.formats import TAB_COLOURS, Formats
from warchest_rules.engine.game import HOUSE_RULES

# A fixed date makes the same contents give the same file.
_CREATED = datetime(2026, 1, 1)


class Macros(Protocol):
    """What turns a live workbook into a macro-enabled one."""

    def draw_buttons(self, canvas: Canvas, area: Area) -> None:
        """Put the buttons into an empty area of a nation's dashboard."""

    def attach(self, writer: Any) -> None:
        """Add the VBA project, once all the sheets are there."""


def new_workbook(contents: Contents, is_live: bool = False, macros: Macros | None = None) -> bytes:
    """Return a workbook that is ready to use: drawn, and then checked and flagged once."""
    return Workbook.of(unchecked_workbook(contents, is_live, macros)).flagged()[0]


def unchecked_workbook(
    contents: Contents, is_live: bool = False, macros: Macros | None = None
) -> bytes:
    """Return a workbook whose dashboards, drop-down lists and stored results are still empty."""
    game, tables = contents.game, contents.tables
    file = BytesIO()
    with Writer(file, {"in_memory": True}) as writer:
        writer.set_properties({"title": game.title, "author": "Warchest", "created": _CREATED})
        writer.set_size(2400, 1400)
        writer.set_tab_ratio(85)
        formats = Formats(writer)
        table_cells: list[str] = []

        def add(name: str, tab: str) -> Canvas:
            sheet = writer.add_worksheet(name)
            sheet.set_tab_color(TAB_COLOURS[tab])
            return Canvas(sheet, formats, is_live, table_cells, contents.player is not None)

        howto.draw_howto(add(headers.HOW_TO_SHEET, "help"), contents)
        buttons = macros.draw_buttons if macros else None
        for nation, name in sheet_names(game, contents.nations).items():
            if contents.player in (None, nation):
                orders = tables.get(name, [])
                canvas = add(name, "nation")
                play_sheets.draw_nation(canvas, contents, nation, orders, buttons)
                if contents.player:
                    canvas.sheet.activate()
        for module in (news_sheet, position_sheet, battles_sheet):
            module.draw(add, contents)
        events = tables.get(headers.EVENTS_SHEET, [])
        play_sheets.draw_events(add(headers.EVENTS_SHEET, "play"), game, events)
        setup_sheets.draw_game(add(headers.GAME_SHEET, "play"), game, tables[headers.GAME_SHEET])
        for table in game.tables:
            canvas, records = add(table.sheet, "setup"), tables.get(table.sheet, [])
            if table is HOUSE_RULES:
                house_rules_sheet.draw(canvas, game, records)
            else:
                setup_sheets.draw_table(canvas, table, records)
        if is_live:
            _add_live_sheet(writer, table_cells)
        else:
            _add_hidden(writer, headers.ESTIMATES_SHEET, estimates_sheet.TITLE)
        _add_hidden(writer, headers.DROP_DOWNS_SHEET, dropdowns.TITLE)
        if macros:
            macros.attach(writer)
    return file.getvalue()


def _add_live_sheet(writer: Any, cells: list[str]) -> None:
    """Add the hidden sheet that gathers the WC_TABLE cells under one name."""
    area = live_formulas.GATHERED
    sheet = _add_hidden(writer, headers.LIVE_SHEET, live_formulas.TITLE)
    sheet.write_column(area.top - 1, area.left - 1, cells)
    writer.define_name(live_formulas.NAME, f"={headers.LIVE_SHEET}!{absolute_range(area)}")


def _add_hidden(writer: Any, name: str, title: str) -> Any:
    sheet = writer.add_worksheet(name)
    sheet.write_string(0, 0, title)
    sheet.hide()
    return sheet

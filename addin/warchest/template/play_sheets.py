"""Drawing the sheets that are used in every turn: one for each nation, and Events."""

from collections.abc import Callable, Mapping, Sequence

from warchest.sheets.annotate import dashboard_layout, dashboard_lines, dropdowns
from warchest.sheets.model import dashboard_text, headers
from warchest.sheets.model.edits import CellStyle
from warchest.sheets.model.formula_text import absolute_range, on_sheet
from warchest.sheets.model.grid import LAST_ROW, Area
from warchest.sheets.model.record_cells import Record
from warchest.template import planning
from warchest.template.contents import Contents
from warchest.template.drawing import Canvas, TableDrawing
from warchest_rules.engine.game import Game
from warchest_rules.model.columns import Steps, columns_of
from warchest_rules.model.records import Entry

# At 80%, Calc shows columns of this many characters in all on a screen of 1366 x 768.
_SCREEN_WIDTH = 193
_ENTRY_WIDTHS = {"Turn": 8, "Item": 20, "Qty": 6, "Where": 16}
_ORDER_WIDTHS = _ENTRY_WIDTHS | {"Order": 12, "From": 18, "Name": 9, "Note": 13}
_EVENT_WIDTHS = _ENTRY_WIDTHS | {"Event": 14, "Nation": 15, "Announce": 28, "Note": 18}
_OTHER_WIDTH = 13
_ROWS_IN_VIEW = 4
"""How many filled rows show above the first empty one, when a handout is opened."""
_LEGEND = (
    "Type orders in the yellow cells. A check fills in the grey ones, which fade when you edit an "
    "order. The green ones estimate as you type."
)
_LIVE_LEGEND = "Type orders in the yellow cells. The grey cells follow, through Warchest's add-in."


def draw_nation(
    canvas: Canvas,
    contents: Contents,
    nation: str,
    orders: Sequence[Record],
    draw_buttons: Callable[[Canvas, Area], None] | None = None,
) -> None:
    """Draw a nation's dashboard, its table of orders, and its planning aids."""
    game = contents.game
    balances_end = 2 + len(game.resources)
    last = max(
        1 + len(game.dashboard), balances_end + 2, 3 + len(dashboard_layout.forecast_figures(game))
    )
    table = TableDrawing(
        canvas, headers.ORDERS, last + 2, canvas.sheet.name == nation, is_small=True
    )
    labels, right = table.column("From"), len(headers.ORDERS.visible)
    for row in range(1, last + 1):
        canvas.height(row, None)

    canvas.spread(Area(1, 1, 1, labels - 3), nation, "title")
    planning.draw_link(canvas, Area(1, labels - 2, 1, labels - 1))
    for row, label in enumerate((dashboard_layout.STATUS, *game.dashboard), 1):
        canvas.put(row, labels, label, "label")
        style = "status" if row == 1 else "dashboard line"
        canvas.spread(Area(row, labels + 1, row, right), "", style)
        colours = game.dashboard_colours.get(label)
        cell_format = canvas.formats.of(CellStyle(*colours), style) if colours else style
        formula = dashboard_text.text_formula(planning.DASHBOARD, label)
        canvas.put_output(row, labels + 1, formula, cell_format)
    for column, heading in enumerate((dashboard_layout.BALANCE, *dashboard_layout.FIGURES), 1):
        canvas.put(2, column, heading, "column label")
        for row, resource in enumerate(game.resources, 3):
            if column == 1:
                canvas.put(row, column, resource, "column label")
            else:
                formula = dashboard_text.number_formula(planning.DASHBOARD, f"{resource} {heading}")
                canvas.put_output(row, column, formula, "figure")
    corner = Area(balances_end + 1, 1, last, labels - 1)
    if draw_buttons:
        draw_buttons(canvas, corner)
    else:
        canvas.spread(corner, _LIVE_LEGEND if canvas.is_live else _LEGEND, "quiet")

    table.draw(_order_widths(game, canvas.is_live), orders)
    _add_drop_downs(table, "Order", contents.orders)
    planning.draw_question(table)
    planning.draw_forecast(table, game)
    if not canvas.is_live:
        planning.draw_estimates(table, game)
    # Whole columns, spelt out: openpyxl cannot read the $A:$J that print_area would write.
    printed = absolute_range(Area(1, 1, LAST_ROW, right))
    canvas.sheet.print_area_range = on_sheet(canvas.sheet.name) + printed
    _open_at_first_empty_row(table, len(orders))


def _order_widths(game: Game, is_live: bool) -> dict[str, int]:
    """Return the columns' widths. Check gets what is left, and on a live sheet Estimate's too."""
    widths = _ORDER_WIDTHS | {headers.COST: 7 if len(game.resources) == 1 else 14}
    widths["Turn"] = min(max(widths["Turn"], *(len(r) + 1 for r in game.resources)), 20)
    left = dashboard_lines.WIDTH - sum(widths[h] for h in ("Name", headers.NOTE, headers.COST))
    return widths | {headers.CHECK: left + (planning.ESTIMATES_WIDTH if is_live else 0)}


def _open_at_first_empty_row(table: TableDrawing, filled: int) -> None:
    """Select the first empty row. A handout, which opens there, is also scrolled to it."""
    sheet, empty = table.canvas.sheet, table.header_row + filled  # XlsxWriter counts from 0.
    if table.canvas.is_handout:
        sheet.freeze_panes(table.header_row, 0, max(table.header_row, empty - _ROWS_IN_VIEW), 0)
    sheet.set_selection(empty, 0, empty, 0)


def draw_events(canvas: Canvas, game: Game, events: Sequence[Record]) -> None:
    table = TableDrawing(canvas, headers.of_events(game), header_row=3, is_small=True)
    canvas.heading(
        headers.EVENTS_SHEET,
        "The referee's record of what happened at the table. A turn's events apply top to bottom.",
        len(table.headers.visible),
    )
    typed = (*table.headers.inputs, *table.headers.remarks)
    widths = {header: _EVENT_WIDTHS.get(header, _OTHER_WIDTH) for header in typed}
    table.draw(widths | {headers.CHECK: _SCREEN_WIDTH - sum(widths.values())}, events)
    if not canvas.is_handout:  # A player is to read the events, and not to add one.
        _open_at_first_empty_row(table, len(events))
    _add_drop_downs(table, "Event", game.events)


def _add_drop_downs(table: TableDrawing, noun: str, kinds: Mapping[str, type[Entry]]) -> None:
    """Add drop-downs whose lists follow the row's order or event.

    A column that takes paths gets none. Each path would bring up the prompt, and the prompt
    swallows the rest of the row if the player types on.
    """
    table.add_drop_down(noun, list(kinds))
    columns = [column for kind in kinds.values() for column in columns_of(kind).values()]
    with_paths = {column.header for column in columns if isinstance(column.kind, Steps)}
    for header in dict.fromkeys(c.header for c in columns if dropdowns.has_list(c.kind)):
        if header not in with_paths:
            table.add_drop_down(header, dropdowns.source(table.first_cell(noun), header))

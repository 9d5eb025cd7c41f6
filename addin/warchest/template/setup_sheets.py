"""Drawing the sheets that are filled in once: Game, and the setup sheets."""

import textwrap
from collections.abc import Mapping, Sequence

from warchest.sheets.annotate import dropdowns
from warchest.sheets.model import headers
from warchest.sheets.model.grid import Area
from warchest.sheets.model.record_cells import Record
from warchest.sheets.parse.settings import BASICS, CAMPAIGN, EXTRAS, PLAYER
from warchest.template.drawing import Canvas, TableDrawing
from warchest_rules.engine.game import Game, SetupSheet
from warchest_rules.model.columns import Column, columns_of

_HELP_LINE_HEIGHT = 12.5
_CHECK_WIDTH, _NARROWEST_CHECK, _NARROWEST_NOTE = 44, 28, 18
# The characters that a screen of 1366 pixels shows.
_SCREEN_WIDTH = 190
_EXAMPLES = "Rows in brown italics hold invented example values."
_OVERWRITE = 'Overwrite them from your rulebook, then delete the word "example" from Note.'
_HANDOUT_TURN = "The turn now being ordered. Leave it as it is: the referee ends the turn."
_HANDOUT_GAME = "The turn, and your group's rulings. Only the referee changes them."


def draw_table(canvas: Canvas, table: SetupSheet, records: Sequence[Record]) -> None:
    """Draw a setup sheet. Only fixed words get a drop-down: one of names would query new ones."""
    expected = headers.of_record(table.record).given(h for record in records for h in record)
    drawing = TableDrawing(canvas, expected, header_row=5, is_small=True)
    columns = [c for c in columns_of(table.record).values() if c is not expected.series]
    widths = {header: _width(header, records) for header in (*drawing.headers.inputs, headers.NOTE)}
    widths |= {c.header: max(widths[c.header], min(len(c.help) // 3, 20)) for c in columns}
    _draw_heading(drawing, table.sheet, table.about, records)
    lines = (len(textwrap.wrap(column.help, widths[column.header])) for column in columns)
    canvas.height(4, max(lines) * _HELP_LINE_HEIGHT + 4)
    drawing.draw(_fitted(widths), records)
    for column in columns:
        canvas.put(4, drawing.column(column.header), column.help or None, "column help")
        if words := dropdowns.words(column.kind):
            drawing.add_drop_down(column.header, words)


def draw_game(canvas: Canvas, game: Game, given: Sequence[Record]) -> None:
    """Draw the Game sheet, with a row for every setting. `given` replaces the defaults."""
    named = {record["Setting"] for record in given}
    extras = (column for column in EXTRAS if column.header in (CAMPAIGN, PLAYER, *named))
    rulings = columns_of(game.rulings).values()
    columns = [*extras, *(c for c in rulings if c.since <= game.format or c.header in named)]
    rows: dict[str, Record] = {name: {headers.NOTE: help} for name, help in BASICS.items()}
    rows["Game"]["Value"], rows["Format"]["Value"] = game.id, game.format
    if canvas.is_handout:
        rows["Turn"][headers.NOTE] = _HANDOUT_TURN
    rows |= {column.header: _default_setting(column) for column in columns}
    for record in given:
        if "From turn" not in record:
            row = rows[name := str(record["Setting"])]
            notes = [some[headers.NOTE] for some in (record, row) if headers.NOTE in some]
            rows[name] = record | {headers.NOTE: ". ".join(map(str, notes))}
    records = [row | {"Setting": name} for name, row in rows.items()]
    records += [record for record in given if "From turn" in record]

    drawing = TableDrawing(canvas, headers.SETTINGS, header_row=4, is_small=True)
    about = (
        "The turn, and your group's rulings where the rulebook is silent. To change a ruling in "
        "mid-game, add a row for it with a From turn."
    )
    _draw_heading(
        drawing, headers.GAME_SHEET, _HANDOUT_GAME if canvas.is_handout else about, records
    )
    widths = {header: _width(header, records) for header in drawing.headers.inputs}
    drawing.draw(_fitted(widths | {headers.NOTE: 72}), records)
    for number, column in enumerate(columns, drawing.header_row + len(BASICS) + 1):
        if words := dropdowns.words(column.kind):
            drawing.add_drop_down("Value", words, number)


def _fitted(widths: Mapping[str, int]) -> dict[str, int]:
    """Add Check to a table's widths. It and Note, which both wrap, give way to fit the screen."""
    fitted = {**widths, headers.CHECK: _CHECK_WIDTH}
    for header, least in ((headers.CHECK, _NARROWEST_CHECK), (headers.NOTE, _NARROWEST_NOTE)):
        excess = sum(fitted.values()) - _SCREEN_WIDTH
        fitted[header] -= max(min(excess, fitted[header] - least), 0)
    return fitted


def _draw_heading(drawing: TableDrawing, title: str, about: str, records: Sequence[Record]) -> None:
    """Draw the title, and the note on invented values if the table has any."""
    canvas, right = drawing.canvas, len(drawing.headers.visible)
    canvas.heading(title, about, right)
    has_examples = any(str(r.get(headers.NOTE)).startswith("example") for r in records)
    canvas.height(3, 20 if has_examples else 4)
    if has_examples:
        text = _EXAMPLES if canvas.is_handout else f"{_EXAMPLES} {_OVERWRITE}"
        canvas.spread(Area(3, 1, 3, right), text, "example")
        drawing.mark_examples()


def _default_setting(column: Column) -> Record:
    value = ("yes" if column.blank else "no") if isinstance(column.blank, bool) else column.blank
    return {headers.NOTE: column.help} | ({} if value is None else {"Value": value})


def _width(header: str, records: Sequence[Record]) -> int:
    longest = max(len(str(text)) for text in (header, *(r.get(header, "") for r in records)))
    return min(max(longest + 4, 9), 48)

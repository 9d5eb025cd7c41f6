"""Drawing the sheet House rules."""

from collections.abc import Sequence

from warchest.sheets.annotate import dropdowns
from warchest.sheets.annotate.text_fit import TextBox
from warchest.sheets.model.grid import Area
from warchest.sheets.model.record_cells import Record
from warchest.sheets.parse.house_rules import HEADERS
from warchest.template.drawing import Canvas, TableDrawing
from warchest_rules.engine.game import HOUSE_RULES
from warchest_rules.model.columns import columns_of
from warchest_rules.model.house_rules import BY_VERB, VERBS

HEADER_ROW = 5
_WIDTHS = {"Rule": 12, "Nation": 18, "Item": 22, "Qty": 7, "Resource": 12, "Where": 20}
_WIDTHS |= {"From turn": 11, "Until turn": 11, "Used": 12, "Note": 20, "Check": 45}
_ABOUT = (
    f"{HOUSE_RULES.about} To change one in mid-game, give the old row an Until turn and add a row "
    "with a From turn. Separate several names with ;"
)
_ABOUT_IN_HANDOUT = "Your group's own rules. Only the referee changes them."
_NOTE_HELP = "Public: every player sees it."
_HELP_HEIGHT = 42


def draw(canvas: Canvas, records: Sequence[Record]) -> None:
    table, right = TableDrawing(canvas, HEADERS, HEADER_ROW, is_small=True), len(HEADERS.visible)
    canvas.heading(HOUSE_RULES.sheet, _ABOUT_IN_HANDOUT if canvas.is_handout else _ABOUT, right)
    if canvas.is_handout:
        canvas.height(3, 4)
    else:
        legend = "\n".join(f"{verb}: {record.about}." for verb, record in BY_VERB.items())
        canvas.height(3, TextBox(sum(_WIDTHS.values())).height(legend))
        canvas.spread(Area(3, 1, 3, right), legend, "quiet")
    canvas.height(4, _HELP_HEIGHT)
    table.draw(_WIDTHS, records)
    helps = {column.header: column.help for column in columns_of(HOUSE_RULES.record).values()}
    for header, text in (helps | {"Note": _NOTE_HELP}).items():
        canvas.put(4, table.column(header), text, "column help")
    table.mark_examples()
    table.add_drop_down("Rule", list(VERBS))
    for header in dropdowns.OF_HOUSE_RULES:
        table.add_drop_down(header, dropdowns.source(table.first_cell("Rule"), header))

"""Drawing the sheet House rules."""

from collections.abc import Sequence

from warchest.sheets.annotate import dropdowns
from warchest.sheets.model.grid import Area
from warchest.sheets.model.record_cells import Record
from warchest.sheets.parse.house_rules import HEADERS
from warchest.template.drawing import Canvas, TableDrawing
from warchest_rules.engine.game import HOUSE_RULES, Game
from warchest_rules.model.columns import columns_of
from warchest_rules.model.house_rules import BY_VERB, VERBS

HEADER_ROW = 5
_WIDTHS = {"Rule": 12, "Nation": 16, "Item": 22, "Qty": 7, "Resource": 12, "Where": 18}
_WIDTHS |= {"From turn": 11, "Until turn": 11, "Used": 12, "Note": 20, "Check": 52}
_ABOUT = (
    f"{HOUSE_RULES.about} To change one in mid-game, give the old row an Until turn, and add a row "
    "with a From turn."
)
_ABOUT_IN_HANDOUT = "Your group's own rules. Only the referee changes them."
_SEVERAL = "Separate several names with ; If a name is completed for you, press Delete before Tab"
_LEGEND_HEIGHT, _HELP_HEIGHT = 54, 38


def draw(canvas: Canvas, game: Game, records: Sequence[Record]) -> None:
    table, right = TableDrawing(canvas, HEADERS, HEADER_ROW, is_small=True), len(HEADERS.visible)
    canvas.heading(HOUSE_RULES.sheet, _ABOUT_IN_HANDOUT if canvas.is_handout else _ABOUT, right)
    canvas.height(3, 4 if canvas.is_handout else _LEGEND_HEIGHT)
    if not canvas.is_handout:
        # Without the bullet, a spreadsheet would complete a typed "price" to the whole legend.
        texts = [*(f"{verb} {record.about}" for verb, record in BY_VERB.items()), _SEVERAL]
        lines, middle = [f"• {text}." for text in texts], table.column("Where")
        canvas.spread(Area(3, 1, 3, middle), "\n".join(lines[:4]), "quiet")
        canvas.spread(Area(3, middle + 1, 3, right), "\n".join(lines[4:]), "quiet")
    canvas.height(4, _HELP_HEIGHT)
    table.draw(_WIDTHS, records)
    helps = {column.header: column.help for column in columns_of(HOUSE_RULES.record).values()}
    helps |= {"Resource": f"Blank: {game.resources[0]}.", "Note": "Public: every player sees it."}
    for header, text in helps.items():
        canvas.put(4, table.column(header), text, "column help")
    table.mark_examples()
    table.add_drop_down("Rule", list(VERBS))
    for header in dropdowns.OF_HOUSE_RULES:
        table.add_drop_down(header, dropdowns.source(table.first_cell("Rule"), header))

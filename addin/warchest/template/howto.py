"""Drawing the sheet Start here, which says how to use the workbook."""

from collections.abc import Mapping

from warchest.sheets.annotate import flag_styles
from warchest.sheets.annotate.dashboard_layout import AHEAD, HOW_MANY
from warchest.sheets.annotate.text_fit import TextBox
from warchest.sheets.model import headers
from warchest.sheets.model.grid import Area
from warchest.sheets.model.sheet_names import news_sheet_name
from warchest.template.contents import Contents
from warchest.template.drawing import Canvas
from warchest_rules.model.columns import columns_of
from warchest_rules.model.records import Entry, Out

_STEPS = {
    "1. Set up": "The referee, once: make the grey-tabbed sheets match your game. Any rows in "
    "brown italics are invented examples, good for a trial run.",
    "2. Order": "Each turn: on your nation's sheet, add one row per order in the yellow cells. "
    "Pick the Order first; the other drop-downs follow it. If a box asks about what you typed, OK "
    "keeps it. An empty Turn continues the row above, and an empty Qty is 1. Rows for later turns "
    "are plans.",
    "3. Check": "Save the file and send it to your referee, who sends back any flags. Or check it"
    " yourself: press Check if you have the add-in, or run  warchest check FILE.xlsx --annotate "
    "flagged  and open the copy in that folder.",
    "4. Move on": "The referee records what happened on Events, and runs warchest advance or "
    "raises Turn on the Game sheet. Keep the old rows: every balance is worked out from them.",
}
_PLANNING = {
    "Estimates": "With nothing installed, the green column prices this turn's rows as you type, "
    "under what is left. It only looks up the prices of the last check. Where it cannot "
    "be sure, as on a new turn, it shows ? and says why. It cannot see merged cells.",
    HOW_MANY: "Choose an item, and its place if it needs one, in the row above your orders. The "
    "next check says how many more you can buy, and which limit stops one more.",
    AHEAD: "To the right of the dashboard, a chart and a table show your balances turn by "
    "turn. Add rows for later turns to see where a plan leads.",
}
_LIVE_STEP = {
    "3. Check": "With Warchest's add-in, costs, flags and dashboards follow each edit. In Excel on "
    "a Mac, press Check. Press Lock when your turn is ready. After changing the setup, press "
    "Check to refresh the drop-downs.",
}
_HANDOUT_STEPS = {
    "1. Set up": "The referee has done this. Leave Game and the grey-tabbed sheets as they are: "
    "a change there does not count, and can get your file refused.",
    "4. Move on": "Save this file and send it back. The referee ends the turn, and sends you a "
    "new file for the next one.",
}
_LIVE_PLANNING = {
    HOW_MANY: "Choose an item, and its place if it needs one, in the row above your orders, to see "
    "how many more you can buy, and which limit stops one more. Empty the item afterwards: working "
    "out the answer slows each edit.",
    AHEAD: _PLANNING[AHEAD],
}
_POSITION = (
    "This sheet shows who holds what after the orders and events so far. Warchest rewrites it, "
    "and no player gets it."
)
_HOUSE_RULES = (
    "On this sheet, type your group's own prices, limits, bonuses, payments and resources. A check "
    "says each row back in plain words."
)
_BATTLES = (
    "Once the orders are in, run  warchest battles FILE.xlsx  to list the turn's battles on this "
    "sheet. Then type only the survivors."
)
_ANNOUNCE = "In this column of Events, write text for the players' news. Note stays private."
_OUT = "Record this event when a nation leaves the game. From the next turn, nobody waits for it."
_NEWS = "This sheet tells what happened on the last turn, and what became of your own orders."
_WIDTHS = (24, 48, 18, 20, 18, 20, 18, 16)
_TEXT_BOX = TextBox(sum(_WIDTHS[1:]))


def draw_howto(canvas: Canvas, contents: Contents) -> None:
    game, right = contents.game, len(_WIDTHS)
    for column, width in enumerate(_WIDTHS, 1):
        canvas.width(column, width)
    canvas.sheet.fit_to_pages(1, 1)
    canvas.sheet.set_zoom(80)  # To fit a laptop's screen.
    about = "Warchest does the bookkeeping: costs, limits and balances, turn by turn."
    canvas.heading(game.title, about, right)
    steps = _STEPS | (_LIVE_STEP if canvas.is_live else {})
    row = _explain(canvas, 3, steps | (_HANDOUT_STEPS if canvas.is_handout else {}))
    if not canvas.is_handout:
        row = _explain(canvas, _heading(canvas, row, "For the referee"), _for_referee(contents))
    elif (news := news_sheet_name(contents.nations)) in contents.tables:
        row = _explain(canvas, row, {news: _NEWS})
    row = _heading(canvas, row, "Planning")
    row = _explain(canvas, row, _LIVE_PLANNING if canvas.is_live else _PLANNING)

    row = _heading(canvas, row, "Flags")
    flags = [(str(kind), kind.style, kind.meaning) for kind in flag_styles.KINDS]
    edited = flag_styles.EDITED
    flags.append((str(edited.shown_instead), edited, "The row was changed after its check."))
    for text, style, meaning in flags:
        canvas.put(row, 1, text, canvas.formats.of(style))
        canvas.spread(Area(row, 2, row, right), meaning, "cell")
        row += 1

    row = _list_entries(canvas, _heading(canvas, row, "Orders"), contents.orders, headers.ORDERS)
    row = _heading(canvas, row, "Events")
    _list_entries(canvas, row, game.events, headers.of_events(game))


def _for_referee(contents: Contents) -> dict[str, str]:
    """Return a line on each of the referee's aids that this workbook has."""
    texts = {}
    if contents.game.format > 1:
        texts[headers.HOUSE_RULES_SHEET] = _HOUSE_RULES
        texts[headers.POSITION_SHEET] = _POSITION
        texts |= {headers.BATTLES_SHEET: _BATTLES} if contents.game.battles else {}
        texts[headers.ANNOUNCE] = _ANNOUNCE
    return texts | {Out.verb: _OUT}


def _explain(canvas: Canvas, top: int, texts: Mapping[str, str]) -> int:
    """Write one row for each label and its text, and return the next free row."""
    for row, (label, text) in enumerate(texts.items(), top):
        canvas.height(row, _TEXT_BOX.height(text) + 4)
        canvas.put(row, 1, label, "label")
        canvas.spread(Area(row, 2, row, len(_WIDTHS)), text, "cell")
    return top + len(texts)


def _heading(canvas: Canvas, row: int, text: str) -> int:
    """Write a heading, and return the next free row."""
    canvas.height(row, 30)
    canvas.put(row, 1, text, "heading")
    return row + 1


def _list_entries(
    canvas: Canvas, row: int, kinds: Mapping[str, type[Entry]], table: headers.Headers
) -> int:
    """Write a table of the orders or events and their columns, and return the next free row."""
    used = {column.header for kind in kinds.values() for column in columns_of(kind).values()}
    shown = [header for header in table.inputs if header in used]
    for column, text in enumerate(("Choose", "What it does", *(f"In {h}" for h in shown)), 1):
        canvas.put(row, column, text, "input header")
    for verb, kind in kinds.items():
        row += 1
        helps = {column.header: column.help for column in columns_of(kind).values()}
        texts = (verb, kind.about, *(helps.get(header, "") for header in shown))
        canvas.height(row, max(TextBox(w).height(t) for t, w in zip(texts, _WIDTHS, strict=False)))
        for column, text in enumerate(texts, 1):
            canvas.put(row, column, text or None, "label" if column == 1 else "cell")
    return row + 1

"""The worksheet functions, each defined once for every host.

Those that need no Warchest workbook are in `sheets.live.calculators`. All take cells as
spreadsheets deliver them. Bad input gives text that starts `#WC `.
"""

from functools import lru_cache

from warchest.errors import WarchestError
from warchest.sheets.annotate import flags
from warchest.sheets.check import Judge, Verdict, cause
from warchest.sheets.live.calculators import (
    wc_build_points,
    wc_capacity,
    wc_cost,
    wc_infantry_mp,
    wc_pm,
    wc_port_capacity,
    wc_rp_left,
)
from warchest.sheets.live.functions import FAILURE, cells, in_rows, read, rows, worksheet_function
from warchest.sheets.live.table_codec import is_packed, pack, unpack
from warchest.sheets.model.grid import LAST_COLUMN, LAST_ROW, Grid, Value, plain_number
from warchest.sheets.model.limits import UnreadableError
from warchest.sheets.parse.cells import as_text, known
from warchest.sheets.planning import forecast, live_dashboard, questions
from warchest_rules.model.columns import UNKNOWN, Text, TurnName, Whole
from warchest_rules.text.countries import NATIONS
from warchest_rules.text.names import Names

__all__ = [
    "wc_ahead",
    "wc_build_points",
    "wc_capacity",
    "wc_check",
    "wc_cost",
    "wc_dashboard",
    "wc_explain",
    "wc_figure",
    "wc_infantry_mp",
    "wc_max",
    "wc_pm",
    "wc_port_capacity",
    "wc_rp_left",
    "wc_table",
]

_judge = Judge()
_TABLES = "The workbook's WC_TABLE cells. In a live workbook, write Campaign."
_NATION = "The nation's name."
_TURN = "The turn. Left out: the one being ordered."
_WHERE = "The place, for a figure that has one."


@worksheet_function(
    "Packs a sheet's table into one cell, for WC_CHECK, WC_FIGURE, WC_MAX and WC_EXPLAIN.",
    name="The name of the sheet.",
    table="Its input columns, from the header row down. Leave out Cost and Check.",
    first_row="The row number of the header, so that messages name the right cells.",
    first_column="The column number of the range's first cell.",
    cells_below="How many filled cells lie below the range. Any is an error.",
)
def wc_table(
    name: object,
    table: object,
    first_row: object = None,
    first_column: object = None,
    cells_below: object = None,
) -> str:
    sheet = read(name, "name", Text())
    top = read(first_row, "first_row", Whole(1, LAST_ROW), 1)
    left = read(first_column, "first_column", Whole(1, LAST_COLUMN), 1)
    values = rows(table)
    last_row = top + len(values) - 1
    if read(cells_below, "cells_below", Whole(), 0):
        raise WarchestError(
            f"{sheet} has entries below row {last_row}, where the live formulas end. "
            "Move them up, or check the file with warchest check."
        )
    return pack(Grid.from_rows(sheet, values, top, left), last_row)


@worksheet_function(
    "The Cost and Check columns of a whole table: one row for each row below its header.",
    gives_rows=True,
    tables=_TABLES,
    sheet="The name of the sheet, or its WC_TABLE cell.",
    first_row="The number of the row to start at. Left out: the one below the header.",
)
def wc_check(
    tables: object, sheet: object, first_row: object = None
) -> list[list[str | int | float]]:
    packed = _packed(tables)
    wanted = read(sheet, "sheet", Text())
    by_name = {unpack(text).grid.name: text for text in packed}
    if wanted not in packed:
        if is_packed(wanted):
            raise WarchestError("This sheet is not in Campaign. Add it on the hidden sheet Live.")
        wanted = by_name[known(Names(by_name, NATIONS), wanted, "table")]
    grid, last_row = unpack(wanted)
    verdict = _verdict(packed)
    if grid.name not in verdict.book.tables:
        raise WarchestError(f"{grid.name} is neither a nation nor a sheet of this game.")
    table = verdict.book.tables[grid.name]
    top = read(first_row, "first_row", Whole(1, LAST_ROW), table.header_row + 1)
    outputs = flags.outputs(verdict, table, range(top, last_row + 1))
    return [[in_rows(cell) for cell in row] for row in outputs]


@worksheet_function(
    "Any figure of a nation, such as PU left, or a line of its dashboard.",
    tables=_TABLES,
    nation=_NATION,
    name="The figure's name, or the label of a dashboard line.",
    turn=_TURN,
    where=_WHERE,
)
def wc_figure(
    tables: object, nation: object, name: object, turn: object = None, where: object = None
) -> int | float | str:
    verdict, who = _ask(tables, nation)
    what, when = read(name, "name", Text()), _turn(verdict, turn)
    place = _place(verdict, where)
    is_now = when == verdict.log.turn and place is None
    if is_now and (line := questions.dashboard_line(verdict, who, what)):
        return line
    questions.refuse_if_setup_errors(verdict)
    try:
        return plain_number(questions.figure(verdict, who, what, when, place).value)
    except questions.UnknownFigureError:
        return str(UNKNOWN)


@worksheet_function(
    "How many more of an item a nation can buy this turn; beside that, what stops one more.",
    gives_rows=True,
    tables=_TABLES,
    nation=_NATION,
    item="What to buy.",
    where="Where it goes, as on a buy order.",
)
def wc_max(
    tables: object, nation: object, item: object, where: object = None
) -> list[list[str | int | float]]:
    verdict, who = _ask(tables, nation)
    questions.refuse_if_setup_errors(verdict)
    order: dict[str, Value] = {"Item": read(item, "item", Text())}
    if place := read(where, "where", Text(), None):
        order["Where"] = place
    return [[in_rows(part) for part in questions.how_many_more(verdict, who, order)]]


@worksheet_function(
    "The working behind a figure, or behind the cost of an order.",
    tables=_TABLES,
    nation=_NATION,
    what="The figure's name, or the row number of an order on the nation's sheet.",
    turn=_TURN,
    where=_WHERE,
)
def wc_explain(
    tables: object, nation: object, what: object, turn: object = None, where: object = None
) -> str:
    verdict, who = _ask(tables, nation)
    questions.refuse_if_setup_errors(verdict)
    name, place = read(what, "what", Text()), _place(verdict, where)
    return questions.explain(verdict, who, name, _turn(verdict, turn), place)


@worksheet_function(
    "One row of a nation's table Looking ahead: a cell for each of twelve turns around this one.",
    gives_rows=True,
    tables=_TABLES,
    nation=_NATION,
    label="The row's label, such as Turn or PU left.",
)
def wc_ahead(tables: object, nation: object, label: object) -> list[list[str | int | float]]:
    lines = forecast.lines(*_ask(tables, nation))
    name = known(Names(lines), read(label, "label", Text()), "row of Looking ahead")
    return [[in_rows(cell) for cell in lines[name]]]


@worksheet_function(
    "Packs all that a nation's sheet shows above its orders into one cell, for its dashboard.",
    tables=_TABLES,
    nation=_NATION,
    item="The item of How many more?",
    where="Where that item goes.",
)
def wc_dashboard(tables: object, nation: object, item: object = None, where: object = None) -> str:
    verdict, who = _ask(tables, nation)
    try:
        asked = read(item, "item", Text(), None), read(where, "where", Text(), None)
    except WarchestError as error:  # A bad question must not take the dashboard with it.
        return live_dashboard.packed(verdict, who, f"{FAILURE}{error}")
    return live_dashboard.packed(verdict, who, questions.live_answer(verdict, who, *asked))


def _packed(tables: object) -> tuple[str, ...]:
    """Return the texts of the WC_TABLE cells, or raise the first failure among them."""
    texts = tuple(c if isinstance(c, str) else as_text(c) for c in cells(tables) if c)
    for text in texts:
        if text.startswith(FAILURE):
            raise WarchestError(text.removeprefix(FAILURE))
    return texts


def _verdict(packed: tuple[str, ...]) -> Verdict:
    if isinstance(verdict := _judged(packed), str):
        raise WarchestError(verdict)
    return verdict


@lru_cache(maxsize=4)
def _judged(packed: tuple[str, ...]) -> Verdict | str:
    """Return the tables' verdict, or why they have none. The key is their whole contents."""
    try:
        return _judge([unpack(text).grid for text in packed])
    except UnreadableError as error:
        return cause(error)


def _ask(tables: object, nation: object) -> tuple[Verdict, str]:
    """Return the tables' verdict, and the proper name of the nation that asks."""
    verdict = _verdict(_packed(tables))
    return verdict, questions.nation_called(verdict, read(nation, "nation", Text()))


def _place(verdict: Verdict, where: object) -> str | None:
    """Return the place of a figure, which may be typed in any form that an order takes."""
    typed: str | None = read(where, "where", Text(), None)
    if typed is None:
        return None
    places = {figure.where for figure in verdict.results.figures if figure.where}
    meant = places & verdict.vocabularies.meanings(typed)
    return meant.pop() if len(meant) == 1 and not Names(places).find(typed) else typed


def _turn(verdict: Verdict, turn: object) -> int:
    number: int = read(turn, "turn", TurnName(), verdict.log.turn, verdict.game.calendar)
    return number

"""Answering a player's questions about a checked workbook: how much, how many more, and why."""

from dataclasses import replace

from warchest.errors import WarchestError
from warchest.sheets.annotate import (
    dashboard,
    dashboard_lines,
    flag_styles,
    house_rules_line,
    stale_flags,
)
from warchest.sheets.annotate.dashboard_layout import FIGURES, STATUS, QuestionCells
from warchest.sheets.annotate.text_fit import TextBox, height_of
from warchest.sheets.check import Verdict
from warchest.sheets.live.functions import FAILURE, in_rows
from warchest.sheets.live.live_formulas import ANSWERED, UNASKED
from warchest.sheets.model.edits import SheetEdits, is_live
from warchest.sheets.model.grid import Value, absolute_address, plain_number
from warchest.sheets.parse.cells import CellReader, as_text, is_blank, known
from warchest.sheets.parse.orders import read_entry
from warchest.sheets.parse.rows import RowReader
from warchest.sheets.parse.tables import Line, SheetTable
from warchest_rules.engine.replay import replay
from warchest_rules.engine.results import Figure
from warchest_rules.model.columns import UNKNOWN, Origin
from warchest_rules.model.findings import Finding
from warchest_rules.model.records import MOST_QTY, NATION, Counted, Lock
from warchest_rules.text.names import Names, fold
from warchest_rules.text.wording import amounts

_TRIAL_ROW = Origin("", 0)
_ARROW = " → "
_ANSWER_BOX = TextBox(dashboard_lines.WIDTH + 18, font_size=10)  # It also spans the labels.


class UnknownFigureError(WarchestError):
    """A handout cannot give a figure, since the fog of war hides what it comes from."""

    def __init__(self, nation: str, name: str) -> None:
        super().__init__(f"{nation}'s {name} is {UNKNOWN}: the fog of war hides it.")


def nation_called(verdict: Verdict, typed: str) -> str:
    """Return a nation's name as the workbook spells it, or raise an error that suggests one."""
    return known(verdict.vocabularies.names(NATION), typed, NATION)


def refuse_if_setup_errors(verdict: Verdict) -> None:
    """Raise if there is a setup error, since an answer could be wrong without showing it."""
    for first in verdict.setup_errors[:1]:
        raise WarchestError(f"Fix {verdict.place(first)} first: {first.message}")


def dashboard_line(verdict: Verdict, nation: str, label: str) -> str | None:
    """Return the text of a dashboard's line, or None if there is no line with that label."""
    if fold(label) == fold(STATUS):
        return dashboard.status(verdict, nation)
    if fold(label) == fold(house_rules_line.LABEL):
        return house_rules_line.text(verdict, nation, verdict.game.added_resources) or "none"
    found = (line for line in verdict.game.dashboard if fold(line) == fold(label))
    return next((verdict.results.dashboards[nation, line] for line in found), None)


def figure(verdict: Verdict, nation: str, name: str, turn: int, where: str | None) -> Figure:
    """Return the figure that a player names. A count that the results leave out is 0."""
    figures = _figures(verdict, nation, turn)
    counts = Names(verdict.game.counts(verdict.log.setup))
    is_in_fog = nation in verdict.results.in_fog | verdict.results.unknown
    hidden = (figure.name for figure in verdict.results.figures_on(turn) if is_in_fog)
    every = Names([*(same[0].name for same in figures.values()), *counts, *hidden])
    name = known(every, name, "figure")
    places = {figure.where: figure for figure in figures.get(fold(name), [])}
    names = Names(place for place in places if place)
    if is_in_fog and not (names.find(where) if where else places):
        raise UnknownFigureError(nation, f"{name} in {where}" if where else name)
    if where is None and None not in places and places:
        raise WarchestError(f"{name} needs a place. {names.hint('')}".strip())
    if where is not None:
        if counts.exactly(name):
            names.update(Names(f.where for f in verdict.results.figures if f.where))
            names.update(verdict.vocabularies.names(*verdict.vocabularies.homes))
        where = known(names, where, f"place with {name} for {nation}")
    return places.get(where) or Figure(nation, turn, name, where, 0)


def _figures(verdict: Verdict, nation: str, turn: int) -> dict[str, list[Figure]]:
    label = verdict.game.calendar.label
    figures = verdict.figures(nation, turn)
    if not (figures or verdict.results.figures_on(turn)):
        first, last = label(verdict.log.first_turn), label(verdict.log.last_turn)
        raise WarchestError(f"The figures run from turn {first} to {last}, not {label(turn)}.")
    return figures


def explain(verdict: Verdict, nation: str, what: str, turn: int, where: str | None) -> str:
    """Return the working of a figure, given its name, or of an order's cost, given its row.

    The label of a dashboard's line gives its whole text, of which the sheet may show only a part.
    """
    if what.isdecimal():
        return explain_cost(verdict, nation, int(what))
    if turn == verdict.log.turn and (line := dashboard_line(verdict, nation, what)):
        return line
    try:
        return _explain_figure(figure(verdict, nation, what, turn, where))
    except UnknownFigureError as answer:
        return str(answer)


def explain_turn(verdict: Verdict, nation: str, turn: int) -> list[str]:
    """Return the working of each order's cost on a turn, and then of the balances."""
    _figures(verdict, nation, turn)  # This refuses a turn that has none.
    own = (o for o, row in verdict.entry_rows.items() if row.turn == turn)
    names = (f"{r} {heading}" for r in verdict.game.resources for heading in FIGURES)
    return [
        *(explain_cost(verdict, nation, o.row) for o in own if verdict.nation_of(o) == nation),
        *(explain(verdict, nation, name, turn, None) for name in names),
    ]


def _explain_figure(found: Figure) -> str:
    name = f"{found.name} in {found.where}" if found.where else found.name
    working = f": {found.working}" if found.working else ""
    return f"{name} is {plain_number(found.value)}{working}."


def explain_cost(verdict: Verdict, nation: str, row: int) -> str:
    """Return the working of the cost of the order in one row, or why it costs nothing."""
    table = verdict.order_tables.get(nation)
    origin = Origin(table.grid.name, row) if table else None
    if origin is None or origin not in verdict.entry_rows:
        raise WarchestError(f"Row {row} of {nation}'s sheet holds no order.")
    if cost := verdict.results.costs.get(origin):
        return f"Row {row} costs {amounts(cost)}: {verdict.results.workings[origin]}."
    reasons = [f.message for f in verdict.findings if f.origin == origin and f.severity != "note"]
    if working := verdict.results.workings.get(origin):
        reasons.insert(0, working if working.endswith(".") else f"{working}.")
    return " ".join([f"Row {row} costs nothing.", *reasons])


def how_many_more(verdict: Verdict, nation: str, cells: dict[str, Value]) -> tuple[int, str]:
    """Return the highest Qty that one more buy row could have this turn, and what stops more.

    The turn is replayed with such a row, for one Qty after another. A lock is ignored. An Item
    such as `finish Cruiser` asks about that order instead.
    """
    if nation in verdict.results.unknown:
        raise UnknownFigureError(nation, "balance")
    log, faults = replace(verdict.log, last_turn=verdict.log.turn), list[Finding]()
    reader = CellReader(verdict.game.calendar, verdict.vocabularies)
    row = RowReader(reader, Line(_TRIAL_ROW, _as_order(verdict, cells)), faults, nation, log.turn)
    order = read_entry(row, verdict.game, nation)
    if not isinstance(order, Counted):
        raise WarchestError(faults[0].message if faults else "That order has no Qty.")
    locks = [other for other in log.orders if isinstance(other, Lock) and other.turn == log.turn]
    others = [other for other in log.orders if not (isinstance(other, Lock) and other in locks)]

    def findings(*more: Counted) -> list[Finding]:
        trial = replace(log, orders=[*others, *more])
        return replay(verdict.game, trial).findings

    already = {(f.origin, f.rule) for f in findings()}

    def caused(qty: int, severity: str) -> Finding | None:
        """Return a finding that the trial row causes, on itself or else on another row."""
        found = findings(replace(order, qty=qty))
        fresh = (f for f in found if f.severity == severity and (f.origin, f.rule) not in already)
        return min(fresh, key=lambda finding: finding.origin != _TRIAL_ROW, default=None)

    fits, too_many = 0, 1
    while (stop := caused(too_many, "error")) is None:
        if too_many == MOST_QTY:
            return MOST_QTY, "Nothing but the limit on Qty."
        fits, too_many = too_many, min(too_many * 4, MOST_QTY)
    while too_many - fits > 1:
        middle = (fits + too_many) // 2
        if found := caused(middle, "error"):
            too_many, stop = middle, found
        else:
            fits = middle
    warning = caused(fits, "warning") if fits else None
    doing = "Buying" if order.verb == "buy" else "A Qty of"
    caveat = f"{doing} {fits} gets the warning {warning.rule.code}. " if warning else ""
    if any(lock.nation == nation for lock in locks):
        caveat = f"The turn is locked: clear its lock row first. {caveat}"
    return fits, f"{caveat}If you {order.verb} {too_many}: {stop.message} [{stop.rule.code}]"


def _as_order(verdict: Verdict, cells: dict[str, Value]) -> dict[str, Value]:
    """Return the cells with an Order: buy, unless Item starts with another and is no known name."""
    typed = as_text(cells.get("Item", ""))
    first, _, rest = typed.partition(" ")
    verb = Names(verdict.game.orders).exactly(first)
    if verb and rest and not verdict.vocabularies.meanings(typed):
        return cells | {"Order": verb, "Item": rest}
    return cells | {"Order": "buy"}


def write_answer(
    verdict: Verdict, table: SheetTable, nation: str, cells: QuestionCells, edits: SheetEdits
) -> None:
    """Answer the dashboard's How many more? A format hides the answer once it is out of date."""
    if is_typed_over(table, cells):
        return
    item, where = (table.grid.get(*cell) for cell in (cells.item, cells.where))
    is_formula = is_live(table.grid.formula(*cells.answer) or "")
    answer = UNASKED
    if item is not None and not is_blank(item):
        answer = _answer(verdict, nation, item, where, FAILURE if is_formula else "")
        # A plain answer repeats its question, so that the sheet can tell when that is edited.
        asked = " ".join(as_text(value) for value in (item, where) if value is not None)
        answer = answer if is_formula else f"{asked.strip()}{_ARROW}{answer}"
    edits.write(*cells.answer, answer)
    edits.heights[cells.answer[0]] = height_of(max(_ANSWER_BOX.lines(answer), 2))
    shown, typed = absolute_address(*cells.answer), absolute_address(*cells.item)
    now = f'TRIM({typed}&" "&{absolute_address(*cells.where)})&"{_ARROW}"'
    differs = f"IFERROR(LEFT({shown},LEN({now}))<>{now},TRUE)"
    edited = stale_flags.table_is_edited(table)
    stale = f'IF({shown}="{UNASKED}",TRIM({typed})<>"",OR({differs},{edited}))'
    is_hidden = stale_flags.unless_live(table, f'AND({shown}<>"",{stale})')
    edits.highlight(cells.answer, (is_hidden, flag_styles.EDITED))


def live_answer(verdict: Verdict, nation: str, item: Value | None, where: Value | None) -> str:
    """Return the answer to How many more? as a live dashboard shows it."""
    if item is None or is_blank(item):
        return UNASKED
    return _answer(verdict, nation, item, where, FAILURE)


def _answer(verdict: Verdict, nation: str, item: Value, where: Value | None, prefix: str) -> str:
    """Return how many more fit and what stops the next, or `prefix` and why that is not known."""
    cells = {"Item": item} | ({} if where is None or is_blank(where) else {"Where": where})
    try:
        refuse_if_setup_errors(verdict)
        number, limit = how_many_more(verdict, nation, cells)
    except WarchestError as error:
        return f"{prefix}{error}"
    return f"{number}{ANSWERED}{in_rows(limit)}"


def is_typed_over(table: SheetTable, cells: QuestionCells) -> bool:
    """Return True if the answer's cell holds the player's own text."""
    value = table.grid.typed(*cells.answer)
    return value not in (None, UNASKED) and _ARROW not in str(value)

"""A campaign's ledgers as plain rows. What is public is decided here: reports show only these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from warchest.reporting.happenings import Happened, happened
from warchest.sheets.annotate import flag_styles, position_sheet
from warchest.sheets.annotate.flags import flag
from warchest.sheets.check import Verdict
from warchest.sheets.model.grid import Uncalculated, Value, plain_number
from warchest.sheets.model.headers import NOTE, ORDERS
from warchest.sheets.model.record_cells import cells_of
from warchest.sheets.parse.cells import as_text, is_blank
from warchest.sheets.parse.tables import Line, SheetTable
from warchest_rules.engine.fog import view_of
from warchest_rules.engine.things import things_before
from warchest_rules.text.wording import printable

_TYPED = (*(header for header in ORDERS.inputs if header != "Turn"), NOTE)
_VERDICTS = {mark.symbol: mark.word.lower() for mark in flag_styles.KINDS}
_BALANCE = ("income", "available", "spent", "left")
_FINDING = ("severity", "code", "sheet", "cell", "message")
_THING = ("kind", "item", "qty", "where", "state", "details")
_PUBLIC_SETUP_ERROR = "The master has errors outside the orders. `warchest check` lists them."

_Figures = dict[tuple[str, int, str], int | float]


class Ledger(NamedTuple):
    """Rows by nation and turn. The columns start with nation, turn and stage."""

    columns: list[str]
    rows: list[dict[str, Any]]
    turns: list[int | str]
    """The labels of the turns, in the order of play."""


class PlainLedgers(NamedTuple):
    """A campaign's ledgers, and the setup errors that can make any figure in them wrong."""

    orders: Ledger
    balances: Ledger
    multiples: Ledger
    findings: Ledger
    position: Ledger
    happenings: Ledger
    setup_errors: tuple[str, ...]


def plain_ledgers(verdict: Verdict, public: bool) -> PlainLedgers:
    """Return the ledgers. If `public`, they have no orders, findings or secret things."""
    turns = turns_shown(verdict, public)
    figures = _figures(verdict, turns)
    if public:
        view = view_of(verdict.game, verdict.log, None)
        figures = {key: value for key, value in figures.items() if view.shows_balances(key[0])}
    costs = (f"{resource} cost" for resource in verdict.game.resources)
    order_columns = ["row", *map(str.lower, _TYPED), *costs, "verdict", "check"]
    orders = () if public else _orders(verdict)
    findings = () if public else _findings(verdict)
    errors = _setup_errors(verdict, public)
    deeds = (row._asdict() for row in happened(verdict, public))
    return PlainLedgers(
        _ledger(verdict, turns, order_columns, orders),
        _ledger(verdict, turns, ("resource", *_BALANCE), _balances(verdict, turns, figures)),
        _ledger(verdict, turns, ("name", "value"), _multiples(verdict, turns, figures)),
        _ledger(verdict, turns, _FINDING, findings),
        _ledger(verdict, turns, _THING, _position(verdict, public, is_unsure=bool(errors))),
        _ledger(verdict, turns, Happened._fields[2:], deeds),
        errors,
    )


def turns_shown(verdict: Verdict, public: bool) -> range:
    log = verdict.log
    return range(log.first_turn, log.turn if public else log.last_turn + 1)


def _stage(verdict: Verdict, turn: int) -> str:
    now = verdict.log.turn
    return "played" if turn < now else "current" if turn == now else "plan"


def _orders(verdict: Verdict) -> Iterator[dict[str, object]]:
    """Yield each row of the nations' sheets that holds an order or has a flag.

    What could be read is given in its proper spelling, and the rest as it was typed.
    """
    game = verdict.game
    read = {o.origin: cells_of(o, game.calendar) | {"Order": o.verb} for o in verdict.log.orders}
    for sheet, table in verdict.book.tables.items():
        if (nation := verdict.nation_sheets.get(sheet)) is None:
            continue
        for line in (*table.lines_above, *table.lines):
            if (check := flag(verdict, line.origin)) is None:
                continue
            entry, cells = verdict.entry_rows.get(line.origin), read.get(line.origin, {})
            costs = verdict.results.costs.get(line.origin, {})
            yield {
                "nation": nation,
                "turn": entry.turn if entry else None,
                "row": line.origin.row,
                **{h.lower(): cells.get(h, _as_typed(table, line, h)) for h in _TYPED},
                **{f"{resource} cost": costs.get(resource, 0) for resource in game.resources},
                "verdict": _VERDICTS[check[0]],
                "check": check,
            }


def _as_typed(table: SheetTable, line: Line, header: str) -> Value | None:
    cell = line.origin.row, table.columns.get(header, 0)
    value = line.cells.get(header, table.grid.get(*cell))
    if value is None or is_blank(value):
        return None
    if isinstance(value, Uncalculated) and (formula := table.grid.formula(*cell)):
        return f"={formula}"
    return value if header == "Qty" and type(value) in (int, float) else as_text(value)


def _position(verdict: Verdict, public: bool, is_unsure: bool) -> Iterator[dict[str, object]]:
    """Yield the rows of the sheet Position or, in public, what every handout of the turn has."""
    now = verdict.log.turn
    if public:
        things = things_before(verdict.game, verdict.log, now, public=True)
        things = position_sheet.marked_unsure(things) if is_unsure else things
    else:
        things = position_sheet.things_now(verdict)
    for thing in things:
        yield {"nation": thing.nation, "turn": now} | {n: getattr(thing, n) for n in _THING}


def _balances(verdict: Verdict, turns: range, figures: _Figures) -> Iterator[dict[str, object]]:
    """Yield each nation's four figures. Those that the fog of war hides are None."""
    for nation, turn, resource in product(verdict.nations, turns, verdict.game.resources):
        values = {name: figures.get((nation, turn, f"{resource} {name}")) for name in _BALANCE}
        yield {"nation": nation, "turn": turn, "resource": resource} | values


def _multiples(verdict: Verdict, turns: range, figures: _Figures) -> Iterator[dict[str, object]]:
    multiples = verdict.game.multiples.items()
    for nation, turn, (name, source) in product(verdict.nations, turns, multiples):
        value = source(turn) if callable(source) else figures.get((nation, turn, source))
        yield {"nation": nation, "turn": turn, "name": name, "value": value}


def _figures(verdict: Verdict, turns: range) -> _Figures:
    """Return the figures of whole nations, by nation, turn and name."""
    results = verdict.results
    figures = results.every_figure if verdict.log.turn + 1 in turns else results.figures
    return {(f.nation, f.turn, f.name): plain_number(f.value) for f in figures if f.where is None}


def _findings(verdict: Verdict) -> Iterator[dict[str, object]]:
    for finding in verdict.findings:
        nation = finding.nation or verdict.nation_of(finding.origin)
        yield vars(verdict.locate(finding)) | {"nation": nation, "turn": finding.turn}


def _setup_errors(verdict: Verdict, public: bool) -> tuple[str, ...]:
    if public:
        # An error on a turn that is left out changes no figure that is shown.
        matter = any(f.turn is None or f.turn < verdict.log.turn for f in verdict.setup_errors)
        return (_PUBLIC_SETUP_ERROR,) if matter else ()
    return tuple(
        printable(f"{verdict.place(f)}: {f.message}" if f.origin else f.message)
        for f in verdict.setup_errors
    )


def _ledger(
    verdict: Verdict, turns: range, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]
) -> Ledger:
    """Sort the rows by nation and turn, and give each its turn's label and stage."""
    rank: dict[str | None, int] = {nation: at for at, nation in enumerate(verdict.nations)}
    rank[None] = -1  # Findings on no nation come first, and neutral land last.
    rows = sorted(rows, key=lambda row: (rank.get(row["nation"], len(rank)), row["turn"] or 0))
    # A finding on an event may be for a turn that nobody has reached.
    numbers = sorted({*turns, *(row["turn"] for row in rows if row["turn"] is not None)})
    labels = {turn: verdict.game.calendar.label(turn) for turn in numbers}
    stages = {turn: _stage(verdict, turn) for turn in numbers}
    shown = [
        {name: _printable(value) for name, value in row.items()}
        | {"turn": labels.get(row["turn"]), "stage": stages.get(row["turn"])}
        for row in rows
    ]
    return Ledger(["nation", "turn", "stage", *columns], shown, list(labels.values()))


def _printable(value: object) -> object:
    """Spell out the control characters of a text, except the line breaks of a flag."""
    return "\n".join(map(printable, value.split("\n"))) if isinstance(value, str) else value

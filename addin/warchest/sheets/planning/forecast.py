"""The table Looking ahead: a nation's balances over past turns and planned ones."""

import re

from warchest.sheets.annotate import flag_styles, stale_flags
from warchest.sheets.annotate.dashboard_layout import (
    AHEAD,
    PLAN,
    TURN,
    TURNS_SHOWN,
    forecast_figures,
)
from warchest.sheets.check import Verdict
from warchest.sheets.model.edits import Output, SheetEdits
from warchest.sheets.model.grid import Cell, address
from warchest.sheets.model.headers import CHECKED_AS
from warchest.sheets.parse.cells import as_text
from warchest.sheets.parse.settings import PAST_BALANCES, PLAYER
from warchest.sheets.parse.tables import SheetTable

_Rows = dict[str, list[Cell]]
_PLANS_SHOWN = 5
_PAST_BALANCE = re.compile(r"(?:^|; )([^:;]+):((?: -?[0-9]{1,15})+)(?=;|$)")
# The notes that Warchest writes beside the title. Saved workbooks may say "Mend" for "Fix".
_NOTE = re.compile(r"From turn .* on\.|Only turns |(Fix|Mend) .* first\.|[A-Z]+\d+ holds something")


def lines(verdict: Verdict, nation: str) -> dict[str, list[Output]]:
    """Return the table's rows by their labels. The title's row has one cell, with a note."""
    log, label = verdict.log, verdict.game.calendar.label
    carried = _carried_over(verdict, nation)
    planned = max([log.turn, *log.turns_ordered.get(nation, ())])
    every = range(min([log.first_turn, *carried]), min(planned, log.last_turn) + 1)
    # If they do not all fit, show the latest turns, up to `_PLANS_SHOWN` after this one.
    last = min(every[-1], max(log.turn + _PLANS_SHOWN, every[0] + TURNS_SHOWN - 1))
    turns = range(max(every[0], last - TURNS_SHOWN + 1), last + 1)
    note = f"From turn {label(every[0])} on. Orders for later turns are plans, and show here too."
    if turns != every:
        note = f"Only turns {label(turns[0])} to {label(last)} are shown, "
        note += f"of {label(every[0])} to {label(every[-1])}."
    if verdict.setup_errors:
        note, turns = f"Fix {verdict.place(verdict.setup_errors[0])} first.", range(0)

    def heading(turn: int) -> int | str:
        when = "now" if turn == log.turn else "plan"
        return label(turn) if turn < log.turn else f"{label(turn)} {when}"

    rows: dict[str, list[Output]] = {TURN: list(map(heading, turns))}
    balances = [carried.get(turn) or _balances(verdict, nation, turn) for turn in turns]
    for number, name in enumerate(forecast_figures(verdict.game)):
        rows[name] = [of_turn[number] for of_turn in balances]
    rows[PLAN] = [1 if turn > log.turn else None for turn in turns]
    spare = [None] * (TURNS_SHOWN - len(turns))
    return {AHEAD: [note], **{name: [*row, *spare] for name, row in rows.items()}}


def past_balances(verdict: Verdict, nation: str) -> str:
    """Return a handout's setting Past balances, such as `5: 4 10 2; 6: 5 8 2` for two turns."""
    carried, now = _carried_over(verdict, nation), verdict.log.turn
    turns = range(max(min([verdict.log.first_turn, *carried]), now - TURNS_SHOWN + 1), now)
    balances = {turn: carried.get(turn) or _balances(verdict, nation, turn) for turn in turns}
    return "; ".join(
        f"{verdict.game.calendar.label(turn)}: {' '.join(map(str, numbers))}"
        for turn, numbers in balances.items()
    )


def _balances(verdict: Verdict, nation: str, turn: int) -> list[int | float | str]:
    """Return one turn's column of the table."""
    return [verdict.value(nation, turn, name) for name in forecast_figures(verdict.game)]


def _carried_over(verdict: Verdict, nation: str) -> dict[int, list[int | float]]:
    """Return the balances before First turn, which a handout has in the setting Past balances."""
    balances: dict[int, list[int | float]] = {}
    player, past = verdict.labels.get(PLAYER), verdict.labels.get(PAST_BALANCES)
    if player and past and player.text == nation:
        for typed, numbers in reversed(_PAST_BALANCE.findall(past.text)):
            turn, values = verdict.log.first_turn - len(balances) - 1, numbers.split()
            is_whole = len(values) == len(forecast_figures(verdict.game))
            if verdict.game.calendar.parse(typed) == turn and is_whole:
                balances[turn] = [int(value) for value in values]
    return balances


def write_forecast(
    verdict: Verdict, table: SheetTable, nation: str, places: _Rows, edits: SheetEdits
) -> None:
    """Fill in Looking ahead, except for cells in which the player has typed."""
    rows = lines(verdict, nation)
    if typed := [cell for cells in places.values() for cell in _typed_over(table, cells)]:
        rows[AHEAD] = [f"{address(*typed[0])} holds something that you typed. Clear it."]
    for name, cells in places.items():
        _write_row(table, cells, rows[name], edits)
    for note in places.get(AHEAD, ()):
        edits.highlight(note, (stale_flags.table_is_edited(table), flag_styles.EDITED))


def clear_forecast(table: SheetTable, places: _Rows, edits: SheetEdits) -> None:
    for cells in places.values():
        _write_row(table, cells, [None] * len(cells), edits)


def _write_row(
    table: SheetTable, cells: list[Cell], values: list[Output], edits: SheetEdits
) -> None:
    """Write one row. A copy in the hidden column will show whether the player has typed over it."""
    typed = _typed_over(table, cells)
    edits.write_all({c: value for c, value in zip(cells, values, strict=True) if c not in typed})
    # The note gets no copy: its hidden cell is for WC_TABLE, and is empty if the sheet is not live.
    if len(cells) > 1 and table.grid.formula(*cells[0]) is None:
        texts = ("" if value is None else as_text(value) for value in values)
        edits.write(cells[0][0], table.columns[CHECKED_AS], "|".join(texts).rstrip("|") or None)


def _typed_over(table: SheetTable, cells: list[Cell]) -> list[Cell]:
    """Return the cells of one row that hold a value which Warchest did not write."""
    copy = as_text(table.get(cells[0][0], CHECKED_AS) or "").split("|")
    written = dict(zip(cells, copy, strict=False))

    def is_ours(cell: Cell, text: str) -> bool:
        return bool(_NOTE.match(text)) if len(cells) == 1 else text == written.get(cell)

    values = ((cell, table.grid.typed(*cell)) for cell in cells)
    return [c for c, value in values if value is not None and not is_ours(c, as_text(value))]

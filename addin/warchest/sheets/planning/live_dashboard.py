"""The result of WC_DASHBOARD: all that a live nation's sheet shows above its orders."""

from warchest.errors import WarchestError
from warchest.sheets.annotate import dashboard, dashboard_lines
from warchest.sheets.annotate.dashboard_layout import (
    AHEAD,
    FIGURES,
    HOW_MANY,
    STATUS,
    DashboardLayout,
)
from warchest.sheets.check import Verdict
from warchest.sheets.live import live_formulas
from warchest.sheets.live.functions import FAILURE, in_rows
from warchest.sheets.model.dashboard_text import key_in_row, pack
from warchest.sheets.model.edits import SheetEdits
from warchest.sheets.model.grid import absolute_address
from warchest.sheets.parse.tables import SheetTable
from warchest.sheets.planning import forecast, questions


def packed(verdict: Verdict, nation: str, answer: str) -> str:
    """Return the status, the game's lines, the balances, `answer` and Looking ahead as one text."""
    game, ahead = verdict.game, forecast.lines(verdict, nation)
    values: dict[str, str | int | float] = {STATUS: dashboard.with_house_rules(verdict, nation)}
    values |= dashboard_lines.fitted(verdict, nation)
    names = (f"{resource} {heading}" for resource in game.resources for heading in FIGURES)
    values |= {name: _balance(verdict, nation, name) for name in names}
    values |= {HOW_MANY: answer, AHEAD: in_rows(ahead.pop(AHEAD)[0])}
    for label, row in ahead.items():
        values |= {key_in_row(label, place): in_rows(cell) for place, cell in enumerate(row, 1)}
    return pack(values)


def _balance(verdict: Verdict, nation: str, name: str) -> str | int | float:
    try:
        questions.refuse_if_setup_errors(verdict)
    except WarchestError as error:
        return f"{FAILURE}{error}"
    return verdict.value(nation, verdict.log.turn, name)


def store(verdict: Verdict, nation: str, layout: DashboardLayout, edits: SheetEdits) -> None:
    """Store the result of a sheet's WC_DASHBOARD cell. Call it once the answer is in `edits`."""
    if cell := live_formulas.dashboard_cell(edits.grid):
        answer = edits.stored_results.get(layout.question.answer) if layout.question else None
        edits.stored_results[cell] = packed(verdict, nation, str(answer or live_formulas.UNASKED))


def require_formula(verdict: Verdict, table: SheetTable) -> None:
    """Raise if the hidden cell that a live dashboard reads has been cleared."""
    layout, picks = DashboardLayout.of(verdict.game, table), live_formulas.picks(table.grid)
    source = next((picks[cell] for cell in layout.cells if cell in picks), None)
    if source and "#REF!" not in source and not live_formulas.dashboard_cell(table.grid):
        question = "".join(f",{absolute_address(*cell)}" for cell in (layout.question or ())[:2])
        raise WarchestError(
            f"The formula for the dashboard of {table.grid.name} was deleted. Undo that, or type "
            f"=WC_DASHBOARD({live_formulas.NAME},$A$1{question}) in {source.replace('$', '')}."
        )

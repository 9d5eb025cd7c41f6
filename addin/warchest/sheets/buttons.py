"""What the buttons do. Excel and Calc share this code, and each only implements `Host`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from warchest.errors import WarchestError
from warchest.sheets import actions, battles
from warchest.sheets.annotate import dashboard, dropdowns, flags
from warchest.sheets.annotate.dashboard_layout import DashboardLayout
from warchest.sheets.annotate.turn_order import awaited
from warchest.sheets.check import Verdict, cause, judge
from warchest.sheets.live import live_formulas
from warchest.sheets.model.edits import Output, SheetEdits, blocks
from warchest.sheets.model.grid import Area, Grid
from warchest.sheets.model.headers import BATTLES_SHEET
from warchest.sheets.model.limits import UnreadableError
from warchest.sheets.planning import live_dashboard
from warchest_rules.text.wording import listed

# Excel's message box holds about 1,000 characters.
_MOST_LINES = 4


class Host(Protocol):
    """A running spreadsheet program, with one workbook open."""

    def read(self) -> list[Grid]:
        """Return every sheet, freshly calculated, with its formulas and merged areas."""

    def active_sheet(self) -> str: ...

    def runs_functions(self) -> bool:
        """Return True if the WC_ functions work here. If not, values replace live formulas."""

    def write(self, sheet: str, area: Area, rows: Sequence[Sequence[Output]]) -> None:
        """Write an area's values. Text stays text, and None empties a cell."""

    def erase(self, sheet: str, area: Area) -> None:
        """Remove the formulas and values of an area, and keep its formats."""

    def arrange(self, edits: SheetEdits) -> None:
        """Apply all but the values: `formula_blocks`, `widths`, `heights` and `needs_prompt`."""

    def tell(self, message: str) -> None:
        """Show one message."""


class Button(NamedTuple):
    """A button. Its action returns the message that the player is shown."""

    id: str
    label: str
    help: str
    action: Callable[[Host, Verdict], str]
    sheet: str | None = None
    """The one sheet of an .xlsm that shows it. None stands for every nation's."""


def press(button: str, host: Host) -> None:
    """Carry out a button's action. Whatever happens, the player gets one plain message."""
    try:
        verdict = judge(host.read())
        for grid in verdict.book.grids:  # Every button repairs an older workbook's drop-downs.
            is_ours = partial(dropdowns.is_ours, verdict, grid.name)
            host.arrange(SheetEdits(grid, needs_prompt=is_ours))
        message = BUTTONS[button].action(host, verdict)
    except UnreadableError as error:
        message = cause(error)
    except WarchestError as error:
        message = str(error)
    except Exception as error:  # A host can fail in any way, such as on a protected sheet.
        reason = " ".join(str(error).split())[:200] or type(error).__name__
        message = f"Warchest could not finish, perhaps because a sheet is protected ({reason})."
    host.tell(message)


def _apply(host: Host, all_edits: Sequence[SheetEdits]) -> None:
    for edits in all_edits:
        for area, rows in blocks(edits.cells, edits.changes):
            host.write(edits.grid.name, area, rows)
        host.arrange(edits)


def _flag(host: Host, verdict: Verdict) -> Verdict:
    """Write the flags, and return their verdict. Live formulas that cannot work are removed."""
    flags.refuse_to_overwrite(verdict)
    if not host.runs_functions() and (areas := actions.live_areas(verdict)):
        for sheet, area in areas:
            host.erase(sheet, area)
        verdict = judge(host.read())
        flags.refuse_to_overwrite(verdict)
    for table in verdict.book.tables.values():
        live_formulas.require_check_formula(table)
        live_dashboard.require_formula(verdict, table)
    _apply(host, actions.annotate(verdict))
    return verdict


def _check(host: Host, verdict: Verdict) -> str:
    verdict = _flag(host, verdict)
    nation = verdict.nation_sheets.get(host.active_sheet())
    message = dashboard.status(verdict, nation)
    tables = verdict.order_tables.values()
    if not all(DashboardLayout.of(verdict.game, table).lines for table in tables):
        message += " In this workbook a flag does not fade when you edit its row."
    return message


def _lock(host: Host, verdict: Verdict) -> str:
    verdict = _flag(host, verdict)
    if (nation := verdict.nation_sheets.get(host.active_sheet())) is None:
        raise WarchestError("Go to your nation's sheet, and press Lock there.")
    _apply(host, actions.lock(verdict, nation))
    _flag(host, judge(host.read()))
    return f"{nation}'s orders for turn {verdict.turn_label} are locked."


def _next_turn(host: Host, verdict: Verdict) -> str:
    verdict = _flag(host, verdict)
    _apply(host, actions.next_turn(verdict))
    orders_known = verdict.log.orders_known(verdict.log.turn)
    excused = {*verdict.log.out_on(verdict.log.turn), *verdict.results.idle}
    idle = [
        nation for nation in verdict.nation_sheets.values() if nation not in orders_known | excused
    ]
    after = _flag(host, judge(host.read()))
    message = f"It is now turn {after.turn_label}."
    message += f" {listed(idle)} gave no orders for the last one." if idle else ""
    end = actions.TurnEnd.between(verdict, after)
    message = " ".join([message, *end.news])
    found = [*end.new_errors, *end.warnings, *end.next_errors]
    places = {finding.message: after.place(finding) for finding in found}
    lines = [f"{place}: {text}" for text, place in places.items()]
    more = [f"And {len(lines) - _MOST_LINES} more: see the flags."] if lines[_MOST_LINES:] else []
    return "\n\n".join([message, *lines[:_MOST_LINES], *more])


def _battles(host: Host, verdict: Verdict) -> str:
    battles.require_battles(verdict)
    verdict = _flag(host, verdict)
    _apply(host, battles.list_battles(verdict))
    after = _flag(host, judge(host.read()))
    if waiting := awaited(after):
        step = f"The turn still awaits {listed(waiting)}, so press Battles again once it is all in."
    elif battles.awaits_survivors(after):
        step = "Next: type the Survivors on the sheet Battles, and press Next turn."
    elif problems := after.errors_of_turn + after.unsettled:
        step = f"Next: see the flag of {after.place(problems[0])}."
    else:
        step = "Next: record anything else that happened on Events, and press Next turn."
    return f"{battles.summary(verdict, after)}\n\n{step}"


def _clear(host: Host, verdict: Verdict) -> str:
    _apply(host, actions.clear(verdict))
    if actions.live_areas(verdict):
        return "These flags are formulas that follow your edits, so they stay."
    return "The flags are cleared."


BUTTONS = {
    button.id: button
    for button in (
        Button("check", "Check", "Work out costs, flags and dashboards.", _check),
        Button("lock", "Lock", "Lock this nation's orders for the turn, if they are legal.", _lock),
        Button("battles", "Battles", "List this turn's battles.", _battles, BATTLES_SHEET),
        Button("next_turn", "Next turn", "Move on by one turn, if nothing is illegal.", _next_turn),
        Button("clear_flags", "Clear flags", "Empty the costs, flags and dashboards.", _clear),
    )
}

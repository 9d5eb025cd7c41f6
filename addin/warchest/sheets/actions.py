"""What can be done to a checked workbook. Each action returns edits for a host to carry out."""

from typing import NamedTuple

from warchest.errors import WarchestError
from warchest.sheets.annotate import dropdowns, position_sheet
from warchest.sheets.annotate.dashboard import write_dashboard
from warchest.sheets.annotate.dashboard_layout import DashboardLayout, is_status
from warchest.sheets.annotate.flags import clear_flags, flag, is_flag, write_flags
from warchest.sheets.battles import check_unrecorded
from warchest.sheets.check import Verdict
from warchest.sheets.estimates import estimates_sheet
from warchest.sheets.live import live_formulas
from warchest.sheets.live.functions import FAILURE
from warchest.sheets.model import dashboard_text, position_layout
from warchest.sheets.model.edits import SheetEdits, is_live
from warchest.sheets.model.grid import Area, Cell, ErrorValue, Grid
from warchest.sheets.model.headers import CHECK, CHECKED_AS, ESTIMATE
from warchest.sheets.parse.settings import HANDOUT
from warchest.sheets.parse.tables import SheetTable
from warchest.sheets.planning import live_dashboard
from warchest.sheets.planning.forecast import clear_forecast, write_forecast
from warchest.sheets.planning.questions import is_typed_over, write_answer
from warchest_rules.collect import grouped
from warchest_rules.engine.locks import fingerprint
from warchest_rules.model.columns import Origin
from warchest_rules.model.findings import Finding
from warchest_rules.model.happenings import Deed
from warchest_rules.model.records import Lock
from warchest_rules.text.countries import NATIONS
from warchest_rules.text.names import Names
from warchest_rules.text.wording import quoted


def annotate(verdict: Verdict) -> list[SheetEdits]:
    """Return the edits that write the costs, flags, dashboards, position and hidden sheets.

    A setup sheet gains a Check column only if it needs one.
    """
    flagged = {origin.sheet for origin in verdict.findings_by_row if origin}
    flagged |= {origin.sheet for origin in verdict.book.said_back if origin}
    all_edits = [
        _annotate_table(verdict, table)
        for name, table in verdict.book.tables.items()
        if name in verdict.nation_sheets or name in flagged or CHECK in table.columns
    ]
    for grid in verdict.book.grids:
        if grid.get(1, 1) == dropdowns.TITLE:
            all_edits.append(dropdowns.refresh(verdict, grid))
        elif grid.get(1, 1) == estimates_sheet.TITLE:
            by_sheet = {edits.grid.name: edits for edits in all_edits}
            all_edits.append(estimates_sheet.refresh(verdict, grid, by_sheet))
        elif grid.get(1, 1) == live_formulas.TITLE:
            all_edits.append(live_formulas.gather(grid, verdict.book.tables.values()))
        elif position_layout.is_ours(grid) and grid.name not in verdict.book.tables:
            all_edits.append(position_sheet.refresh(verdict, grid))
        elif grid.name in flagged - verdict.book.tables.keys():
            all_edits.append(_replace_old_flags(verdict, grid))
    return all_edits


def _annotate_table(verdict: Verdict, table: SheetTable) -> SheetEdits:
    edits = SheetEdits(table.grid)
    write_flags(verdict, table, edits)
    if nation := verdict.nation_sheets.get(table.grid.name):
        layout = DashboardLayout.of(verdict.game, table)
        write_dashboard(verdict, table, nation, layout, edits)
        if layout.question:
            write_answer(verdict, table, nation, layout.question, edits)
        write_forecast(verdict, table, nation, layout.forecast, edits)
        live_dashboard.store(verdict, nation, layout, edits)
    if cell := live_formulas.table_cell(table):
        edits.stored_results[cell] = live_formulas.packed(table)
    return edits


def _replace_old_flags(verdict: Verdict, grid: Grid) -> SheetEdits:
    """Replace the old flags on a sheet that is no longer read, with the reason why it is not."""
    edits = SheetEdits(grid)
    origin = next(o for o in verdict.findings_by_row if o and o.sheet == grid.name)
    for row, cells in grid.rows.items():
        for column, value in cells.items():
            if is_flag(value) or is_status(value):
                edits.write(row, column, flag(verdict, origin))
    return edits


def clear(verdict: Verdict) -> list[SheetEdits]:
    """Empty the cells that `annotate` filled. Live formulas stay."""
    all_edits = []
    for name, table in verdict.book.tables.items():
        edits = SheetEdits(table.grid)
        clear_flags(table, edits)
        if name in verdict.nation_sheets:
            layout = DashboardLayout.of(verdict.game, table)
            edits.write_all(dict.fromkeys(layout.cells))
            if layout.question and not is_typed_over(table, layout.question):
                edits.write(*layout.question.answer, None)
            clear_forecast(table, layout.forecast, edits)
        all_edits.append(edits)
    return all_edits


def live_areas(verdict: Verdict) -> list[tuple[str, Area]]:
    """Return the sheet and area of each live formula. A player's own formulas are left out."""
    areas = []
    for name, table in verdict.book.tables.items():
        grid = table.grid
        cells = [live_formulas.table_cell(table), live_formulas.check_cell(table)]
        layout = DashboardLayout.of(verdict.game, table)
        cells += [*layout.cells, *(row[0] for row in layout.forecast.values())]
        cells += [layout.question and layout.question.answer]
        for cell in cells:
            if cell and is_live(grid.formulas.get(cell, "")):
                wider = (area for area in (*grid.arrays, *grid.merged) if area.holds(*cell))
                areas.append((name, next(wider, Area(*cell, *cell))))
        # A formula that stays would show a bare error without the cell from which it picks.
        source = live_formulas.dashboard_cell(grid)
        if source and live_formulas.picks(grid).keys() <= set(cells):
            areas.append((name, Area(*source, *source)))
    return areas


def planning_cells(verdict: Verdict, table: SheetTable) -> set[Cell]:
    """Return the cells of the estimates, Looking ahead, WC_DASHBOARD and the answer.

    A copy with only values must leave them out, or they would count as typed by the player.
    """
    layout, column = DashboardLayout.of(verdict.game, table), table.columns.get(ESTIMATE)
    cells = {cell for row in layout.forecast.values() for cell in row}
    cells |= {(row, column) for row in table.grid.rows if column and row != table.header_row}
    if hidden := table.columns.get(CHECKED_AS):  # Such a file's formulas are not known.
        beside = ((row, hidden + 1) for row in table.grid.rows if row < table.header_row)
        cells |= {cell for cell in beside if _is_packed_or_failed(table.grid.get(*cell))}
    return cells | {layout.question.answer} if layout.question else cells


def _is_packed_or_failed(value: object) -> bool:
    return isinstance(value, ErrorValue) or str(value).startswith((dashboard_text.PREFIX, FAILURE))


def next_turn(verdict: Verdict) -> list[SheetEdits]:
    """End the turn. Raise if it has an error, or if the workbook is a handout."""
    if HANDOUT in verdict.labels:
        raise WarchestError(
            f"This is a handout for turn {verdict.turn_label}, and only the referee can end the "
            "turn. Save the file, and send it back. You will get a new one for the next turn."
        )
    if errors := verdict.errors_of_turn + verdict.unsettled:
        where = verdict.place(errors[0])
        raise WarchestError(f"The turn cannot end yet. {where}: {errors[0].message}")
    return move_on(verdict)


def move_on(verdict: Verdict) -> list[SheetEdits]:
    """Raise Turn by one, whatever errors there are. A nation that is out loses its plans."""
    sheet, row = verdict.settings.turn_line.origin
    table = verdict.book.tables[sheet]
    edits = SheetEdits(table.grid)
    edits.write(row, table.columns["Value"], verdict.game.calendar.label(verdict.log.turn + 1))
    if not edits.cells:
        raise WarchestError("Turn is a formula on the Game sheet, so change it there.")
    all_edits = [edits]
    for name, origins in grouped(plans_to_switch_off(verdict), lambda at: at.sheet).items():
        orders = verdict.book.tables[name]
        all_edits.append(off := SheetEdits(orders.grid))
        off.write_all({(origin.row, orders.columns["Qty"]): 0 for origin in origins})
    return all_edits


def plans_to_switch_off(verdict: Verdict) -> list[Origin]:
    """Return the rows for later turns of the nations that are out once this turn ends."""
    now = verdict.log.turn
    out = verdict.log.out_on(now + 1)
    return [
        origin
        for origin, row in verdict.entry_rows.items()
        if verdict.nation_of(origin) in out
        and (row.turn or now) > now
        and verdict.book.tables[origin.sheet].get(origin.row, "Qty") != 0
    ]


def lock(verdict: Verdict, typed: str) -> list[SheetEdits]:
    """Add a lock row to a nation's current turn, or complete one that has no fingerprint."""
    tables = verdict.order_tables
    names = Names(tables, NATIONS)
    if (nation := names.find(typed)) is None:
        hint = names.hint(typed)
        raise WarchestError(f"There is no sheet of orders for {quoted(typed)}. {hint}")
    turn = verdict.log.turn
    own = [f for f in verdict.errors if f.nation == nation and f.turn in (turn, None)]
    if errors := verdict.setup_errors + own:
        where = verdict.place(errors[0])
        raise WarchestError(f"{nation}'s turn cannot be locked. {where}: {errors[0].message}")

    table = tables[nation]
    orders = [o for o in verdict.log.orders if o.nation == nation and o.turn == turn]
    locks = [order for order in orders if isinstance(order, Lock)]
    rows = [lock.origin.row for lock in locks if lock.origin and lock.fingerprint is None]
    edits = SheetEdits(table.grid)
    if not locks:
        rows = [table.first_free_row]
        edits.write(rows[0], table.columns["Turn"], verdict.game.calendar.label(turn))
        edits.write(rows[0], table.columns["Order"], Lock.verb)
    digest = fingerprint(nation, turn, orders, verdict.game.resources)
    for row in rows:
        edits.write(row, table.columns["Item"], digest)
    return [edits]


class TurnEnd(NamedTuple):
    """The findings that are new, or have become final, once a turn has ended."""

    new_errors: list[Finding]
    """On the turn that ended, such as spending a gift that an ally never made."""
    warnings: list[Finding]
    """On the turn that ended, such as units that were never placed. They are now final."""
    next_errors: list[Finding]
    """On the new turn: in plans that have become orders, and in events that are now reached."""
    news: list[str]
    """What the game itself tells of the turn that ended, such as a victory."""

    @classmethod
    def between(cls, before: Verdict, after: Verdict) -> "TurnEnd":
        """Compare a workbook with the same workbook one turn on."""
        ended = before.log.turn
        known = {(error.origin, error.rule) for error in before.errors}
        new = [error for error in after.errors if (error.origin, error.rule) not in known]
        of_turn = (finding for finding in after.findings if finding.turn == ended)
        final = [f for f in of_turn if f.severity == "warning" or f.rule.code.endswith("-on-trust")]
        told = (each for each in after.results.happenings if each.deed is Deed.TOLD)
        return cls(
            [finding for finding in new if finding.turn == ended],
            [*check_unrecorded(before), *final],
            [finding for finding in new if finding.turn != ended],
            [str(each.other) for each in told if each.turn == ended],
        )

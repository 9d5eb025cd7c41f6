"""Filling in the dashboard above a nation's orders."""

from warchest.sheets.annotate import (
    dashboard_lines,
    dropdowns,
    flag_styles,
    house_rules_line,
    stale_flags,
    turn_order,
)
from warchest.sheets.annotate.dashboard_layout import STATUS, DashboardLayout, title_cell
from warchest.sheets.annotate.text_fit import TextBox, height_of
from warchest.sheets.check import Verdict
from warchest.sheets.live import live_formulas
from warchest.sheets.model.edits import SheetEdits
from warchest.sheets.model.grid import Area, address
from warchest.sheets.parse.settings import HANDOUT
from warchest.sheets.parse.tables import SheetTable
from warchest_rules.model.findings import Finding
from warchest_rules.text.wording import counted, listed

_STATUS_BOX = TextBox(dashboard_lines.WIDTH, is_bold=True)
_HOUSE_LINES = 3


def status(verdict: Verdict, nation: str | None) -> str:
    """Return one line that sums up a nation's orders. With no nation, it sums up all orders."""
    turn = f"turn {verdict.turn_label}"
    if verdict.setup_errors:
        first = verdict.setup_errors[0]
        return f"{flag_styles.UNSURE} of {turn}. Fix {verdict.place(first)} first: {first.message}"
    is_out = nation in verdict.log.out_on(verdict.log.turn)
    more = f"{nation} has left the game." if is_out else turn_order.on_dashboard(verdict, nation)
    return f"{_legality(verdict, nation, turn)} {more}".rstrip()


def with_house_rules(verdict: Verdict, nation: str, layout: DashboardLayout | None = None) -> str:
    """Return the status and, below it, the line on the house rules if there is anything to say.

    That line has each added resource that the sheet was not drawn with. A live formula cannot see
    the `layout`, and knows only that a handout is drawn with all of them.
    """
    drawn = HANDOUT in verdict.labels
    added = verdict.game.added_resources
    unseen = (r for r in added if not (f"{r} Left" in layout.balances if layout else drawn))
    line = "" if verdict.setup_errors else house_rules_line.text(verdict, nation, unseen)
    line = line and dashboard_lines.shortened(f"{house_rules_line.LABEL}: {line}", _HOUSE_LINES)
    return "\n".join(filter(None, [status(verdict, nation), line]))


def _legality(verdict: Verdict, nation: str | None, turn: str) -> str:
    own = [f for f in verdict.findings if not nation or f.nation in (None, nation)]
    errors = [finding for finding in own if finding.severity == "error"]
    warnings = [finding for finding in own if finding.severity == "warning"]
    ordered = verdict.log.orders_known(verdict.log.turn)
    has_ordered = nation in ordered if nation else bool(ordered)
    summary = f"Orders up to {turn} are {'not ' if errors else ''}legal."
    if not errors and not has_ordered:
        summary = f"No orders for {turn} yet."
    for kind, found in ((flag_styles.ERROR, errors), (flag_styles.WARNING, warnings)):
        if found:
            places = (verdict.place(finding).removeprefix(f"{nation}!") for finding in found)
            cells = list(dict.fromkeys(places))
            more = [f"{len(cells) - 3} more"] if len(cells) > 3 else []
            number = counted(len(found), kind.word.lower())
            without_cell = (f" {f.message}" for f in found if not _has_flag_cell(verdict, f))
            see = f"see {listed(cells[:3] + more)}.{next(without_cell, '')}"
            return f"{kind.symbol} {summary} {number}: {see}"
    return f"{(flag_styles.OK if has_ordered else flag_styles.NOTE).symbol} {summary}"


def _has_flag_cell(verdict: Verdict, finding: Finding) -> bool:
    """Return True if a finding is shown in a Check cell, so that the status need not quote it."""
    origin = finding.origin
    table = origin and verdict.book.tables.get(origin.sheet)
    return bool(origin and table and origin.row > table.header_row)


def _fix_title(verdict: Verdict, table: SheetTable, nation: str, edits: SheetEdits) -> None:
    """Replace a title that is just another nation's name, as on a copied and renamed sheet."""
    others = {*verdict.nations, *dropdowns.nations_at_last_check(verdict)} - {nation}
    cell = title_cell(table)
    if cell and table.grid.typed(*cell) in others:
        edits.write(*cell, nation)


def write_dashboard(
    verdict: Verdict, table: SheetTable, nation: str, layout: DashboardLayout, edits: SheetEdits
) -> None:
    """Write the status, the game's own lines and the balances. They fade after an edit."""
    if not layout.cells:
        return
    edits.write(*stale_flags.row_count_cell(table), stale_flags.row_count(table))
    _fix_title(verdict, table, nation, edits)
    edited = stale_flags.table_is_edited(table)
    faded = ((edited, flag_styles.FADED),)
    texts = dashboard_lines.fitted(verdict, nation)
    is_live = live_formulas.table_cell(table) is not None
    lines = dashboard_lines.lines_needed(texts, is_live)
    texts[STATUS] = with_house_rules(verdict, nation, None if is_live else layout)
    spare = is_live and "\n" in texts[STATUS]  # A live row keeps its height while its text grows.
    lines[STATUS] = max(_STATUS_BOX.lines(texts[STATUS]) + spare, 2)
    for label, cell in layout.lines.items():
        edits.write(*cell, texts[label])
        edits.heights[cell[0]] = height_of(lines[label])
        if label == STATUS:
            colours = flag_styles.by_symbol(address(*cell))
            edits.highlight(cell, (edited, flag_styles.EDITED), *colours)
        else:
            edits.highlight(cell, *faded)

    for name, cell in layout.balances.items():
        edits.write(*cell, verdict.value(nation, verdict.log.turn, name))
    if layout.balances:
        rows, columns = zip(*layout.balances.values(), strict=True)
        edits.highlight(Area(min(rows), min(columns), max(rows), max(columns)), *faded)

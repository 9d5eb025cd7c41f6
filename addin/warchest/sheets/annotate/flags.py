"""Writing and clearing a table's Cost and Check columns."""

from collections.abc import Sequence
from itertools import product, zip_longest

from warchest.errors import WarchestError
from warchest.sheets.annotate import flag_styles, short_flags, stale_flags
from warchest.sheets.check import Verdict
from warchest.sheets.live import live_formulas
from warchest.sheets.live.functions import in_rows
from warchest.sheets.model.edits import Output, SheetEdits
from warchest.sheets.model.grid import LAST_ROW, Area, address
from warchest.sheets.model.headers import CHECK, CHECKED_AS, COST
from warchest.sheets.parse.cells import is_blank
from warchest.sheets.parse.tables import SheetTable
from warchest_rules.model.columns import Origin
from warchest_rules.model.findings import Finding
from warchest_rules.text.wording import amounts

WIDTHS = {COST: 14, CHECK: 54, CHECKED_AS: 0}
_FLAG_STARTS = tuple(map(str, flag_styles.KINDS))


def flag(verdict: Verdict, origin: Origin) -> str | None:
    """Return a row's flag with whole messages, for where it stands without the rows around it."""
    return _flag(verdict, origin, verdict.findings_by_row.get(origin, []))


def _flag(
    verdict: Verdict, origin: Origin, findings: Sequence[Finding], names_turn: bool = False
) -> str | None:
    """Return the text of a row's Check cell: these findings, the most serious first."""
    lines = [
        f"{flag_styles.BY_SEVERITY[finding.severity]}: {finding.message} [{finding.rule.code}]"
        for finding in sorted(findings, key=_rank)
    ]
    has_error = any(finding.severity == "error" for finding in findings)
    if (sentence := verdict.book.said_back.get(origin)) and not has_error:
        lines = [*lines, sentence] if lines else [f"{flag_styles.OK}: {sentence}"]
    if (entry := verdict.entry_rows.get(origin)) is None or entry.turn is None:
        return "\n".join(lines) or None
    is_order = verdict.nation_of(origin) is not None
    if not has_error:
        if is_order and verdict.setup_errors:
            place = verdict.place(verdict.setup_errors[0])
            lines.insert(0, f"{flag_styles.UNSURE}: fix {place} first.")
        elif entry.turn > verdict.log.last_turn:
            lines.insert(0, f"{flag_styles.UNSURE}: this turn has not been reached.")
    is_plan = is_order and entry.turn > verdict.log.turn
    lines = lines or [f"{flag_styles.OK} as a plan" if is_plan else str(flag_styles.OK)]
    if names_turn:
        lines[0] += f" (taken as turn {verdict.game.calendar.label(entry.turn)})"
    return "\n".join(lines)


def cost(verdict: Verdict, origin: Origin) -> str | int:
    """Return a row's cost. With one resource it is a plain number, which players can add up."""
    charged = verdict.results.costs.get(origin, {})
    return sum(charged.values()) if len(verdict.game.resources) == 1 else amounts(charged)


def _output_columns(table: SheetTable, edits: SheetEdits) -> dict[str, int]:
    """Return the column of each output. Any that the table lacks is added in an empty column."""
    last = max(table.columns.values())
    free = table.grid.free_columns(after=last)
    columns = {}
    for header in (*table.headers.outputs, CHECKED_AS):
        column = columns[header] = table.columns.get(header) or next(free)
        if header not in table.columns:
            edits.write(table.header_row, column, header)
            edits.styled_like[table.header_row, column] = (table.header_row, last)
            edits.widths[column] = WIDTHS[header]
    return columns


def outputs(verdict: Verdict, table: SheetTable, rows: range) -> list[list[Output]]:
    """Return the values of the table's output columns in these rows."""
    empty: list[Output] = [None] * len(table.headers.outputs)
    flagged = _outputs(verdict, table)
    return [flagged.get(row) or empty for row in rows]


def _outputs(verdict: Verdict, table: SheetTable) -> dict[int, list[Output]]:
    """Return the outputs of each row that gets a flag, by its number."""
    findings = short_flags.findings_shown(verdict, table)
    in_doubt, has_cost = short_flags.turns_in_doubt(verdict, table), COST in table.headers.outputs
    return {
        origin.row: [cost(verdict, origin), text] if has_cost else [text]
        for origin, *_ in table.lines
        if (text := _short_flag(verdict, origin, findings.get(origin, []), origin in in_doubt))
    }


def _short_flag(
    verdict: Verdict, origin: Origin, findings: Sequence[Finding], names_turn: bool
) -> str | None:
    """Return a row's flag. If a live cell could not hold it, fixes go, the least serious first."""
    whole = _flag(verdict, origin, findings, names_turn)
    if len(findings) < 2 or in_rows(whole) == whole:
        return whole
    shown = sorted(findings, key=_rank)
    for at in reversed(range(len(shown))):
        shown[at] = short_flags.bare(shown[at])
        if in_rows(text := _flag(verdict, origin, shown, names_turn)) == text:
            break
    return text


def _rank(finding: Finding) -> int:
    return list(flag_styles.BY_SEVERITY).index(finding.severity)


def write_flags(verdict: Verdict, table: SheetTable, edits: SheetEdits) -> None:
    """Write each row's cost, flag and checked-as text, and the formats that colour them."""
    columns, flagged = _output_columns(table, edits), _outputs(verdict, table)
    is_live = live_formulas.check_cell(table) is not None
    for row in table.body:
        if not is_live:
            edits.write(row, columns[CHECKED_AS], stale_flags.checked_as(table, row))
        elif table.grid.formula(row, columns[CHECK]) is None:
            continue  # A value in this cell would block the WC_CHECK formula's result.
        values = flagged.get(row, [])
        # On a note or a total, whatever stands in the output cells is the player's.
        if values or is_live or is_flag(table.grid.get(row, columns[CHECK])):
            for header, value in zip_longest(table.headers.outputs, values):
                edits.write(row, columns[header], value)
        if values:
            edits.heights[row] = None

    for origin, *_ in table.lines_above:  # A sort may have moved an order above the header.
        is_covered = any(area.holds(origin.row, columns[CHECK]) for area in table.grid.merged)
        if (text := flag(verdict, origin)) and not is_covered:
            edits.write(origin.row, columns[CHECK], text)

    edited = stale_flags.row_is_edited(table, columns[CHECKED_AS])
    top = table.header_row + 1
    colours = flag_styles.by_symbol(address(top, columns[CHECK]))
    cases = {
        CHECK: ((edited, flag_styles.EDITED), *colours),
        COST: ((edited, flag_styles.OUT_OF_DATE),),
    }
    for header in table.headers.outputs:
        area = Area(top, columns[header], LAST_ROW, columns[header])
        edits.highlight(area, *cases[header])


def clear_flags(table: SheetTable, edits: SheetEdits) -> None:
    """Empty the output cells that Warchest filled."""
    for row in table.body:
        for header, column in table.outputs.items():
            if header == CHECKED_AS or is_flag(table.get(row, CHECK)):
                edits.write(row, column, None)


def refuse_to_overwrite(verdict: Verdict) -> None:
    """Raise if a flag would replace something typed. Call it before writing into the original."""
    for name, table in verdict.book.tables.items():
        columns = [column for header, column in table.outputs.items() if header != CHECKED_AS]
        unflagged = (o for o, *_ in table.lines if not is_flag(table.get(o.row, CHECK)))
        for origin, column in product(unflagged, columns):
            if not is_blank(table.grid.typed(origin.row, column)) and flag(verdict, origin):
                raise WarchestError(
                    f"{name}!{address(origin.row, column)} holds something that you typed, and "
                    "Warchest needs that cell. Move it to Note, and try again."
                )


def is_flag(value: object) -> bool:
    """Return True for a text that starts like a flag of ours."""
    return isinstance(value, str) and value.startswith(_FLAG_STARTS)

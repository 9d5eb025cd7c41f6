"""One sheet's table as the page shows it: its columns, and its rows with their flags."""

from dataclasses import replace

from warchest.sheets.annotate import flag_styles, flags
from warchest.sheets.check import Verdict, cause
from warchest.sheets.model.headers import COST
from warchest.sheets.model.limits import UnreadableError
from warchest.sheets.parse.cells import as_text
from warchest.sheets.parse.tables import SheetTable
from warchest.usecases.drafting import Drafted
from warchest.usecases.editable_sheets import EditableSheet
from warchest.usecases.typed_cells import is_fixed, text_of
from warchest.web.api.session import Json, OpenFile
from warchest.web.api.wording import for_page, summary_for_page
from warchest_rules.collect import grouped
from warchest_rules.model.columns import Origin

_STATES = {kind.symbol: kind.word.lower() for kind in flag_styles.KINDS}


def table_of(file: OpenFile, drafted: Drafted, sheet: EditableSheet) -> SheetTable:
    """Return a sheet's table with the draft, even if that is unreadable or the sheet absent."""
    read = drafted.latest.book.tables.get(sheet.name)
    if read and not drafted.error:
        return read
    typed = drafted.typed.get(sheet.name)
    table = typed.table if typed else file.drafting.table(sheet.name)
    columns = (read.columns if read and not typed else {}) | table.columns
    return replace(table, headers=sheet.headers.given(columns), columns=columns)


def shown(
    file: OpenFile, drafted: Drafted, sheet: EditableSheet, table: SheetTable, found: list[Json]
) -> Json:
    """Return the page's `Table`. `found` has the workbook's errors and warnings."""
    headers = (*table.headers.inputs, *table.headers.remarks)
    faults = grouped((f for f in found if f["sheet"] == sheet.name), lambda f: f["row"])
    rows = _rows(sheet, table, headers)
    for row in rows:
        row["faulty"] = list(dict.fromkeys(f["header"] for f in faults.get(row["row"], ())))
        row["faulty"] = [header for header in row["faulty"] if header in headers]
    if drafted.error:
        _add_doubts(rows, faults)
    elif rows:
        _add_verdicts(drafted.latest, table, rows)
    has_turn = sheet.kind in ("orders", "events", "battles")
    helps = {header: for_page(column.help) for header, column in sheet.columns.items()}
    return {
        "sheet": sheet.name,
        "kind": sheet.kind,
        "about": for_page(sheet.about),
        "columns": [{"header": header, "help": helps.get(header, "")} for header in headers],
        "hasCost": COST in table.headers.outputs,
        "isEditable": file.may_edit(sheet.name),
        "rows": [row | {"state": state_of(row["flag"])} for row in rows],
        "firstFreeRow": max(map(_first_free_row, (table, file.drafting.table(sheet.name)))),
        "newRow": {"Turn": str(drafted.latest.turn_label)} if has_turn else {},
    }


def state_of(flag: str) -> str | None:
    return _STATES.get(flag[:1])


def unsure_flag(error: UnreadableError) -> str:
    return summary_for_page(f"{flag_styles.UNSURE}: fix this first. {cause(error)}")


def _first_free_row(table: SheetTable) -> int:
    return table.first_free_row if table.grid.rows else table.header_row + 1


def _rows(sheet: EditableSheet, table: SheetTable, headers: tuple[str, ...]) -> list[Json]:
    """Return the rows that hold anything under these headers, without a verdict."""
    grid, top, verbs = table.grid, table.header_row, sheet.verb_names()
    columns = {header: table.columns[header] for header in headers if header in table.columns}
    wanted = set(columns.values())
    with_formulas = {row for row, column in grid.formulas if column in wanted}
    areas = [a for a in (*grid.merged, *grid.arrays) if any(a.left <= c <= a.right for c in wanted)]
    has_areas = any(area.bottom > top for area in areas)
    rows = []
    for number in sorted(row for row in {*grid.rows, *with_formulas} if row > top):
        values = grid.rows.get(number, {})
        cells = {header: text_of(values[c]) for header, c in columns.items() if c in values}
        may_be_fixed = has_areas or number in with_formulas
        fixed = [h for h, c in columns.items() if may_be_fixed and is_fixed(grid, number, c)]
        if cells or fixed:
            verb = verbs.find(as_text(cells.get(sheet.verb_column or "", "")).rstrip(":"))
            row = {"row": number, "cells": cells, "fixed": fixed, "verb": verb}
            rows.append(row | {"turn": None, "when": None, "cost": "", "flag": ""})
    return rows


def _add_verdicts(verdict: Verdict, table: SheetTable, rows: list[Json]) -> None:
    numbers, now = range(rows[0]["row"], rows[-1]["row"] + 1), verdict.log.turn
    outputs = flags.outputs(verdict, table, numbers)
    for row in rows:
        *cost, flag = outputs[row["row"] - numbers.start]
        row["cost"], row["flag"] = text_of(cost[0] if cost else None), for_page(text_of(flag))
        entry = verdict.entry_rows.get(Origin(table.grid.name, row["row"]))
        if entry and entry.turn is not None:
            row["turn"] = str(verdict.game.calendar.label(entry.turn))
            row["when"] = "past" if entry.turn < now else "now" if entry.turn == now else "later"


def _add_doubts(rows: list[Json], faults: dict[int, list[Json]]) -> None:
    """Flag the row that makes the workbook unreadable. No other row is judged."""
    for row in rows:
        row["flag"] = f"{flag_styles.UNSURE}: the workbook cannot be checked."
        for fault in faults.get(row["row"], ()):
            row["flag"] = f"{flag_styles.ERROR}: {fault['message']} [{fault['code']}]"

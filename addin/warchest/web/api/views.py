"""The open workbook's verdict as the page shows it: its sheets, one table, and a dashboard."""

from collections import Counter

from warchest.sheets.annotate import dashboard, house_rules_line
from warchest.sheets.annotate.dashboard_layout import FIGURES
from warchest.sheets.annotate.turn_order import locked_turns
from warchest.sheets.check import public_finding
from warchest.sheets.parse.settings import CAMPAIGN
from warchest.usecases.drafting import Draft, Drafted
from warchest.usecases.editable_sheets import EditableSheet, editable_sheets
from warchest.web.api import findings, tables
from warchest.web.api.session import Json, OpenFile, Session
from warchest.web.api.wording import summary_for_page


def view(session: Session, draft: Draft, sheet: str | None) -> Json:
    return view_of(session.file, draft, sheet)


def view_of(file: OpenFile, draft: Draft, wanted: str | None) -> Json:
    drafted = file.drafted(draft)
    verdict, sheets = drafted.latest, sheets_shown(file, drafted)
    sheet = sheets.get(wanted or "") or _first_sheet(file, sheets)
    table = tables.table_of(file, drafted, sheet)
    if drafted.error:
        found = [findings.located(public_finding(drafted.error.finding), {sheet.name: table})]
    else:
        found = findings.of_verdict(verdict, (f for f in verdict.findings if f.severity != "note"))
    shown = tables.shown(file, drafted, sheet, table, found)
    flagged = {(sheet.name, row["row"]) for row in shown["rows"] if row["flag"]}
    errors = Counter(finding["sheet"] for finding in found if finding["severity"] == "error")
    return {
        "role": "player" if file.is_players else "referee",
        "game": {"id": verdict.game.id, "title": verdict.game.title},
        "campaign": verdict.labels[CAMPAIGN].text if CAMPAIGN in verdict.labels else None,
        "turn": str(verdict.turn_label),
        "player": file.player,
        "sheets": [
            {"name": name, "kind": each.kind, "nation": each.nation, "errors": errors[name]}
            for name, each in sheets.items()
        ],
        "table": shown,
        "dashboard": _dashboard(drafted, sheet.nation) if sheet.nation else None,
        "elsewhere": [f for f in found if (f["sheet"], f["row"]) not in flagged],
    }


def sheets_shown(file: OpenFile, drafted: Drafted) -> dict[str, EditableSheet]:
    """Return the sheets that the file has, and the absent ones that its user may add."""
    present = {grid.name for grid in drafted.latest.book.grids}
    sheets = editable_sheets(drafted.latest)
    return {name: s for name, s in sheets.items() if name in present or file.may_edit(name)}


def _first_sheet(file: OpenFile, sheets: dict[str, EditableSheet]) -> EditableSheet:
    own = (sheet for sheet in sheets.values() if file.player and sheet.nation == file.player)
    return next(own, None) or next(sheet for sheet in sheets.values() if sheet.kind == "events")


def _dashboard(drafted: Drafted, nation: str) -> Json:
    verdict = drafted.latest
    now, game = verdict.log.turn, verdict.game
    balances, lines = [], {}
    if drafted.error:
        status = tables.unsure_flag(drafted.error)
    else:
        status = summary_for_page(dashboard.status(verdict, nation))
    if not drafted.error and not verdict.setup_errors:
        balances = [
            {"resource": resource}
            | {h.lower(): str(verdict.value(nation, now, f"{resource} {h}")) for h in FIGURES}
            for resource in game.resources
        ]
        lines = {label: verdict.results.dashboards[nation, label] for label in game.dashboard}
        lines[house_rules_line.LABEL] = house_rules_line.text(verdict, nation, ())
    return {
        "nation": nation,
        "status": status,
        "state": tables.state_of(status),
        "isLocked": now in locked_turns(verdict, nation),
        "balances": balances,
        "lines": [{"label": label, "text": text} for label, text in lines.items() if text],
    }

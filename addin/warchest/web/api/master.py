"""What the referee gets from a master without changing it: its standing, handouts and reports."""

from warchest.files.input_file import InputFile
from warchest.files.read.archive import zipped
from warchest.referee import next_step
from warchest.sheets.annotate import position_sheet
from warchest.sheets.annotate.turn_order import awaited
from warchest.sheets.check import cause, public_finding
from warchest.sheets.model.grid import Grid
from warchest.sheets.model.position_layout import ALERT_ROW, HEADER_ROW, HEADERS
from warchest.usecases.drafting import Draft
from warchest.usecases.typed_cells import text_of
from warchest.web.api import findings
from warchest.web.api.session import Json, Session
from warchest.web.api.wording import for_page, summary_for_page
from warchest_rules.collect import grouped
from warchest_rules.engine.game import FORMAT


def standing(session: Session, draft: Draft) -> Json:
    drafted = session.master.drafted(draft)
    verdict = drafted.latest
    if drafted.error:
        summary = f"The master cannot be checked. {cause(drafted.error)}"
        errors = [findings.located(public_finding(drafted.error.finding), verdict.book.tables)]
    else:
        step = next_step.next_step(verdict, session.master.name)
        summary = f"{next_step.standing(verdict)} {step}"
        errors = findings.of_verdict(verdict, verdict.errors_of_turn)
    waiting = awaited(verdict)
    states = dict.fromkeys(verdict.nations, "out") | dict.fromkeys(verdict.playing, "accepted")
    states |= {nation: "idle" for nation in verdict.playing if nation in verdict.results.idle}
    states |= dict.fromkeys(waiting, "awaited")
    has_go = waiting[:1] if verdict.game.plays_in_order else []
    return {
        "summary": summary_for_page(summary),
        "nations": [{"name": n, "state": s, "hasGo": n in has_go} for n, s in states.items()],
        "errors": errors,
        "hasBattles": verdict.game.battles is not None,
        "canUpgrade": verdict.game.format < FORMAT,
    }


def position(session: Session, draft: Draft) -> Json:
    """Return what a check writes on the sheet Position."""
    verdict = session.master.drafted(draft).verdict
    cells = position_sheet.refresh(verdict, Grid("")).cells
    rows = grouped(sorted(cell for cell in cells if cell[0] > HEADER_ROW), lambda cell: cell[0])
    about = "This turn's orders and events so far count, and plans do not."
    return {
        "title": f"The position {position_sheet.as_of(verdict)}",
        "about": summary_for_page(f"{about} {text_of(cells[ALERT_ROW, 1])}".strip()),
        "headers": HEADERS,
        "rows": [[text_of(cells[cell]) for cell in row] for row in rows.values()],
    }


def handouts(session: Session, draft: Draft, nation: str | None, live: bool) -> InputFile:
    from warchest.usecases.handing_out import hand_out

    session.progress("Reading the master", None)
    made = hand_out(session.master.with_draft(draft), live, nation=nation)
    files = {}
    for done, name in enumerate(made.names):
        session.progress(f"Making {name}", done / len(made.names))
        files[name] = next(made.files)
    if nation is None:
        return InputFile.of(f"handouts-turn-{made.turn}.zip", zipped(files.items()))
    return InputFile.of(name, files[name])


def report(session: Session, draft: Draft, is_public: bool, form: str) -> Json:
    from warchest.usecases import reporting

    session.progress("Making the report", None)
    turn = session.master.drafted(draft).verdict.turn_label
    name = f"{'public' if is_public else 'secret'}-report-turn-{turn}.{form}"
    made = reporting.report(session.master.with_draft(draft), name, is_public)
    return {"file": InputFile.of(name, made.data), "warnings": list(map(for_page, made.warnings))}

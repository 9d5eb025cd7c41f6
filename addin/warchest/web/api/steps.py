"""The referee's steps that make a new master: listing battles, ending the turn, and upgrading."""

from collections.abc import Iterable, Sequence

from warchest.files.input_file import InputFile
from warchest.report import Report
from warchest.usecases.drafting import Draft
from warchest.web.api import findings
from warchest.web.api.session import Json, Session
from warchest.web.api.wording import summary_for_page


def battles(session: Session, draft: Draft) -> Json:
    from warchest.usecases.battles import list_battles

    session.progress("Listing the battles", None)
    done = list_battles(session.master.with_draft(draft))
    return step(session, draft, done.master, done.summary)


def advance(session: Session, draft: Draft, force: bool) -> Json:
    from warchest.usecases import refereeing

    session.progress("Ending the turn", None)
    done = refereeing.advance(session.master.with_draft(draft), force)
    groups = [(title or f"On turn {done.turn}:", report) for title, report in done.findings]
    return step(session, draft, done.master, done.summary, groups, is_refused=not done.master)


def upgrade(session: Session, draft: Draft) -> Json:
    from warchest.usecases import upgrading

    session.progress("Upgrading", None)
    done = upgrading.upgrade(session.file.with_draft(draft))
    return step(session, draft, done.workbook, " ".join([*done.changes, done.summary]))


def step(
    session: Session,
    draft: Draft,
    master: bytes | None,
    summary: str,
    groups: Iterable[tuple[str, Report]] = (),
    files: Sequence[Json] = (),
    is_refused: bool = False,
) -> Json:
    """Return the page's `Step`. `groups` are findings on the master, each with a title."""
    tables = session.verdict(draft).book.tables
    return {
        "file": InputFile.of(session.file.name, master) if master else None,
        "isRefused": is_refused,
        "summary": summary_for_page(summary),
        "groups": [
            {"title": title, "findings": [findings.located(f, tables) for f in report.findings]}
            for title, report in groups
            if report.findings
        ],
        "files": files,
    }

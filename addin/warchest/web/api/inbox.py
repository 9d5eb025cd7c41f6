"""The players' files: checking them against the master, flagging one, and accepting them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from warchest.errors import WarchestError
from warchest.files.input_file import InputFile
from warchest.referee.submission import Submission
from warchest.report import Report
from warchest.usecases import refereeing
from warchest.usecases.drafting import Draft
from warchest.usecases.unpacking import unpacked
from warchest.web.api import findings
from warchest.web.api.session import Json, Session
from warchest.web.api.steps import step
from warchest.web.api.wording import for_page, summary_for_page


@dataclass
class _Reading:
    """Reports each file as it is read, and keeps what was found in it."""

    session: Session
    files: Sequence[InputFile]
    read: list[Submission] = field(default_factory=list)

    def __call__(self, submissions: Iterator[Submission], total: int) -> list[Submission]:
        for done, file in enumerate(self.files):
            self.session.progress(f"Checking {file.path}", done / total)
            self.read.append(next(submissions))
        self.session.progress("Playing the orders together", None)
        return self.read

    def shown(self, reports: Sequence[Report]) -> list[Json]:
        return [_submitted(*pair) for pair in zip(self.read, reports, strict=True)]


def check_inbox(session: Session, draft: Draft, files: list[InputFile]) -> Json:
    files, unread = unpacked(files)
    reading = _Reading(session, files)
    inbox = refereeing.check_against(session.master.with_draft(draft), files, progress=reading)
    of_master = [
        f"The master has an error at {f.sheet}!{f.cell}: {f.message}" if f.cell else f.message
        for f in inbox.master.findings
        if f.severity == "error"
    ]
    return {
        "files": reading.shown([checked.report for checked in inbox.files]),
        "accepted": inbox.accepted,
        "warnings": list(map(summary_for_page, [*of_master, *inbox.warnings, *_not_read(unread)])),
    }


def flagged_copy(session: Session, draft: Draft, files: list[InputFile], name: str) -> InputFile:
    files = unpacked(files).files
    master, reading = session.master.with_draft(draft), _Reading(session, files)
    inbox = refereeing.check_against(master, files, progress=reading, only_copy=name)
    session.progress(f"Flagging {name}", None)
    for checked in (checked for checked in inbox.files if checked.report.path == name):
        if checked.copy is None:
            why = checked.remark or checked.report.findings[0].message
            raise WarchestError(f"There is no flagged copy of {name}. {for_page(why)}")
        return InputFile.of(checked.copy_name, checked.copy)
    raise WarchestError(f"{name} is not among the submissions.")


def accept(session: Session, draft: Draft, files: list[InputFile]) -> Json:
    files, unread = unpacked(files)
    reading = _Reading(session, files)
    done = refereeing.accept(session.master.with_draft(draft), files, len(unread), reading)
    summary = " ".join([*_not_read(unread), done.summary])
    is_refused = all(report.status != "legal" for report in done.reports)
    groups, shown = [(done.warning, done.broken)], reading.shown(done.reports)
    return step(session, draft, done.master, summary, groups, shown, is_refused)


def _submitted(submission: Submission, report: Report) -> Json:
    sheet = submission.sheet
    tables = {sheet.header.sheet: sheet.table} if sheet else {}
    return {
        "name": report.path,
        "nation": sheet.nation if sheet else None,
        "status": report.status,
        "findings": [findings.located(finding, tables) for finding in report.findings],
    }


def _not_read(paths: list[str]) -> list[str]:
    return [f"{path} was not read. If it holds orders, have it saved as .xlsx." for path in paths]

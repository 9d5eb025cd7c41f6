"""The referee's work on a master: checking submissions against it, accepting, and advancing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from warchest.errors import WarchestError
from warchest.files.input_file import InputFile
from warchest.files.workbook import open_workbook
from warchest.referee.accepting import is_in_master, with_orders
from warchest.referee.flagged_copies import to_flag
from warchest.referee.inbox import Inbox
from warchest.referee.next_step import after_checking, next_step, standing
from warchest.referee.selection import Selection
from warchest.referee.submission import Submission, SubmissionReader
from warchest.referee.turn_status import not_submitted
from warchest.report import Report
from warchest.sheets import actions
from warchest.sheets.annotate.turn_order import whose_go
from warchest.sheets.check import Verdict
from warchest.sheets.parse.settings import HANDOUT
from warchest.usecases.checking import Checked, flag
from warchest.usecases.master_file import open_to_edit, refreshed
from warchest_rules.collect import grouped
from warchest_rules.model.findings import Finding
from warchest_rules.text.wording import counted, listed

Progress = Callable[[Iterator[Submission], int], Iterable[Submission]]
"""Given the submissions as they are read, and their number, it passes them on."""


def _no_progress(submissions: Iterator[Submission], total: int) -> Iterable[Submission]:
    return submissions


@dataclass(frozen=True)
class CheckedInbox:
    """The verdicts on a turn's submissions, when all are played together."""

    files: Iterator[Checked]
    """In the order given. Each flagged copy is made only when it is asked for."""
    master: Report
    """The master's own errors, and the nations that are still awaited."""
    warnings: list[str]
    """A sentence for each legal file that `accept` would refuse."""
    summary: str
    """How the turn would stand, and what to do next."""
    accepted: list[str]
    """The paths of the files whose orders the master already has."""


def check_against(
    master: InputFile,
    files: Sequence[InputFile],
    with_copies: bool = False,
    with_figures: bool = False,
    progress: Progress = _no_progress,
    only_copy: str | None = None,
) -> CheckedInbox:
    """Take only each player's orders from the files, and judge them together on the master.

    `only_copy` is the path of a file that gets a flagged copy even without `with_copies`.
    """
    verdict = open_workbook(master).verdict
    reader = SubmissionReader(verdict, will_flag=with_copies)
    inbox = Inbox(verdict, progress(map(reader.read, files), len(files)))
    selection = Selection(inbox)

    def checked(submission: Submission) -> Checked:
        report, name = inbox.report(submission, with_figures), submission.file.name
        if not (with_copies or report.path == only_copy) or report.status == "unreadable":
            return Checked(report, name)
        return flag(report, name, lambda: to_flag(selection, submission))

    warnings = [
        f"{file.path} is legal only with orders that are not, so accept would refuse it: "
        f"{error.message}"
        for file, error in selection.refused_though_legal()
    ]
    of_master = inbox.of_master.report(master.path, with_figures)
    legal = [sheet.nation for sheet in selection.taken]
    summary = after_checking(verdict, master.path, legal, len(files) - len(legal))
    accepted = [
        s.file.path for s in inbox.submissions if s.sheet and is_in_master(verdict, s.sheet)
    ]
    return CheckedInbox(map(checked, inbox.submissions), of_master, warnings, summary, accepted)


@dataclass(frozen=True)
class Accepted:
    """What `accept` did."""

    turn: int | str
    master: bytes | None
    """The new master, or None if nothing in it changes."""
    reports: list[Report]
    """One for each file. It is legal exactly if the file was accepted."""
    broken: Report
    """The errors that the new orders cause in rows that the master had before."""
    warning: str
    """What to do about those errors, if there are any."""
    summary: str
    """How the turn stands now, and what to do next."""


def accept(
    master: InputFile,
    files: Sequence[InputFile],
    unread: int = 0,
    progress: Progress = _no_progress,
) -> Accepted:
    """Copy the legal submissions into the master, and lock them.

    `unread` counts what else the host found among the files, which the summary must mention.
    """
    before = open_to_edit(master)
    submissions = progress(map(SubmissionReader(before.verdict).read, files), len(files))
    selection = Selection(Inbox(before.verdict, submissions))
    reports = [selection.report(submission) for submission in selection.inbox.submissions]
    after = with_orders(before, selection.taken)
    known = {(finding.origin, finding.rule) for finding in before.verdict.errors_of_turn}
    new_errors = [f for f in after.verdict.errors_of_turn if (f.origin, f.rule) not in known]
    broken = _report(master, after.verdict, new_errors)
    nations = dict.fromkeys(finding.nation or "the events" for finding in broken.findings)
    warning = f"The orders just accepted make those of {listed(nations)} illegal."
    refused = sum(report.status != "legal" for report in reports)
    return Accepted(
        before.verdict.turn_label,
        None if after is before else refreshed(after),
        reports,
        broken,
        f"{warning} Ask for new ones." if nations else "",
        f"{standing(after.verdict, refused, unread)} {next_step(after.verdict, master.path)}",
    )


@dataclass(frozen=True)
class Advanced:
    """What `advance` did, or why it refused."""

    turn: int | str
    """The turn that was to end."""
    master: bytes | None
    """The new master, or None if the turn cannot end."""
    findings: list[tuple[str, Report]]
    """Groups of findings, each with its heading. The turn's present errors have none."""
    summary: str


def advance(master: InputFile, force: bool = False) -> Advanced:
    """Move the master on to the next turn. Only `force` ends a turn that is not ready."""
    workbook = open_to_edit(master)
    before, turn = workbook.verdict, workbook.verdict.turn_label
    if HANDOUT in before.labels and not force:
        raise WarchestError(
            f"{master.path} is a player's handout, not the master. Send it back to the referee, "
            "who moves the turn on."
        )
    moved_on = workbook.edited(actions.move_on(before))
    after = moved_on.verdict
    errors, awaited = before.errors_of_turn, not_submitted(before)
    end = actions.TurnEnd.between(before, after)
    unsettled = [same[0] for same in grouped(before.unsettled, lambda f: f.message).values()]
    findings = [("", _report(master, before, [*errors, *awaited, *unsettled]))]
    reasons = [f"It has {counted(len(errors), 'error')}."] if errors else []
    reasons += [f"It awaits {listed(finding.nation for finding in awaited)}."] if awaited else []
    what = "battle" if before.game.battles or before.results.battles else "event"
    reasons += [f"Not every {what} is settled."] if unsettled else []
    if end.new_errors:
        reasons.append(f"Ending it now would cause {counted(len(end.new_errors), 'error')}.")
    if reasons and not force:
        heading = "If the turn ends now, these rows become errors:" if end.new_errors else ""
        findings.append((heading, _report(master, after, end.new_errors)))
        following = next_step(before, master.path, end.new_errors)
        summary = " ".join(
            [f"Turn {turn} cannot end.", *reasons, "--force ends it anyway.", following]
        )
        return Advanced(turn, None, findings, summary)
    groups = {
        f"Ending turn {turn} made these errors:": end.new_errors,
        f"Turn {turn} is over, so these are now final:": end.warnings,
        f"These rows are now errors of turn {after.turn_label}:": end.next_errors,
    }
    findings += [(title, _report(master, after, some)) for title, some in groups.items() if some]
    lines = [
        f"It is now turn {after.turn_label}.",
        *end.news,
        *_farewells(before),
        whose_go(after),
        "Empty the inbox.",
    ]
    summary = " ".join(filter(None, [*lines, next_step(after, master.path)]))
    return Advanced(turn, refreshed(moved_on), findings, summary)


def _farewells(ending: Verdict) -> Iterator[str]:
    """Yield a sentence for each nation that leaves with this turn, and name its dropped plans."""
    now, plans = ending.log.turn, grouped(actions.plans_to_switch_off(ending), ending.nation_of)
    for nation, last in ending.log.out_on(now + 1).items():
        if last == now or nation in plans:
            yield f"{nation} has left the game."
        if rows := plans.get(nation):
            word, numbers = "rows" if rows[1:] else "row", listed(origin.row for origin in rows)
            yield f"Its plans now have a Qty of 0: {word} {numbers} of {rows[0].sheet}."


def _report(master: InputFile, verdict: Verdict, findings: list[Finding]) -> Report:
    """Return a report on the master that has only these findings."""
    return verdict.with_findings(findings).report(master.path, with_figures=False)

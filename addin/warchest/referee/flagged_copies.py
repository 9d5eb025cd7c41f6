"""A submission's flagged copy, which goes back to the player and must give nothing away.

Its flags and figures come from a replay of only what the player may know. Where `accept` would
refuse a row for another reason, the row gets a bare clash.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from warchest.errors import WarchestError
from warchest.files.read.reader import read_package
from warchest.files.workbook import Workbook
from warchest.referee.house_rule_rows import as_numbered_in, naming_payments
from warchest.referee.joint_replay import MASTER_IN_DOUBT, JointReplay
from warchest.referee.knowledge import known_to, with_gifts
from warchest.referee.selection import CLASH, Selection
from warchest.referee.submission import Submission, is_lone_table, read_submitted
from warchest.referee.submitted_sheet import SubmittedSheet
from warchest.referee.turn_status import setup_errors
from warchest.referee.typed_rows import order_rows, typed_rows
from warchest.sheets.check import Verdict, judge
from warchest.sheets.model.grid import Grid
from warchest.sheets.model.headers import ORDERS
from warchest.sheets.parse.settings import PAST_BALANCES, PLAYER, Label
from warchest.sheets.parse.workbook import SheetReader
from warchest.sheets.planning.forecast import past_balances
from warchest_rules.engine.fog import is_foggy
from warchest_rules.engine.game import Game
from warchest_rules.engine.replay import replay
from warchest_rules.model.columns import Origin
from warchest_rules.model.findings import Finding
from warchest_rules.model.records import CampaignLog


@dataclass(frozen=True)
class _OnMaster(Verdict):
    """A verdict from the master's setup. Errors on the player's own setup sheets do not count."""

    @cached_property
    def setup_errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.rule is MASTER_IN_DOUBT]


def to_flag(selection: Selection, submission: Submission) -> Workbook:
    """Return the submitted file, with the verdict that its player may see."""
    inbox, file, sheet = selection.inbox, submission.file, submission.sheet
    if hashlib.sha256(data := file.read()).digest() != submission.digest:
        raise WarchestError("It has changed since it was checked. Check it again.")
    findings = inbox.file_findings(submission)
    if submission.workbook:
        workbook = submission.workbook.patchable()
    elif is_lone_table(file, package := read_submitted(file, data)):
        (grid,) = package.grids
        grid.name = next((f.origin.sheet for f in findings if f.origin), grid.name)
        workbook = _workbook_of_table(sheet.table.grid if sheet else grid, inbox.master)
    else:
        workbook = Workbook(package, judge(package.grids)).patchable()
    sent = workbook.verdict
    if sheet:
        joint, refusal = inbox.joint_with(sheet), selection.errors(sheet)
        seen = as_seen_by(sheet, sent, inbox.master, joint, findings, refusal)
        return replace(workbook, verdict=seen)
    # No order is judged, and each flag needs a cell to point to for the reason.
    first = next(iter(sent.book.tables.values()))
    top = Origin(first.grid.name, first.header_row)
    reasons = (replace(finding, origin=finding.origin or top) for finding in findings)
    return replace(workbook, verdict=sent.with_findings(reasons))


def _workbook_of_table(grid: Grid, master: Verdict) -> Workbook:
    """Return an .xlsx that has only this table of orders, and no findings."""
    from warchest.files.plain_copy import plain_copy

    book = SheetReader([grid])
    book.lines(book.grids[0], ORDERS)
    bare = replace(master, book=book, entry_rows={}, nation_sheets={}).with_findings([])
    return Workbook(read_package(plain_copy(bare)), bare, is_only_values=True)


def as_seen_by(
    sheet: SubmittedSheet,
    sent: Verdict,
    master: Verdict,
    joint: JointReplay,
    findings: Sequence[Finding],
    refusal: Sequence[Finding] = (),
) -> Verdict:
    """Return the verdict that the sheet's player may see.

    `findings` are the file's own, and `refusal` the errors for which `accept` would refuse it.
    """
    nation, name = sheet.nation, sheet.header.sheet
    log = as_numbered_in(sent, _seen_log(nation, master.game, joint))
    results, now = replay(master.game, log), log.turn
    shown = [*findings, *joint.findings_in(sheet, results)]
    shown += [f for f in results.findings if f.origin in sent.book.said_back]
    shown += [f for f in refusal if f.rule is MASTER_IN_DOUBT and setup_errors(master)]
    shown += [naming_payments(clash, results) for clash in _clashes(refusal, shown)]

    costs = dict(results.costs)
    played = {
        row.key: master.results.costs.get(row.origin, {}) for row in order_rows(master, nation)
    }
    past = (row for row in typed_rows(sheet.table, sheet.entries) if row.turn < now)
    costs |= {row.origin: played.get(row.key, {}) for row in past}
    figures = [figure for figure in results.figures if figure.nation == nation]

    book = sent.with_findings({(f.origin, f.message): f for f in shown}.values()).book
    others = sent.nation_sheets.keys() - {name}
    book.tables = {sheet: table for sheet, table in book.tables.items() if sheet not in others}
    labels = {PLAYER: nation, PAST_BALANCES: past_balances(master, nation)}
    return _OnMaster(
        master.game,
        sent.settings,
        book,
        log,
        replace(results, findings=[], figures=figures, costs=costs),
        # The drop-downs list these names, and the master's include what the fog hides.
        sent.vocabularies if is_foggy(master.game, master.log) else master.vocabularies,
        sent.entry_rows | sheet.entries,
        {name: nation},
        {name: Label(sheet.header, text) for name, text in labels.items()},
    )


def _seen_log(nation: str, game: Game, joint: JointReplay) -> CampaignLog:
    """Return what the nation's handout has, with its orders and plans and what it is given."""
    whole = joint.log
    known = known_to(nation, game, joint.current_turn)
    seen = with_gifts(nation, game, known, whole, joint.results)
    plans = (order for order in whole.orders if order.nation == nation and order.turn > whole.turn)
    return replace(seen, orders=[*seen.orders, *plans], last_turn=max(whole.turns_ordered[nation]))


def _clashes(refusal: Sequence[Finding], shown: Sequence[Finding]) -> list[Finding]:
    """Return a bare clash for each row that `accept` would refuse, if it shows no error yet."""
    explained = {finding.origin for finding in shown if finding.severity == "error"}
    rows = {f.origin: f for f in refusal if f.origin not in explained}
    return [replace(finding, rule=CLASH, message=CLASH.message) for finding in rows.values()]

"""Shortening the findings that a sheet's Check column shows. Reports keep their whole messages."""

import re
from collections.abc import Iterator
from dataclasses import replace
from string import Formatter

from warchest.sheets.annotate.turn_order import locked_turns
from warchest.sheets.check import Verdict
from warchest.sheets.parse.tables import SheetTable
from warchest_rules.collect import grouped
from warchest_rules.model.columns import Origin
from warchest_rules.model.findings import Finding, Level

# What a message on several rows says of one of them. The Cost column has the first too.
_OWN_COST = re.compile(r" \(this row: [^)]*\)")
_OWN_SHARE = re.compile(r" \(leaving this ship [^)]*\)")
_NOT_ABBREVIATED = r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])"  # As in St. Vincent.


def findings_shown(verdict: Verdict, table: SheetTable) -> dict[Origin | None, list[Finding]]:
    """Return the findings of a table's rows, with the messages that their flags show.

    A finding that several rows share is spelt out on the last. That is the row being typed, which
    is in view, and whose height a live sheet has just fitted.
    """
    found = list(_still_of_use(verdict, table))
    shown = []
    last = {_shared_part(finding): finding.origin for finding in found}
    for finding in found:
        if (origin := last[_shared_part(finding)]) and origin != finding.origin:
            pointer = f"same as row {origin.row}{''.join(_OWN_SHARE.findall(finding.message))}."
            finding = replace(finding, message=min(finding.message, pointer, key=len))
        shown.append(finding)
    return grouped(shown, lambda finding: finding.origin)


def _still_of_use(verdict: Verdict, table: SheetTable) -> Iterator[Finding]:
    """Yield a table's findings, top to bottom, without advice that nobody needs any more.

    An error keeps its fix even on a played turn, since it stands until it is fixed or waived.
    """
    for line in table.lines:
        is_entry = line.origin in verdict.entry_rows
        for finding in verdict.findings_by_row.get(line.origin, ()):
            is_played = is_entry and finding.turn is not None and finding.turn < verdict.log.turn
            is_waived = finding.severity == "note" and finding.rule.level is not Level.NOTE
            if is_waived or (is_played and finding.severity != "error"):
                finding = replace(finding, message=without_fix(finding))
            yield finding


def _shared_part(finding: Finding) -> tuple[object, ...]:
    """Return what is equal for the rows that share a finding.

    A limit that rows break together may suggest a fix for each row, of which one is enough.
    A clash stands for any error that a player may not see, so two of them need not be related.
    """
    if finding.rule.code == "clash":
        return (finding.origin,)
    is_joint = "these rows" in finding.rule.message
    message = without_fix(finding) if is_joint else finding.message
    message = _OWN_SHARE.sub("", _OWN_COST.sub("", message))
    return finding.rule.code, finding.severity, finding.nation, finding.turn, message


def bare(finding: Finding) -> Finding:
    """Return a finding at its shortest, for a row that has too many to show them whole."""
    return replace(finding, message=_OWN_COST.sub("", without_fix(finding)))


def without_fix(finding: Finding) -> str:
    """Return a message without its fix, which is the last of several sentences in its rule.

    The rule's own words are followed through the message, since a name may hold a full stop.
    """
    message, at = finding.message, 0
    fact, _, fix = finding.rule.message.rpartition(". ")
    if not fact:
        return message
    *earlier, last = (words for words, *_ in Formatter().parse(f"{fact}."))
    for words in earlier:
        if (found := message.find(words, at)) < 0:
            return message
        at = found + len(words)
    fix_starts = next(iter(Formatter().parse(fix)))[0]
    guard = _NOT_ABBREVIATED if last == "." and not fix_starts else ""
    end = re.compile(f"{guard}{re.escape(last)}(?= {re.escape(fix_starts)})").search(message, at)
    return message[: end.end()] if end else message


def turns_in_doubt(verdict: Verdict, table: SheetTable) -> set[Origin]:
    """Return the rows whose empty Turn continues a played turn, and may be meant for this one.

    They are not in doubt if a row below names a played turn, or if their turn is locked. A row
    that continues a later turn has a warning of its own.
    """
    nation, now = verdict.nation_sheets.get(table.grid.name), verdict.log.turn
    locked = locked_turns(verdict, nation) if nation else set()
    in_doubt, is_settled = set(), False
    for line in reversed(table.lines):
        if (entry := verdict.entry_rows.get(line.origin)) is None or entry.turn is None:
            continue
        if not entry.turn_continued:
            is_settled = entry.turn < now
        elif entry.turn < now and entry.turn not in locked and not is_settled:
            in_doubt.add(line.origin)
    return in_doubt

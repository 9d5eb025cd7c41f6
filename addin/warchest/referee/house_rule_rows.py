"""The house rules in a player's file, where workings and flags must cite the right rows."""

from collections.abc import Sequence
from dataclasses import replace

from warchest.referee.position import SetupRow
from warchest.sheets.check import Verdict
from warchest.sheets.model.headers import NOTE
from warchest.sheets.model.limits import MOST_HOUSE_RULES
from warchest.sheets.model.record_cells import Record
from warchest.sheets.parse.cells import as_text
from warchest.template.house_rules_sheet import HEADER_ROW
from warchest_rules.engine.game import HOUSE_RULES
from warchest_rules.engine.house.payments import PAYMENT_ON_TRUST
from warchest_rules.engine.results import Results
from warchest_rules.model.findings import Finding
from warchest_rules.model.house_rules import SHEET, HouseRule, TotalLimitRule
from warchest_rules.model.records import CampaignLog, Setup
from warchest_rules.text.wording import listed


def for_handout(master: Verdict, rules: Sequence[SetupRow]) -> list[Record]:
    """Return the rules with their Notes. Where it can, each keeps its row of the master."""
    records: list[Record] = []
    for (sheet, row), cells in ((rule.origin, rule.cells) for rule in rules if rule.origin):
        records += [{}] * (min(row, MOST_HOUSE_RULES) - HEADER_ROW - 1 - len(records))
        note = master.book.tables[sheet].get(row, NOTE)
        text = note if note is None or isinstance(note, str) else as_text(note)
        records.append(cells | ({NOTE: text} if text else {}))
    return records


def as_numbered_in(sent: Verdict, log: CampaignLog) -> CampaignLog:
    """Return the log with its house rules in the rows that a player's file has them in.

    If the file has other rules, it has a finding that says so, and the master's rows are cited.
    """
    ours, theirs = log.setup.rows(HouseRule), sent.log.setup.rows(HouseRule)
    if not ours or list(map(_essence, ours)) != list(map(_essence, theirs)):
        return log
    moved = [replace(rule, origin=own.origin) for rule, own in zip(ours, theirs, strict=True)]
    tables = {**log.setup.tables, HOUSE_RULES.record: moved}
    return replace(log, setup=Setup(tables))


def naming_payments(clash: Finding, seen: Results) -> Finding:
    """Return a clash that names the payments which the player has counted on trust, if any."""
    rows = {f.origin.row for f in seen.findings if f.rule is PAYMENT_ON_TRUST and f.origin}
    hint = f"The payment of {SHEET} row {listed(sorted(rows), 'or')} may have come short."
    return replace(clash, message=f"{hint} {clash.message}") if rows else clash


def _essence(rule: HouseRule) -> HouseRule:
    rule = replace(rule, used=()) if isinstance(rule, TotalLimitRule) else rule
    return replace(rule, origin=None, note="")

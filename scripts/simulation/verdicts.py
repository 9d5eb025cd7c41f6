"""The check that a handout gives the same verdict alone as against the master."""

import json
import re
from pathlib import Path
from typing import Any

from simulation.desk import Desk
from simulation.files import command, edited, read
from warchest.sheets.check import Verdict
from warchest.sheets.model.headers import EVENTS_SHEET
from warchest_rules.model.house_rules import PaymentRule

FileReport = dict[str, Any]
# A house rule may be in another row of a bare table, and only the master is told to change one.
_FOR_THE_REFEREE = re.compile(r"(?<=House rules row )\d+| Turn \w+ is locked: .*")


def reports(*arguments: object) -> dict[str, FileReport]:
    """Return what `warchest check` says of each file, by the file's name without its suffix."""
    files = json.loads(command("check", *arguments, "--format", "json").out)["files"]
    return {Path(file["path"]).stem: file for file in files}


def check_alone(desk: Desk, path: Path, against: FileReport) -> None:
    """Assert that a file gets the same verdict alone, but for the other nations' secrets."""
    nation = path.stem
    alone = _essence(reports(path)[nation], nation)
    if alone == _essence(against, nation):
        desk.counts["verdicts the same alone"] += 1
        return
    if any(finding["code"] == "master-in-doubt" for finding in against["findings"]):
        desk.counts["files that showed a mistake in the referee's events"] += 1
        return
    other = desk.copy()
    verdict = (workbook := read(other.master)).verdict
    current = {o for o, row in verdict.entry_rows.items() if (row.turn or 0) >= verdict.log.turn}
    secret = {e.origin for e in verdict.log.events if e.secret_of not in (None, nation)}
    secret |= {origin for origin in current if verdict.nation_of(origin) not in (None, nation)}
    other.master.write_bytes(edited(workbook, EVENTS_SHEET, [], secret & current))
    other.record([])
    if _is_paid_less_than_due(read(other.master).verdict, nation):
        desk.counts["verdicts that trusted a payment which fell short"] += 1
        return
    without = _essence(reports(path, "--against", other.master)[nation], nation)
    assert alone == without, f"{nation} alone: {alone}\nagainst the master: {without}"
    desk.counts["verdicts the same alone, but for secrets"] += 1


def _is_paid_less_than_due(master: Verdict, nation: str) -> bool:
    return any(
        isinstance(rule, PaymentRule)
        and (turn, to) == (master.log.turn, rule.payee)
        and to == nation
        and amount < rule.qty
        for turn, to, _, rule, amount, _ in master.results.effects
    )


def _essence(file: FileReport, nation: str) -> tuple[object, ...]:
    """Return the status, the errors' messages and the balances."""
    found = (f for f in file["findings"] if f["severity"] == "error")
    errors = sorted((f["code"], _FOR_THE_REFEREE.sub("", f["message"])) for f in found)
    figures = (f for f in file["figures"] if (f["nation"], f["turn"]) == (nation, file["turn"]))
    balances = {f["name"]: f["value"] for f in figures if f["name"].endswith((" left", " spent"))}
    return file["status"], errors, balances

"""Findings as the page gets them: by row and header, in place of a cell's address."""

from collections.abc import Iterable, Mapping

from warchest import report
from warchest.files.read.values import cell_of
from warchest.sheets.check import Verdict
from warchest.sheets.parse.tables import SheetTable
from warchest.web.api.session import Json
from warchest.web.api.wording import for_page
from warchest_rules.model.findings import Finding


def located(finding: report.Finding, tables: Mapping[str, SheetTable]) -> Json:
    row, column = cell_of(finding.cell) if finding.cell else (None, None)
    table = tables.get(finding.sheet or "")
    headers = (h for h, c in table.columns.items() if c == column) if table else iter(())
    return {
        "severity": finding.severity,
        "code": finding.code,
        "message": for_page(finding.message),
        "sheet": finding.sheet,
        "row": row,
        "header": next(headers, None),
    }


def of_verdict(verdict: Verdict, findings: Iterable[Finding]) -> list[Json]:
    return [located(verdict.locate(finding), verdict.book.tables) for finding in findings]

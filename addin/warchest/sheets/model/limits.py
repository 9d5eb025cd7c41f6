"""The limits on a workbook's size and on what we write, and the errors for passing them."""

from collections.abc import Mapping

from warchest.errors import WarchestError
from warchest.sheets.model.grid import CELL_HOLDS, Cell, address
from warchest_rules.model.findings import Finding, Level, Rule

MOST_BYTES = 20_000_000
MOST_UNPACKED_BYTES = 200_000_000
MOST_ROWS = 100_000
MOST_TURNS = 1_000
# These leave room for MOST_ROWS flagged rows, and bound the time and memory that reading takes.
MOST_NATIONS = 100
MOST_HOUSE_RULES = 1_000
MOST_NEW_RESOURCES = 12
MOST_SHEETS = 1_000
MOST_CELLS = 1_500_000
MOST_CHARACTERS = 50_000_000
MOST_AREAS = 200_000
MOST_FORMATS = 200_000
LONGEST_TEXT = 1_000_000
MOST_MARKUP = 10_000_000
LONGEST_FORMULA = 8_192
"""Excel's limit, with the `=`. It calls a file with a longer formula damaged."""

OVER_LIMIT = Rule(
    "over-limit",
    Level.REFUSAL,
    "{what}; the limit is {limit}. {cure}",
    why=f"A workbook may have {MOST_BYTES // 10**6} MB on disk, {MOST_UNPACKED_BYTES // 10**6} MB "
    f"unpacked, {MOST_ROWS:,} table rows, {MOST_TURNS:,} turns, {MOST_NATIONS} nations and "
    f"{MOST_HOUSE_RULES:,} house rules. With "
    f"the player's own sheets, it may have {MOST_SHEETS:,} sheets, {2 * MOST_ROWS:,} filled rows, "
    f"{MOST_CELLS:,} filled cells and {MOST_CHARACTERS:,} characters.",
    example="An order has 2026 in Turn.",
)


class UnreadableError(WarchestError):
    """The workbook cannot be checked. If the finding is on a cell, it gives its column's number."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message)
        self.finding = finding


def check_rows(count: int) -> None:
    """Refuse a workbook whose tables have too many rows."""
    if count > MOST_ROWS:
        what = f"The tables have {count:,} rows or more"
        cure = "Start a new workbook from the present position."
        raise UnreadableError(OVER_LIMIT.on_file(what=what, limit=f"{MOST_ROWS:,}", cure=cure))


def check_formulas(sheet: str, formulas: Mapping[Cell, str | None]) -> None:
    """Refuse to write a formula that is too long for Excel. The formulas have no `=`."""
    for cell, formula in formulas.items():
        if formula and _cut(formula, LONGEST_FORMULA - 1) != formula:
            raise WarchestError(
                f"Warchest's formula for {sheet}!{address(*cell)} would be longer than the "
                f"{LONGEST_FORMULA:,} characters that Excel allows. Look for a header or a setting "
                "with a long run of spaces, and type it again. If there is none, please report "
                "this, with the file."
            )


def cut_to_fit(text: str) -> str:
    """Return as much of a text as a cell of Excel holds."""
    return _cut(text, CELL_HOLDS)


def _cut(text: str, most: int) -> str:
    """Cut a text to a length as Excel counts it: in UTF-16, where an emoji is two characters."""
    if 2 * len(text) <= most:
        return text
    units = text.encode("utf-16-le", "surrogatepass")
    return text if len(units) <= 2 * most else units[: 2 * most].decode("utf-16-le", "ignore")

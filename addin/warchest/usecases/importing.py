"""Making a Concurrent_AA workbook from a TripleA game file."""

from dataclasses import dataclass

from warchest.errors import WarchestError
from warchest.files.input_file import InputFile
from warchest.files.workbook import Workbook
from warchest.sheets.model.headers import GAME_SHEET
from warchest.sheets.model.limits import UnreadableError
from warchest.template.workbook import unchecked_workbook
from warchest.triplea.importing import import_game
from warchest.triplea.losses import ROWS, rows_taken
from warchest.triplea.markup import WHERE_TO_LOOK
from warchest.usecases.creating import form_of

NOT_CARRIED_OVER = "Not carried over"
_FINDINGS_SHOWN = 3
_FEWEST_ROWS_OF_LOSSES = 12


@dataclass(frozen=True)
class ImportedWorkbook:
    """A new workbook, and what its referee should know about it."""

    data: bytes
    remarks: dict[str, list[str]]
    """Lines under their headings, shortened to fit a screen."""
    all_losses: list[str]
    """All that was not carried over. It is empty unless `remarks` had to shorten that list."""
    row_counts: dict[str, int]
    """By the name of the setup sheet."""


def import_triplea(
    xml: InputFile, name: str, live: bool = False, own_rules: bool = False
) -> ImportedWorkbook:
    """Return a legal workbook of the game, in the form that the new file's `name` asks for."""
    try:
        imported = import_game(xml.read(), xml.path, own_rules)
    except UnreadableError as refusal:
        cause = str(refusal).partition(". ")[0].rstrip(".")  # The advice after it is for workbooks.
        raise WarchestError(f"{xml.path}: {cause}. {WHERE_TO_LOOK}") from None
    workbook = Workbook.of(unchecked_workbook(imported.contents, *form_of(name, live)))
    verdict, tables = workbook.verdict, imported.contents.tables
    findings = [f"{verdict.place(f)}: {f.message}" for f in verdict.errors or verdict.findings]
    if verdict.errors:
        raise WarchestError(
            f"{xml.path}: Its workbook would not be legal, so none was made. {findings[0]}"
        )

    to_check = imported.doubts + findings[:_FINDINGS_SHOWN]
    if others := findings[_FINDINGS_SHOWN:]:
        to_check.append(f"And {len(others)} more, which `warchest check` shows.")
    losses = imported.losses.screenful(max(ROWS - rows_taken(to_check), _FEWEST_ROWS_OF_LOSSES))
    all_losses = imported.losses.lines()
    remarks = {NOT_CARRIED_OVER: losses, "Worth a look": to_check}
    return ImportedWorkbook(
        workbook.flagged()[0],
        {heading: lines for heading, lines in remarks.items() if lines},
        [] if losses == all_losses else all_losses,
        {sheet: len(rows) for sheet, rows in tables.items() if sheet != GAME_SHEET},
    )

"""Opening a file, with its news and what its user should know about it, and saving it."""

import re
from collections.abc import Iterator

from warchest.errors import WarchestError
from warchest.files.input_file import InputFile
from warchest.files.workbook import Workbook, open_workbook
from warchest.sheets.annotate import flag_styles, stale_flags
from warchest.sheets.annotate.dashboard_layout import DashboardLayout
from warchest.sheets.check import Verdict
from warchest.sheets.model.headers import CHECK, CHECKED_AS
from warchest.sheets.model.sheet_names import news_sheet_name
from warchest.sheets.parse.settings import HANDOUT
from warchest.usecases.drafting import Draft, Drafting
from warchest.usecases.typed_cells import text_of
from warchest.web.api.session import Json, OpenFile, Session
from warchest.web.api.views import view_of
from warchest.web.api.wording import for_page
from warchest_rules.model.columns import Origin
from warchest_rules.text.wording import counted

_OF_ORDERS = (
    "A CSV file has only orders, so it cannot be checked on its own. A player opens the handout, "
    "and pastes the rows into it. A referee opens the master, and adds the file as a submission."
)
_OF_MAP = "This is no workbook. If it is a TripleA map, import it to start a campaign."
_ADVICE = {".csv": _OF_ORDERS, ".tsv": _OF_ORDERS, ".xml": _OF_MAP}
_ERROR_FLAG = re.compile(rf"^{flag_styles.ERROR}: (.*\[([\w-]+)\])$", re.MULTILINE)
# Only its format marks a heading on the sheet. `referee/news.py` words them.
_HEADING = re.compile(r"Turn [^.!?\n]{1,60}|House rules|The last turn")
_MOST_QUOTED = 10


def open(session: Session, file: InputFile) -> Json:
    """Open a file. If it cannot be read, the one that was open stays open."""
    sent = _read(file)
    workbook = sent.patchable()
    opened = OpenFile(workbook.copy_name(file.name), Drafting(workbook))
    answer = {
        "file": InputFile.of(opened.name, workbook.package.data),
        "remarks": [
            *_on_values(workbook),
            *_on_unseen_errors(sent.verdict),
            *_on_unseen_gifts(sent.verdict, opened.player),
        ],
        "news": _news(workbook.verdict),
        "view": view_of(opened, {}, None),
    }
    session.opened = opened
    return answer


def save(session: Session, draft: Draft) -> Json:
    file = session.file
    file.drafted(draft)  # This refuses a sheet that is not the player's.
    session.progress(f"Saving {file.name}", None)
    data, remarks = file.drafting.saved(draft)
    return {"file": InputFile.of(file.name, data), "remarks": list(map(for_page, remarks))}


def _read(file: InputFile) -> Workbook:
    try:
        return open_workbook(file)
    except WarchestError:
        if (advice := _ADVICE.get(file.suffix.lower())) and not file.read().startswith(b"PK"):
            raise WarchestError(f"{file.name}: {advice}") from None
        raise


def _on_values(workbook: Workbook) -> Iterator[str]:
    """Yield a remark if formulas are lost, or if the verdict rests on their stored results."""
    if workbook.is_only_values:
        yield (
            "Warchest cannot edit this kind of file, so it will be saved as an .xlsx of its values "
            "alone. To keep your formulas and formats, save it as .xlsx, and open that."
        )
    cells = [
        f"{header} in row {row} of {name}"
        for name, table in workbook.verdict.book.tables.items()
        for row, column in table.grid.formulas
        if row > table.header_row
        for header, at in table.inputs.items()
        if at == column
    ]
    if cells:
        yield (
            f"The tables have {counted(len(cells), 'formula')}, such as {cells[0]}. This page uses "
            "the results that your spreadsheet program stored, and does not calculate them again."
        )


def _on_unseen_errors(verdict: Verdict) -> Iterator[str]:
    """Quote the errors that a player's file came flagged with, and which only the master shows."""
    found = {(error.origin, error.rule.code) for error in verdict.errors}
    unseen = [
        f"Row {row} of {name} came with an error that this check cannot see. Only the referee's "
        f"master may show it, so it may still stand, and saving removes its flag: {for_page(text)}"
        for name, table in verdict.book.tables.items()
        for row in table.body
        if table.get(row, CHECKED_AS) in (None, stale_flags.checked_as(table, row))
        for text, code in _ERROR_FLAG.findall(text_of(table.get(row, CHECK)))
        if (Origin(name, row), code) not in found
    ]
    yield from unseen[:_MOST_QUOTED]
    if more := unseen[_MOST_QUOTED:]:
        yield f"The file has {len(more)} more of those. Your spreadsheet program shows them."


def _on_unseen_gifts(verdict: Verdict, player: str | None) -> Iterator[str]:
    """Yield a remark if a player's unedited sheet shows more to spend than this check finds."""
    table = verdict.order_tables.get(player or "")
    if not player or not table or verdict.setup_errors:
        return
    if any(table.get(r, CHECKED_AS) != stale_flags.checked_as(table, r) for r in table.body):
        return
    cells = DashboardLayout.of(verdict.game, table).balances
    for resource in verdict.game.resources:
        shown = table.grid.get(*cells.get(name := f"{resource} Available", (0, 0)))
        found = verdict.value(player, verdict.log.turn, name)
        if isinstance(shown, int | float) and not isinstance(found, str) and shown > found:
            yield (
                f"The file came with {text_of(shown)} {resource} available, and this check finds "
                f"{found}. If an ally has given you the rest, add an expect row to count it here."
            )


def _news(verdict: Verdict) -> list[Json]:
    """Return the texts of a handout's sheet News, under their headings."""
    name, sections = news_sheet_name(verdict.nations), list[Json]()
    sheets = (g for g in verdict.book.grids if g.name == name and HANDOUT in verdict.labels)
    rows = (row for grid in sheets for number, row in grid.rows.items() if number > 1)
    for text in (text_of(row[1]) for row in rows if 1 in row):
        if not sections or (sections[-1]["texts"] and _HEADING.fullmatch(text)):
            sections.append({"heading": text, "texts": []})
        else:
            sections[-1]["texts"].append(text)
    return sections

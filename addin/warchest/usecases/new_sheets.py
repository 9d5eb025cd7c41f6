"""Drawing a sheet that a workbook lacks, in a donor workbook from which it can be copied."""

from warchest.errors import WarchestError
from warchest.files.patch import markup
from warchest.files.patch.package_copy import copy_of
from warchest.files.read.archive import part_key
from warchest.files.read.reader import Package, read_package
from warchest.files.read.xlsx import links_part
from warchest.sheets.battles import is_live
from warchest.sheets.check import Verdict
from warchest.sheets.model import headers
from warchest.sheets.model.record_cells import Record
from warchest.sheets.parse.formats import newest
from warchest.template.contents import Contents
from warchest.template.workbook import unchecked_workbook
from warchest.usecases.editable_sheets import EditableSheet
from warchest_rules.text.wording import quoted


def donor_of(sheet: EditableSheet, verdict: Verdict) -> Package:
    """Return an empty workbook that has this sheet, without its chart, which cannot be copied."""
    nation: Record = {"Nation": sheet.nation or sheet.name}
    tables = {headers.NATIONS_SHEET: [nation] * (sheet.kind == "orders"), headers.GAME_SHEET: []}
    contents = Contents(newest(verdict.game), tables)
    donor = read_package(unchecked_workbook(contents, is_live(verdict)))
    if (part := donor.parts.get(sheet.name)) is None:
        raise WarchestError(f"There is no sheet called {quoted(sheet.name)}.")
    with copy_of(donor) as copy:
        if not copy.names.pop(part_key(links_part(part)), None):
            return donor
        with copy.editing(part) as root:
            root[:] = [child for child in root if markup.name_of(child) != "drawing"]
        return read_package(copy.saved())

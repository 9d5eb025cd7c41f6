"""Copying a drawn sheet into another workbook. openpyxl is the independent reader."""

from io import BytesIO

import openpyxl
import pytest

from files.released import released
from kit import members
from warchest.errors import WarchestError
from warchest.files.patch.drawn_sheet import with_drawn_sheet
from warchest.files.read.reader import read_package


@pytest.fixture(scope="module")
def donor():
    return read_package(released("flames-and-steel", "live", "handout").read_bytes())


def hand_made(*names):
    book = openpyxl.Workbook()
    book.active.title = "Mine"
    book.active["A1"].number_format = '0 "ships"'
    for name in names:
        book.create_sheet(name).print_area = "A1:B2"
    book.active = len(names)
    book.save(file := BytesIO())
    return read_package(file.getvalue())


def looks(sheet):
    styles = ("value", "number_format", "font", "fill", "border", "alignment")
    rules = [(str(f.sqref), r) for f in sheet.conditional_formatting for r in f.rules]
    cells = [cell for row in sheet["A1:L9"] for cell in row if cell.has_style]
    return (
        [repr(getattr(c, name)) for c in cells if c.data_type != "f" for name in styles],
        {k: (c.width, c.hidden, c.fill.fgColor.rgb) for k, c in sheet.column_dimensions.items()},
        [(cells, rule.formula, rule.dxf.font, rule.dxf.fill) for cells, rule in rules],
        [(str(rule.sqref), rule.formula1) for rule in sheet.data_validations.dataValidation],
        (sheet.freeze_panes, sheet.print_title_rows, str(sheet.merged_cells)),
    )


def test_a_copied_sheet_looks_as_it_did_and_the_others_keep_what_is_theirs(donor):
    data = with_drawn_sheet(hand_made("Drop-downs", "Starvation"), donor, "Prices")
    book = openpyxl.load_workbook(BytesIO(data))
    assert book.sheetnames == ["Mine", "Drop-downs", "Prices", "Starvation"]
    assert looks(book["Prices"]) == looks(openpyxl.load_workbook(BytesIO(donor.data))["Prices"])
    assert (book.active.title, book.active.print_area) == ("Starvation", "'Starvation'!$A$1:$B$2")
    assert book["Mine"]["A1"].number_format == '0 "ships"'
    assert b' cm="' not in members(data)["xl/worksheets/sheet4.xml"]


def test_a_sheet_of_that_name_is_never_replaced(donor):
    with pytest.raises(WarchestError, match="already has a sheet called Prices"):
        with_drawn_sheet(hand_made("PRICES"), donor, "Prices")

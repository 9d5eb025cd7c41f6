"""House rules typed into a live workbook, through the built VBA in the stand-in for Excel."""

from excel.samples import FIRST_ROW, NATION, xlsm


def test_a_typed_rule_is_said_back_and_reprices_an_order_at_once(excel):
    sheet = excel.open(xlsm(), "war.xlsm").sheets[NATION]
    rules = sheet.book.sheets["House rules"]
    sheet[f"A{FIRST_ROW}"].value = [1, "buy", "Armor", 2, "Karelia"]
    assert sheet[f"I{FIRST_ROW}"].value == 10
    rules["A6"].value = ["price", NATION, "Armor", -2]
    assert rules["K6"].value == "✓ OK: From the start, Russia pays 2 Credits less for each Armor."
    assert sheet[f"I{FIRST_ROW}"].value == 6

"""House rules typed into real Calc with key presses, and what its sheets then show."""

import pytest

from warchest.files.workbook import Workbook
from warchest.template import contents
from warchest.template.workbook import new_workbook
from warchest_rules.games.flames_and_steel import GAME

SHEET = "House rules"


@pytest.mark.parametrize("is_live", [False, True], ids=["plain", "live"])
def test_rules_and_a_new_resource_are_typed_and_reach_the_orders(keys, is_live):
    keys.open(new_workbook(contents.template(GAME), is_live))
    keys.type(SHEET, "A6", "price", "Germany", "Fighter", -1, None, None, 1, 2, None, "Me 109")
    keys.type(SHEET, "A7", "limit", None, "air; Carrier", 2)
    keys.type(SHEET, "A8", "resource", None, "Oil")
    keys.type(SHEET, "A9", "transfers", None, None, None, "EU", "Japan")
    assert keys.prompts == ["air; Carrier", "Oil"]
    keys.select("Prices", "E5")
    keys.press("ctrl+space", "ctrl+plus")
    keys.type("Prices", "E5", "Oil")
    keys.type("Prices", "E9", 2)
    keys.check()
    said = "✓ OK: From turn 1 to turn 2, Germany pays 1 PU less for each Fighter."
    assert keys.calc.values(SHEET, "K6:K6") == [[said]]

    top = Workbook.of(keys.save()).verdict.order_tables["Germany"].header_row + 1
    keys.type("Germany", f"A{top}", 1, "buy", "Fighter", 3, "Ruhr")
    keys.type("Germany", f"A{top + 1}", 1, "buy", "Medium tank", 1, "Berlin")
    keys.type("Germany", f"A{top + 2}", 1, "transfer", "EU", 2, "Japan")
    keys.select("Germany", f"A{top + 3}")
    assert keys.prompts == ["air; Carrier", "Oil"]
    if is_live:
        costs, flags = zip(*keys.calc.values("Germany", f"I{top}:J{top + 2}"), strict=True)
        assert costs == ("21 PU", "4 PU + 2 Oil", "2 EU")
        assert [flag.split()[-1] for flag in flags] == ["[over-house-limit]", "[overspent]", "OK"]
        assert "Oil: 0 available, 2 spent, -2 left" in keys.calc.values("Germany", "G1:G1")[0][0]
    else:
        shown = [cell for (cell,) in keys.calc.values("Germany", f"L1:L{top + 2}")]
        assert shown[-1] == "2 EU → 25 PU + 2 EU + 2 Oil"
        assert shown[2:5] == [56 - 25, 10, 4]
        assert shown[5].startswith("-2 Oil left. House limit: air/Carrier -1 │ Factories: Ruhr")

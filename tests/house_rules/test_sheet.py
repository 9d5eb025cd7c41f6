"""Reading the sheet: each row is said back, or flagged on the cell at fault."""

import pytest

from house_rules.worlds import AA, NAVAL, OIL, STEEL, WIF, played, sheets_of
from kit import Played
from warchest.sheets.annotate.flags import flag
from warchest_rules.model.columns import Origin

IMPOSSIBLE, IDLE = "impossible-house-rule", "warn:idle-house-rule"


def check_cell(result, row=2):
    return flag(result.verdict, Origin("House rules", row))


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [
        (
            "price | germany | destroyers | -1 | | | 3",
            "From turn 3, Germany pays 1 PU less for each Destroyer.",
        ),
        (
            "price | Germany, UK | air; Infantry | 2 | MP | | 3 | 5",
            "From turn 3 to turn 5, each of Germany and Britain pays 2 MP more for each air unit "
            "and Infantry.",
        ),
        (
            "limit | | Battleship; Carrier | 2",
            "From the start, every nation may buy at most 2 Battleship or Carrier a turn, counted "
            "together.",
        ),
        ("limit | Japan | sea | 0 | | | 2 | 2", "On turn 2, Japan may buy no sea units."),
        (
            "total limit | Japan | Carrier | 4 | | | | 9 | 1",
            "Up to and including turn 9, Japan may buy at most 4 Carrier in all. Counted as "
            "bought: 1.",
        ),
        (
            "income | Japan | | 5 | EU | Ruhr; Holland",
            "From the start, Japan earns 5 EU more a turn if it holds all of Ruhr and Holland.",
        ),
        (
            "payment | | | 2 | | Japan",
            "From the start, every other nation pays Japan 2 PU a turn, or what it has.",
        ),
        ("transfers | Japan | | | EU", "From the start, Japan may transfer EU to its allies."),
        ("resource | | Oil", "From the start, every nation has the new resource Oil."),
    ],
)
def test_a_sound_row_is_said_back(rule, sentence):
    result = played(STEEL, rule, sheets=OIL if "Oil" in rule else "")
    assert check_cell(result) == f"✓ OK: {sentence}"


@pytest.mark.parametrize(
    ("world", "rule", "found"),
    [
        (STEEL, "prize | | Fighter | 1", "A2 unknown-name"),
        (STEEL, "total | | Fighter | 1", "A2 unknown-name"),
        (STEEL, "| Germany | Fighter | 1", "A2 missing-value"),
        (STEEL, "price | Germany; Prussia | Fighter | 1", "B2 unknown-name"),
        (STEEL, "price | Axis | Fighter | 1", "B2 unknown-name"),
        (STEEL, "price | | Figther | 1", "C2 unknown-name"),
        (STEEL, "price | | IC | 1", "C2 unknown-name"),
        (STEEL, "limit | | Rockets | 1", "C2 unknown-name"),
        (STEEL, "limit | | | 1", "C2 missing-value"),
        (STEEL, "price | | Fighter", "D2 missing-value"),
        (STEEL, "limit | | Fighter", "D2 missing-value"),
        (STEEL, "income | Japan", "D2 missing-value"),
        (STEEL, "price | | Fighter | 1.5", "D2 bad-value"),
        (STEEL, "limit | | Fighter | -1", "D2 bad-value"),
        (STEEL, "payment | Japan | | 0 | | Britain", "D2 bad-value"),
        (STEEL, "price | | Fighter | 1 | Oil", "E2 unknown-name"),
        (STEEL, "income | | | 1 | | Atlantic", "F2 unknown-name"),
        (AA, "income | | | 1 | | Baltic", "F2 unknown-name"),
        (WIF, "income | | | 1 | | Paris", "F2 unknown-name"),
        (STEEL, "payment | Japan | | 1", "F2 missing-value"),
        (STEEL, "price | | Fighter | 1 | | | soon", "G2 bad-value"),
        (WIF, "price | | Fighter | 1 | | | | 3", "H2 bad-value"),
        (STEEL, "total limit | Japan | Fighter | 1 | | | | | many", "I2 bad-value"),
        (STEEL, "income | | Fighter | 1", f"C2 {IMPOSSIBLE}"),
        (STEEL, "transfers | | EU", f"C2 {IMPOSSIBLE}"),
        (STEEL, "transfers | | | 5", f"D2 {IMPOSSIBLE}"),
        (STEEL, "resource | | Oil | 5", f"D2 {IMPOSSIBLE}"),
        (STEEL, "limit | | Fighter | 1 | PU", f"E2 {IMPOSSIBLE}"),
        (STEEL, "price | | Fighter | 1 | | Ruhr", f"F2 {IMPOSSIBLE}"),
        (STEEL, "payment | Japan | | 1 | | Britain; Germany", f"F2 {IMPOSSIBLE}"),
        (STEEL, "payment | Japan | | 1 | | Japan", f"F2 {IMPOSSIBLE}"),
        (STEEL, "transfers | Japan | | | | Japan", f"F2 {IMPOSSIBLE}"),
        (STEEL, "price | | Fighter | 1 | | | 5 | 4", f"H2 {IMPOSSIBLE}"),
        (STEEL, "limit | | Fighter | 1 | | | | | 1", f"I2 {IMPOSSIBLE}"),
        (STEEL, "total limit | | Fighter | 1 | | | | | 1", f"I2 {IMPOSSIBLE}"),
        (STEEL, "total limit | Japan | Fighter | 1 | | | | | Britain: 1", f"I2 {IMPOSSIBLE}"),
        *(
            (STEEL, f"resource | | {n}", f"C2 {IMPOSSIBLE}")
            for n in ("pus", "Side", "Kind", "Note", "=1+1", "Rockets")
        ),
        (NAVAL, "resource | | Crew", f"C2 {IMPOSSIBLE}"),
        (STEEL, "price | | Fighter | 0", f"D2 {IDLE}"),
        (STEEL, "price | | Fighter | -1 | MP", f"E2 {IDLE}"),
        (STEEL, "income | | | 1 | | | 2026", f"G2 {IDLE}"),
        (WIF, "income | | | 1 | | | | JA39", f"H2 {IDLE}"),
        (STEEL, "price | | Fighter | 1 | PU; MP", f"E2 {IMPOSSIBLE}"),
        (STEEL, "transfers | | | | Oil\nresource | Germany | Oil", f"E2 {IDLE}"),
        (STEEL, "resource | | Oil", f"C2 {IDLE}"),
        (STEEL, "income | Japan | | 1 | Oil\nresource | Germany | Oil", f"E2 {IDLE}"),
        (STEEL, "income | | | 1 | Oil | | | 3\nresource | | Oil | | | | 4", f"E2 {IDLE}"),
    ],
)
def test_a_faulty_row_is_flagged_on_its_own_cell(world, rule, found):
    result = played(world, rule)
    assert result.findings == [f"House rules!{found}"]
    assert bool(result.verdict.setup_errors) == (IDLE not in found)


def test_a_rule_that_ends_before_its_item_is_on_sale_is_flagged():
    prices = "[Prices]\nItem | Class | BP | Turns | From turn\nJet | air | 5 | 1 | JF40"
    assert played(WIF, "limit | | air | 1 | | | | JF40", sheets=prices).findings == []
    assert played(WIF, "limit | | air | 1 | | | | ND39", sheets=prices).findings == [
        f"House rules!C2 {IDLE}"
    ]


def test_while_a_rule_is_faulty_no_order_is_called_legal():
    result = played(AA, "limit | | Armur | 0", "any | Russia | 1 | buy | Armor | 1 | Moscow")
    assert flag(result.verdict, Origin("Russia", 2)) == "? Unsure: fix House rules!C2 first."


@pytest.mark.parametrize(
    "sheet",
    [
        "[HOUSERULES]\nrule | quantity | item\nPRICES | -1 | fighters",
        "[House rule]\nOur rules\n\nItem | Qty | Rule | Nation\n\nFighter | \u22121 | price | all",
        "[House rules]\nRule|Nation|Item|Qty|Resource|Where\nprice|Every nation|Fighter|-1|-|-",
        "[House rules]\nRule|Item|Qty|From turn|Mine\nprice|Fighter|\uff0d\uff11|Turn 1|x",
    ],
)
def test_a_sheet_as_people_type_it_gives_the_same_price(sheet):
    result = STEEL.play("ok | Germany | 1 | buy | Fighter | 1 | Ruhr", sheets=sheet, format=2)
    assert result.figure("Germany", 1, "PU spent") == 7


@pytest.mark.parametrize(
    ("sheet", "found"),
    [
        ("[House rles]\nRule | Item | Qty\nlimit | Fighter | 0", "House rles!A1 misspelt-sheet"),
        (
            "[House rules]\nRule | Item | Qty | Untill turn\nlimit | Fighter | 0 | 3",
            "House rules!D1 misspelt-column",
        ),
        (
            "[House rules]\nlimit | | Fighter | 0\nRule | Nation | Item | Qty",
            "House rules!A1 row-above-header",
        ),
    ],
)
def test_a_slip_in_the_layout_is_an_error(sheet, found):
    assert Played(STEEL.sheets(sheets=sheet, format=2)).findings == [found]


def test_a_name_with_a_comma_can_be_listed():
    prices = "[Prices]\nItem | Class | BP | Turns\nBomber, heavy | air | 5 | 1\nJet | air | 5 | 1"
    result = played(WIF, "limit | | Bomber, heavy; Jet | 0", sheets=prices)
    assert check_cell(result).endswith("no nation may buy Bomber, heavy or Jet.")


def test_too_many_rules_or_resources_are_refused():
    sheets = sheets_of(AA, "income | | | 1\n" * 1001)
    assert [f.code for f in Played(sheets).report.findings] == ["over-limit"]
    rows = "".join(f"resource | | Ore {n}\nincome | | | 1 | Ore {n}\n" for n in range(13))
    assert played(AA, rows).findings == [
        f"House rules!C26 {IMPOSSIBLE}",
        "House rules!E27 unknown-name",
    ]


def test_it_says_when_a_unit_hides_its_class_and_how_to_name_that():
    assert check_cell(played(WIF, "limit | | infantry | 0")).endswith(
        'buy Infantry. It leaves out Militia: "infantry units" in Item would cover those too.'
    )
    for name in ("infantry units", "Infantry class"):
        result = played(WIF, f"limit | | {name} | 0", "any | France | SO39 | buy | Militia")
        assert check_cell(result).endswith("no nation may buy infantry units.")
        assert result.findings == ["France!D2 over-house-limit"]


def test_it_says_that_a_total_which_follows_another_starts_again():
    result = played(AA, "total limit | | Armor | 3 | | | | 2\ntotal limit | | Armor | 4 | | | 3")
    assert ["starts again" in check_cell(result, row) for row in (2, 3)] == [False, True]

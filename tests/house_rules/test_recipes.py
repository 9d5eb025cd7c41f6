"""Each recipe of the manual, typed into a new workbook's tables, does what the page says."""

import re

import pytest

from kit import ORDER_HEADER, ROOT
from simulation.files import plain_sheets
from warchest.files.workbook import Workbook
from warchest.sheets.parse.text_rows import parse_rows
from warchest.template.contents import Contents, template
from warchest_rules.catalog import games

PAGE = (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^### (.*)\n((?:(?!#).*\n)*)", PAGE, re.MULTILINE))


def tables_of(recipe):
    for table in re.findall(r"(?:^\|.*\n)+", recipe, re.MULTILINE):
        top, _, *rows = parse_rows(re.sub(r"^\||\|$", "", table, flags=re.MULTILINE))
        yield [{h: v for h, v in zip(top, row, strict=False) if v is not None} for row in rows]


def follow(title, orders="", turn=None, events=()):
    """Return the report, with the recipe and without it. Orders start with their nation."""
    named = re.match(r"\s*In (.*?),", RECIPES[title])[1]
    (game,) = (game for game in games().values() if named in game.title)
    plain = template(game).plus({"Events": list(events)})
    plain = plain.plus({"Game": [{"Setting": "Turn", "Value": turn}] if turn else []})
    settings = {row["Setting"]: row for row in plain.tables["Game"]}
    plain.tables["Game"][:] = settings.values()
    for nation, *row in parse_rows(orders):
        plain = plain.plus({nation: [dict(zip(ORDER_HEADER, row, strict=False))]})
    rules, *columns = tables_of(RECIPES[title])
    tables = plain.tables | {"House rules": rules}
    for rows, (sheet, key) in zip(
        columns, [("Nations", "Nation"), ("Prices", "Item")], strict=False
    ):
        typed = {row[key]: row for row in rows}
        tables[sheet] = [row | typed.get(row[key], {}) for row in tables[sheet]]
    ruled, unruled = (Workbook.of(plain_sheets(c)).verdict for c in (Contents(game, tables), plain))
    assert [f for f in ruled.findings if f.origin.sheet == "House rules"] == []
    return ruled.report(""), unruled.report("")


def errors(report):
    return [(f.nation, f.turn, f.code) for f in report.findings if f.severity == "error"]


def gains(reports, nation, name, *turns):
    return [reports[0].figure(nation, t, name) - reports[1].figure(nation, t, name) for t in turns]


def test_a_national_discount():
    orders = "".join(f"Germany | {turn} | buy | Submarine | 2 | Baltic\n" for turn in (2, 3))
    assert gains(follow("A national discount", orders, 3), "Germany", "PU spent", 2, 3) == [0, -2]


def test_a_unit_that_one_nation_alone_may_build():
    nations = template(games()["flames-and-steel"]).tables["Map"]
    homes = {row["Owner"]: row["Territory"] for row in reversed(nations) if "Owner" in row}
    orders = "".join(
        f"{n} | 1 | buy | Torpedo bomber | 1 | {homes[n]}\n" for n in ("Japan", "Germany")
    )
    ruled, _ = follow("A unit that one nation alone may build", orders)
    assert errors(ruled) == [("Germany", 1, "over-house-limit")]
    assert [f.nation for f in ruled.figures if f.name == "limit free"] == [
        n for n in template(games()["flames-and-steel"]).nations if n != "Japan"
    ]


def test_a_cap_on_battleships():
    orders = "".join(
        f"Germany | {t} | buy | Carrier | {n} | Baltic\n" for t, n in [(1, 2), (2, 1), (3, 1)]
    )
    ruled, _ = follow("A cap on battleships", orders, 3)
    assert errors(ruled) == [("Germany", 1, "over-house-limit"), ("Germany", 3, "over-total-limit")]


def test_an_objective_bonus():
    capture = {"Turn": 2, "Event": "capture", "Nation": "Germany", "Where": "Karelia"}
    reports = follow("An objective bonus", turn=2, events=[capture])
    assert gains(reports, "Germany", "Credits income", 1, 2) == [0, 5]


def test_a_bid():
    reports = follow("A bid", turn=2)
    assert gains(reports, "Germany", "Credits available", 1, 2) == [6, 6]
    assert gains(reports, "Russia", "Credits available", 1, 2) == [-6, -6]


def test_reparations():
    reports, turns = follow("Reparations", turn="JA40"), ("ND39", "JF40", "MA40", "MJ40", "JA40")
    assert gains(reports, "Germany", "BP available", *turns) == [0, 2, 2, 2, 0]
    assert gains(reports, "France", "BP available", *turns) == [0, -2, -2, -2, 0]


def test_lend_lease():
    orders = (
        "United States | 1 | transfer | | 10 | Russia\nRussia | 1 | transfer | | 1 | United Kingdom"
    )
    reports = follow("Lend-lease", orders)
    assert errors(reports[0]) == [("Russia", 1, "no-transfers-rule")]
    assert gains(reports, "Russia", "Credits available", 1) == [10]


def test_oil_as_a_new_resource():
    orders = """
        Germany | 1 | buy      | Medium tank | 3 | Ruhr
        Japan   | 2 | transfer | Oil         | 2 | Germany
        Germany | 2 | buy      | Battleship  | 3 | North Sea
    """
    ruled, _ = follow("Oil as a new resource", orders, 2)
    assert [ruled.figure("Germany", turn, "Oil left") for turn in (1, 2)] == [1, 1 + 5 + 2 - 9]
    assert errors(ruled) == [("Germany", 2, "overspent")]


@pytest.mark.parametrize("title", RECIPES)
def test_every_recipe_has_its_test(title):
    assert f"test_{re.sub('[ -]', '_', title.lower())}" in globals()

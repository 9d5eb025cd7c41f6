"""The opening position of a simulated campaign: a game's template, for a few of its nations."""

from random import Random

from simulation.files import plain_sheets
from simulation.house_rules import NEW_RESOURCE, random_rules
from warchest.files.workbook import Workbook
from warchest.sheets.model.headers import GAME_SHEET, HOUSE_RULES_SHEET, NATIONS_SHEET
from warchest.sheets.model.record_cells import Record
from warchest.template.contents import Contents, template
from warchest_rules.engine.game import Game
from warchest_rules.model.columns import OneOf, YesNo, columns_of


def opening(game: Game, random: Random, players: int) -> Contents:
    """Return the template for some of its nations, with random rulings and house rules."""
    whole = template(game)
    nations = whole.tables[NATIONS_SHEET]
    chosen: list[Record] = []
    while len({row["Side"] for row in chosen}) < 2:
        chosen = sorted(random.sample(nations, min(players, len(nations))), key=nations.index)
    playing = {row["Nation"] for row in chosen}

    def kept(row: Record) -> Record:
        owners = (h for h in ("Owner", "Original owner") if row.get(h) in whole.nations)
        return row | {header: "Neutral" for header in owners if row[header] not in playing}

    tables = {
        sheet: [kept(row) for row in rows if row.get("Nation") in (None, *playing)]
        for sheet, rows in whole.tables.items()
    }
    tables[GAME_SHEET] += _rulings(game, random)
    while True:  # A ship may lie in a port that is gone, and so on.
        contents = Contents(game, tables)
        findings = Workbook.of(plain_sheets(contents)).verdict.findings
        if not (faulty := {f.origin for f in findings if f.severity == "error"}):
            return _with_house_rules(contents, random)
        tables = {
            sheet: [row for number, row in enumerate(rows, 2) if (sheet, number) not in faulty]
            for sheet, rows in tables.items()
        }


def _with_house_rules(contents: Contents, random: Random) -> Contents:
    """Give two campaigns in three some house rules, with a new resource on Nations and Prices."""
    rules = random_rules(
        Workbook.of(plain_sheets(contents)).verdict, random, random.choice([0, 7, 12])
    )
    tables = contents.tables | {HOUSE_RULES_SHEET: rules}
    for sheet, amounts in ((NATIONS_SHEET, [0, 5, 20]), ("Prices", [0, 0, 0, 1])) if rules else ():
        tables[sheet] = [row | {NEW_RESOURCE: random.choice(amounts)} for row in tables[sheet]]
    return Contents(contents.game, tables)


def _rulings(game: Game, random: Random) -> list[Record]:
    rows: list[Record] = [{"Setting": "Campaign", "Value": "Simulated"}]
    for column in columns_of(game.rulings).values():
        if isinstance(kind := column.kind, YesNo | OneOf):
            words = kind.words if isinstance(kind, OneOf) else ("yes", "no")
            rows.append({"Setting": column.header, "Value": random.choice(words)})
    return rows

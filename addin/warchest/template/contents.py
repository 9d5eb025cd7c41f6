"""What goes into the tables of a new workbook: a game's template, or its example campaign."""

from dataclasses import dataclass, replace
from importlib.resources import files

from warchest.sheets.model import headers
from warchest.sheets.model.record_cells import Record
from warchest.sheets.parse.house_rules import with_new_resources
from warchest.sheets.parse.text_rows import parse_sheets
from warchest_rules.engine.game import Game
from warchest_rules.model.house_rules import TransfersRule
from warchest_rules.model.records import Order
from warchest_rules.model.transfers import ExpectByRule, TransferByRule

_SUBMITS = " submits"


@dataclass(frozen=True)
class Contents:
    """The records that fill a new workbook's tables."""

    game: Game
    tables: dict[str, list[Record]]
    """By the name of the sheet."""
    player: str | None = None
    """The one nation that gets a sheet, in a handout."""

    def __post_init__(self) -> None:
        rules = self.tables.get(headers.HOUSE_RULES_SHEET, ())
        object.__setattr__(self, "game", with_new_resources(self.game, rules))

    @property
    def orders(self) -> dict[str, type[Order]]:
        """The orders to offer. A handout has none that would need a house rule which it lacks."""
        rules = self.tables.get(headers.HOUSE_RULES_SHEET, ())
        if self.player is None or any(row.get("Rule") == TransfersRule.verb for row in rules):
            return self.game.orders
        orders = self.game.orders.items()
        return {verb: kind for verb, kind in orders if kind not in (TransferByRule, ExpectByRule)}

    @property
    def nations(self) -> list[str]:
        return [str(row["Nation"]) for row in self.tables[headers.NATIONS_SHEET]]

    def plus(self, more: dict[str, list[Record]]) -> "Contents":
        """Return a copy with these records added to their sheets."""
        sheets = self.tables | more
        return replace(self, tables={s: self.tables.get(s, []) + more.get(s, []) for s in sheets})


def template(game: Game) -> Contents:
    """Return a game's setup, with no turn played."""
    return Contents(game, _load(game, "template.txt"))


def example(game: Game) -> Contents:
    """Return the example campaign's master, with the turns played so far."""
    played = _load(game, "example.txt")
    return template(game).plus({s: rows for s, rows in played.items() if not s.endswith(_SUBMITS)})


def submissions(game: Game) -> dict[str, Contents]:
    """Return each player's copy of the example: the master, and that nation's new orders."""
    master = example(game)
    sections = _load(game, "example.txt")
    return {
        nation: master.plus({nation: sections[nation + _SUBMITS]})
        for nation in master.nations
        if nation + _SUBMITS in sections
    }


def _load(game: Game, name: str) -> dict[str, list[Record]]:
    """Read the tables from a text file in the game's folder."""
    sheets = parse_sheets(files(game.package).joinpath(name).read_text(encoding="utf-8"))
    return {
        sheet: [
            {str(h): v for h, v in zip(top, row, strict=False) if v is not None} for row in rows
        ]
        for sheet, (top, *rows) in sheets.items()
    }

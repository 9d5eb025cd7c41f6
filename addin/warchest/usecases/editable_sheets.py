"""The sheets of a workbook that hold a table, and what goes in each of their columns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from warchest.sheets.check import Verdict
from warchest.sheets.model import headers
from warchest.sheets.model.headers import Headers
from warchest.sheets.model.sheet_names import sheet_names
from warchest.sheets.parse.settings import BASICS, EXTRAS
from warchest_rules.engine.game import HOUSE_RULES, Game, SetupSheet
from warchest_rules.model.columns import Column, Kind, Row, Text, TurnName, Whole, columns_of
from warchest_rules.model.house_rules import BY_VERB
from warchest_rules.model.records import Dated, Entry
from warchest_rules.text.names import Names
from warchest_rules.text.synonyms import TERMS

_TURN = Column("Turn", TurnName(), "Empty: the same turn as the row above.")
_ANNOUNCE = Column(headers.ANNOUNCE, Text(), "Goes into every player's news.")
_KINDS_OF_BASICS: dict[str, Kind] = {"Game": Text(), "Format": Whole()}


class Verb(NamedTuple):
    """An order, an event, a house rule or a setting, with the columns that it uses."""

    about: str
    columns: Mapping[str, Column]


@dataclass(frozen=True)
class EditableSheet:
    """What one sheet's table may hold. The workbook may not have the sheet yet."""

    name: str
    kind: Literal["orders", "events", "battles", "rules", "settings", "setup"]
    about: str
    headers: Headers
    columns: Mapping[str, Column]
    """Those that are the same in every row."""
    verb_column: str | None = None
    verbs: Mapping[str, Verb] = field(default_factory=dict)
    nation: str | None = None

    def verb_names(self) -> Names:
        return Names(self.verbs, TERMS)

    def kind_of(self, header: str, verb: str | None) -> Kind:
        """Return how a cell is read in a row with this verb."""
        if column := (self.verbs[verb].columns if verb else {}).get(header):
            return column.kind
        # A setup sheet's further columns are resources or years.
        is_further = header not in (*self.columns, *self.headers.visible) and self.kind == "setup"
        if header == "Qty" or is_further:
            return Whole()
        return self.columns[header].kind if header in self.columns else Text()


def editable_sheets(verdict: Verdict) -> dict[str, EditableSheet]:
    """Return the sheets by the names that they have, or would get if they are absent.

    An absent sheet that stands for default rows is left out: its first row would replace them all.
    """
    game, has_sheet = verdict.game, {n: sheet for sheet, n in verdict.nation_sheets.items()}
    names = sheet_names(game, verdict.nations) | has_sheet
    sheets = [orders_sheet(game, name, nation) for nation, name in names.items()]
    others = [*verdict.book.tables, *(grid.name for grid in verdict.book.grids)]
    with_defaults = {table.sheet for table in game.tables if table.default}
    for sheet in fixed_sheets(game):
        spellings = Names([sheet.name])
        found = (n for n in others if n not in verdict.nation_sheets and spellings.find(n))
        if (name := next(found, None)) or sheet.name not in with_defaults:
            sheets.append(replace(sheet, name=name or sheet.name))
    return {sheet.name: sheet for sheet in sheets}


def orders_sheet(game: Game, name: str, nation: str | None) -> EditableSheet:
    about = "One order on each row. Orders for later turns are plans."
    columns, verbs = {"Turn": _TURN}, _verbs(game.orders)
    return EditableSheet(name, "orders", about, headers.ORDERS, columns, "Order", verbs, nation)


def fixed_sheets(game: Game) -> Iterator[EditableSheet]:
    """Yield the sheets that are no nation's."""
    if record := game.battles:
        columns = {"Turn": _TURN} | _by_header(record)
        expected = headers.of_battles(record)
        yield EditableSheet(headers.BATTLES_SHEET, "battles", record.about, expected, columns)
    yield EditableSheet(
        headers.EVENTS_SHEET,
        "events",
        "The referee's record of what happened in play. A turn's events apply top to bottom.",
        headers.of_events(game),
        {"Turn": _TURN, headers.ANNOUNCE: _ANNOUNCE},
        "Event",
        _verbs(game.events),
    )
    yield _settings(game)
    yield from map(_setup, game.tables)


def _settings(game: Game) -> EditableSheet:
    basics = (Column(n, _KINDS_OF_BASICS.get(n, TurnName()), help) for n, help in BASICS.items())
    every = (*basics, *EXTRAS, *columns_of(game.rulings).values())
    return EditableSheet(
        headers.GAME_SHEET,
        "settings",
        "The turn, and your group's rulings where the rulebook is silent.",
        headers.SETTINGS,
        _by_header(Dated),
        "Setting",
        {column.header: Verb(column.help, {"Value": column}) for column in every},
    )


def _setup(table: SetupSheet) -> EditableSheet:
    expected, columns = headers.of_record(table.record), _by_header(table.record)
    if table is not HOUSE_RULES:
        return EditableSheet(table.sheet, "setup", table.about, expected, columns)
    verbs = {v: Verb(f"This rule {rule.about}.", _by_header(rule)) for v, rule in BY_VERB.items()}
    return EditableSheet(table.sheet, "rules", table.about, expected, columns, "Rule", verbs)


def _verbs(kinds: Mapping[str, type[Entry]]) -> dict[str, Verb]:
    return {verb: Verb(kind.about, _by_header(kind)) for verb, kind in kinds.items()}


def _by_header(record: type[Row]) -> dict[str, Column]:
    return {column.header: column for column in columns_of(record).values()}

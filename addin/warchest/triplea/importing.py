"""Turning a TripleA game into the rows of a Concurrent_AA workbook."""

from dataclasses import dataclass
from itertools import chain

from warchest.errors import WarchestError
from warchest.sheets.check import judge
from warchest.sheets.model import headers
from warchest.sheets.model.grid import Grid
from warchest.sheets.model.record_cells import Record
from warchest.template.contents import Contents
from warchest.triplea import board, capacities, own_rules, resources, units
from warchest.triplea.attachments import PLAYER, RULES
from warchest.triplea.losses import COLUMNS, Losses, shortened
from warchest.triplea.markup import load
from warchest.triplea.prices import prices
from warchest.triplea.source import Source
from warchest_rules.catalog import games
from warchest_rules.engine.game import Game

_GAME = "concurrent-aa"
_PIECES = ("Facilities", "Forces")
_POINTER = "This plays by Concurrent_AA's rules. For the map's own, import it with --own-rules."
_NOT_MODELLED = {
    "technology/technologies/techname": "technologies",
    "production/repairRule": "repairs",
    "territoryEffectList/territoryEffect": "terrain",
    "initialize/relationshipInitialize/relationship": "relationships",
    "gamePlay/sequence": "the sequence of play",
    "propertyList/property": "the game's properties",
}


@dataclass(frozen=True)
class Imported:
    """A new workbook's contents, and what could not be carried over into it."""

    contents: Contents
    losses: Losses
    doubts: list[str]
    """Lines on what was carried over, but may not be what the players expect."""


def import_game(data: bytes, name: str, with_own_rules: bool = False) -> Imported:
    """Turn a game file into a new workbook's contents. A refusal starts with the file's `name`."""
    game = games()[_GAME]
    try:
        source = Source(load(data), with_own_rules)
        if with_own_rules:
            source.resources = resources.names(source, game)
        else:
            cause = f"Resources besides {source.money}, which became Credits"
            source.losses.add(cause, *source.other_resources())
        priced = prices(source)
        price_rows = units.price_list(source, priced)
        tables = {
            headers.GAME_SHEET: _settings(source),
            headers.NATIONS_SHEET: board.nations(source),
            "Map": board.territories(source),
            "Prices": list(price_rows.values()),
            **dict(zip(_PIECES, units.placements(source, price_rows), strict=True)),
        }
        if with_own_rules:
            own_rules.carry_over(source, tables, priced)
            doubts = capacities.doubts(source, price_rows)
        else:
            doubts = [_infantry(tables["Prices"]), _POINTER]
        _drop_illegal_pieces(source, game, tables)
        _note_other_losses(source)
    except WarchestError as error:
        raise WarchestError(f"{name}: {error}") from None
    return Imported(Contents(game, tables), source.losses, doubts)


def _infantry(price_rows: list[Record]) -> str:
    infantry = [str(row["Item"]) for row in price_rows if row["Kind"] == "infantry"]
    guess = "Taken as infantry, which counts half toward a cap"
    return shortened(guess, infantry or ["no unit"], 2 * COLUMNS)


def _settings(source: Source) -> list[Record]:
    values: Record = {"First turn": source.first_turn, "Turn": source.first_turn}
    if name := " ".join(info.get("name") for info in source.root.all("info")):
        values["Campaign"] = f"TripleA: {name}"
    return [{"Setting": setting, "Value": value} for setting, value in values.items()]


def _drop_illegal_pieces(source: Source, game: Game, tables: dict[str, list[Record]]) -> None:
    """Check the rows with the game's own rules, and remove illegal forces and factories."""
    basics: list[Record] = [
        {"Setting": "Game", "Value": game.id},
        {"Setting": "Format", "Value": game.format},
    ]
    usual = {table.sheet: headers.of_record(table.record).inputs for table in game.tables}
    usual[headers.GAME_SHEET] = headers.SETTINGS.inputs
    sheets = tables | {headers.GAME_SHEET: [*basics, *tables[headers.GAME_SHEET]]}
    # Each further resource has a column of its own.
    columns = {
        name: list(dict.fromkeys(chain(usual.get(name, ()), *rows)))
        for name, rows in sheets.items()
    }
    grids = [
        Grid.from_rows(name, [columns[name], *(map(row.get, columns[name]) for row in rows)], top=0)
        for name, rows in sheets.items()
    ]
    verdict = judge([*grids, Grid(headers.EVENTS_SHEET)])
    illegal = {f.origin: f for f in verdict.errors if f.origin}
    for origin, finding in reversed(illegal.items()):
        if origin.sheet in _PIECES:
            row = tables[origin.sheet].pop(origin.row - 1)
            source.losses.add(f"Pieces that break the rule {finding.rule.code}", _described(row))


def _described(row: Record) -> str:
    if "Facility" in row:
        return f"the factory in {row['Territory']}"
    return f"{row['Qty']} {row['Item']} of {row['Nation']} in {row['Where']}"


def _note_other_losses(source: Source) -> None:
    """List the parts of the game that no sheet has a place for."""
    root, losses = source.root, source.losses
    for node in root.all("initialize/unitInitialize/heldUnits"):
        units = f"{node.integer('quantity')} {node['unitType']} of {node['player']}"
        losses.add("Units waiting to be placed", units)
    for player in source.players:
        if bid := source.integer_setting(f"{player} bid", 0):
            losses.add("Bids", f"{player} {bid}")
    losses.add("Attachments that a later one replaces", *source.attachments.replaced)
    kinds = source.attachments.other_kinds
    if source.own_rules:
        losses.add_minor("Other attachments", *(k for k in kinds if k not in (RULES, PLAYER)))
    else:
        losses.add("Other attachments, such as objectives that pay", *kinds)
    parts = (what for path, what in _NOT_MODELLED.items() if root.all(path))
    losses.add_minor("Other parts", *parts)

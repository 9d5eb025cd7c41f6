"""Reading the sheet House rules.

Its new resources are read before the other setup sheets, which get columns for them. The rules are
read last, since they use those sheets' names.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from warchest.sheets.model import headers
from warchest.sheets.model.grid import Value
from warchest.sheets.model.limits import (
    MOST_HOUSE_RULES,
    MOST_NEW_RESOURCES,
    OVER_LIMIT,
    UnreadableError,
)
from warchest.sheets.parse.cells import CellReader, as_error, as_text, split_names
from warchest.sheets.parse.rows import FAULTY, RowReader
from warchest.sheets.parse.tables import Line, SheetTable
from warchest.sheets.parse.workbook import SheetReader
from warchest_rules.collect import grouped
from warchest_rules.engine.game import HOUSE_RULES, Game
from warchest_rules.engine.house import checks
from warchest_rules.engine.house.checks import IMPOSSIBLE_HOUSE_RULE
from warchest_rules.engine.results import Results
from warchest_rules.model.columns import Declares, Ref, columns_of
from warchest_rules.model.house_rules import (
    BY_VERB,
    FOR_SALE,
    HELD,
    UNITS,
    VERBS,
    HouseRule,
    ItemRule,
    ResourceRule,
)
from warchest_rules.model.records import HOLDING, NATION, Nation, Priced, Setup
from warchest_rules.text import countries
from warchest_rules.text.names import Names, fold
from warchest_rules.text.synonyms import TERMS
from warchest_rules.text.wording import printable, quoted

HEADERS = headers.of_record(HOUSE_RULES.record)

_VERBS = Names(VERBS, TERMS)
_RESOURCE_NAME = re.compile(r"[^\W\d_][\w '.-]{0,29}")
_NOTHING = re.compile(r"[-\u2013\u2014]+|n/a", re.IGNORECASE)
_EVERY_NATION = re.compile(r"(all|any|each|every)(nations?|one|body)?|\*")
_LONGEST_NOTE = 200


def find(book: SheetReader, game: Game) -> SheetTable | None:
    """Return the sheet's table, if the workbook has one and its format reads it."""
    grid = book.sheet(HOUSE_RULES.sheet, HEADERS) if HOUSE_RULES in game.tables else None
    if len(lines := book.lines(grid, HEADERS)) > MOST_HOUSE_RULES:
        what, limit = f"There are {len(lines):,} house rules", f"{MOST_HOUSE_RULES:,}"
        cure = "List several nations or items in one row."
        raise UnreadableError(OVER_LIMIT.on_file(what=what, limit=limit, cure=cure))
    return book.tables.get(grid.name) if grid else None


def with_new_resources(game: Game, rows: Iterable[Mapping[str, Value]]) -> Game:
    """Return the game with the resources that these rows of House rules add."""
    new = Names()
    for name in (name for cells in rows for name in _resources_named(cells)):
        if not new.find(name) and not _why_no_resource(game, name):
            new.add(name)
            if len(list(new)) == MOST_NEW_RESOURCES:
                break
    return game.with_resources(new)


def _resources_named(cells: Mapping[str, Value]) -> list[str]:
    is_resource = _VERBS.find(as_text(cells.get("Rule", ""))) == ResourceRule.verb
    item = cells.get("Item", "")
    return split_names(item) if is_resource and isinstance(item, str) and not as_error(item) else []


def _why_no_resource(game: Game, name: str) -> str:
    """Return why a name cannot be a new resource's, if it cannot. One that is added already can."""
    if Names(game.added_resources).find(name):
        return ""
    if own := Names(game.resources, TERMS).find(name):
        return f"The game already has {own}"
    if not _RESOURCE_NAME.fullmatch(name):
        return "A resource's name starts with a letter, and has at most 30 letters and digits"
    for table in (t for t in game.tables if issubclass(t.record, Nation | Priced)):
        if header := headers.of_record(table.record).meant_by[name]:
            return f"{table.sheet} needs its column {header} for something else"
    return ""


def read(
    book: SheetReader, table: SheetTable, game: Game, setup: Setup, cells: CellReader, first: int
) -> list[HouseRule]:
    """Return the sound rules. `first` is the first turn, and `setup` has all the other sheets."""
    kinds = _learn_names(game, setup, cells, first)
    book.findings += table.check_above(
        lambda line: len(line.cells) > 1 and _VERBS.find(as_text(line.cells.get("Rule", "")))
    )
    rules, prices = [], setup.rows(Priced)
    for line in table.lines:
        row = RowReader(cells, _without_blanks_spelt_out(line, cells), book.findings)
        if rule := _read_rule(row, game, _note(table.get(line.origin.row, headers.NOTE))):
            rule = _with_units(rule, kinds, prices) if isinstance(rule, ItemRule) else rule
            errors = list(checks.check_row(rule, game.calendar))
            book.findings += errors
            rules += [] if errors else [rule]
    return rules


def _learn_names(game: Game, setup: Setup, cells: CellReader, first: int) -> dict[str, str]:
    """Learn what can be bought and held. Return each Kind or Class, by the name that means it."""
    vocabularies, for_sale, kinds = cells.vocabularies, Names(), {}
    for table in (table for table in game.tables if issubclass(table.record, Priced)):
        column = columns_of(table.record)["name"].kind
        assert isinstance(column, Declares | Ref)
        of_items = column.vocabularies if isinstance(column, Ref) else [column.vocabulary]
        for_sale.update(vocabularies.names(*of_items))
        vocabularies.homes[FOR_SALE] = table.sheet
    for kind, rows in grouped(setup.rows(Priced), lambda row: row.kind or "").items():
        unit = for_sale.exactly(kind)
        name = kind + UNITS if unit else kind
        if kind and not for_sale.exactly(name) and any(row.name != unit for row in rows):
            kinds[name] = kind
            for_sale.add(name, kind + UNITS, f"{kind} class", f"{kind} kind", f"all {kind}")
    places = game.start(setup, Results(first, turn=first)).owners()
    forms = countries.places(nation.name for nation in setup.rows(Nation))
    vocabularies.learn({FOR_SALE: for_sale, HELD: Names(places, forms)})
    return kinds


def _with_units(rule: ItemRule, kinds: Mapping[str, str], prices: list[Priced]) -> ItemRule:
    """Return a rule that knows which of its items are units, and which are Kinds or Classes."""
    named = frozenset(kinds[item] for item in rule.items if item in kinds)
    rule = replace(rule, units=frozenset(rule.items).difference(kinds), kinds=named)
    hidden = set(map(fold, rule.units))
    others = (r for r in prices if fold(r.kind or "") in hidden and not rule.covers(r.name, r.kind))
    by_kind = grouped(others, lambda row: row.kind or "").items()
    left_out = ((kind, tuple(dict.fromkeys(row.name for row in rows))) for kind, rows in by_kind)
    return replace(rule, left_out=tuple(left_out))


def _without_blanks_spelt_out(line: Line, cells: CellReader) -> Line:
    """Return a line without its dashes, and without a word such as `all` under Nation."""
    kept = {h: v for h, v in line.cells.items() if not _NOTHING.fullmatch(as_text(v))}
    typed = as_text(kept.get("Nation", ""))
    if _EVERY_NATION.fullmatch(fold(typed)) and not cells.vocabularies.names(NATION).find(typed):
        del kept["Nation"]
    return line._replace(cells=kept)


def _note(value: Value | None) -> str:
    text = printable(as_text(value)) if value is not None else ""
    return text if len(text) <= _LONGEST_NOTE else f"{text[:_LONGEST_NOTE]}..."


def _read_rule(row: RowReader, game: Game, note: str) -> HouseRule | None:
    if (verb := row.value(columns_of(HouseRule)["rule"])) is FAULTY:
        return None
    record = BY_VERB[verb]
    problems = [*_unused_cells(row, record), *_unusable_resources(row, game)]
    if split_names(row.line.cells.get("Resource", ""))[1:]:
        problems.append(("Resource", "A row has one Resource", "Give each its own row."))
    for header, problem, fix in problems:
        row.report(IMPOSSIBLE_HOUSE_RULE, header, problem=problem, fix=fix)
    return None if problems else row.record(record, note=note)


def _unused_cells(row: RowReader, record: type[HouseRule]) -> Iterator[tuple[str, str, str]]:
    """Yield the header, the problem and the fix of each cell that the rule would ignore."""
    used = {column.header for column in columns_of(record).values()}
    new = Names(_resources_named(row.line.cells))
    for header, value in row.line.cells.items():
        if header not in used and not (header == "Resource" and new.find(as_text(value))):
            problem = f"{quoted(record.verb)} does not use {header}"
            yield header, problem, f"Clear {quoted(as_text(value))}. This rule {record.about}."


def _unusable_resources(row: RowReader, game: Game) -> Iterator[tuple[str, str, str]]:
    for name in _resources_named(row.line.cells):
        problem = _why_no_resource(game, name)
        if other := row.cells.vocabularies.names(HOLDING).exactly(name):
            problem = problem or f"An adjust event could not tell it from {other}"
        if problem:
            yield "Item", problem, f"Choose another name than {quoted(name)}."
        elif not Names(game.added_resources).find(name):
            problem = f"House rules can add at most {MOST_NEW_RESOURCES} resources"
            yield "Item", problem, f"Remove {quoted(name)}."

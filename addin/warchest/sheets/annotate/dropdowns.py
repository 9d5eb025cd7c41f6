"""The hidden sheet that feeds the drop-downs. Every check brings it up to date with the setup.

Each list is a column: its key, its length, then its names.

The drop-downs of older workbooks are *silent*: their error message is off. Calc 25.2 then discards
any typed value that is not on the list. A host repairs those of ours by switching on `PROMPT`.
"""

import re
from collections.abc import Iterator, Mapping

from warchest.sheets.check import Verdict
from warchest.sheets.model.edits import Output, SheetEdits, SilentList
from warchest.sheets.model.formula_text import on_sheet
from warchest.sheets.model.grid import LAST_ROW, Area, Cell, Grid
from warchest.sheets.model.headers import DROP_DOWNS_SHEET
from warchest.sheets.parse.cells import as_text
from warchest.sheets.parse.settings import HANDOUT
from warchest_rules.engine.alliances import NOT_AN_ALLY
from warchest_rules.engine.game import HOUSE_RULES
from warchest_rules.engine.transfers import PROMISE_NOT_KEPT, TRANSFER_NOT_COVERED
from warchest_rules.model.columns import Kind, OneOf, Ref, Several, Steps, Text, YesNo, columns_of
from warchest_rules.model.house_rules import BY_VERB, LimitRule, ResourceRule
from warchest_rules.model.records import WAIVABLE, Entry, Priced, Waive, started
from warchest_rules.model.transfers import Transfer
from warchest_rules.text.names import Names

TITLE = "Warchest rewrites this sheet at every check."
_KEYS, _LENGTHS, _NAMES = 2, 3, 4  # Row numbers.

# What every drop-down says of a value that is not on its list. Excel allows 32 and 225 characters.
PROMPT_TITLE = "Not on the list"
PROMPT = (
    "Press Enter or click OK to keep what you typed. "
    "It is not on the list, but it may be right: the next check will tell you."
)
OF_HOUSE_RULES = ("Nation", "Item", "Resource", "Where")
"""The columns of House rules whose lists follow Rule."""
_ON_TRANSFERS = (TRANSFER_NOT_COVERED.code, PROMISE_NOT_KEPT.code, NOT_AN_ALLY.code)
# The shape of `source`. Functions and ranges are spelt differently in each program.
_SOURCE = re.compile(
    r'=?[\w.]+\([^,]+,0,(?P<at>[\w.]+\([\w.]+\([^,]+&":[^"]+",[^,]+,0\),1\))-1,'
    r"[\w.]+\([^,]+,1,(?P=at)\),1\)"
)


def source(owner: str, header: str) -> str:
    """Return the formula for a column's list. `owner` is an expression for the row's verb."""
    sheet = on_sheet(DROP_DOWNS_SHEET)
    at = f'IFERROR(MATCH({owner}&":{header}",{sheet}${_KEYS}:${_KEYS},0),1)'
    return f"=OFFSET({sheet}$A${_NAMES},0,{at}-1,INDEX({sheet}${_LENGTHS}:${_LENGTHS},1,{at}),1)"


def has_list(kind: Kind) -> bool:
    """Return True if a column of this kind gets a list on the hidden sheet."""
    return isinstance(kind, OneOf | Ref | Steps) or (isinstance(kind, Text) and bool(kind.offers))


def words(kind: Kind) -> list[str]:
    """Return the fixed words that a column of this kind takes. Most kinds have none."""
    if isinstance(kind, YesNo):
        return ["yes", "no"]
    return list(kind.words) if isinstance(kind, OneOf) else []


def nations_at_last_check(verdict: Verdict) -> set[str]:
    """Return the nations that the hidden sheet lists. One may have been renamed since."""
    return {
        str(cells[column])
        for grid in verdict.book.grids
        if grid.get(1, 1) == TITLE
        for column, key in grid.rows.get(_KEYS, {}).items()
        if key == f"{Waive.verb}:Nation"
        for row, cells in grid.rows.items()
        if row >= _NAMES and column in cells
    }


def refresh(verdict: Verdict, grid: Grid) -> SheetEdits:
    """Return the edits that rewrite the hidden sheet."""
    edits = SheetEdits(grid)
    lists: list[tuple[str, list[str]]] = [("nothing", [])]  # For a key that is not found.
    game = verdict.game
    # A player cannot change the setup. Handouts of format 1 keep the lists that they came with.
    tables = () if HANDOUT in verdict.labels and game.format > 1 else game.tables
    # Only older workbooks use the lists of paths and of the setup sheets.
    setup_sheets = [(table.sheet, table.record) for table in tables if table is not HOUSE_RULES]
    for owner, record in (*game.orders.items(), *game.events.items(), *setup_sheets):
        for spec in columns_of(record).values():
            if has_list(spec.kind):
                names = _items(verdict, spec.kind)
                is_bought = (owner, spec.header) == ("buy", "Item")
                lists.append(
                    (f"{owner}:{spec.header}", _allowed(verdict, names) if is_bought else names)
                )
    for verb, rule in BY_VERB.items() if HOUSE_RULES in tables else ():
        for spec in (c for c in columns_of(rule).values() if c.header in OF_HOUSE_RULES):
            is_new_name = rule is ResourceRule and spec.header == "Item"
            names = list(game.added_resources) if is_new_name else _items(verdict, spec.kind)
            lists.append((f"{verb}:{spec.header}", names))
    wanted: dict[Cell, Output] = {
        (row, column): None for row, cells in grid.rows.items() if row >= _KEYS for column in cells
    }
    for column, (key, names) in enumerate(lists, 1):
        wanted |= {(_KEYS, column): key, (_LENGTHS, column): max(len(names), 1)}
        wanted |= {(row, column): name for row, name in enumerate(names, _NAMES)}
    edits.write_all(wanted)
    return edits


def _allowed(verdict: Verdict, items: list[str]) -> list[str]:
    """Return the items without those that house rules now forbid to every nation with a sheet."""
    setup, now = verdict.log.setup, verdict.log.turn
    bans = [rule for rule in setup.rows(LimitRule) if not rule.qty and rule.holds_on(now)]
    kinds = {row.name: row.kind for row in started(setup.rows(Priced), now)} if bans else {}

    def is_allowed(item: str, nation: str) -> bool:
        return not any(ban.is_for(nation) and ban.covers(item, kinds.get(item)) for ban in bans)

    nations = verdict.nation_sheets.values() or verdict.nations
    return [item for item in items if any(is_allowed(item, nation) for nation in nations)]


def _items(verdict: Verdict, kind: Kind) -> list[str]:
    """Return what the drop-down of a column of this kind offers."""
    kind = kind.each if isinstance(kind, Steps | Several) else kind
    if isinstance(kind, Ref):
        names = verdict.vocabularies.names(*kind.vocabularies)
        is_beside_point = WAIVABLE in kind.vocabularies and Transfer.verb not in verdict.game.orders
        return [name for name in names if not (is_beside_point and name in _ON_TRANSFERS)]
    return list(verdict.vocabularies.names(*kind.offers)) if isinstance(kind, Text) else words(kind)


def is_ours(verdict: Verdict, sheet: str, found: SilentList) -> bool:
    """Return True if Warchest wrote this list, and the user has not changed its items or message.

    A copy in other cells counts too, unless it lists words like yes and no, as anybody might.
    """
    if found.message not in ("", PROMPT):
        return False
    formula = found.formula.replace(";", ",")
    if _SOURCE.fullmatch(formula.replace(" ", "")):
        return True
    items = formula.replace('"', "").split(",")
    entries: list[Mapping[str, type[Entry]]] = [verdict.game.orders, verdict.game.events]
    verbs = map(list, entries)
    # The silent lists were written before the verbs of format 2.
    released = ([verb for verb, kind in some.items() if kind.since == 1] for some in entries)
    return items in (*verbs, *released) or any(
        items == offered and _overlap(area, found.area)
        for area, offered in _word_lists(verdict, sheet)
    )


def _word_lists(verdict: Verdict, sheet: str) -> Iterator[tuple[Area, list[str]]]:
    """Yield the cells of a setup sheet or the Game sheet, each with the fixed words it offers."""
    if (table := verdict.book.tables.get(sheet)) is None:
        return
    if sheet == verdict.settings.turn_line.origin.sheet:
        kinds = {c.header: c.kind for c in columns_of(verdict.game.rulings).values()}
        for line in table.lines:
            if name := Names(kinds).find(as_text(line.cells.get("Setting", ""))):
                cell = line.origin.row, table.columns["Value"]
                yield Area(*cell, *cell), words(kinds[name])
    for setup in verdict.game.tables:
        for column in columns_of(setup.record).values() if Names([setup.sheet]).find(sheet) else ():
            if at := table.columns.get(column.header):
                yield Area(table.header_row + 1, at, LAST_ROW, at), words(column.kind)


def _overlap(one: Area, other: Area) -> bool:
    corner = max(one.top, other.top), max(one.left, other.left)
    return one.holds(*corner) and other.holds(*corner)

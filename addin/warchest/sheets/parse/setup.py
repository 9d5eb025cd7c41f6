"""Reading the setup sheets, and learning the names that they give."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from warchest.sheets.model import headers
from warchest.sheets.model.limits import MOST_NATIONS, OVER_LIMIT, UnreadableError
from warchest.sheets.parse.cells import CellReader, Vocabularies, as_text, split_names
from warchest.sheets.parse.rows import RowReader
from warchest.sheets.parse.skipped_rows import check_counted_totals, without_totals
from warchest.sheets.parse.tables import Line, SheetTable
from warchest.sheets.parse.workbook import SheetReader
from warchest_rules.catalog import waivable_codes
from warchest_rules.engine.game import HOUSE_RULES, Game, SetupSheet
from warchest_rules.mechanics.ownership import OWNER
from warchest_rules.model.columns import Declares, Row, Several, Text, columns_of
from warchest_rules.model.findings import Finding, Level, Rule, duplicate
from warchest_rules.model.records import NATION, RESOURCE, WAIVABLE, Holding, Setup
from warchest_rules.text.countries import NATIONS
from warchest_rules.text.names import Names, fold, one_typo_apart
from warchest_rules.text.synonyms import TERMS
from warchest_rules.text.wording import listed, quoted

SIMILAR_NAMES = Rule(
    "similar-names",
    Level.WARNING,
    "{typed} and {other} are counted as two different names. If they are the same {what}, "
    "spell them alike.",
    why="Where a name is typed on several rows, as with sides, sea zones and new prices, a mistake "
    "makes a new one.",
    example="One nation's side is Allies, and another's is Alies.",
)
NO_HOLDINGS = Rule(
    "no-holdings",
    Level.FAULT,
    "{game} keeps nothing on the Holdings sheet, so this row is not read. Put it on the setup "
    "sheet where it belongs, or remove it.",
    why="The opening position of this game is all on its other sheets.",
    example="A technology is listed on Holdings, not on Research.",
)

# Names that differ in a number or a lone letter, like Zone 12 and Team B, differ on purpose.
_NUMBERING = re.compile(r"\d+|\b[^\W\d]\b|\b[IVX]+\b")


def read_setup(book: SheetReader, game: Game) -> tuple[Setup, Vocabularies]:
    """Return the setup sheets' records, and all the names that orders and events may use.

    House rules is left empty. `house_rules` reads it.
    """
    tables: dict[SetupSheet, SheetTable] = {}
    lines: dict[SetupSheet, list[Line]] = {}
    for table in (table for table in game.tables if table is not HOUSE_RULES):
        required = table.sheet == headers.NATIONS_SHEET
        expected = headers.of_record(table.record)
        grid = book.required_sheet(table.sheet) if required else book.sheet(table.sheet, expected)
        if grid is None:
            continue
        found = lines[table] = without_totals(book.lines(grid, expected), expected.essential[0])
        if grid.name in book.tables:
            tables[table] = book.tables[grid.name]
        book.findings.extend(check_counted_totals(found, expected.essential[0]))
        if required and len(found) > MOST_NATIONS:
            what, cure = f"There are {len(found):,} nations", "Remove those that do not play."
            raise UnreadableError(OVER_LIMIT.on_file(what=what, limit=MOST_NATIONS, cure=cure))
    if all(table.sheet != headers.HOLDINGS_SHEET for table in game.tables):
        for line in book.lines(book.sheet(headers.HOLDINGS_SHEET), headers.of_record(Holding)):
            book.findings.append(line.finding(NO_HOLDINGS, "Item", game=game.title))

    # Tables refer to each other in both directions. Leaving a faulty row out can orphan a row that
    # was read before it, so go over them again until no more names are lost.
    faulty: set[tuple[str, str]] = set()
    while (latest := _SetupReader(game, lines, faulty)).lost - faulty:
        faulty = faulty | latest.lost
    book.findings.extend(latest.findings)
    latest.vocabularies.learn({"order": Names(game.orders), "event": Names(game.events)})
    cells = CellReader(game.calendar, latest.vocabularies)
    for table, on_sheet in tables.items():
        book.findings += on_sheet.check_above(partial(_is_record, cells, table))
    return latest.setup, latest.vocabularies


def _is_record(cells: CellReader, table: SetupSheet, line: Line) -> bool:
    """Return True if a row above the header reads as a record, and cannot be just a title."""
    kinds = (c.kind for c in columns_of(table.record).values() if c.header in line.cells)
    has_substance = len(line.cells) > 2 and any(not isinstance(k, Declares | Text) for k in kinds)
    return has_substance and RowReader(cells, line, []).record(table.record) is not None


class _SetupReader:
    """One reading of all the setup sheets. `lost` gets the names whose rows were all faulty."""

    def __init__(
        self, game: Game, lines: Mapping[SetupSheet, Sequence[Line]], faulty: set[tuple[str, str]]
    ) -> None:
        self.game, self.setup, self.vocabularies = game, Setup(), Vocabularies(faulty=faulty)
        self.findings: list[Finding] = []
        self.lost: set[tuple[str, str]] = set()
        self.vocabularies.learn(
            {
                RESOURCE: Names(game.resources, TERMS),
                WAIVABLE: Names(waivable_codes(game)),
                NATION: Names((), NATIONS),
                OWNER: Names((), NATIONS),
                "order": Names((), TERMS),
            }
        )
        for table in game.tables:
            self._declare(table, lines.get(table, ()))
        for table in game.tables:
            rows = self._read(table, lines.get(table, ()))
            default = None if table in lines else table.default
            self.setup.tables[table.record] = default(self.setup) if default else rows
            self._note_lost(table, rows)
            if table.vocabulary:
                # Nations also brings the names that are fixed by the rules, and stand on no sheet.
                home = None if table.sheet == headers.NATIONS_SHEET else table.sheet
                self.vocabularies.learn(table.vocabulary(self.setup), home)

    def _declare(self, table: SetupSheet, lines: Sequence[Line]) -> None:
        """Learn the new names in a table, before any row that refers to them is read."""
        for _, header, declares, several in _declaring(table):
            names = Names()
            first_seen: dict[str, Line] = {}
            for line in (line for line in lines if header in line.cells):
                value = line.cells[header]
                for name in split_names(value) if several else [as_text(value)]:
                    if names.find(name) is None:
                        names.add(name)
                        first_seen[name] = line
            self.vocabularies.learn({declares.vocabulary: names}, table.sheet)
            if declares.repeated or any("From turn" in line.cells for line in first_seen.values()):
                self.findings.extend(_check_similar(first_seen, header, declares.vocabulary))

    def _read(self, table: SetupSheet, lines: Sequence[Line]) -> list[Row]:
        cells = CellReader(self.game.calendar, self.vocabularies)
        rows: dict[object, Row] = {}
        for line in lines:
            reader = RowReader(cells, line, self.findings)
            if (row := reader.record(table.record, forgiving=table.keeps_faulty_rows)) is None:
                continue
            key = [getattr(row, name) for name in table.key]
            if (first := rows.setdefault(tuple(key) or line.origin, row)) is not row:
                header = columns_of(table.record)[table.key[0]].header
                what = listed(value for value in key if isinstance(value, str))
                self.findings.append(duplicate(row, header, what, first))
        return list(rows.values())

    def _note_lost(self, table: SetupSheet, rows: Sequence[Row]) -> None:
        for name, _, declares, several in _declaring(table):
            values = (getattr(row, name) for row in rows)
            kept = set(chain.from_iterable(values) if several else values)
            declared = self.vocabularies.names(declares.vocabulary)
            self.lost |= {(declares.vocabulary, n) for n in declared if n not in kept}


def _declaring(table: SetupSheet) -> Iterator[tuple[str, str, Declares, bool]]:
    """Yield each column of new names: its field, header, vocabulary, and if it takes several."""
    for name, column in columns_of(table.record).items():
        kind = column.kind.each if isinstance(column.kind, Several) else column.kind
        if isinstance(kind, Declares):
            yield name, column.header, kind, kind is not column.kind


def _check_similar(first_seen: Mapping[str, Line], header: str, what: str) -> Iterator[Finding]:
    """Warn of names that are only one typo apart."""
    # Names one typo apart become equal when at most one letter is dropped from each.
    earlier: dict[str, str] = {}
    for name, line in first_seen.items():
        key = fold(_NUMBERING.sub("", name))
        shortened = [key, *(key[:i] + key[i + 1 :] for i in range(min(len(key), 40)))]
        for other in dict.fromkeys(earlier[k] for k in shortened if k in earlier):
            if one_typo_apart(key, _NUMBERING.sub("", other)):
                names = {"typed": quoted(name), "other": quoted(other)}
                yield line.finding(SIMILAR_NAMES, header, what=what, **names)
        earlier.update(dict.fromkeys(shortened, name))

"""Finding a workbook's sheets by name, and reporting the ones that were meant to be read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from warchest.sheets.model import position_layout
from warchest.sheets.model.grid import Grid
from warchest.sheets.model.headers import ORDERS, Headers
from warchest.sheets.model.limits import UnreadableError, check_rows
from warchest.sheets.parse.tables import Line, SheetTable, find_table, header_cells, row_at
from warchest_rules.model.columns import Origin, Row
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.names import Names, fold, near_miss
from warchest_rules.text.wording import quoted

MISSING_SHEET = Rule(
    "missing-sheet",
    Level.REFUSAL,
    "There is no sheet called {sheet}. {hint}",
    why="Every Warchest workbook has the sheets Game, Nations and Events.",
    example="A spreadsheet that has nothing to do with Warchest lies in the folder being checked.",
)
AMBIGUOUS_SHEET = Rule(
    "ambiguous-sheet",
    Level.REFUSAL,
    "Both {first} and {second} could be the sheet {sheet}. Rename one of them.",
    why="Sheet names match whatever their letter case and spacing.",
    example='A workbook has the sheets "Soviet Union" and "SovietUnion".',
)
MISSPELT_SHEET = Rule(
    "misspelt-sheet",
    Level.FAULT,
    "The sheet {typed} is not read. Did you mean {sheet}? If it is your own, give it a less "
    "similar name.",
    why="Sheets of your own are left alone, but a misspelt one of ours would be read as empty.",
    example="A sheet is called Facilites.",
)
STRAY_ORDERS = Rule(
    "stray-orders",
    Level.FAULT,
    "The sheet {typed} has a table of orders, but is named for no nation, so they are not read. "
    "{hint}",
    why="A nation's orders stand on the one sheet that bears its name. To keep a draft in the "
    "workbook, delete the draft's header row.",
    example='A copy of a nation\'s sheet is called "Germany (2)".',
)
STRAY_EVENTS = Rule(
    "stray-events",
    Level.WARNING,
    "The sheet {typed} has a table of events, which is not read. Move them to the Events sheet.",
    why="All of a campaign's events stand on the one sheet called Events.",
    example='The referee carries on in a copy of the sheet, called "Events (2)".',
)


class SheetReader:
    """Hands out a workbook's sheets, and collects their tables and the findings on them."""

    def __init__(self, grids: Sequence[Grid]) -> None:
        self.grids = grids
        self.tables: dict[str, SheetTable] = {}
        """By the name that the sheet really has."""
        self.findings: list[Finding] = []
        self.said_back: dict[Origin | None, str] = {}
        """Each house rule in plain words."""
        self._claimed: set[str] = set()
        self._absent: dict[str, Headers | None] = {}

    def has_read_the_same(self, grids: Sequence[Grid]) -> bool:
        """Return True if `grids` has the same sheet names, and the very sheets read so far."""
        return len(grids) == len(self.grids) and all(
            old is new or (old.name == new.name and old.name not in self._claimed)
            for old, new in zip(self.grids, grids, strict=True)
        )

    def copy(self, grids: Sequence[Grid]) -> "SheetReader":
        """Return a reader that goes on from here, in a new version of the same sheets."""
        other = SheetReader(grids)
        other.tables, other.findings = dict(self.tables), list(self.findings)
        other.said_back = self.said_back
        other._claimed, other._absent = set(self._claimed), dict(self._absent)
        return other

    def sheet(self, name: str, expected: Headers | None = None) -> Grid | None:
        """Return the sheet of this name, if there is one. No sheet is handed out twice."""
        free = self._unread()
        found = [grid for grid in free if fold(grid.name) == fold(name)]
        spellings = Names([name])
        found = found or [grid for grid in free if spellings.find(grid.name)]
        if len(found) > 1:
            first, second = (quoted(grid.name) for grid in found[:2])
            raise UnreadableError(AMBIGUOUS_SHEET.on_file(first=first, second=second, sheet=name))
        if not found:
            self._absent[name] = expected
            return None
        self._claimed.add(found[0].name)
        return found[0]

    def _unread(self) -> list[Grid]:
        """Return the sheets not yet handed out, without Position, which is never input."""
        free = (grid for grid in self.grids if grid.name not in self._claimed)
        return [grid for grid in free if not position_layout.is_ours(grid)]

    def nation_sheets(self, names: Mapping[str, str]) -> dict[str, Grid]:
        """Return each nation's sheet, which has the name given for it here, or else its own.

        Exact names go first, so that no nation takes another's sheet as its plural.
        """
        exact = Names(grid.name for grid in self.grids)
        in_turn = sorted(names.items(), key=lambda item: not exact.exactly(item[1]))
        found = {nation: self.sheet(name) or self.sheet(nation) for nation, name in in_turn}
        return {nation: grid for nation in names if (grid := found[nation])}

    def required_sheet(self, name: str) -> Grid:
        if grid := self.sheet(name):
            return grid
        hint = "Is this a Warchest workbook? `warchest new` makes one."
        for grid in self.grids:
            if near_miss(grid.name, name):
                hint = f"Did you mean to give that name to {quoted(grid.name)}?"
        raise UnreadableError(MISSING_SHEET.on_file(sheet=name, hint=hint))

    def lines(self, grid: Grid | None, expected: Headers) -> list[Line]:
        """Find a sheet's table, and return its rows. An absent or empty sheet has none."""
        table = grid and find_table(grid, expected)
        return self.add(table) if table else []

    def add(self, table: SheetTable) -> list[Line]:
        """Check a table's header, count its rows against the limit, and return them."""
        self.tables[table.grid.name] = table
        self.findings += [*table.check_header(), *table.check_live_range()]
        check_rows(sum(len(each.lines) for each in self.tables.values()))
        return table.lines

    def check_other_sheets(self, nations: Iterable[str], events: Headers) -> Iterator[Finding]:
        """Report the unread sheets that look like ours. Call it after all of ours are read."""
        known = Names(nations)
        for grid in self._unread():
            typed = quoted(grid.name)
            if at := _find_header(grid, ORDERS, "Order", 3):
                hint = known.hint(grid.name, "Rename it, or add the nation to Nations.")
                yield STRAY_ORDERS.on(*at, typed=typed, hint=hint)
            elif meant := self._misspelt_as(grid):
                yield MISSPELT_SHEET.on(row_at(grid, 1), 1, typed=typed, sheet=meant)
            elif at := _find_header(grid, events, "Event", 4):
                yield STRAY_EVENTS.on(*at, typed=typed)

    def _misspelt_as(self, grid: Grid) -> str | None:
        """Return the absent sheet whose name this one misspells, or extends and has its table."""
        for name, expected in self._absent.items():
            if near_miss(grid.name, name) or (
                expected
                and fold(name) in fold(grid.name)
                and _find_header(grid, expected, expected.essential[0], 2)
            ):
                return name
        return None


def _find_header(grid: Grid, expected: Headers, key: str, least: int) -> tuple[Row, int] | None:
    """Return the row and column of the header `key`, in a row with `least` of a table's first 4."""
    # Every cell of a player's own sheets comes through here, so most must be dismissed quickly.
    stem = fold(key)[:-1]
    for number, row in grid.rows.items():
        if len(row) < least or stem not in fold("".join(v for v in row.values() if type(v) is str)):
            continue
        found = header_cells(row, expected)
        if key in found and len(found.keys() & set(expected.inputs[:4])) >= least:
            return row_at(grid, number), found[key][0]
    return None

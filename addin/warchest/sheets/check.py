"""Checking a workbook: read it, replay it, and say on which cell each finding stands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from warchest import report
from warchest.sheets.model import headers
from warchest.sheets.model.grid import Grid, address, plain_number
from warchest.sheets.model.limits import MOST_TURNS, UnreadableError
from warchest.sheets.model.sheet_names import sheet_names
from warchest.sheets.parse import house_rules
from warchest.sheets.parse.cells import CellReader, Vocabularies
from warchest.sheets.parse.formats import check_new_names
from warchest.sheets.parse.orders import EntryReader, EntryRow, ParsedSheets
from warchest.sheets.parse.settings import (
    HANDOUT,
    PLAYER,
    Label,
    Settings,
    read_rulings,
    read_settings,
)
from warchest.sheets.parse.setup import read_setup
from warchest.sheets.parse.tables import SheetTable
from warchest.sheets.parse.workbook import SheetReader
from warchest_rules.collect import grouped
from warchest_rules.engine.game import HOUSE_RULES, Game
from warchest_rules.engine.house.checks import check_idle
from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.engine.house.wording import said_back
from warchest_rules.engine.replay import replay
from warchest_rules.engine.results import Figure, Results
from warchest_rules.model.calendar import NUMBERED, Calendar
from warchest_rules.model.columns import UNKNOWN, Origin
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import CampaignLog, Nation
from warchest_rules.text.names import fold

NO_NATIONS = Rule(
    "no-nations",
    Level.REFUSAL,
    "The Nations sheet lists no nation. Add a row for each.",
    why="Every order and every balance belongs to a nation.",
    example="The rows of the Nations sheet were deleted.",
)


@dataclass(frozen=True)
class Verdict:
    """A checked workbook: what it says, what the replay gave, and where each row stands."""

    game: Game
    settings: Settings
    book: SheetReader
    log: CampaignLog
    results: Results
    vocabularies: Vocabularies
    entry_rows: dict[Origin, EntryRow]
    nation_sheets: dict[str, str]
    """The nation to which each sheet of orders belongs."""
    labels: dict[str, Label]
    _figures: dict[tuple[str, int], dict[str, list[Figure]]] = field(
        default_factory=dict, init=False, compare=False
    )

    @cached_property
    def findings(self) -> list[Finding]:
        """The findings of the reading and of the replay, by sheet, row and column."""
        position = {grid.name: number for number, grid in enumerate(self.book.grids)}

        def place(finding: Finding) -> tuple[int, ...]:
            origin = finding.origin
            return (position[origin.sheet], origin.row, self.column(finding)) if origin else ()

        return sorted([*self.book.findings, *self.results.findings], key=place)

    @cached_property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @cached_property
    def setup_errors(self) -> list[Finding]:
        """The faults on setup sheets and in events. With one, any verdict may be wrong.

        One in a battle counts only once its turn is over, since no order of that turn rests on it.
        """
        battles = self.battles_table and self.battles_table.grid.name

        def is_harmless(fault: Finding) -> bool:
            if fault.origin and fault.origin.sheet == battles:
                return fault.turn is not None and fault.turn >= self.log.turn
            return fault.origin in self.entry_rows and self.nation_of(fault.origin) is not None

        return [f for f in self.errors if f.rule.level is not Level.BREACH and not is_harmless(f)]

    @cached_property
    def findings_by_row(self) -> dict[Origin | None, list[Finding]]:
        return grouped(self.findings, lambda finding: finding.origin)

    def figures(self, nation: str, turn: int) -> dict[str, list[Figure]]:
        """Return a nation's figures on one turn, by folded name."""
        if (nation, turn) not in self._figures:
            own = (figure for figure in self.results.figures_on(turn) if figure.nation == nation)
            self._figures[nation, turn] = grouped(own, lambda figure: fold(figure.name))
        return self._figures[nation, turn]

    def value(self, nation: str, turn: int, name: str) -> int | float | str:
        """Return the value of a figure that has no place, such as `PU left`, or `unknown`."""
        if nation in self.results.unknown:
            return str(UNKNOWN)
        return plain_number(self.figures(nation, turn)[fold(name)][0].value)

    @property
    def nations(self) -> list[str]:
        return [nation.name for nation in self.log.setup.rows(Nation)]

    @property
    def is_players_file(self) -> bool:
        """Whether it is a handout, a player's named copy, or a submission checked on the master."""
        return HANDOUT in self.labels or PLAYER in self.labels

    @property
    def playing(self) -> list[str]:
        """The nations that have not left the game."""
        out = self.log.out_on(self.log.turn)
        return [nation for nation in self.nations if nation not in out]

    @property
    def order_tables(self) -> dict[str, SheetTable]:
        """Each nation's table of orders. One whose sheet is missing or empty has none."""
        tables, sheets = self.book.tables, self.nation_sheets.items()
        return {nation: tables[sheet] for sheet, nation in sheets if sheet in tables}

    @property
    def battles_table(self) -> SheetTable | None:
        """The table of the Battles sheet, if the workbook has one and reads it."""
        expected = self.game.battles and headers.of_battles(self.game.battles)
        return next((t for t in self.book.tables.values() if t.headers == expected), None)

    @property
    def errors_of_turn(self) -> list[Finding]:
        """The errors that stop the turn from ending. Earlier turns' illegal orders do not."""
        now = self.log.turn
        earlier = [f for f in self.setup_errors if f.turn is not None and f.turn < now]
        return earlier + [finding for finding in self.errors if finding.turn in (None, now)]

    @property
    def unsettled(self) -> list[Finding]:
        """The warnings that stop the turn from ending, such as on a battle not yet fought."""
        of_turn = (f for f in self.findings if f.turn == self.log.turn)
        return [f for f in of_turn if f.rule.holds_up_turn and f.severity == "warning"]

    @property
    def turn_label(self) -> int | str:
        return self.game.calendar.label(self.log.turn)

    def with_findings(self, findings: Iterable[Finding]) -> "Verdict":
        """Return the same workbook and figures, with these findings in place of its own."""
        book = self.book.copy(self.book.grids)
        book.findings = list(findings)
        return replace(self, book=book, results=replace(self.results, findings=[]))

    def nation_of(self, origin: Origin | None) -> str | None:
        """Return the nation on whose sheet of orders a row stands, if it does."""
        return self.nation_sheets.get(origin.sheet) if origin else None

    def locate(self, finding: Finding) -> report.Finding:
        """Return a finding in its public form, with its sheet and cell."""
        return public_finding(replace(finding, column=self.column(finding)), self.game.calendar)

    def column(self, finding: Finding) -> int:
        if finding.origin and (table := self.book.tables.get(finding.origin.sheet)):
            return table.column_of(finding.column)
        return finding.column if isinstance(finding.column, int) else 1

    def place(self, finding: Finding) -> str:
        """Return a finding's cell, such as `Germany!C12`."""
        located = self.locate(finding)
        return f"{located.sheet}!{located.cell}"

    @cached_property
    def public_figures(self) -> tuple[report.Figure, ...]:
        label = self.game.calendar.label
        return tuple(
            report.Figure(
                nation=f.nation,
                turn=label(f.turn),
                name=f.name,
                where=f.where,
                value=plain_number(f.value),
            )
            for f in self.results.every_figure
        )

    def report(self, path: str, with_figures: bool = True) -> report.Report:
        return report.Report(
            path=path,
            game=self.game.id,
            turn=self.turn_label,
            status=status_of(self.findings),
            findings=tuple(map(self.locate, self.findings)),
            figures=self.public_figures if with_figures else (),
        )


class _SetupSheets:
    """What the Game sheet and the setup sheets say."""

    def __init__(self, grids: Sequence[Grid]) -> None:
        self.book = SheetReader(grids)
        settings = read_settings(self.book)
        of_rules = house_rules.find(self.book, settings.game)
        typed = (line.cells for line in (of_rules.lines if of_rules else ()))
        self.settings = settings._replace(game=house_rules.with_new_resources(settings.game, typed))
        self.setup, vocabularies = read_setup(self.book, self.settings.game)
        self.nations = [nation.name for nation in self.setup.rows(Nation)]
        if not self.nations:
            raise UnreadableError(NO_NATIONS.on_file())
        self.cells = CellReader(self.settings.game.calendar, vocabularies)
        self.rulings, self.labels = read_rulings(self.book, self.settings, self.cells)
        if of_rules:
            self._read_house_rules(of_rules)
        self.parsed: ParsedSheets = {}
        """The sheets of orders and events that were last read with this setup."""

    def _read_house_rules(self, table: SheetTable) -> None:
        book, game, first = self.book, self.settings.game, self.settings.first_turn
        rows = house_rules.read(book, table, game, self.setup, self.cells, first)
        self.setup.tables[HOUSE_RULES.record] = rows
        rules = HouseRules(rows, game.resources)
        book.said_back = {rule.origin: said_back(rules, rule, game.calendar) for rule in rows}
        if HANDOUT not in self.labels:  # A handout has the rules that have ended, too.
            turns = range(first, first + MOST_TURNS)
            book.findings += check_idle(rules, self.setup, turns, game.calendar)


class Judge:
    """Checks one version of a workbook after another, and reads only the sheets that changed.

    A sheet counts as unchanged if it is the same `Grid` object, so no grid may be edited in place.
    """

    def __init__(self) -> None:
        self._setup: _SetupSheets | None = None

    def __call__(self, grids: Sequence[Grid]) -> Verdict:
        read = self._setup
        if read is None or not read.book.has_read_the_same(grids):
            read = self._setup = _SetupSheets(grids)
        book, settings, game = read.book.copy(grids), read.settings, read.settings.game

        entries = EntryReader(book, settings, read.cells, read.parsed)
        events = entries.events(book.required_sheet(headers.EVENTS_SHEET))
        own = book.nation_sheets(sheet_names(game, read.nations))
        orders = [order for nation, grid in own.items() for order in entries.orders(grid, nation)]
        events += entries.battles(game.battles) if game.battles else []
        book.findings.extend(book.check_other_sheets(read.nations, headers.of_events(game)))
        book.findings.extend(check_new_names(book, game))

        sheets = {grid.name: nation for nation, grid in own.items()}
        turns: dict[str, set[int]] = {nation: set() for nation in own}
        for origin, row in entries.rows.items():
            if origin.sheet in sheets and row.turn is not None:
                turns[sheets[origin.sheet]].add(row.turn)
        player = read.labels.get(PLAYER)
        log = CampaignLog(
            setup=read.setup,
            rulings=read.rulings,
            orders=orders,
            events=events,
            first_turn=settings.first_turn,
            turn=settings.turn,
            last_turn=max({settings.turn}.union(*turns.values())),
            turns_ordered={nation: frozenset(ordered) for nation, ordered in turns.items()},
            viewer=player.text if player and HANDOUT in read.labels else None,
        )
        results, names = replay(game, log), read.cells.vocabularies
        return Verdict(game, settings, book, log, results, names, entries.rows, sheets, read.labels)


def judge(grids: Sequence[Grid]) -> Verdict:
    """Read and replay a workbook. Raise `UnreadableError` if it cannot be checked at all."""
    return Judge()(grids)


def unreadable(path: str, cause: Finding) -> report.Report:
    """Return the report on a file that cannot be checked."""
    finding = public_finding(cause)
    return report.Report(
        path=path, game=None, turn=None, status="unreadable", findings=(finding,), figures=()
    )


def cause(error: UnreadableError) -> str:
    """Return why a workbook cannot be checked, in one line that names the cell if there is one."""
    finding = public_finding(error.finding)
    return f"{finding.sheet}!{finding.cell}: {error}" if finding.cell else str(error)


def status_of(findings: Iterable[Finding]) -> Literal["legal", "illegal"]:
    return "illegal" if any(finding.severity == "error" for finding in findings) else "legal"


def public_finding(finding: Finding, calendar: Calendar = NUMBERED) -> report.Finding:
    """Return a finding in its public form. It has a cell only if its column is a number."""
    origin, column = finding.origin, finding.column
    return report.Finding(
        code=finding.rule.code,
        severity=finding.severity,
        nation=finding.nation,
        turn=None if finding.turn is None else calendar.label(finding.turn),
        sheet=origin.sheet if origin else None,
        cell=address(origin.row, column) if origin and isinstance(column, int) else None,
        message=finding.message,
    )

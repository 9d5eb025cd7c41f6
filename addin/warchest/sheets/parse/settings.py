"""The Game sheet: which game and turn this is, and the group's rulings."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warchest.sheets.model import headers
from warchest.sheets.model.limits import MOST_TURNS, OVER_LIMIT, UnreadableError
from warchest.sheets.parse.cells import CellError, CellReader, Vocabularies, as_text
from warchest.sheets.parse.rows import FAULTY, RowReader
from warchest.sheets.parse.skipped_rows import without_totals
from warchest.sheets.parse.tables import Line
from warchest.sheets.parse.workbook import SheetReader
from warchest_rules.catalog import game_with_id, games
from warchest_rules.engine.game import FORMAT, Game
from warchest_rules.model.calendar import NUMBERED, Calendar
from warchest_rules.model.columns import (
    Column,
    Kind,
    Origin,
    Ref,
    Text,
    TurnName,
    Whole,
    columns_of,
)
from warchest_rules.model.findings import DUPLICATE_ROW, Level, Rule
from warchest_rules.model.records import NATION, Dated, Ruling
from warchest_rules.text.names import Names, near_miss
from warchest_rules.text.wording import quoted

BASICS = {
    "Game": "Which game this is. Leave it as it is.",
    "Format": "The version of the workbook's layout. Leave it as it is.",
    "First turn": "The turn that the setup sheets describe.",
    "Turn": "The turn now being ordered. Ending the turn raises it by one.",
}
CAMPAIGN, PLAYER, HANDOUT, PAST_BALANCES = "Campaign", "Player", "Handout", "Past balances"
EXTRAS = (
    Column(CAMPAIGN, Text(), "Optional: a name, so that no other campaign's file gets in.", None),
    Column(PLAYER, Ref(NATION), "Optional: whose copy this is.", blank=None),
    Column(HANDOUT, Text(), "Says which position was handed out. Leave it as it is.", blank=None),
    Column(PAST_BALANCES, Text(), "The player's, for Looking ahead. No rule reads them.", None),
)

BAD_GAME_SHEET = Rule(
    "bad-game-sheet",
    Level.REFUSAL,
    "{problem}",
    why="Nothing can be checked without the settings Game, Format, First turn and Turn. Each "
    "stands once on the Game sheet, and Turn is not before First turn.",
    example="Turn is empty on the Game sheet.",
)
NEWER_FORMAT = Rule(
    "newer-format",
    Level.REFUSAL,
    "This workbook has format {format}, and this Warchest reads up to {known}. Update Warchest.",
    why="A newer workbook may hold things that this version would overlook.",
    example="The referee has a later version of Warchest than the player.",
)


class Settings(NamedTuple):
    """The basic settings, without which no other sheet can be read."""

    game: Game
    first_turn: int
    turn: int
    turn_line: Line
    others: Sequence[Line]
    """The remaining rows, which may use names from the setup sheets."""


class Label(NamedTuple):
    """The value of one of the `EXTRAS`. They say whose workbook it is, and no rule reads them."""

    origin: Origin
    text: str


def game_names() -> Names:
    names = Names()
    for game in games().values():
        names.add(game.id, game.title, game.id.replace("-", " "))
    return names


def read_settings(book: SheetReader) -> Settings:
    """Read the Game sheet's basic settings. Raise `UnreadableError` if one is wrong."""
    grid = book.required_sheet(headers.GAME_SHEET)
    lines = without_totals(book.lines(grid, headers.SETTINGS), "Setting")
    version, line = _take(lines, "Format", Whole(least=1))
    if version > FORMAT:
        raise line.refusal(NEWER_FORMAT, "Value", format=version, known=FORMAT)
    typed, line = _take(lines, "Game", Text())
    if (game := game_with_id(typed) or games().get(game_names().find(typed) or "")) is None:
        problem = f"There is no game called {quoted(typed)}. {game_names().hint(typed)}"
        raise line.refusal(BAD_GAME_SHEET, "Value", problem=problem)
    first, _ = _take(lines, "First turn", TurnName(), game.calendar)
    turn, line = _take(lines, "Turn", TurnName(), game.calendar)
    if turn < first:
        now, start = map(game.calendar.label, (turn, first))
        problem = f"Turn ({now}) is before First turn ({start}). Correct one of them."
        raise line.refusal(BAD_GAME_SHEET, "Value", problem=problem)
    check_span(first, turn, line, "Value")
    return Settings(game.in_format(version), first, turn, line, lines)


def _take(
    lines: list[Line], name: str, kind: Kind, calendar: Calendar = NUMBERED
) -> tuple[Any, Line]:
    """Remove a basic setting's row from `lines`, and return its value and that row."""
    named = [(as_text(line.cells.get("Setting", "")), line) for line in lines]
    found = [line for typed, line in named if Names([name]).find(typed.rstrip(":"))]
    if not found:
        problem = f"The Game sheet has no setting called {name}."
        for typed, line in named:
            if near_miss(typed, name):
                problem += f" Did you mean it by {quoted(typed)}?"
                raise line.refusal(BAD_GAME_SHEET, "Setting", problem=problem)
        raise UnreadableError(BAD_GAME_SHEET.on_file(problem=f"{problem} Add a row for it."))
    lines.remove(line := found[-1])
    if len(found) > 1:
        problem = f"{name} is already given in row {found[0].origin.row}. Remove one of the rows."
    elif "From turn" in line.cells:
        problem = f"{name} takes no From turn. Clear that cell."
    elif "Value" not in line.cells:
        problem = f"{name} has no Value. {BASICS[name]}"
    else:
        try:
            return CellReader(calendar, Vocabularies()).read(line.cells["Value"], kind), line
        except CellError as error:
            problem = error.message(name)
    raise line.refusal(BAD_GAME_SHEET, "Value", problem=problem)


def check_span(first: int, turn: int, line: Line, header: str) -> None:
    """Refuse the workbook if `turn`, which stands under `header`, is too long after the first."""
    if turn - first >= MOST_TURNS:
        what, cure = f"This makes the campaign {turn - first + 1:,} turns long", "Correct the turn."
        raise line.refusal(OVER_LIMIT, header, what=what, limit=f"{MOST_TURNS:,}", cure=cure)


def read_rulings(
    book: SheetReader, settings: Settings, cells: CellReader
) -> tuple[list[Ruling], dict[str, Label]]:
    """Return the Game sheet's other rows: the rulings, and the `EXTRAS` by name."""
    fields = {column.header: name for name, column in columns_of(settings.game.rulings).items()}
    columns = {c.header: c for c in (*columns_of(settings.game.rulings).values(), *EXTRAS)}
    cells.vocabularies.learn({"setting": Names(columns)})
    book.findings += book.tables[settings.turn_line.origin.sheet].check_above(
        lambda line: "Value" in line.cells and Names(fields).find(str(line.cells.get("Setting")))
    )
    rulings: list[Ruling] = []
    labels = {}
    seen: dict[tuple[str, int | None], int] = {}
    for line in settings.others:
        row = RowReader(cells, line, book.findings)
        if (name := row.value(Column("Setting", Ref("setting")))) is FAULTY:
            continue
        value = row.value(columns[name], "Value")
        if (dated := row.record(Dated)) is None or value is FAULTY:
            continue
        first = seen.setdefault((name, dated.from_turn), line.origin.row)
        if first != line.origin.row:
            row.report(DUPLICATE_ROW, "Setting", what=name, first=first)
        elif name in fields:
            rulings.append(Ruling(field_name=fields[name], value=value, **vars(dated)))
        elif value is not None:
            labels[name] = Label(line.origin, value)
    return rulings, labels

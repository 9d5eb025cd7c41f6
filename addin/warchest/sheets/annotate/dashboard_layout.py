"""Finding a dashboard's cells, after the player has inserted, deleted or added things around it."""

import re
from collections import Counter
from typing import NamedTuple

from warchest.sheets.model.grid import Cell, Grid
from warchest.sheets.model.headers import CHECKED_AS
from warchest.sheets.parse.tables import SheetTable
from warchest_rules.engine.game import Game
from warchest_rules.text.names import fold

STATUS = "Last check"
BALANCE = "Balance"
FIGURES = ("Available", "Spent", "Left", "Income")
HOW_MANY, FOR = "How many more?", "for"
AHEAD, TURN, PLAN = "Looking ahead", "Turn", "Plan"
TURNS_SHOWN = 12

_STATUS_TEXT = re.compile(r"\W (Orders up to|No orders for|Unsure of) turn ")


def is_status(value: object) -> bool:
    """Return True for a status line that Warchest wrote, such as `✓ Orders up to turn 3 ...`."""
    return isinstance(value, str) and _STATUS_TEXT.match(value) is not None


def forecast_figures(game: Game) -> list[str]:
    """Return the names of the figures in the table Looking ahead.

    A house rule's resource only adds a row, so that a sheet drawn before it keeps all of its own.
    """
    is_single = len(game.resources) - len(game.added_resources) == 1
    more = [f"{game.resources[0]} {name}" for name in ("available", "spent") if is_single]
    return [*more, *(f"{resource} left" for resource in game.resources)]


class QuestionCells(NamedTuple):
    """The cells of How many more?"""

    item: Cell
    where: Cell
    answer: Cell


class DashboardLayout(NamedTuple):
    """The output cells of a dashboard. A sheet that `warchest new` did not draw has none."""

    lines: dict[str, Cell]
    """The status and the game's own lines, by their labels."""
    balances: dict[str, Cell]
    """By names such as `PU Left`."""
    forecast: dict[str, list[Cell]]
    """The rows of Looking ahead, by their labels."""
    question: QuestionCells | None

    @classmethod
    def of(cls, game: Game, table: SheetTable) -> "DashboardLayout":
        """Find the cells by the labels that stand above the table's header."""
        if CHECKED_AS not in table.columns:
            return cls({}, {}, {}, None)
        texts = {
            (row, column): value
            for row, cells in table.grid.rows.items()
            if row < table.header_row
            for column, value in sorted(cells.items())
            if isinstance(value, str)
        }
        lines = _lines(table.grid, texts, (STATUS, *game.dashboard))
        return cls(lines, _balances(texts, game), _forecast(texts, game), _question(table, texts))

    @property
    def cells(self) -> list[Cell]:
        """The cells of the lines and the balances."""
        return [*self.lines.values(), *self.balances.values()]


def title_cell(table: SheetTable) -> Cell | None:
    """Return the cell of a nation's title: the first in the row of the dashboard's status."""
    for row, cells in table.grid.rows.items():
        if row < table.header_row and any(v == STATUS or is_status(v) for v in cells.values()):
            return row, min(cells)
    return None


def _lines(grid: Grid, texts: dict[Cell, str], labels: tuple[str, ...]) -> dict[str, Cell]:
    """Find each line's cell: the merged area right of its label. The labels share a column."""
    wanted = {fold(label): label for label in labels}
    found = {cell: wanted[fold(text)] for cell, text in texts.items() if fold(text) in wanted}
    columns = Counter(column for _, column in found).most_common(1)
    lines: dict[str, Cell] = {}
    if columns and columns[0][1] > 1:
        for (row, column), label in found.items():
            if column == columns[0][0]:
                lines.setdefault(label, (row, _merged_after(grid, row, column) or column + 1))
    status = next((cell for cell, text in texts.items() if is_status(text)), None)
    if status and lines:
        return {STATUS: status} | lines
    if status:  # The labels went with a deleted column, but the lines are still in their order.
        corners = {(area.top, area.left) for area in grid.merged}
        below = {label: (status[0] + n, status[1]) for n, label in enumerate(labels)}
        return {label: cell for label, cell in below.items() if cell in corners or cell == status}
    return lines


def _question(table: SheetTable, texts: dict[Cell, str]) -> QuestionCells | None:
    """Find How many more? Its inputs are over Item and Where, and its answer is beyond them."""
    row = next((row for (row, _), text in texts.items() if text == HOW_MANY), None)
    item, where = (table.columns.get(header, 0) for header in ("Item", "Where"))
    if row and item and where and (answer := _merged_after(table.grid, row, max(item, where))):
        return QuestionCells((row, item), (row, where), (row, answer))
    return None


def _merged_after(grid: Grid, row: int, column: int) -> int | None:
    """Return the column in which a row's next merged area starts."""
    return min((a.left for a in grid.merged if a.top == row and a.left > column), default=None)


def _forecast(texts: dict[Cell, str], game: Game) -> dict[str, list[Cell]]:
    """Find the rows of Looking ahead. Each has its cells to the right of its label."""
    top, left = next((cell for cell, text in texts.items() if text == AHEAD), (0, 0))
    labels = (TURN, *forecast_figures(game), PLAN)
    rows = {text: r for (r, c), text in texts.items() if c == left and r > top and text in labels}
    cells = {t: [(r, left + n) for n in range(1, TURNS_SHOWN + 1)] for t, r in rows.items()}
    return cells and {AHEAD: [(top, left + 1)]} | cells


def _balances(texts: dict[Cell, str], game: Game) -> dict[str, Cell]:
    """Find the table of balances by its headings, which stand in one row."""
    headings = {fold(heading): heading for heading in FIGURES}
    rows = Counter(row for (row, _), text in texts.items() if fold(text) in headings).most_common(1)
    if not rows or rows[0][1] < len(FIGURES) - 1:
        return {}
    top = rows[0][0]
    columns: dict[str, int] = {}
    for (row, column), text in texts.items():
        if row == top and fold(text) in headings:
            columns.setdefault(headings[fold(text)], column)
    left = min(columns.values())
    labelled = {t: r for (r, c), t in reversed(texts.items()) if r > top and c < left}
    return {
        f"{resource} {heading}": (labelled[resource], column)
        for resource in game.resources
        for heading, column in columns.items()
        if resource in labelled
    }

"""Victory, which is judged at the end of each turn by the two settings that name sides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from warchest_rules.collect import grouped
from warchest_rules.engine.turn import Turn
from warchest_rules.model.columns import columns_of
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.happenings import Deed
from warchest_rules.model.records import Ruling, started
from warchest_rules.text.names import Names, OtherForms
from warchest_rules.text.wording import counted, listed, quoted

from . import targets
from .board import Board
from .tables import CREDITS, Rulings

_CAPITALS, _INCOME = "capitals_to_win", "income_to_win"
_EXAMPLES = {_CAPITALS: "Allies 2; Axis 2", _INCOME: "Axis 84"}
_WITH_THE = OtherForms(lambda sides: ((side, f"the {side}") for side in sides))

VICTORY = Rule(
    "victory",
    Level.NOTE,
    "{news}",
    why="A side wins if, at the end of a turn, it has as many enemy capitals as Capitals to win "
    "gives it, or as much income as Income to win does. The note is on that setting. Play can go "
    "on.",
    example="Income to win is Axis 84, and Germany's and Japan's incomes are 45 and 39.",
)
BAD_VICTORY_SETTING = Rule(
    "bad-victory-setting",
    Level.FAULT,
    "{setting} must name each side once, with a whole number of 1 or more, not {typed}. Write it "
    "like {example}, or clear it.",
    why="Each side that can win in this way needs a number of its own.",
    example="Income to win is 84, without a side.",
)
NO_SUCH_SIDE = Rule(
    "no-such-side",
    Level.WARNING,
    "No nation is on a side called {typed}, so nobody wins by that part of {setting}. {hint}",
    why="A victory setting names sides as Nations and side events do. A nation without a side "
    "goes by its own name.",
    example="Capitals to win is Alies 2; Axis 2.",
)
CAPITALS_NOT_NAMED = Rule(
    "capitals-not-named",
    Level.WARNING,
    "No nation has a capital, so nobody wins by Capitals to win. Fill in Capital on Nations, or "
    "clear this setting. In format 1, run warchest upgrade first.",
    why="The capitals are in the column Capital of Nations, which a workbook of format 1 gets from "
    "warchest upgrade.",
    example="An older campaign is given Capitals to win, and nothing else.",
)


class Victory:
    """Judges each turn, and remembers who had won on the one before."""

    def __init__(self) -> None:
        self._winners: set[str] = set()

    def judge(self, turn: Turn[Rulings], board: Board) -> None:
        """Tell of the sides that win. Call it after the income. A plan wins nothing."""
        rows = [row for row in turn.ruling_rows if row.field_name in _EXAMPLES]
        if not rows or not (turn.is_past or turn.is_current):
            return
        members = grouped(board.forces, lambda nation: turn.sides.of(nation) or nation)
        sides = Names(members, _WITH_THE)
        in_force = {row.field_name: row for row in started(rows, turn.number)}.values()
        if turn.is_current:
            turn.report(f for row in rows for f in _check(row, sides, board, row in in_force))
        winners = set()
        for row in in_force:
            for typed, least in _targets(row, sides) or ():
                if (side := sides.find(typed)) is None:
                    continue
                score, has = _score(turn, board, row, members[side])
                if score >= least:
                    winners.add(side)
                    self._tell(turn, row, side, members[side], f"It {has}, and needs {least}.")
        self._winners = winners

    def _tell(
        self, turn: Turn[Rulings], row: Ruling, side: str, nations: Sequence[str], reason: str
    ) -> None:
        """Put a victory in the news of each turn, and in a note on the first of those turns."""
        when = f"at the end of turn {turn.number}"
        if side in self._winners:
            news = f"Victory: {side} has won, and still meets the condition {when}. {reason}"
        else:
            news = f"Victory: {side} wins {when}. {reason}"
            # A handout cannot tell whether the side had won before its first turn.
            so_far = f"Victory: as things stand, {side} has what it needs to win {when}. {reason}"
            note = news if turn.is_past else so_far
            turn.report([replace(VICTORY.on(row, "Value", news=note), turn=turn.number)])
        turn.results.happened(Deed.TOLD, nations[0], "victory", other=news)


def _score(
    turn: Turn[Rulings], board: Board, row: Ruling, nations: Sequence[str]
) -> tuple[int, str]:
    """Return how much a side has of what a setting asks for, as a number and in words."""
    if row.field_name == _INCOME:
        income = sum(turn.treasury.account(nation, CREDITS).income for nation in nations)
        return income, f"has an income of {income}"
    enemies = (land for nation, land in board.capitals.items() if nation not in nations)
    held = dict.fromkeys(land.name for land in enemies if land.owner in nations)
    return len(held), f"holds {counted(len(held), 'enemy capital')} ({listed(held)})"


def _targets(row: Ruling, sides: Names) -> list[targets.Target] | None:
    """Return a setting's sides with their numbers, or None if it is faulty."""
    found = [] if row.value is None else targets.read(str(row.value), sides)
    named = {sides.find(typed) or typed for typed, least in found or () if least}
    return found if found is not None and len(named) == len(found) else None


def _check(row: Ruling, sides: Names, board: Board, is_in_force: bool) -> Iterator[Finding]:
    """Yield what is wrong with a setting. One for another turn may name that turn's sides."""
    setting, found = columns_of(Rulings)[row.field_name].header, _targets(row, sides)
    if found is None:
        values = {"typed": quoted(str(row.value)), "example": _EXAMPLES[row.field_name]}
        yield BAD_VICTORY_SETTING.on(row, "Value", setting=setting, **values)
    elif found and row.field_name == _CAPITALS and not board.capitals:
        yield CAPITALS_NOT_NAMED.on(row, "Value")
    for typed, _ in found if found and is_in_force else ():
        if sides.find(typed) is None:
            values = {"typed": quoted(typed), "hint": sides.hint(typed, "See the Nations sheet.")}
            yield NO_SUCH_SIDE.on(row, "Value", setting=setting, **values)

"""A turn's production points: from factories and resources, after lending and bombing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from warchest_rules.engine.tally import Tally
from warchest_rules.engine.transfers import settle_loans
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.transfers import Expect, Transfer
from warchest_rules.text.wording import counted

from .entries import Bombing
from .major_power import GameTurn, Power
from .numbers import RESOURCES
from .vocabulary import INDUSTRY

POINTS_ARE_FIXED = Rule(
    "points-are-fixed",
    Level.FAULT,
    "{nation}'s production points are fixed at {points}, on Nations or by a production event, so "
    "Resources cannot be lent {direction} it. Change Item to BP, or remove this row.",
    why="Resources matter only where the production points are the lesser of Factories and "
    "Resources. A number under Production points fixes them, and so does a production event from "
    "its turn on. In format 1 they are always fixed.",
    example="France has had a production event, and the Commonwealth lends it 3 Resources.",
)


@dataclass(frozen=True)
class Points:
    """A power's production points on one turn."""

    fixed: Tally | None
    factories: Tally
    resources: Tally
    """With this turn's loans. It is below 0 if the power has lent more than it has."""
    borrowed: int
    """Negative if the power has lent more than it was lent."""
    bombed: int

    @property
    def _total(self) -> int:
        lesser = min(self.factories.value, self.resources.value)
        return (self.fixed.value if self.fixed else lesser) - self.bombed

    @property
    def value(self) -> int:
        return max(self._total, 0)

    @property
    def working(self) -> str:
        if self.fixed:
            working = self.fixed.history
        else:
            both = f"factories ({self.factories.history}) and resources ({self.resources.history})"
            working = f"{self._total + self.bombed} as the lesser of {both}"
        working += f" - {self.bombed} bombed" if self.bombed else ""
        return f"{working}, but never below 0" if self._total < 0 else working

    @property
    def summary(self) -> str:
        """What a dashboard says of the points. It is empty for fixed ones that nobody bombed."""
        parts = []
        if not self.fixed:
            factories = self.factories.value
            how = "borrowed" if self.borrowed > 0 else "lent"
            loans = f" ({abs(self.borrowed)} {how})" if self.borrowed else ""
            parts.append(f"{factories} {'factory' if factories == 1 else 'factories'}")
            parts.append(counted(self.resources.value, "resource") + loans)
        if self.bombed:
            parts.append(f"{counted(self.bombed, 'point')} bombed")
        return ", ".join(parts)


def count_points(turn: GameTurn, powers: Mapping[str, Power]) -> dict[str, Points]:
    """Settle the loans of resources, and return each power's production points."""
    held = {name: power.resources.copy() for name, power in powers.items()}
    settle_loans(turn, RESOURCES, held, partial(_check_loan, turn, powers))
    bombings, points = turn.events(Bombing), {}
    for name, power in powers.items():
        bombed = sum(event.points for event in bombings if event.nation == name)
        borrowed = held[name].value - power.resources.value
        points[name] = Points(power.fixed_points, power.factories, held[name], borrowed, bombed)
        if not power.fixed_points:
            for figure, tally in zip(INDUSTRY, (power.factories, held[name]), strict=True):
                turn.results.figure(name, figure, tally.value, working=tally.history)
    return points


def _check_loan(
    turn: GameTurn, powers: Mapping[str, Power], row: Transfer | Expect, header: str
) -> Iterator[Finding]:
    yield from turn.sides.check_ally(row, row.receiver if header == "Where" else row.giver, header)
    for nation, direction in ((row.giver, "by"), (row.receiver, "to")):
        if fixed := powers[nation].fixed_points:
            values = {"nation": nation, "points": fixed.value, "direction": direction}
            yield POINTS_ARE_FIXED.on(row, "Item", **values)
            return

"""The production phase: production points times the multiple give the turn's build points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from warchest_rules.engine.results import as_plan
from warchest_rules.engine.treasury import Income
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.wording import counted, decimal

from .calendar import year_of
from .industry import Points
from .major_power import GameTurn, Power
from .markers import COLOURS, Markers
from .numbers import BP, MARKER_BONUS
from .vocabulary import PRODUCTION_POINTS

NO_MULTIPLE = Rule(
    "no-multiple",
    Level.FAULT,
    "{nation} has no production multiple for {year}, so its {points} production points yield "
    "nothing. {cure}",
    why="A power with production points needs a row on Multiples, with a number for each year "
    "that is played. Only the years after the last column use that column. An empty cell means "
    "neither 0 nor the same as the year before.",
    example="The campaign reaches JF41, and France's cell for 1941 is empty.",
)
LAST_MULTIPLE_REUSED = Rule(
    "last-multiple-reused",
    Level.NOTE,
    "Multiples has nothing after {year}, so {row.nation} keeps that year's {base}.",
    why="Later years use the last column of Multiples.",
    example="The campaign runs into 1946, and the last column is 1945.",
)
NEGATIVE_MULTIPLE = Rule(
    "negative-multiple",
    Level.FAULT,
    "Bonuses of {bonus} in all take {nation}'s multiple to {total} in {year}. It counts as 0. "
    "Correct {header}.",
    why="A negative bonus takes back an earlier one, or lowers the base multiple as far as 0.",
    example="France has a multiple of 0.5, and a bonus event of -5.",
)


def build_points(production_points: int, multiple: Fraction) -> int:
    """Return the points times the multiple, rounded once, with halves up."""
    return math.floor(production_points * multiple + Fraction(1, 2))


@dataclass(frozen=True)
class Multiple:
    """A power's production multiple on one turn: its base, plus bonuses, plus markers."""

    year: int
    """The year of the column that the base comes from."""
    base: Fraction
    bonus: Fraction
    markers: Markers

    @cached_property
    def total(self) -> Fraction:
        return self.base + self.bonus + self.markers.bonus

    @cached_property
    def value(self) -> Fraction:
        return max(self.total, Fraction(0))

    def build_points(self, production_points: int) -> int:
        return build_points(production_points, self.value)

    @property
    def full_working(self) -> str:
        kinds = [f"{c} marker" for c in COLOURS for _ in range(self.markers.at_home(c))]
        if self.markers.siberia:
            kinds.append(f"{self.markers.siberia} marker in Siberia")
        working = self._plus([f"{decimal(MARKER_BONUS)} for a {kind}" for kind in kinds])
        return f"{working}, but never below 0" if self.total < 0 else working

    def _plus(self, markers: list[str]) -> str:
        start = f"{decimal(self.base)} for {self.year}"
        if self.bonus:
            start += f" {'+' if self.bonus > 0 else '-'} {decimal(abs(self.bonus))} bonus"
        return " + ".join([start, *markers])

    def income_working(self, points: int) -> str:
        """Return how the build points come about. The markers are one term, to fit a dashboard."""
        income, exact, count = self.build_points(points), points * self.value, self.markers.count
        markers = [f"{decimal(self.markers.bonus)} for {counted(count, 'marker')}"] if count else []
        result = f"{income} BP" if exact == income else f"{decimal(exact)}, so {income} BP"
        working = f"{decimal(self.value)} ({self._plus(markers)})"
        return f"{working} x {counted(points, 'point')} = {result}"


def multiple_of(power: Power, turn: int, markers: Markers) -> Multiple | None:
    """Return a power's multiple on a turn, or None if the Multiples sheet does not give it."""
    year = _column(power, turn)
    base = power.multiples.by_year.get(str(year)) if power.multiples else None
    return None if base is None else Multiple(year, base, power.bonus, markers)


def produce(turn: GameTurn, power: Power, markers: Markers, made: Points) -> None:
    """Pay a power its build points. A cell is flagged only on the first turn that needs it."""
    results, name, points = turn.results, power.name, made.value
    multiple = multiple_of(power, turn.number, markers)
    for found in _check(power, turn.number, multiple, points):
        if (key := (found.rule, found.origin, found.column)) not in power.flagged:
            power.flagged.add(key)
            finding = replace(found, nation=name, turn=turn.number)
            turn.report([as_plan(finding) if turn.number > results.current_turn else finding])
    if multiple:
        income, working = multiple.build_points(points), multiple.income_working(points)
        results.figure(name, "PM", multiple.value, working=multiple.full_working)
    else:
        income, working = 0, f"Multiples gives {name} no multiple for {year_of(turn.number)}"
    turn.collect_income(name, Income(BP, {"from production": income}, working))
    results.figure(name, PRODUCTION_POINTS, points, working=made.working)


def _column(power: Power, turn: int) -> int:
    """Return the year whose column on Multiples holds for a turn. Later years use the last."""
    return min(year_of(turn), max(power.years, default=year_of(turn)))


def _check(power: Power, turn: int, multiple: Multiple | None, points: int) -> Iterator[Finding]:
    row, year = power.multiples, _column(power, turn)
    if row and multiple:
        if year < year_of(turn):
            yield LAST_MULTIPLE_REUSED.on(row, str(year), year=year, base=decimal(multiple.base))
        if multiple.total < 0:
            event = power.last_negative_bonus
            cell = (event, "Qty") if event else (power.row, "Bonus")
            sums = {"bonus": decimal(multiple.bonus), "total": decimal(multiple.total)}
            yield NEGATIVE_MULTIPLE.on(*cell, nation=power.name, year=year_of(turn), **sums)
    elif points:
        values = {"nation": power.name, "year": year, "points": points}
        if row:
            cure = "Fill it in" if year in power.years else f"Give it one in a column headed {year}"
            yield NO_MULTIPLE.on(row, str(year), cure=f"{cure}, with 0 if that is meant.", **values)
        else:
            cure = "Give it a row on Multiples, or fix the one it has."
            yield NO_MULTIPLE.on(power.row, "Nation", cure=cure, **values)

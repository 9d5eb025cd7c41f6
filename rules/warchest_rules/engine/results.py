"""What a replay writes down: findings, figures and the lines of the dashboards."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from warchest_rules.model.battles import Battle
from warchest_rules.model.columns import Origin
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.happenings import Deed, Happening
from warchest_rules.model.house_rules import HouseRule
from warchest_rules.model.records import Counted, Waive

UNUSED_WAIVER = Rule(
    "unused-waiver",
    Level.NOTE,
    "{row.nation} has no {row.code} finding on this turn, so this waives nothing.",
    why="A waiver covers one finding code, for one nation and one turn.",
    example="The player fixed the order after the referee had allowed it.",
)


class Figure(NamedTuple):
    """One number that a nation has on a turn, with its working."""

    nation: str
    turn: int
    name: str
    where: str | None
    value: int | Fraction
    working: str = ""


class Effect(NamedTuple):
    """What one house rule added to a nation's funds on a turn. A cost is negative."""

    turn: int
    nation: str
    resource: str
    rule: HouseRule
    amount: int
    other: str | None = None
    """For a payment: who paid it, or who was paid."""


class Purchase(NamedTuple):
    """Items that a nation bought or converted to. Those that it got refunded are negative."""

    turn: int
    nation: str
    item: str
    kind: str | None
    qty: int
    order: Counted | None = None


def as_plan(finding: Finding) -> Finding:
    """Return a finding as it is shown in a plan, where an error is only a warning."""
    if finding.severity != "error":
        return finding
    return replace(finding, severity="warning", message=f"In this plan: {finding.message}")


@dataclass
class Results:
    """The findings, figures, costs and dashboards of the turns played so far."""

    current_turn: int
    order_sheets: frozenset[str] = frozenset()
    findings: list[Finding] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    costs: dict[Origin | None, dict[str, int]] = field(default_factory=dict)
    workings: dict[Origin | None, str] = field(default_factory=dict)
    """How each cost comes about."""
    dashboards: dict[tuple[str, str], str] = field(default_factory=dict)
    """Text by nation and label, for the current turn."""
    gifts: dict[Origin | None, str | None] = field(default_factory=dict)
    """The orders that gave something to another nation, each with the place given, if any."""
    trusted: dict[Origin | None, dict[str, int]] = field(default_factory=dict)
    """What each expect row added to its nation's balances while the giver's orders are unknown."""
    happenings: list[Happening] = field(default_factory=list)
    purchases: list[Purchase] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    battles: dict[str, Battle] = field(default_factory=dict)
    """The current turn's battles by place, in any format, if the game has a Battles sheet."""
    idle: frozenset[str] = frozenset()
    """The nations that hold nothing on the current turn, and can order nothing."""
    unknown: frozenset[str] = frozenset()
    """The nations whose balances a handout gives as unknown."""
    in_fog: frozenset[str] = frozenset()
    """The nations of which a handout shows only a part, so that a missing figure is not 0."""
    unskipped: Callable[[], "Results"] | None = field(default=None, compare=False)
    """If empty turns were skipped: a function that returns the results with them played."""
    turn: int = 0
    """The turn being played."""
    _waivers: list[Waive] = field(default_factory=list)
    _was_needed: dict[tuple[str | None, str], bool] = field(default_factory=dict)
    """By the nation and code of each of this turn's waivers."""

    @property
    def every_figure(self) -> list[Figure]:
        """The figures of all turns. With a distant plan, the first call is slow."""
        return (self.unskipped() if self.unskipped else self).figures

    def copy(self) -> "Results":
        """Return results to which more turns can be added, without changing these."""
        return replace(self, **{name: copy(value) for name, value in vars(self).items()})

    def figures_on(self, turn: int) -> list[Figure]:
        """Return one turn's figures. For a skipped turn, the first call is slow."""
        ends = (bisect_left(self.figures, n, key=lambda f: f.turn) for n in (turn, turn + 1))
        found = self.figures[slice(*ends)]
        return found or (self.unskipped().figures_on(turn) if self.unskipped else [])

    def open(self, turn: int, waivers: Iterable[Waive]) -> None:
        """Start a turn, with its waivers."""
        self.turn, self._waivers = turn, list(waivers)
        self._was_needed = {(waiver.nation, waiver.code): False for waiver in self._waivers}

    def close(self) -> None:
        """End the turn, and note the waivers that were not needed."""
        unused = (w for w in self._waivers if not self._was_needed[w.nation, w.code])
        self.report(UNUSED_WAIVER.on(waiver, "Item") for waiver in unused)

    def report(self, findings: Iterable[Finding]) -> bool:
        """Write findings down, and return True if none is an error, or each error is waived."""
        allowed = True
        for finding in findings:
            if (key := (finding.nation, finding.rule.code)) in self._was_needed:
                self._was_needed[key] = True
                message = f"Allowed by the referee: {finding.message}"
                self.findings.append(replace(finding, severity="note", message=message))
                continue
            allowed = allowed and finding.severity != "error"
            if finding.nation in self.unknown and self._may_rest_on_balances(finding):
                continue
            self.findings.append(as_plan(finding) if self._is_about_a_plan(finding) else finding)
        return allowed

    def is_waived(self, nation: str, rule: Rule) -> bool:
        """Return True if the referee has waived a rule for a nation on this turn."""
        return (nation, rule.code) in self._was_needed

    def figure(
        self,
        nation: str,
        name: str,
        value: int | Fraction,
        where: str | None = None,
        working: str = "",
    ) -> None:
        if where is not None or nation not in self.unknown:
            self.figures.append(Figure(nation, self.turn, name, where, value, working))

    def happened(
        self,
        deed: Deed,
        nation: str,
        item: str | None = None,
        qty: int = 1,
        where: str | None = None,
        *,
        other: str | None = None,
        is_secret: bool = False,
        is_named: bool = False,
    ) -> None:
        """Write down something that happened on this turn. A `qty` of 0 is nothing."""
        if qty and not (deed is Deed.FORFEITED and nation in self.unknown):
            self.happenings.append(
                Happening(self.turn, deed, nation, item, qty, where, other, is_secret, is_named)
            )

    def _may_rest_on_balances(self, finding: Finding) -> bool:
        """Return True for any finding but an error on an event or a setup sheet."""
        on_order = finding.origin is not None and finding.origin.sheet in self.order_sheets
        return on_order or finding.severity != "error"

    def _is_about_a_plan(self, finding: Finding) -> bool:
        """Return True on a later turn for a finding on an order, or for any breach."""
        on_order = finding.origin is not None and finding.origin.sheet in self.order_sheets
        return self.turn > self.current_turn and (on_order or finding.rule.level is Level.BREACH)

"""One nation's part of a turn: all that its phases work with."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from warchest_rules.engine.tally import Tally
from warchest_rules.engine.turn import OwnTurn
from warchest_rules.mechanics.price_list import PriceList
from warchest_rules.model.findings import Finding
from warchest_rules.model.happenings import Deed
from warchest_rules.model.records import Entry

from .board import Board, Forces
from .entries import Move
from .tables import PriceRow, Rulings
from .units import Stack, Unit, Units


@dataclass(frozen=True, kw_only=True)
class NationTurn(OwnTurn[Rulings]):
    """One nation's part of a turn, with the board and what has happened to its units."""

    board: Board
    prices: PriceList[PriceRow]
    units: Units
    moves: list[Move] = field(default_factory=list)
    """Its move orders that were carried out."""
    lost: set[str] = field(default_factory=set)
    """The territories taken from it on this turn, even if it has them back."""
    won: list[str] = field(default_factory=list)
    """The territories that it has taken by the Battles sheet on this turn."""
    capital_captors: list[str] = field(default_factory=list)
    """The enemies that have captured its capital on this turn, even if it has that back."""
    rows_at_sea: dict[str, dict[Entry, Unit]] = field(default_factory=dict)
    """By sea zone, the rows that brought units there or took ships away."""
    changes: dict[tuple[str, str], Tally] = field(default_factory=dict)
    """By place and unit, the counts that this turn has changed."""

    @property
    def forces(self) -> Forces:
        return self.board.forces[self.nation]

    def note(self, finding: Finding) -> None:
        """Report a finding on a setup row as one about this nation and turn."""
        self.report([replace(finding, nation=self.nation, turn=self.number)])

    def is_enemy(self, other: str | None) -> bool:
        """Return True for a nation that is not on its side. The owner of neutral land is none."""
        return other is not None and not self.sides.allied(self.nation, other)

    def side_holds(self, place: str) -> bool:
        owner = self.board.territories[place].owner
        return owner is not None and self.sides.allied(self.nation, owner)

    def complexes(self) -> list[str]:
        return [t.name for t in self.board.held_by(self.nation) if t.has_complex]

    def ship_sites(self) -> list[str]:
        """Return the sea zones in which the nation can place new ships."""
        territories = self.board.territories
        near = {name for site in self.complexes() for name in territories[site].neighbours}
        return sorted(name for name in near if territories[name].is_sea)

    def add(self, place: str, unit: str, change: int, cause: str, row: Entry | None = None) -> None:
        """Add or remove units. `row` is flagged later if it leaves units at sea without a ship."""
        at_first = Tally(self.forces.at(place)[unit], "at the start of the turn")
        self.changes.setdefault((place, unit), at_first).add(change, cause)
        self.forces.add(place, unit, change)
        if row and self.board.territories[place].is_sea:
            takes_ships_away = change < 0 and self.units[unit].kind == "sea"
            if change > 0 or takes_ships_away:
                self.rows_at_sea.setdefault(place, {})[row] = self.units[unit]

    def lose(self, place: str, unit: str, qty: int, cause: str, row: Entry | None = None) -> None:
        """Remove units, and write their loss down for the news."""
        self.add(place, unit, -qty, cause, row)
        self.results.happened(Deed.LOST, self.nation, unit, qty, place)

    def move(self, row: Entry, unit: str, qty: int, start: str, end: str) -> None:
        self.add(start, unit, -qty, f"to {end}", row)
        self.add(end, unit, qty, f"from {start}", row)

    def carry(self, stack: Stack, start: str, end: str) -> None:
        """Move units that have no order of their own along with their ships."""
        if start != end:
            for unit, qty in stack.items():
                self.add(start, unit, -qty, f"carried to {end}")
                self.add(end, unit, qty, f"carried from {start}")


Nations = Mapping[str, NationTurn]
"""Every nation's part of one turn, in the order of the Nations sheet."""

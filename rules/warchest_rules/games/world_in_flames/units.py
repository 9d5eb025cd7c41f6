"""The units that can be built, and their classes."""

from collections.abc import Iterator

from warchest_rules.collect import grouped
from warchest_rules.engine.treasury import Price
from warchest_rules.mechanics.price_list import PriceList
from warchest_rules.model.columns import Immutable, Row
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Setup, oldest_first, started
from warchest_rules.text.names import Names

from .calendar import CALENDAR
from .numbers import BP
from .pools import ShipPool, Waiting, has_two_cycles, may_be_ship, pool_items
from .tables import PriceRow
from .vocabulary import geared_class

NO_BUILD_TIME = Rule(
    "no-build-time",
    Level.WARNING,
    "{row.name} has no Turns, so it arrives on the turn it is bought. Fill it in, with 0 if that "
    "is meant.",
    why="A unit arrives as many turns after its purchase as its row on Prices says.",
    example="Armor is added to Prices with its BP, and Turns is forgotten.",
)
TWO_CYCLES_FOR_NO_SHIP = Rule(
    "two-cycles-for-no-ship",
    Level.WARNING,
    "{row.name} is of the class {row.kind}, but its Second BP makes it wait as a hull, like a "
    "ship. Clear Second BP, unless that is meant.",
    why="Whatever has a Second BP is built in two cycles. Usually only ships are.",
    example="Armor's Turns are typed under Second BP.",
)
CLASS_ON_ORDER = Rule(
    "class-on-order",
    Level.FAULT,
    "{name} is a class, and only a unit can be on order. Name the unit, or clear {header} if "
    "last turn's builds are meant.",
    why="A class may stand for last turn's builds, but what arrives is a unit from Prices.",
    example="Holdings has 2 air, due in JF40.",
)
DAMAGED_ON_ORDER = Rule(
    "damaged-on-order",
    Level.FAULT,
    "A ship in the repair pool is due on no turn. Clear {header}, or change Item to {unit} if its "
    "repair has been paid for.",
    why="A ship under repair is on order like any other unit.",
    example="Holdings has a Damaged Cruiser, due in JF40.",
)


class Units(Immutable):
    """The price list, with the class of each unit."""

    def __init__(self, setup: Setup) -> None:
        rows = setup.rows(PriceRow)
        self.prices = PriceList(rows, CALENDAR)
        self._names = Names(self.prices)
        self._classes = set(map(geared_class, rows))
        self._in_two_cycles = grouped(oldest_first(filter(has_two_cycles, rows)), lambda r: r.name)
        self.pool_items = pool_items(rows)
        self.in_pool = {item: waiting for waiting, item in self.pool_items.items()}

    def check(self) -> Iterator[Finding]:
        yield from self.prices.check()
        for first in map(self.prices.first, self.prices):
            if first.turns is None:
                yield NO_BUILD_TIME.on(first, "Turns")
        for rows in self._in_two_cycles.values():
            odd = (row for row in rows if not may_be_ship(row))
            yield from (TWO_CYCLES_FOR_NO_SHIP.on(row, "Second BP") for row in odd)

    def second_price(self, unit: str, turn: int) -> Price:
        """Return what finish costs. A hull keeps the last Second BP if a later row has none."""
        rows = self._in_two_cycles[unit]
        row = (started(rows, turn) or rows[:1])[-1]
        return _price(row.second_bp or 0, "the second cycle", row)

    def repair_price(self, unit: str, turn: int) -> Price:
        row = self.prices.nearest(unit, turn)
        return _price(row.listed[BP], "a repair", row)

    def hull(self, unit: str) -> str:
        """Return what a ship's hull is called."""
        return self.pool_items[Waiting(ShipPool.CONSTRUCTION, unit)]

    def is_unit_or_class(self, holding: str) -> bool:
        return self._names.exactly(holding) is not None or holding in self._classes

    def check_can_be_due(self, row: Row, unit_or_class: str, header: str) -> Iterator[Finding]:
        """Only a unit or a hull can be on order. `header` is that of the due turn's cell."""
        if waiting := self.in_pool.get(unit_or_class):
            if waiting.pool is ShipPool.REPAIR:
                yield DAMAGED_ON_ORDER.on(row, "Item", unit=waiting.unit, header=header)
        elif self._names.exactly(unit_or_class) is None:
            yield CLASS_ON_ORDER.on(row, "Item", name=unit_or_class, header=header)

    def class_of(self, unit_or_class: str, turn: int) -> str | None:
        """Return the class toward which a build on that turn counted, if any."""
        if (unit := self._names.exactly(unit_or_class)) is None:
            return unit_or_class
        return geared_class(self.prices.nearest(unit, turn))

    def classes(self, turn: int) -> list[str]:
        """Return the classes that can be built on a turn, in the sequence of Prices."""
        return list(dict.fromkeys(filter(None, map(geared_class, self.prices.on_sale(turn)))))


def _price(amount: int, what: str, row: PriceRow) -> Price:
    source = f" in row {row.origin.row} of {row.origin.sheet}" if row.origin else ""
    return Price({BP: amount}, f"{amount} {BP}, the price of {what} of {row.name}{source}")

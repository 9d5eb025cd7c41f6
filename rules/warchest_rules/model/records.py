"""The records that a workbook is read into: the setup, the orders, the events and the rulings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, TypeVar

from warchest_rules.model.columns import (
    UNKNOWN,
    Column,
    Declares,
    Ref,
    Row,
    Text,
    TurnName,
    Unknown,
    Whole,
    by_resource,
    column,
    columns_of,
    value_of,
)

MOST_QTY = 1_000_000

# Vocabularies that every game has. Their names appear in messages.
NATION = "nation"
SIDE = "side"
RESOURCE = "resource"
HOLDING = "holding"
WAIVABLE = "finding that can be waived"

R = TypeVar("R", bound=Row)

Cost = Mapping[str, int]
"""Amounts by resource."""


def balance_column(resource: str, help: str = "Carried into the first turn.") -> Column:
    """Return a resource's column on Nations. A balance may be a debt."""
    return Column(resource, Whole(least=-Whole().most, may_be_hidden=True), help, blank=0)


def cost_column(resource: str, help: str = "", *, essential: bool = True) -> Column:
    """Return a column for one resource's part of a price."""
    return Column(resource, Whole(), help, blank=None, essential=essential)


class Nation(Row):
    """A row of the Nations sheet."""

    name: str = column("Nation", Declares(NATION), "Also the name of its sheet.", essential=True)
    side: str | None = column(
        "Side",
        Declares(SIDE, repeated=True),
        "Nations of one side are allies. Blank: it has no allies.",
        blank=None,
    )
    balances: Mapping[str, int] = by_resource()

    @property
    def is_unknown(self) -> bool:
        """Whether a balance is given as unknown."""
        return any(isinstance(value_of(self, name), Unknown) for name in columns_of(type(self)))

    def without_balances(self) -> "Nation":
        """Return the row with every balance unknown."""
        hidden: dict[str, Any] = {"balances": dict.fromkeys(self.balances, UNKNOWN)}
        for name, spec in columns_of(type(self)).items():
            if isinstance(spec.kind, Whole) and spec.kind.may_be_hidden and "." not in name:
                hidden[name] = UNKNOWN
        return replace(self, **hidden)


class Dated(Row):
    """A row that may take effect in mid-game."""

    from_turn: int | None = column(
        "From turn",
        TurnName(),
        "To change this in mid-game, add a row and give its first turn here.",
        blank=None,
    )


class Priced(Dated, has_fields=False):
    """A row of the Prices sheet. A game declares these fields, in the order of its columns."""

    name: str
    cost: Mapping[str, int | None]
    kind: str | None = None
    """The item's Kind or Class, if the game has such a column."""

    @property
    def listed(self) -> dict[str, int]:
        """The cost, with 0 for an empty cell."""
        return {resource: amount or 0 for resource, amount in self.cost.items()}


class Holding(Row):
    """A row of the Holdings sheet: the part of an opening position that has no other table."""

    nation: str = column("Nation", Ref(NATION), essential=True)
    item: str = column("Item", Ref(HOLDING), essential=True)
    qty: int = column("Qty", Whole(0, MOST_QTY), "Blank: 1.", blank=1)
    where: str | None = column("Where", Text(), "If it has a place.", blank=None)
    due: int | None = column(
        "Due", TurnName(), "The turn it arrives, if it is to come.", blank=None
    )

    @property
    def secret_of(self) -> str | None:
        return self.nation


class Entry(Row):
    """An order or an event. `verb` is what players type, and `about` says what it does."""

    verb: ClassVar[str]
    about: ClassVar[str]
    qty_is_no_count: ClassVar[bool] = False
    """Whether Qty is a level, a size or the like, so that an empty cell is probably a mistake."""
    since: ClassVar[int] = 1
    """The workbook format with which the verb came. It is read in every format."""
    turn: int


class Order(Entry):
    """A row on a nation's sheet."""

    open_after_lock: ClassVar[bool] = False
    """Whether a locked turn may still gain or lose orders of this kind."""
    nation: str

    @property
    def addressee(self) -> str | None:
        """The nation that this order gives something to, and whose handout therefore shows it."""
        return None


def quantity(help: str = "") -> Any:
    """Return the field for a Qty column, in which an empty cell means 1."""
    return column("Qty", Whole(0, MOST_QTY), help, blank=1)


class Counted(Order):
    """An order with a quantity. Two rows of 1 always mean the same as one row of 2."""

    qty: int = quantity()


class Lock(Order):
    verb = "lock"
    about = "Lock this turn's orders. The Lock button, or warchest lock, adds this row."
    open_after_lock = True
    fingerprint: str | None = column("Item", Text(), "fingerprint", blank=None)


class Event(Entry):
    """A row on the Events sheet."""

    comes_before_orders: ClassVar[bool] = False
    """Whether the players must know of it when they order."""


class Adjust(Event):
    verb = "adjust"
    about = "Correct a balance or a holding, before that turn's spending."
    nation: str = column("Nation", Ref(NATION), "whose")
    item: str = column("Item", Ref(RESOURCE, HOLDING), "resource or holding")
    change: int = column("Qty", Whole(-MOST_QTY, MOST_QTY), "+ or -", blank=1)
    where: str | None = column("Where", Text(), "if it has a place", blank=None)

    @property
    def secret_of(self) -> str | None:
        return self.nation


class JoinSide(Event):
    verb = "side"
    about = "A nation changes sides."
    nation: str = column("Nation", Ref(NATION), "who")
    side: str = column("Item", Text(offers=(SIDE,)), "its new side")

    @property
    def at_start_of_turn(self) -> bool:
        """Whether the engine applies it. If not, the game calls `Sides.join` at its own time."""
        return True


class Waive(Event):
    verb = "waive"
    about = "The referee allows one kind of breach, for that nation and turn."
    nation: str = column("Nation", Ref(NATION), "whose")
    code: str = column("Item", Ref(WAIVABLE), "finding code")

    @property
    def secret_of(self) -> str | None:
        return self.nation


class Out(Event):
    verb = "out"
    since = 2
    about = "A nation leaves the game after this turn. Its land and units stay."
    nation: str = column("Nation", Ref(NATION), "who")


class Ruling(Dated):
    """One setting of the Game sheet: a value for a field of the game's `Rulings`."""

    field_name: str
    value: object


@dataclass
class Setup:
    """The rows of the setup sheets, each table under the class of its records."""

    tables: dict[type[Row], Sequence[Row]] = field(default_factory=dict)

    def rows(self, record: type[R]) -> list[R]:
        return [row for table in self.tables.values() for row in table if isinstance(row, record)]


@dataclass(frozen=True, kw_only=True)
class CampaignLog:
    """All the records of a workbook, from which a campaign is replayed."""

    setup: Setup
    rulings: Sequence[Ruling]
    orders: Sequence[Order]
    events: Sequence[Event]
    first_turn: int
    turn: int
    """The turn now being ordered."""
    last_turn: int
    """`turn`, or the last turn that has a plan."""
    turns_ordered: Mapping[str, frozenset[int]]
    """For each nation that has a sheet, the turns that it has rows for, legal or not."""
    viewer: str | None = None
    """The nation whose handout this is, and which lacks the others' secrets. None in a master."""

    def before(self, turn: int) -> "CampaignLog":
        """Return a log with only what affects the turns before `turn`."""
        return CampaignLog(
            setup=Setup({record: tuple(rows) for record, rows in self.setup.tables.items()}),
            rulings=started(self.rulings, turn - 1),
            orders=[order for order in self.orders if order.turn < turn],
            events=[event for event in self.events if event.turn < turn],
            first_turn=self.first_turn,
            turn=turn,
            last_turn=turn - 1,
            turns_ordered=dict.fromkeys(self.turns_ordered, frozenset()),
            viewer=self.viewer,
        )

    def out_on(self, turn: int) -> dict[str, int]:
        """Return the nations that have left the game before a turn, each with its last turn."""
        left = (e for e in self.events if isinstance(e, Out) and e.turn < turn)
        return {e.nation: e.turn for e in sorted(left, key=lambda e: -e.turn)}

    def orders_known(self, turn: int) -> frozenset[str]:
        """Return the nations whose orders for a turn are in the log, even if there are none."""
        is_over = turn < self.turn
        return frozenset(n for n, turns in self.turns_ordered.items() if is_over or turn in turns)


D = TypeVar("D", bound=Dated)


def total(orders: Iterable[Counted]) -> int:
    return sum(order.qty for order in orders)


def oldest_first(rows: Iterable[D]) -> list[D]:
    return sorted(rows, key=lambda row: (row.from_turn is not None, row.from_turn or 0))


def started(rows: Iterable[D], turn: int) -> list[D]:
    """Return the rows that have taken effect by `turn`, oldest first."""
    return oldest_first(row for row in rows if row.from_turn is None or row.from_turn <= turn)

"""What a game tells the rest of Warchest about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from warchest_rules.engine.results import Results
from warchest_rules.engine.turn import BaseCampaign
from warchest_rules.model.battles import BattleRow
from warchest_rules.model.calendar import NUMBERED, Calendar
from warchest_rules.model.columns import Row, columns_of, in_format, with_blanks, with_resources
from warchest_rules.model.house_rules import SHEET, AnyRule
from warchest_rules.model.records import (
    Adjust,
    Event,
    JoinSide,
    Lock,
    Nation,
    Order,
    Out,
    Priced,
    Setup,
    Waive,
    balance_column,
    cost_column,
)
from warchest_rules.model.transfers import ExpectByRule, Transfer, TransferByRule
from warchest_rules.text.names import Names

FORMAT = 2
"""The newest workbook format."""


@dataclass(frozen=True)
class SetupSheet:
    """A sheet that gives part of the opening position, and how to read it."""

    sheet: str
    record: type[Row]
    about: str
    key: tuple[str, ...] = ()
    """Fields that no two rows may share."""
    keeps_faulty_rows: bool = False
    """Read a bad optional cell as blank, since dropping the row would cause errors elsewhere."""
    default: Callable[[Setup], Sequence[Row]] | None = None
    """The rows to use when the sheet is absent."""
    vocabulary: Callable[[Setup], Mapping[str, Names]] | None = None
    """Names that are worked out from this table, for the tables after it and for orders."""

    def with_resources(self, resources: Sequence[str], since: int = 1) -> "SetupSheet":
        """Return the sheet with a column for each resource, if it is Nations or Prices."""
        record: type = self.record
        if issubclass(self.record, Nation):
            name, columns = "balances", tuple(map(balance_column, resources))
        elif issubclass(self.record, Priced):
            name, columns = "cost", tuple(cost_column(r, essential=False) for r in resources)
        else:
            return self
        dated = tuple(replace(column, since=since) for column in columns)
        return replace(self, record=with_resources(record, name, dated))


HOUSE_RULES = SetupSheet(
    SHEET, AnyRule, "Your group's own rules. Every handout has all of them, with their Notes."
)


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's sheets, orders and events, and how to start a campaign of it."""

    id: str
    title: str
    package: str
    """The package with the game's rules, its `template.txt` and its `example.txt`."""
    resources: tuple[str, ...]
    """What nations earn and spend. Each gets a column on Nations and Prices, if it has none."""
    added_resources: tuple[str, ...] = ()
    """The last of `resources`, which a campaign's house rules have added."""
    spends_income_at_once: bool = False
    """Whether income can be spent on the turn it is counted. If not, it can from the next."""
    tables: tuple[SetupSheet, ...]
    """The setup sheets, with Nations first. From format 2, House rules is added to them."""
    rulings: type[Row]
    own_orders: tuple[type[Order], ...]
    own_events: tuple[type[Event], ...]
    battles: type[BattleRow] | None = None
    """The rows of the Battles sheet, if the game has one. They are played among the events."""
    dashboard: tuple[str, ...]
    """The labels of the game's own dashboard lines. None may be the name of a figure."""
    counts: Callable[[Setup], Iterable[str]] = lambda setup: ()
    """The names of the figures that are left out where they are 0."""
    dashboard_colours: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Text and background as RRGGBB, for lines that show coloured playing pieces."""
    multiples: Mapping[str, str | Callable[[int], int]] = field(default_factory=dict)
    """What all reports chart, by title: a figure's name, or a function of the turn."""
    start: Callable[[Setup, Results], BaseCampaign]
    """Check the setup, and lay out the opening position. The results are at the first turn."""
    calendar: Calendar = NUMBERED
    plays_in_order: bool = False
    """Whether the nations play one after another, as Nations lists them. If not, all at once."""
    fog: str | None = None
    """The field of `rulings` that switches on fog of war. The campaign then gives each `view`."""
    format: int = FORMAT
    """The workbook format whose sheets and columns this describes. See `in_format`."""

    def __post_init__(self) -> None:
        headers = {column.header for column in columns_of(self.tables[0].record).values()}
        if new := [resource for resource in self.resources if resource not in headers]:
            object.__setattr__(self, "tables", tuple(t.with_resources(new) for t in self.tables))
        if self.format > 1 and HOUSE_RULES not in self.tables:
            object.__setattr__(self, "tables", (*self.tables, HOUSE_RULES))

    def with_resources(self, names: Iterable[str]) -> "Game":
        """Return the game with the resources that house rules add. Equal names give one object."""
        new = tuple(name for name in dict.fromkeys(names) if name not in self.resources)
        return self._with_resources(new) if new else self

    @cached_property
    def _with_resources(self) -> Callable[[tuple[str, ...]], "Game"]:
        @lru_cache(maxsize=8)
        def wider(new: tuple[str, ...]) -> Game:
            return replace(
                self,
                resources=(*self.resources, *new),
                added_resources=(*self.added_resources, *new),
                tables=tuple(table.with_resources(new, since=2) for table in self.tables),
            )

        return wider

    def in_format(self, format: int) -> "Game":
        """Return the game as a workbook of this format has it. Call it on the newest."""
        return self._in_format_1 if format == 1 else self

    @cached_property
    def _in_format_1(self) -> "Game":
        own = (table for table in self.tables if table is not HOUSE_RULES)
        tables = (replace(table, record=in_format(table.record, 1)) for table in own)
        # Only a game with `StricterRulings` has other defaults in format 1.
        rulings = with_blanks(self.rulings, getattr(self.rulings, "in_format_1", {}))
        resources = tuple(r for r in self.resources if r not in self.added_resources)
        older = replace(
            self, format=1, tables=tuple(tables), resources=resources, added_resources=()
        )
        return replace(older, rulings=rulings, battles=None)

    @cached_property
    def has_own_transfers(self) -> bool:
        """Whether the game calls `settle_transfers`. If not, the engine settles them first."""
        return any(issubclass(order, Transfer) for order in self.own_orders)

    @property
    def orders(self) -> dict[str, type[Order]]:
        """Every kind of order, by its verb."""
        by_rule = (
            () if self.has_own_transfers or self.format == 1 else (TransferByRule, ExpectByRule)
        )
        orders: tuple[type[Order], ...] = (*self.own_orders, *by_rule, Lock)
        return {order.verb: order for order in orders}

    @property
    def events(self) -> dict[str, type[Event]]:
        """Every kind of event by its verb: the game's own, then the other common ones."""
        events = {event.verb: event for event in self.own_events}
        common: tuple[type[Event], ...] = (Adjust, JoinSide, Waive, Out)
        return events | {event.verb: event for event in common if event.verb not in events}

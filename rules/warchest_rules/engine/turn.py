"""What a game is handed on each turn, and what the engine asks of it in return."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from warchest_rules.engine.alliances import Sides
from warchest_rules.engine.house import income as house_income
from warchest_rules.engine.house import prices as house_prices
from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.engine.results import Results
from warchest_rules.engine.treasury import Income, Price, Treasury
from warchest_rules.model.columns import Row
from warchest_rules.model.findings import Finding
from warchest_rules.model.offers import Menu
from warchest_rules.model.records import Cost, Counted, Event, Order, Ruling, Setup
from warchest_rules.model.views import CLEAR, View

RulingsT = TypeVar("RulingsT", bound=Row)
OrderT = TypeVar("OrderT", bound=Order)
EventT = TypeVar("EventT", bound=Event)

Tables = Mapping[type[Row], Sequence[Row]]
"""The rows of some setup sheets, by the class of their records."""


@dataclass(frozen=True, kw_only=True)
class Turn(Generic[RulingsT]):
    """One turn's orders, events and rulings, and the means to record what comes of them.

    A game may add its board in a subclass, which it makes with `Subclass(**vars(turn), ...)`.
    """

    number: int
    rulings: RulingsT
    ruling_rows: Sequence[Ruling] = ()
    """The Game sheet's rows, for findings on them. On the current turn, also the later ones."""
    results: Results
    treasury: Treasury
    sides: Sides
    campaign: "BaseCampaign"
    house_rules: HouseRules
    orders_by_nation: Mapping[str, Sequence[Order]]
    all_events: Sequence[Event]
    """Top to bottom, without the adjustments of balances, which the engine has made."""
    orders_known: frozenset[str]
    """The nations whose orders for this turn are known, even if there are none."""
    out: frozenset[str] = frozenset()
    """The nations that have left the game. They are among `orders_known`, and have no orders."""
    viewer: str | None = None
    """The nation whose handout is being played, without the others' secrets. None in a master."""

    @property
    def is_current(self) -> bool:
        """Whether this is the turn that the dashboards show."""
        return self.number == self.results.current_turn

    @property
    def is_past(self) -> bool:
        return self.number < self.results.current_turn

    def orders_of(self, nation: str, kind: type[OrderT]) -> list[OrderT]:
        return [order for order in self.orders_by_nation.get(nation, ()) if isinstance(order, kind)]

    def everyones(self, kind: type[OrderT]) -> list[OrderT]:
        """Return every nation's orders of one kind."""
        return [o for nation in self.orders_by_nation for o in self.orders_of(nation, kind)]

    def events(self, kind: type[EventT]) -> list[EventT]:
        """Return the events of one kind, top to bottom."""
        return [event for event in self.all_events if isinstance(event, kind)]

    def report(self, findings: Iterable[Finding]) -> bool:
        """Write findings down, and return True if none is an error, or each error is waived."""
        return self.results.report(findings)

    def show(self, nation: str, labels: Iterable[str], lines: Iterable[str]) -> None:
        """Write lines of a nation's dashboard."""
        for label, line in zip(labels, lines, strict=True):
            self.results.dashboards[nation, label] = line

    def price(self, nation: str, item: str, turn: int | None = None) -> Price:
        """Return what an item that is on sale costs a nation, on this turn or a later one.

        Every purchase, refund, dashboard and note gets its price here, with the house rules.
        """
        when = self.number if turn is None else turn
        listed = self.campaign.list_price(nation, item, when)
        return house_prices.changed(self.house_rules, listed, nation, when)

    def buy(self, order: Counted, item: str) -> Cost:
        """Charge an order for its Qty of an item, and return the cost."""
        return self.treasury.charge(order, self.price(order.nation, item))

    def refund(self, nation: str, item: str, qty: int) -> Cost:
        """Take back items that were bought on this turn, and return what they cost."""
        return self.treasury.refund(nation, self.price(nation, item), qty)

    def collect_income(self, nation: str, *incomes: Income) -> None:
        """Count a nation's income. A game calls this once for each nation on each turn.

        At that moment, `campaign.owners()` has the places that count as held.
        """
        if nation not in self.out:
            for income in incomes:
                self.treasury.earn(nation, income)
            house_income.collect(self, nation)

    def collect_no_income(self, nation: str, reason: str) -> None:
        """Call this in place of `collect_income` where a nation earns nothing, from any source."""
        for resource in self.treasury.nations[nation].balances:
            self.treasury.earn(nation, Income(resource, {}, f"nothing, since {reason}"))


@dataclass(frozen=True, kw_only=True)
class OwnTurn(Turn[RulingsT]):
    """One nation's part of a turn."""

    nation: str

    def orders(self, kind: type[OrderT]) -> list[OrderT]:
        return self.orders_of(self.nation, kind)

    def figure(self, name: str, value: int | Fraction, where: str | None, working: str) -> None:
        self.results.figure(self.nation, name, value, where, working)


class BaseCampaign(ABC):
    """A game in progress. It holds all that one turn leaves to the next, and is deep-copied."""

    @abstractmethod
    def play(self, turn: Turn[Any]) -> None:
        """Carry out one turn. The engine sees to waivers, sides, locks and budgets."""

    @abstractmethod
    def list_price(self, nation: str, item: str, turn: int) -> Price:
        """Return an item's price by the game's own rules. Only `Turn.price` calls this."""

    @abstractmethod
    def position(self, opening: Setup, turn: int) -> Tables:
        """Return the setup tables that play has changed, as they stand before `turn`.

        The engine fills in the nations' balances and sides.
        """

    def owners(self) -> Mapping[str, str | None]:
        """Return every place that can be held, with the nation that holds it now."""
        return {}

    def can_act(self, nation: str, has_funds: bool) -> bool:
        """Return False if a nation holds nothing, and can order nothing. It is then not awaited."""
        return True

    def menu(self, nation: str) -> Menu | None:
        """Return the orders worth pricing, if the current turn was the last one played."""
        return None

    def view(self, nation: str | None) -> View:
        """Return what a nation or the public sees, if the current turn was the last one played.

        It is asked only while the ruling that `Game.fog` names is on.
        """
        return CLEAR

    def is_steady(self, turn: int) -> bool:
        """Return True if every empty turn from this one on brings the same income.

        The engine may then skip the empty turns before a distant plan.
        """
        return False

    def skip(self, turns: int) -> None:
        """Change the position, apart from the balances, as so many empty turns would."""
        return

"""Balances: what each nation has, earns, spends and carries over."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from warchest_rules.engine.results import Effect, Purchase, Results
from warchest_rules.engine.tally import Tally
from warchest_rules.model.columns import Row
from warchest_rules.model.findings import Level, Rule
from warchest_rules.model.happenings import Deed
from warchest_rules.model.house_rules import HouseRule
from warchest_rules.model.records import Cost, Counted, Nation
from warchest_rules.text.wording import summed

OVERSPENT = Rule(
    "overspent",
    Level.BREACH,
    "{row.nation} has {available} {resource} this turn, and its orders cost {charged} "
    "(this row: {share}). Cut {cut} {resource}.",
    why="A turn's orders may not cost more than the nation has. Every row that spends the "
    "resource is flagged. They are all still charged, and the debt carries into the next turn.",
    example="Germany has 5 MP and buys 3 infantry at 2 MP each.",
)
UNSPENT_LOST = Rule(
    "unspent-lost",
    Level.WARNING,
    "{left} of {nation}'s {available} {resource} for turn {turn} is unspent, and so is lost.",
    why="Under some rulings, what a nation does not spend on a turn is lost. A debt still carries. "
    "If the referee waives this, the points are kept.",
    example="Germany has 15 BP, spends 12, and may not save build points.",
)

PURCHASES = ("buy", "convert")
"""The orders that count toward a house rule's limit."""


class Price(NamedTuple):
    """What one of something costs, and how that comes about."""

    cost: Cost
    working: str
    item: str | None = None
    """The item of Prices that the nation gets. None for research and the like."""
    kind: str | None = None
    """That item's Kind or Class."""
    rise: int = 0
    """How much more each further one costs than the one before."""
    by_house_rules: tuple[tuple[HouseRule, str, int], ...] = ()
    """Each house rule that has a part in the cost, with the resource and the amount."""

    def times(self, qty: int) -> dict[str, int]:
        """Return the cost of `qty` of them."""
        extra = self.rise * qty * (qty - 1) // 2
        return {resource: each * qty + extra for resource, each in self.cost.items()}


class Shortfall(NamedTuple):
    """How much a nation lacks."""

    resource: str
    amount: int


class Income(NamedTuple):
    """Earnings in one resource."""

    resource: str
    sources: Mapping[str, int]
    """Each amount, under the words that follow it in the working: `from Ruhr`."""
    formula: str = ""
    """The working, where the sum of the sources would not explain the amount."""


@dataclass
class Account:
    """One resource of one nation, on one turn."""

    funds: Tally
    """What is available, by where it comes from."""
    income: int = 0
    income_working: str = ""
    refunded: int = 0
    lost: int = 0
    next_turn: dict[str, int] = field(default_factory=dict)
    """Changes to the next turn's funds that are neither income nor spending, by their cause."""
    charges: list[tuple[Counted, int]] = field(default_factory=list)

    @property
    def available(self) -> int:
        return self.funds.value

    @property
    def charged(self) -> int:
        return sum(amount for _, amount in self.charges)

    @property
    def left(self) -> int:
        return self.available - self.charged + self.refunded

    def figures(self) -> dict[str, tuple[int, str]]:
        """Return the four figures by name, each with its working."""
        rows = {f"for row {o.origin and o.origin.row}": amount for o, amount in self.charges}
        available, spent = self.available, self.charged - self.refunded
        return {
            "income": (self.income, self.income_working or summed({})),
            "available": (available, self.funds.working),
            "spent": (spent, summed(rows | {"refunded": -self.refunded})),
            "left": (available - spent, f"{available} available - {spent} spent"),
        }


class Treasury:
    """Every nation's accounts."""

    def __init__(self, nations: Sequence[Nation], spends_income_at_once: bool, results: Results):
        self.nations = {nation.name: nation for nation in nations}
        self.spends_income_at_once, self._results = spends_income_at_once, results
        self.purchases: list[Purchase] = []
        """Those of the turn being played."""
        self._accounts = {
            (nation.name, resource): Account(Tally(balance))
            for nation in nations
            for resource, balance in nation.balances.items()
        }

    def account(self, nation: str, resource: str) -> Account:
        return self._accounts[nation, resource]

    def add(self, nation: str, resource: str, amount: int, cause: str) -> None:
        """Change what is available by something that is neither income nor spending."""
        self._accounts[nation, resource].funds.add(amount, cause)

    def balances(self) -> list[int]:
        """Return what every account has available, in a fixed order."""
        return [account.available for account in self._accounts.values()]

    def carry_in(self, amounts: Iterable[int]) -> None:
        """Add to every account, in the order of `balances`."""
        for account, amount in zip(self._accounts.values(), amounts, strict=True):
            account.funds.add(amount, "carried over")

    def charge(self, order: Counted, price: Price) -> Cost:
        """Charge an order for its Qty at this price, and return the cost."""
        cost = price.times(order.qty)
        self._results.workings[order.origin] = f"{order.qty} x {price.working}"
        shown = self._results.costs[order.origin] = dict(self._results.costs.get(order.origin, {}))
        for resource, amount in cost.items():
            if amount:
                self.account(order.nation, resource).charges.append((order, amount))
                shown[resource] = shown.get(resource, 0) + amount
        if order.verb in PURCHASES:
            self._count(order.nation, price, order.qty, order)
        return cost

    def _count(self, nation: str, price: Price, qty: int, order: Counted | None = None) -> None:
        """Write a purchase down for the house rules. A negative `qty` is a refund."""
        turn = self._results.turn
        if price.item:
            self.purchases.append(Purchase(turn, nation, price.item, price.kind, qty, order))
        for rule, resource, amount in price.by_house_rules if order else ():
            self._results.effects.append(Effect(turn, nation, resource, rule, -amount * qty))

    def refund(self, nation: str, price: Price, qty: int) -> Cost:
        """Give back and return what `qty` were charged. They still count against the budget."""
        cost = price.times(qty)
        for resource, amount in cost.items():
            self.account(nation, resource).refunded += amount
        self._count(nation, price, -qty)
        return cost

    def earn(self, nation: str, income: Income) -> None:
        """Add to a nation's income, and to its working."""
        account, amount = self.account(nation, income.resource), sum(income.sources.values())
        account.income += amount
        if self.spends_income_at_once:
            account.funds.add(amount, "of income")
        if income.formula or any(income.sources.values()):
            terms, earlier = income.formula or summed(income.sources), account.income_working
            sign = " " if terms.startswith("-") else " + "
            account.income_working = f"{earlier}{sign}{terms}" if earlier else terms

    def lose_what_is_left(
        self, resource: str, orders_known: Container[str], turn: int | str
    ) -> None:
        """Take away what is unspent, and warn the nations whose orders are known. Call it last."""
        for name, nation in self.nations.items():
            account = self.account(name, resource)
            left = max(account.left, 0)
            account.lost = 0 if self._results.is_waived(name, UNSPENT_LOST) else left
            self._results.happened(Deed.FORFEITED, name, resource, account.lost, is_secret=True)
            if left and name in orders_known:
                rows: list[Row] = [order for order, _ in account.charges] or [nation]
                values = {"nation": name, "left": left, "available": account.available}
                for row in rows:
                    warning = UNSPENT_LOST.on(row, "Qty", resource=resource, turn=turn, **values)
                    self._results.report([replace(warning, nation=name, turn=self._results.turn)])

    def close_turn(self) -> None:
        """Check every budget, write the figures, and carry the balances over."""
        self._results.purchases += self.purchases
        self.purchases = []
        for (nation, resource), account in self._accounts.items():
            self._check_budget(account, resource)
            for name, (value, working) in account.figures().items():
                self._results.figure(nation, f"{resource} {name}", value, working=working)
            funds = Tally(account.left - account.lost, "carried over")
            if not self.spends_income_at_once:
                funds.add(account.income, "of last turn's income")
            for cause, amount in account.next_turn.items():
                funds.add(amount, cause)
            self._accounts[nation, resource] = Account(funds)

    def _check_budget(self, account: Account, resource: str) -> None:
        if (charged := account.charged) > (available := account.available):
            sums = {"available": available, "charged": charged, "cut": charged - max(available, 0)}
            cause = Shortfall(resource, charged - available)
            for order, amount in account.charges:
                error = OVERSPENT.on(order, "Qty", resource=resource, share=amount, **sums)
                self._results.report([replace(error, cause=cause)])

"""The turn that every phase works with, and the checks for orders that are given twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from warchest_rules.engine.caps import over_limit
from warchest_rules.engine.turn import Turn
from warchest_rules.model.findings import Level, Rule
from warchest_rules.model.records import Counted
from warchest_rules.text.wording import listed

from .assets import BASE_OF, Asset
from .board import Board, Port, Stock
from .entries import Buy
from .tables import Rulings

ONCE_IS_ENOUGH = Rule(
    "ordered-more-than-once",
    Level.FAULT,
    "This is ordered {ordered} times for {what} this turn, and can be done once. {cure}",
    why="An order for one ship or one port is carried out once, however often it is given. "
    "Repeated purchases are all charged.",
    example="Elevate guns has a Qty of 2.",
)
TWO_DESTINATIONS = Rule(
    "sent-two-ways",
    Level.FAULT,
    "{what} is sent to {destinations} on the same turn, so it goes to none. Keep one row.",
    why="The sequence of the rows never matters, so no row can overrule another.",
    example="Pola is ceded both to Germany and to Italy.",
)


@dataclass(frozen=True, kw_only=True)
class NavalTurn(Turn[Rulings]):
    """A turn, with the board."""

    board: Board
    used_up: dict[Stock, list[tuple[Counted, int]]] = field(default_factory=dict)
    """What this turn's orders have taken from each stock."""
    stationed: dict[tuple[Port, Asset], list[Counted]] = field(default_factory=dict)
    """This turn's orders that bring aircraft, by port and kind of base."""

    def buy_all(self, orders: Iterable[Buy]) -> None:
        for order in orders:
            self.buy(order, order.item)

    def buy_once(self, orders: Sequence[Buy], what: str) -> None:
        """Charge all the orders for something that can be bought only once for `what`."""
        self.check_once(orders, what)
        self.buy_all(orders)

    def use_up(self, order: Counted, stock: Stock, amount: int, cause: str) -> None:
        """Take from a stock. Whether there was enough is checked after all the spending."""
        stock.add(-amount, cause)
        self.used_up.setdefault(stock, []).append((order, amount))

    def station(self, order: Counted, stock: Stock) -> None:
        """Note an order that adds to a stock of aircraft at a port. Room is checked at the end."""
        if stock.asset in BASE_OF and stock.detail:
            base = self.board.ports[stock.detail], BASE_OF[stock.asset]
            self.stationed.setdefault(base, []).append(order)

    def check_once(self, orders: Sequence[Counted], what: str) -> None:
        cure = "Empty Qty."
        if orders[1:]:
            has_qty = any(order.qty > 1 for order in orders)
            cure = "Keep one row, with an empty Qty." if has_qty else "Keep one row."
        self.report(over_limit(ONCE_IS_ENOUGH, orders, 1, what=what, cure=cure))

    def sole_destination(
        self, destinations: Sequence[tuple[Counted, str]], what: str
    ) -> str | None:
        """Return where some orders send a ship or a port, or None unless they all agree."""
        orders, names = [order for order, _ in destinations], {name for _, name in destinations}
        if len(names) > 1:
            values = {"what": what, "destinations": listed(sorted(names))}
            self.report(TWO_DESTINATIONS.on(order, "Where", **values) for order in orders)
            return None
        self.check_once(orders, what)
        return next(iter(names), None)

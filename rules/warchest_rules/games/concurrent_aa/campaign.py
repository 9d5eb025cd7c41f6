"""The sequence of play."""

from warchest_rules.collect import grouped
from warchest_rules.engine.results import Results
from warchest_rules.engine.treasury import Price
from warchest_rules.engine.turn import BaseCampaign, Tables, Turn
from warchest_rules.mechanics.price_list import PriceList, in_words
from warchest_rules.mechanics.price_rise import note_price_rises
from warchest_rules.model.offers import Menu
from warchest_rules.model.records import Setup

from . import (
    at_sea,
    capitals,
    combat,
    dashboard,
    end_of_turn,
    menu,
    movement,
    opening,
    position,
    purchase,
)
from .adjustments import adjust
from .entries import AdjustOnMap, Buy
from .room import Room
from .tables import PriceRow, Rulings
from .turn import NationTurn
from .units import Units
from .victory import Victory


class Campaign(BaseCampaign):
    """A game of Concurrent_AA in progress."""

    def __init__(self, setup: Setup, results: Results) -> None:
        self._prices = PriceList(setup.rows(PriceRow))
        results.report(self._prices.check())
        self._board = opening.lay_out(setup, Units(self._prices, results.turn), results)
        self._current: dict[str, tuple[NationTurn, list[str], Room | None]] = {}
        """Each nation's current turn, with its land and, if it may buy, its room."""
        self._victory = Victory()

    def play(self, turn: Turn[Rulings]) -> None:
        board, prices, units = self._board, self._prices, Units(self._prices, turn.number)
        nations = {
            nation: NationTurn(**vars(turn), nation=nation, board=board, prices=prices, units=units)
            for nation in board.forces
        }
        for adjustment in turn.events(AdjustOnMap):
            adjust(nations[adjustment.nation], adjustment)

        purchases = {nation: self._give_orders(own) for nation, own in nations.items()}
        combat.play(turn, nations)
        capitals.plunder(nations)
        for nation, own in nations.items():
            at_sea.check_carried(own)
            end_of_turn.place(own, *purchases[nation])
            end_of_turn.collect_income(own)
            dashboard.write_figures(own)
            if not turn.is_past:
                infantry = (r.name for r in prices.on_sale(turn.number) if r.kind == "infantry")
                note_price_rises(own, infantry, grouped(own.orders(Buy), lambda order: order.unit))
        self._victory.judge(turn, board)

    def _give_orders(self, turn: NationTurn) -> tuple[list[purchase.Purchase], Room]:
        """Buy and move. Only the nation's own forces change, so any nation may go first."""
        purchases, room = purchase.buy(turn)
        idle, groups = movement.move(turn)
        if turn.is_current:
            dashboard.show(turn, room, idle, groups)
            held = [territory.name for territory in turn.board.held_by(turn.nation)]
            self._current[turn.nation] = turn, held, room if capitals.may_buy(turn) else None
        return purchases, room

    def list_price(self, nation: str, item: str, turn: int) -> Price:
        row = self._prices.nearest(item, turn)
        return Price(row.listed, f"{item} (listed at {in_words(row.listed)})", item, row.kind)

    def owners(self) -> dict[str, str | None]:
        return {name: t.owner for name, t in self._board.territories.items() if not t.is_sea}

    def can_act(self, nation: str, has_funds: bool) -> bool:
        """Return True for a nation with units, or with land for which it may buy."""
        _, _, room = self._current.get(nation, (None, None, None))  # A waiver gives it room too.
        may_buy = room is not None or self._board.holds_capital(nation)
        has_units = bool(self._board.forces[nation].places())
        return has_units or (may_buy and nation in self.owners().values())

    def menu(self, nation: str) -> Menu:
        return menu.build(*self._current[nation])

    def is_steady(self, turn: int) -> bool:
        return True

    def position(self, opening: Setup, turn: int) -> Tables:
        return position.setup_rows(self._board, opening, Units(self._prices, turn))

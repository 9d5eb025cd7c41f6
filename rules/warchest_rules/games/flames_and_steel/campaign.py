"""The sequence of play. Within a turn, the nations play one after another."""

from collections.abc import Container, Mapping
from functools import partial

from warchest_rules.collect import grouped
from warchest_rules.engine.results import Results
from warchest_rules.engine.treasury import Price
from warchest_rules.engine.turn import BaseCampaign, Tables, Turn
from warchest_rules.mechanics.price_list import PriceList
from warchest_rules.mechanics.price_rise import note_price_rises
from warchest_rules.model.offers import Menu
from warchest_rules.model.records import Adjust, Setup

from . import (
    blanks,
    combat,
    dashboard,
    income,
    industry,
    menu,
    opening,
    purchase,
    research,
    starvation,
)
from .adjustments import adjust
from .board import Facility, Territory
from .capacity import Room
from .entries import Buy, JoinSideDuring
from .position import setup_rows
from .seas import Seas
from .tables import PriceRow, Rulings
from .tech_tree import TechTree
from .turn import NationTurn, Start


class Campaign(BaseCampaign):
    """A game of Advanced Flames and Steel in progress."""

    def __init__(self, setup: Setup, results: Results) -> None:
        self._board = opening.lay_out(setup)
        self._prices, self._tree = PriceList(setup.rows(PriceRow)), TechTree(setup)
        self._current: dict[str, tuple[NationTurn, Room]] = {}
        results.report([*opening.check_setup(setup), *self._prices.check()])
        results.report(blanks.check_prices(setup.rows(PriceRow)))

    def play(self, turn: Turn[Rulings]) -> None:
        board, seas = self._board, Seas(turn, self._prices)
        for land in board.territories.values():
            land.destroyed.clear()
        public = {facility for land in board.territories.values() for facility in land.facilities}
        new_turn = partial(NationTurn, **vars(turn), prices=self._prices, tree=self._tree)
        for event in turn.events(Adjust):
            adjust(board, self._tree, turn.results, event)
        battles = combat.by_nation(board, turn.all_events)
        not_known: dict[Territory, str] = {}
        for nation in board.nations:
            for change in turn.events(JoinSideDuring):
                if change.during == nation:
                    turn.report(turn.sides.join(change))
            own = new_turn(nation=nation, board=board, seas=seas, start=Start(board, nation))
            if nation not in turn.orders_known:
                not_known.update(dict.fromkeys(own.start.territories, nation))
            self._play_phases(own, battles.get(nation, []), not_known, public)

    def _play_phases(
        self,
        turn: NationTurn,
        battles: list[combat.Battle],
        not_known: Mapping[Territory, str],
        public: Container[Facility],
    ) -> None:
        research.research(turn)
        industry.build(turn)
        industry.upgrade(turn)
        research.convert(turn)
        for event in battles:
            turn.report(combat.fight(turn.board, event, not_known, public, turn.results))
        turn.report(turn.seas.count_deck_orders(turn.nation))
        # Combat changes no price, so purchases can wait until their places can be judged.
        room, unplaced = purchase.buy_and_place(turn)
        turn.report(blanks.check_carriers(turn, room))
        starvation.starve(turn)
        income.collect(turn)

        dashboard.write_figures(turn, room)
        if turn.is_current:
            dashboard.show(turn, room, unplaced)
            self._current[turn.nation] = turn, room
        if not turn.is_past:
            note_price_rises(turn, turn.infantry(), grouped(turn.orders(Buy), lambda o: o.unit))

    def list_price(self, nation: str, item: str, turn: int) -> Price:
        effects = self._tree.effects(item, nation, turn, self._board.techs[nation])
        return purchase.unit_price(self._prices.nearest(item, turn), effects, turn)

    def owners(self) -> dict[str, str | None]:
        return {name: land.owner for name, land in self._board.territories.items()}

    def can_act(self, nation: str, has_funds: bool) -> bool:
        return has_funds or nation in self.owners().values()

    def menu(self, nation: str) -> Menu:
        return menu.Offers(*self._current[nation]).menu()

    def is_steady(self, turn: int) -> bool:
        return True

    def position(self, opening: Setup, turn: int) -> Tables:
        return setup_rows(self._board, opening)

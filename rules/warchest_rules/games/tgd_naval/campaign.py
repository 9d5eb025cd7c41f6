"""The sequence of play."""

from warchest_rules.engine.results import Results
from warchest_rules.engine.treasury import Price
from warchest_rules.engine.turn import BaseCampaign, Tables, Turn
from warchest_rules.model.happenings import Deed
from warchest_rules.model.offers import Menu
from warchest_rules.model.records import Setup
from warchest_rules.model.views import CLEAR, View

from . import (
    adjustments,
    aircraft,
    assets,
    at_sea,
    basing,
    dashboard,
    figures,
    income,
    menu,
    opening,
    port_control,
    position,
    spending,
)
from .entries import Adjust, Capture, War
from .fog import start as fog
from .fog.view import FogView
from .numbers import RP
from .tables import Rulings
from .turn import NavalTurn


class Campaign(BaseCampaign):
    """A naval campaign in progress."""

    def __init__(self, setup: Setup, results: Results) -> None:
        self._board = opening.lay_out(setup, results)
        self._prices = opening.price_list(setup, results)
        self._owners_at_spending: dict[str, str | None] = {}
        self._hosts: dict[str, dict[str, str]] = {}

    def play(self, common: Turn[Rulings]) -> None:
        board = self._board
        turn = NavalTurn(**vars(common), board=board)
        board.open_turn()
        first_finding = len(turn.results.findings)
        fog.fall(turn)
        for event in turn.all_events:
            if isinstance(event, War):
                board.set_war(True, f"war broke out on turn {turn.number}")
            elif isinstance(event, Adjust):
                adjustments.adjust(board, event)

        income.collect(turn)
        if turn.rulings.captures_count_at_once:
            for capture in turn.events(Capture):
                port_control.capture(turn, capture)
        if turn.is_current:
            self._hosts = menu.hosts(turn)
        port_control.cede(turn)
        income.transfer(turn)
        spending.spend(turn)
        if turn.is_current:
            self._owners_at_spending = self.owners()
        if not turn.rulings.carry_over:
            turn.treasury.lose_what_is_left(RP, turn.orders_known - turn.out, turn.number)
        voyages = basing.rebase(turn, aircraft.rebase(turn))
        at_sea.single_out_ships(turn)
        operating = basing.operate(turn, voyages)
        at_sea.play(turn, (ship for ships in operating.values() for ship in ships), voyages)

        _note_new_ships(turn)
        figures.record(board)
        if turn.is_current:
            dashboard.show(turn, operating)
        fog.end_turn(turn, first_finding)

    def list_price(self, nation: str, item: str, turn: int) -> Price:
        return self._prices.price(item, turn)

    def owners(self) -> dict[str, str | None]:
        return {name: port.owner for name, port in self._board.ports.items()}

    def can_act(self, nation: str, has_funds: bool) -> bool:
        afloat = (ship for ship in self._board.fleet if ship.status != assets.SUNK)
        return has_funds or nation in {*self.owners().values(), *(ship.owner for ship in afloat)}

    def menu(self, nation: str) -> Menu:
        ports = [port for port, owner in self._owners_at_spending.items() if owner == nation]
        hosts, turn = self._hosts.get(nation, {}), self._board.results.current_turn
        return menu.build(self._board, nation, ports, hosts, turn)

    def view(self, nation: str | None) -> View:
        known = self._board.known.get(nation)
        return FogView(self._board, known) if known else CLEAR

    def is_steady(self, turn: int) -> bool:
        return True

    def skip(self, turns: int) -> None:
        income.train_crews(self._board, turns)

    def position(self, opening: Setup, turn: int) -> Tables:
        return position.write_down(self._board, opening)


def _note_new_ships(turn: NavalTurn) -> None:
    for ship in turn.board.fleet:
        if ship.status == assets.ACTIVE and turn.number in (ship.laid_down, ship.finished):
            turn.results.happened(
                Deed.RECEIVED, ship.owner, str(ship), ship.count, ship.port, is_named=True
            )

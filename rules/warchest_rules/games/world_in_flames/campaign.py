"""The sequence of play: attacks, reorganization, lending, production and building."""

from collections.abc import Mapping

from warchest_rules.engine.results import Results
from warchest_rules.engine.transfers import settle_transfers
from warchest_rules.engine.treasury import Price
from warchest_rules.engine.turn import BaseCampaign, Tables
from warchest_rules.model.offers import Menu
from warchest_rules.model.records import Adjust, Setup

from . import (
    adjustments,
    attacks,
    building,
    dashboard,
    forecast,
    industry,
    menu,
    opening,
    position,
    production,
    shipyards,
)
from .calendar import CALENDAR, year_of
from .entries import Bonus, Damaged, Production
from .major_power import GameTurn
from .numbers import BP
from .units import Units


class Campaign(BaseCampaign):
    """A campaign of World in Flames in progress."""

    def __init__(self, setup: Setup, results: Results) -> None:
        self._units = Units(setup)
        results.report(self._units.check())
        self._powers = opening.lay_out(setup, self._units, results)
        self._current: dict[str, tuple[GameTurn, Mapping[str, int]]] = {}

    def play(self, turn: GameTurn) -> None:
        carried_in = {power: power.markers for power in self._powers.values()}
        for event in turn.all_events:
            if isinstance(event, Production | Bonus):
                adjustments.change_production(turn.results, self._powers[event.nation], event)
            elif isinstance(event, Adjust):
                adjustments.adjust(turn, self._powers[event.nation], self._units, event)
            elif isinstance(event, Damaged):
                shipyards.damage(turn, self._powers[event.nation], self._units, event)
        at_production = {p: attacks.move_markers(turn, p, old) for p, old in carried_in.items()}
        points = industry.count_points(turn, self._powers)
        for power, counting in at_production.items():
            production.produce(turn, power, counting, points[power.name])
        settle_transfers(turn, BP)
        for power, counting in at_production.items():
            limits = building.gearing_limits(turn, power, self._units)
            building.build(turn, power, self._units, limits)
            if turn.is_current:
                dashboard.show(turn, power, self._units, counting, points[power.name], limits)
                self._current[power.name] = turn, limits
            building.deliver(turn, power, self._units)
            turn.report(forecast.fading(turn, power, counting))
        if not turn.rulings.save_bp:
            turn.treasury.lose_what_is_left(
                BP, turn.orders_known - turn.out, CALENDAR.label(turn.number)
            )

    def list_price(self, nation: str, item: str, turn: int) -> Price:
        return self._units.prices.price(item, turn)

    def can_act(self, nation: str, has_funds: bool) -> bool:
        power = self._powers[nation]
        return has_funds or power.has_industry or any(power.waiting.values())

    def menu(self, nation: str) -> Menu:
        turn, limits = self._current[nation]
        return menu.build(turn, nation, self._powers, self._units, limits)

    def is_steady(self, turn: int) -> bool:
        return not any(
            power.markers.count
            or power.schedule()
            or power.hull_schedule()
            or year_of(turn) <= max(power.years, default=0)
            for power in self._powers.values()
        )

    def position(self, opening: Setup, turn: int) -> Tables:
        return position.write_down(self._powers.values(), self._units, opening)

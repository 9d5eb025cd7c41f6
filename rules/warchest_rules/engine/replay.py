"""Playing a campaign log, turn by turn.

The turns before the current one are played once, and the state after them is kept as a checkpoint.
A log with the same past resumes from a copy of it. The past itself is the checkpoint's key, so a
checkpoint is never out of date.
"""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import cache
from typing import Any, TypeGuard

from warchest_rules.collect import grouped
from warchest_rules.engine import leaving
from warchest_rules.engine.alliances import Sides
from warchest_rules.engine.empty_turns import turns_to_play
from warchest_rules.engine.game import Game
from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.engine.house.limits import Limits
from warchest_rules.engine.house.locked_turns import with_rules_named
from warchest_rules.engine.locks import check_locks
from warchest_rules.engine.results import Results
from warchest_rules.engine.transfers import settle_by_house_rules
from warchest_rules.engine.treasury import Treasury
from warchest_rules.engine.turn import Turn
from warchest_rules.engine.unknown_balances import BALANCES_UNKNOWN, check_needed
from warchest_rules.model.findings import IGNORED_CELL, Level, Rule
from warchest_rules.model.house_rules import HouseRule
from warchest_rules.model.records import (
    Adjust,
    CampaignLog,
    Counted,
    Event,
    JoinSide,
    Nation,
    Order,
    Waive,
    started,
)
from warchest_rules.text.wording import quoted

ZERO_QUANTITY = Rule(
    "zero-quantity",
    Level.NOTE,
    "Qty is 0, so this row does nothing.",
    why="A Qty of 0 switches an order off. An empty Qty means 1.",
    example="A player sets a purchase to 0 to see the balance without it.",
)


class Replay:
    """A campaign between two turns, with the results of the turns played so far."""

    def __init__(self, game: Game, log: CampaignLog) -> None:
        """Check the setup, and lay out the opening position."""
        nations = log.setup.rows(Nation)
        self.game, self.next_turn = game, log.first_turn
        self.results = Results(log.turn, turn=log.first_turn)
        self.treasury = Treasury(nations, game.spends_income_at_once, self.results)
        self.sides = Sides(nations)
        self.house_rules = HouseRules(log.setup.rows(HouseRule), game.resources)
        self.limits = Limits(self.house_rules)
        self.campaign = game.start(log.setup, self.results)
        self.results.report(check_needed(nations, log.viewer))
        self.results.unknown = frozenset(nation.name for nation in nations if nation.is_unknown)

    def copy(self) -> "Replay":
        """Return a replay that can be played on without changing this one."""
        return deepcopy(self, {id(self.game): self.game, id(self.results): self.results.copy()})

    def play(self, log: CampaignLog, every_turn: bool = False) -> "Replay":
        """Play the log's remaining turns, and return this replay.

        Long runs of empty turns before a plan are skipped, unless `every_turn` is set.
        """
        results, start = self.results, self.next_turn
        results.current_turn = log.turn
        results.order_sheets = frozenset(o.origin.sheet for o in log.orders if o.origin)
        orders = grouped((o for o in log.orders if o.turn >= start), lambda order: order.turn)
        events = grouped(log.events, lambda event: event.turn)
        numbers: Iterable[int] = range(start, log.last_turn + 1)
        if not every_turn and log.last_turn > log.turn:
            numbers = turns_to_play(log, start, self.campaign, self.treasury)
        for number in numbers:
            if number > self.next_turn:
                results.unskipped = cache(lambda: resume(self.game, log, every_turn=True).results)
            given = orders.get(number, ())
            results.report(ZERO_QUANTITY.on(order, "Qty") for order in given if _is_off(order))
            unchecked = (order for order in given if order.nation in results.unknown)
            results.findings += [BALANCES_UNKNOWN.on(order, "Order") for order in unchecked]
            rulings: dict[str, Any] = {r.field_name: r.value for r in started(log.rulings, number)}
            happened, out = events.get(number, ()), log.out_on(number)
            counted = [order for order in given if not _is_off(order)]
            turn = Turn(
                number=number,
                rulings=self.game.rulings(**rulings),
                ruling_rows=log.rulings,
                results=results,
                treasury=self.treasury,
                sides=self.sides,
                campaign=self.campaign,
                house_rules=self.house_rules,
                orders_by_nation=grouped(
                    self._still_playing(counted, out, number), lambda o: o.nation
                ),
                all_events=[event for event in happened if not self._adjusts_balance(event)],
                orders_known=log.orders_known(number).union(out),
                out=frozenset(out),
                viewer=log.viewer,
            )
            self._play_turn(turn, filter(self._adjusts_balance, happened))
        return self

    def _still_playing(self, orders: list[Order], out: Mapping[str, int], turn: int) -> list[Order]:
        """Return the orders without those from or to a nation that is out, which get an error."""
        if not out:
            return orders
        self.results.turn, calendar = turn, self.game.calendar
        return [o for o in orders if self.results.report(leaving.check_order(o, out, calendar))]

    def _adjusts_balance(self, event: Event) -> TypeGuard[Adjust]:
        return isinstance(event, Adjust) and event.item in self.game.resources

    def _play_turn(self, turn: Turn[Any], adjustments: Iterable[Adjust]) -> None:
        """Apply waivers, sides, balance adjustments and locks; then the game; then the limits."""
        results = self.results
        results.open(turn.number, turn.events(Waive))
        for change in turn.events(JoinSide):
            if change.at_start_of_turn:
                results.report(self.sides.join(change))
        for adjust in adjustments:
            self.treasury.add(adjust.nation, adjust.item, adjust.change, "adjusted")
            if adjust.where:
                what, typed = f"Adjusting the {adjust.item} balance", quoted(adjust.where)
                results.report([IGNORED_CELL.on(adjust, "Where", what=what, typed=typed)])
        for orders in turn.orders_by_nation.values():
            results.report(check_locks(orders, self.game.resources))
        idle = self._idle() if turn.is_current else set()
        if not self.game.has_own_transfers:
            settle_by_house_rules(turn, self.game.resources[0])
        self.campaign.play(turn)
        self.limits.check(turn)
        if idle:  # An event or a gift of this turn may bring a nation back.
            results.idle = frozenset(idle & self._idle())
        self.treasury.close_turn()
        results.close()
        self.next_turn = turn.number + 1

    def _idle(self) -> set[str]:
        """Return the nations that hold nothing now, and can order nothing."""
        account, resources = self.treasury.account, self.game.resources
        return {
            nation
            for nation in self.treasury.nations
            if not self.campaign.can_act(
                nation, any(account(nation, r).available > 0 for r in resources)
            )
        }


_MOST_CHECKPOINTS = 4
_checkpoints: list[tuple[CampaignLog, Replay]] = []
"""The latest pasts, each with its replay. Those replays are only ever copied."""


def replay(game: Game, log: CampaignLog) -> Results:
    """Return the findings and figures of a log."""
    played = resume(game, log)
    results, rules = played.results, played.house_rules
    if rules.rows and log.viewer is None:  # A player cannot change a rule.
        results.findings = list(with_rules_named(rules, results, log, game.calendar))
    return results


def resume(game: Game, log: CampaignLog, every_turn: bool = False) -> Replay:
    """Play a log to its last turn, from the checkpoint of its past. That is made if need be."""
    past = log.before(min(log.turn, log.last_turn + 1))
    if past.turn == past.first_turn:
        return Replay(game, log).play(log, every_turn)
    kept = (each for each in _checkpoints if each[1].game is game and each[0] == past)
    checkpoint = next(kept, None) or (past, Replay(game, past).play(past))
    others = [each for each in _checkpoints if each is not checkpoint]
    _checkpoints[:] = [checkpoint, *others][:_MOST_CHECKPOINTS]
    return checkpoint[1].copy().play(log, every_turn)


def _is_off(order: Order) -> bool:
    return isinstance(order, Counted) and order.qty == 0

"""Checking `limit` and `total limit` rules, once a turn's purchases are known."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from warchest_rules.collect import grouped
from warchest_rules.engine.house.in_force import HouseRules
from warchest_rules.engine.results import Purchase
from warchest_rules.engine.turn import Turn
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.house_rules import SHEET, HouseRule, LimitRule, TotalLimitRule
from warchest_rules.text.wording import joined, summed

OVER_HOUSE_LIMIT = Rule(
    "over-house-limit",
    Level.BREACH,
    "By {rule}, {row.nation} may buy {allowed}; these rows get {bought}. Remove {excess}.",
    why="A limit row on House rules counts its items together, for each nation by itself. It "
    "counts buy and convert orders, less refunded units. The rows are still charged, and take "
    "effect.",
    example="A house rule allows 2 of Battleship and Carrier, and Germany buys 2 and 1.",
)
OVER_TOTAL_LIMIT = Rule(
    "over-total-limit",
    Level.BREACH,
    "By {rule}, {row.nation} may buy {allowed}. It has bought {earlier} before, and these "
    "rows get {bought}. Remove {excess}.",
    why="A total limit row on House rules counts like a limit, over all the turns of the rule. "
    "Only the turns that buy while the total is too high are flagged.",
    example="A house rule allows 3 Destroyers in all, and Germany buys 2 on each of two turns.",
)
OVER_LIMIT_ONCE_PLACED = Rule(
    "over-limit-once-placed",
    Level.WARNING,
    "By {rule}, {row.nation} may get only {room} more {items}, and {ordered} are ordered. "
    "Placing them all would break that rule. Remove {excess}.",
    why="Units that are refunded, because they have no place yet, do not count toward a limit. "
    "They do once they are placed.",
    example="A house rule allows 1 Battleship, and Germany buys 2 without a Where.",
)


class Room(NamedTuple):
    """What one limit lets a nation buy on a turn, and how many of those it has bought."""

    rule: LimitRule
    earlier: int
    bought: int

    @property
    def at_first(self) -> int:
        return max(self.rule.qty - self.earlier, 0)

    @property
    def free(self) -> int:
        return self.at_first - self.bought

    @property
    def name(self) -> str:
        return "/".join(self.rule.items)


class Limits:
    """What each nation has bought toward each total limit."""

    def __init__(self, rules: HouseRules) -> None:
        self._rules = rules
        self._bought: Counter[tuple[LimitRule, str]] = Counter()
        self.current: dict[str, list[Room]] = {}
        """Each nation's limits on the current turn."""

    def check(self, turn: Turn[Any]) -> None:
        """Count the turn's purchases, flag those over a limit, and write the figures."""
        if not self._rules.every(LimitRule):
            return
        purchases = grouped(turn.treasury.purchases, lambda purchase: purchase.nation)
        for nation in turn.treasury.nations:
            rules = self._rules.in_force(LimitRule, nation, turn.number)
            rooms = [self._count(turn, nation, r, purchases.get(nation, [])) for r in rules]
            if turn.viewer in (None, nation):  # A handout knows no other nation's totals.
                _write_figures(turn, nation, rooms)
            if turn.is_current:
                self.current[nation] = rooms
                turn.show(nation, [SHEET], [joined(_room_left(rooms), "")])

    def used(self, rule: LimitRule, nation: str) -> int:
        """Return how many count toward a total limit so far. Any other limit starts at 0."""
        if not isinstance(rule, TotalLimitRule):
            return 0
        return rule.used_by(nation) + self._bought[rule, nation]

    def _count(self, turn: Turn[Any], nation: str, rule: LimitRule, own: list[Purchase]) -> Room:
        counted = [each for each in own if rule.covers(each.item, each.kind)]
        room = Room(rule, self.used(rule, nation), sum(each.qty for each in counted))
        if counted:
            self._bought[rule, nation] += room.bought
            turn.report(replace(found, cause=(rule,)) for found in _check(turn, room, counted))
        return room

    def written_down(self, nations: list[str]) -> Iterator[HouseRule]:
        """Yield the rules for an opening position: a total limit has what is used so far."""
        for rule in self._rules.rows:
            if isinstance(rule, TotalLimitRule):
                counts = ((n, self.used(rule, n)) for n in nations if rule.is_for(n))
                rule = replace(rule, used=tuple(count for count in counts if count[1]))
            yield rule


def _check(turn: Turn[Any], room: Room, counted: list[Purchase]) -> Iterator[Finding]:
    rule, items = room.rule, room.rule.items_in_words()
    by_item = grouped(counted, lambda each: each.item).values()
    kept = (some for some in by_item if sum(each.qty for each in some))
    ordered = sum(each.qty for each in counted if each.order)
    values = {"rule": rule.cited, "bought": room.bought, "earlier": room.earlier}
    if room.free < 0:
        is_total = isinstance(rule, TotalLimitRule)
        finding, span = (OVER_TOTAL_LIMIT, "in all") if is_total else (OVER_HOUSE_LIMIT, "a turn")
        together = ", counted together" if rule.items[1:] else ""
        allowed = f"at most {rule.qty} {items} {span}{together}"
        allowed = allowed if rule.qty else f"no {items}"
        for order in (each.order for some in kept for each in some if each.order):
            yield finding.on(order, "Qty", allowed=allowed, excess=-room.free, **values)
    elif ordered > room.at_first and not turn.is_past:
        sums = {"room": room.at_first, "items": items, "ordered": ordered}
        sums["excess"] = ordered - room.at_first
        for order in (each.order for each in counted if each.order):
            yield OVER_LIMIT_ONCE_PLACED.on(order, "Qty", **sums, **values)


def _write_figures(turn: Turn[Any], nation: str, rooms: list[Room]) -> None:
    """Record what is left of each limit. Of two on the same items, the tighter one counts."""
    alike = grouped(rooms, lambda room: (f"{room.rule.verb} free", "; ".join(room.rule.items)))
    for (name, items), some in alike.items():
        rule, earlier, bought = min(some, key=lambda r: r.rule.qty - r.earlier - r.bought)
        taken = summed({"bought before": -earlier, "bought on this turn": -bought})
        working = f"{rule.qty} by {rule.cited}" + (f" {taken}" if earlier or bought else "")
        turn.results.figure(nation, name, rule.qty - earlier - bought, items, working)


def _room_left(rooms: list[Room]) -> Iterator[str]:
    """Yield the parts of a dashboard's line. What is forbidden shows only once it is bought."""
    for room in rooms:
        if room.free < 0:
            yield f"{room.name} OVER by {-room.free}"
        elif room.rule.qty:
            span = "in all" if isinstance(room.rule, TotalLimitRule) else "this turn"
            yield f"{room.name} {room.free} left {span}"

"""Buying units and complexes: where each may be placed. How many fit is in `capacity`."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.mechanics.placement_hints import most_room_first, suggest_places, would_go_ahead
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Cost

from . import capacity, capitals
from .board import Territory
from .entries import Buy
from .room import Room, share
from .turn import NationTurn

NO_COMPLEX = Rule(
    "no-complex",
    Level.BREACH,
    "{row.where} has no complex at the start of this turn, and a new one works only from the "
    "next. {fix}",
    why="New land units and aircraft are placed in a territory where their nation already has an "
    "industrial complex.",
    example="Russia buys a complex for Caucasus, and infantry for it on the same turn.",
)
NO_COMPLEX_ON_COAST = Rule(
    "no-complex-on-coast",
    Level.BREACH,
    "{row.nation} has no complex beside {row.where} at the start of this turn. {fix}",
    why="New ships are placed in a sea zone next to one of their own nation's complexes. An "
    "ally's does not count, nor does one bought on the same turn.",
    example="Russia buys a submarine for the Black Sea.",
)
SECOND_COMPLEX = Rule(
    "second-complex",
    Level.FAULT,
    "{row.where} {state}, and a territory has only one. {fix}",
    why="A territory has one industrial complex at most.",
    example="A complex is bought for Karelia, which has one.",
)


class Purchase(NamedTuple):
    """An order that is paid for, and waits to be placed after combat."""

    order: Buy
    sources: Sequence[str]
    """The territories that can deliver it. It is forfeit if they all fall."""
    cost: Cost


def buy(turn: NationTurn) -> tuple[list[Purchase], Room]:
    """Charge the buy orders. Return those that go ahead, and the room that they leave."""
    given = [o for o in turn.orders(Buy) if turn.report(capitals.check_may_buy(turn, o))]
    # A fix names a place with room, so nothing else is reported until the legal rows are in.
    found = {order: list(_check(turn, order)) for order in given}
    legal = [order for order, its in found.items() if would_go_ahead(turn.results, its)]
    room = Room(turn, legal)
    capacity.check_caps(turn, room)
    sites = grouped((o for o in legal if turn.units[o.unit].kind == "complex"), lambda o: o.where)
    fixes: dict[tuple[str, int], str] = {}
    for order in (order for order, its in found.items() if its):
        # Finding a fix goes through the whole map, and many rows may need the same one.
        if (need := (turn.units[order.unit].kind, order.qty)) not in fixes:
            fixes[need] = _fix(turn, order, room, sites)
        turn.report(_check(turn, order, fixes[need]))
    for orders in sites.values():
        state = "is given several complexes"
        turn.report(over_limit(SECOND_COMPLEX, orders, 1, state=state, fix="Buy just one."))
    return [_pay(turn, order) for order in legal], room


def _pay(turn: NationTurn, order: Buy) -> Purchase:
    is_ship = turn.units[order.unit].kind == "sea"
    sources = turn.board.complexes_beside(order.where, turn.nation) if is_ship else [order.where]
    return Purchase(order, sources, turn.buy(order, order.unit))


def _check(turn: NationTurn, order: Buy, fix: str = "") -> Iterator[Finding]:
    unit, place = turn.units[order.unit], turn.board.territories[order.where]
    if turn.prices.on_turn(order.unit, turn.number) is None:
        yield turn.prices.not_yet(order, order.unit)
    elif place.is_sea != (unit.kind == "sea"):
        yield place.wrong_element(order, "Where", unit, fix)
    elif place.is_sea:
        if not turn.board.complexes_beside(place.name, turn.nation):
            yield NO_COMPLEX_ON_COAST.on(order, "Where", fix=fix)
    else:
        yield from place.check_held(order)
        if unit.kind == "complex":
            yield from _check_site(order, place, fix)
        elif not place.has_complex:
            yield NO_COMPLEX.on(order, "Where", fix=fix)


def _check_site(order: Buy, place: Territory, fix: str = "") -> Iterator[Finding]:
    yield from place.check_site(order, "Where", fix)
    if place.has_complex:
        yield SECOND_COMPLEX.on(order, "Where", state="has a complex already", fix=fix)


def _fix(turn: NationTurn, order: Buy, free: Room, taken: Container[str]) -> str:
    """Return where a refused row could go. `taken` are the sites of this turn's complexes."""
    kind = turn.units[order.unit].kind
    if kind == "complex":
        held = sorted(turn.board.held_by(turn.nation), key=lambda land: -land.value)
        room = {t.name: 1 for t in held if t.name not in taken and not any(_check_site(order, t))}
    elif each := share(turn, order.unit):
        room = most_room_first(free.at_sea if kind == "sea" else free.for_units(each))
    else:
        room = dict.fromkeys(turn.ship_sites() if kind == "sea" else turn.complexes(), order.qty)
    return suggest_places(room, order.qty)

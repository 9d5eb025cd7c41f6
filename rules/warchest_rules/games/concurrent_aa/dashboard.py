"""What a nation is shown of its turn: the counts of its units, and the dashboard lines."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from warchest_rules.text.wording import decimal, joined

from . import capitals, numbers
from .board import Forces
from .room import Room
from .transports import Group
from .turn import NationTurn
from .units import Stack

LABELS = ("Complex room", "New ships go to", "No orders: land", "No orders: sea", "Cargo")

_ABBREVIATED = 3


def write_figures(turn: NationTurn) -> None:
    """Record the nation's units in each place at the end of the turn, with their workings."""
    for place in turn.forces.places():
        stack = turn.forces.at(place)
        types = turn.units.in_order(stack)
        turn.figure("units", stack.total(), place, " + ".join(f"{n} {name}" for name, n in types))
        for name, qty in types:
            changed = turn.changes.get((place, name))
            working = changed.working if changed else f"{qty} at the start of the turn"
            turn.figure(f"{name} units", qty, place, working)


def show(turn: NationTurn, room: Room, idle: Forces, groups: Sequence[Group]) -> None:
    """Write the lines of `LABELS`. They show the nation's own orders, and no combat."""
    short = _short_names(turn.prices)

    def brief(stack: Stack) -> str:
        return " ".join(f"{qty} {short[name]}" for name, qty in turn.units.in_order(stack))

    at_sea = {place: turn.board.territories[place].is_sea for place in idle.places()}
    lines = (
        *_for_purchases(turn, room),
        [f"{place}: {brief(idle.at(place))}" for place in at_sea if not at_sea[place]],
        [f"{place}: {brief(idle.at(place))}" for place in at_sea if at_sea[place]],
        [f"{_title(group)}: {brief(group.cargo)}" for group in groups if group.cargo],
    )
    turn.show(turn.nation, LABELS, map(joined, lines))


def _for_purchases(turn: NationTurn, room: Room) -> tuple[list[str], list[str]]:
    """Return the parts of the lines on the room at complexes, and on the places for ships."""
    if not capitals.may_buy(turn):
        capital = turn.board.capitals[turn.nation].name
        return [f"none: you cannot buy without your capital, {capital}"], []
    zones = list(room.coasts)
    if turn.rulings.ships_count:
        zones = [f"{zone} {free} left" for zone, free in room.at_sea.items()]
    return [_room(turn, place, free) for place, free in room.free.items()], zones


def _room(turn: NationTurn, place: str, free: Fraction) -> str:
    if free < 0:
        return f"{place} OVER by {decimal(-free)}"
    takes_more = free and turn.rulings.infantry_is_half
    infantry = f" ({free / numbers.INFANTRY_SHARE} infantry)" if takes_more else ""
    return f"{place} {decimal(free)} left{infantry}"


def _title(group: Group) -> str:
    return f"{group.name} {'to' if group.moves else 'in'} {group.path[-1]}".strip()


def _short_names(names: Iterable[str]) -> dict[str, str]:
    """Return each name's short form: `Inf` for `Infantry`, unless another starts the same way."""
    starts = {name: name[:_ABBREVIATED].strip() for name in names}
    uses = Counter(starts.values())
    return {name: start if uses[start] == 1 else name for name, start in starts.items()}

"""Moving units: borders, range, and whether the units are there. Cargo is in `transports`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import total
from warchest_rules.text.wording import counted, listed

from . import transports
from .board import COMPLEX_IS_NO_UNIT, Forces
from .entries import Load, Move
from .turn import NationTurn
from .units import Unit

OrderT = TypeVar("OrderT", bound=Move | Load)

NOT_A_NEIGHBOUR = Rule(
    "not-a-neighbour",
    Level.BREACH,
    "{there} does not border {here}. {fix}",
    why="Where lists every step of a move, without its start, and each step crosses one border.",
    example="Armor in Germany is moved to Karelia, not to Eastern Europe > Karelia.",
)
BEYOND_RANGE = Rule(
    "beyond-range",
    Level.BREACH,
    "This move has {steps}, and the Move of {row.unit} on Prices is {range}. {fix}",
    why="A unit takes no more steps in a turn than its Move. A transport's steps before and after "
    "loading count together, as do an aircraft's out and back.",
    example="Infantry is moved to Eastern Europe > Karelia.",
)
TOO_FEW_UNITS = Rule(
    "too-few-units",
    Level.FAULT,
    "{row.nation} starts the turn with {limit} {row.unit} in {row.start} and gives orders to "
    "{ordered}, so none of them is carried out. {fix}",
    why="A unit takes one order a turn, from where it starts the turn: a move or a load. Units "
    "bought on this turn are not on the board yet.",
    example="Two rows each move 2 of the 3 armor in Germany.",
)


def move(turn: NationTurn) -> tuple[Forces, list[transports.Group]]:
    """Carry out a nation's moves and loads. Return the units without orders, and the groups."""
    moves = [order for order in turn.orders(Move) if turn.report(_check(turn, order))]
    by_land = [order for order in moves if turn.units[order.unit].is_land]
    # Ships are settled first, because a load counts only if its transports are there for it.
    by_sea_or_air = _with_enough_units(turn, [o for o in moves if not turn.units[o.unit].is_land])
    groups = transports.form_groups(turn, by_sea_or_air)
    boarding = transports.match_loads(turn, groups)
    overland: list[Move | Load] = _with_enough_units(turn, [*by_land, *boarding])

    idle = turn.forces.copy()
    for order in (*by_sea_or_air, *overland):
        idle.add(order.start, order.unit, -order.qty)
        if isinstance(order, Load):
            boarding[order].loads.append(order)
        else:
            turn.move(order, order.unit, order.qty, order.start, order.steps[-1])
            turn.moves.append(order)
    transports.sail(turn, groups, idle)
    _take_planes_along(turn, by_sea_or_air, idle)
    return idle, groups


def _check(turn: NationTurn, order: Move) -> Iterator[Finding]:
    unit = turn.units[order.unit]
    if unit.kind == "complex":
        yield COMPLEX_IS_NO_UNIT.on(order, "Item", unit=unit.name, fix="It cannot move.")
        return
    if misplaced := next(_check_element(turn, order, unit), None):
        yield misplaced
        return
    if gap := next(_check_borders(turn, order, unit), None):
        yield gap
    if len(order.steps) > unit.move:
        fix = f"End it in {order.path[unit.move]}." if unit.move else "Remove this row."
        steps = counted(len(order.steps), "step")
        yield BEYOND_RANGE.on(order, "Where", steps=steps, range=unit.move, fix=fix)
    if not unit.hold:
        yield from unused(order, "A move of anything but transports", "Name", order.group)


def _check_element(turn: NationTurn, order: Move, unit: Unit) -> Iterator[Finding]:
    fix = "Cross the sea with load and unload orders." if unit.is_land else "Use only sea zones."
    for column, name in (("From", order.start), *(("Where", step) for step in order.steps)):
        if not _may_enter(turn, unit, name):
            yield turn.board.territories[name].wrong_element(order, column, unit, fix)


def _check_borders(turn: NationTurn, order: Move, unit: Unit) -> Iterator[Finding]:
    for here, there in pairwise(order.path):
        neighbours = turn.board.territories[here].neighbours
        if there in neighbours:
            continue
        ways = sorted(name for name in neighbours if _may_enter(turn, unit, name))
        fix = f"From {here}, {unit.name} can step to {listed(ways, 'or') or 'no other place'}."
        if there == here and len(order.steps) > 1:
            fix = f"Take one {here} out of Where, which lists each step once, and not the start."
        yield NOT_A_NEIGHBOUR.on(order, "Where", here=here, there=there, fix=fix)


def _may_enter(turn: NationTurn, unit: Unit, name: str) -> bool:
    return unit.kind == "air" or turn.board.territories[name].is_sea == (unit.kind == "sea")


def _with_enough_units(turn: NationTurn, orders: Sequence[OrderT]) -> list[OrderT]:
    """Return the orders whose units are there at the start of the turn, and flag the rest."""
    arriving = {(o.steps[-1], o.unit) for o in orders if isinstance(o, Move)}
    allowed = []
    for (start, unit), rows in grouped(orders, lambda order: (order.start, order.unit)).items():
        present = turn.forces.at(start)[unit]
        fix = f"Order {total(rows) - present} fewer." if present else _where_it_is(turn, unit)
        if (start, unit) in arriving:
            fix += " To extend a move, add a step to the Where of its own row."
        if turn.report(over_limit(TOO_FEW_UNITS, rows, present, fix=fix)):
            allowed += rows
    return allowed


def _where_it_is(turn: NationTurn, unit: str) -> str:
    places = [place for place in turn.forces.places() if turn.forces.at(place)[unit]]
    if not places:
        return f"It has no {unit} anywhere: check Item."
    return f"Check Item and From: it has {unit} in {listed(places)}."


def _take_planes_along(turn: NationTurn, moves: Sequence[Move], idle: Forces) -> None:
    """Move planes without orders along with their carriers, if all of those sail for one zone."""
    carriers = (order for order in moves if turn.units[order.unit].deck)
    for start, rows in grouped(carriers, lambda order: order.start).items():
        end, *others = {order.steps[-1] for order in rows}
        if not others and not turn.units.decks(idle.at(start)):
            turn.carry(turn.units.carrier_planes(idle.at(start)), start, end)

"""Loading and unloading transports.

A group is the transports that share a path and a Name; no Name counts as one. Those without a
move are an unnamed group in each sea zone. A load or unload row belongs to the one group of its
Name that it can reach, so the sequence of the rows never matters.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Order
from warchest_rules.text.names import fold
from warchest_rules.text.wording import listed, quoted

from .board import Forces
from .entries import Load, Move, Unload
from .turn import NationTurn
from .units import Stack

NOT_CARGO = Rule(
    "not-cargo",
    Level.FAULT,
    "{row.unit} is not a land unit, so no transport carries it. Put the cargo in Item; ships "
    "and aircraft take move orders.",
    why="The Item of a load or unload row is the land unit that is carried. A plane lands on a "
    "carrier by ending its move in the carrier's sea zone.",
    example="A load order has Transport in Item.",
)
NO_TRANSPORT_IN_REACH = Rule(
    "no-transport-in-reach",
    Level.FAULT,
    "{row.nation} has no transports {named} that {reach}. {fix}",
    why="Transports load from a coast at any point of their path, and unload only where it ends. "
    "A load or unload row has the same Name as its transports' move, or none if that has none. "
    "Transports whose move has an error stay where they are.",
    example="Infantry is unloaded in Libya, and the transport has sailed on to the Black Sea.",
)
WHICH_TRANSPORTS = Rule(
    "which-transports",
    Level.FAULT,
    "This could mean {groups}. {fix}",
    why="Where several transport groups are in reach, Warchest does not guess which one is meant.",
    example="One of two transports in the North Sea sails, and infantry is loaded with no Name.",
)
TRANSPORTS_OVERLOADED = Rule(
    "transports-overloaded",
    Level.BREACH,
    "With this, {group} would carry {cargo}, of size {size} in all. That does not fit "
    "{ships}, with room for {hold}. {fix}",
    why="A group's cargo, with any that is still aboard from an earlier turn, must fit its holds. "
    "All loading comes before unloading. The Prices sheet gives each Size and Hold.",
    example="One transport loads an armor and an infantry.",
)
NOT_ABOARD = Rule(
    "not-aboard",
    Level.FAULT,
    "These rows unload {ordered} {row.unit} from {group}, with {limit} aboard, so none of them "
    "is carried out. Unload {excess} fewer, or add a load row.",
    why="Only what a group carries can be unloaded. When the transports of a sea zone separate, "
    "earlier cargo goes with a group only by a load row that has that sea zone in From.",
    example="One infantry is loaded, and two are unloaded.",
)
CARGO_LEFT_BEHIND = Rule(
    "cargo-left-behind",
    Level.BREACH,
    "The transports in {row.start} separate, and those that stay have no room for the {cargo} "
    "aboard. Say which group takes what, with load rows that have {row.start} in From.",
    why="Cargo from an earlier turn sails with its transports if they stay together. If they "
    "separate, it stays with those that do not move, unless a load row gives it to a group. If "
    "none stay and the referee waives this, it goes with the group whose path is first by name.",
    example="Two full transports sail for different sea zones, and no row divides their cargo.",
)


@dataclass(eq=False)
class Group:
    """The transports that share a path and a Name, with their cargo."""

    name: str
    path: tuple[str, ...]
    ships: Stack
    moves: Sequence[Move] = ()
    loads: list[Load] = field(default_factory=list)
    cargo: Stack = field(default_factory=Counter)
    """All that it carries on this turn, before it unloads."""

    def __str__(self) -> str:
        if not self.moves:
            return f"the transports that stay in {self.path[0]}"
        named = f"group {quoted(self.name)}" if self.name else "the transports"
        return f"{named} on {' > '.join(self.path)}"


def form_groups(turn: NationTurn, orders: Sequence[Move]) -> list[Group]:
    """Return the groups that these moves form, and one for each zone's transports that stay."""
    groups = []
    staying = turn.forces.copy()
    sailing = (order for order in orders if turn.units[order.unit].hold)
    for (_, path), moves in grouped(sailing, lambda o: (fold(o.group or ""), o.path)).items():
        ships: Stack = Counter()
        for order in moves:
            ships[order.unit] += order.qty
            staying.add(order.start, order.unit, -order.qty)
        groups.append(Group(min(order.group or "" for order in moves), path, ships, moves))
    for zone in staying.places():
        if ships := turn.units.transports(staying.at(zone)):
            groups.append(Group("", (zone,), ships))
    return sorted(groups, key=lambda group: (group.path, group.name))


def match_loads(turn: NationTurn, groups: Sequence[Group]) -> dict[Load, Group]:
    """Return the group of each load order that has one, and flag the rest."""
    matched = {}
    for order in turn.orders(Load):
        start = turn.board.territories[order.start]
        if start.is_sea:
            reach = f"start the turn in {start.name}"
            zones = {group: set(group.path) for group in groups if group.path[0] == start.name}
        else:
            reach = f"are next to or sail past {start.name}"
            zones = {group: start.neighbours.intersection(group.path) for group in groups}
        if group := _choose(turn, order, zones, reach):
            matched[order] = group
    return matched


def sail(turn: NationTurn, groups: Sequence[Group], idle: Forces) -> None:
    """Take the cargo to the end of each group's path, and put it ashore."""
    for zone, together in grouped(groups, lambda group: group.path[0]).items():
        _keep_earlier_cargo(turn, together, turn.units.cargo(idle.at(zone)))
    for group in groups:
        for order in group.loads:
            group.cargo[order.unit] += order.qty
            turn.move(order, order.unit, order.qty, order.start, group.path[-1])
        turn.report(_check_room(turn, group, group.loads or group.moves))
    _unload(turn, groups)


def _keep_earlier_cargo(turn: NationTurn, together: Sequence[Group], cargo: Stack) -> None:
    """Give the `cargo` that no load row names to one of the groups that start in its sea zone."""
    keeper = together[0] if len(together) == 1 else next((g for g in together if not g.moves), None)
    if keeper:
        keeper.cargo.update(cargo)
        turn.carry(cargo, keeper.path[0], keeper.path[-1])
    if len(together) > 1 and not turn.units.fits(cargo, keeper.ships if keeper else Counter()):
        moves = (order for group in together for order in group.moves)
        left = turn.units.describe(cargo)
        waived = turn.report(CARGO_LEFT_BEHIND.on(order, "Qty", cargo=left) for order in moves)
        if waived and keeper is None:
            # Rather than let it sink, send it along with the group whose path sorts first.
            turn.carry(cargo, together[0].path[0], together[0].path[-1])


def _check_room(turn: NationTurn, group: Group, orders: Sequence[Order]) -> Iterator[Finding]:
    units = turn.units
    if not units.fits(group.cargo, group.ships):
        earlier = group.cargo.copy()
        for load in group.loads:
            earlier[load.unit] -= load.qty
        fix = "Load less, or add a transport."
        if not units.fits(+earlier, group.ships):
            fix = "It was too much already: have the referee adjust the cargo for this turn."
        cargo = {"cargo": units.describe(group.cargo), "size": units.size(group.cargo)}
        ships = {"ships": units.describe(group.ships), "hold": units.hold(group.ships)}
        for order in orders:
            yield TRANSPORTS_OVERLOADED.on(order, "Qty", group=group, fix=fix, **cargo, **ships)


def _unload(turn: NationTurn, groups: Sequence[Group]) -> None:
    landings: dict[tuple[Group, str], list[Unload]] = {}
    for order in turn.orders(Unload):
        coast = turn.board.territories[order.where].neighbours
        zones = {group: coast & {group.path[-1]} for group in groups}
        if group := _choose(turn, order, zones, f"end the turn next to {order.where}"):
            landings.setdefault((group, order.unit), []).append(order)
    for (group, unit), orders in landings.items():
        if not (group.loads or group.moves):
            turn.report(_check_room(turn, group, orders))
        if turn.report(over_limit(NOT_ABOARD, orders, group.cargo[unit], group=group)):
            for order in orders:
                turn.move(order, unit, order.qty, group.path[-1], order.where)


def _choose(
    turn: NationTurn, order: Load | Unload, zones: Mapping[Group, set[str]], reach: str
) -> Group | None:
    """Return the group that a row means. If there is not exactly one, report that.

    `zones` are those in which each group could serve the row.
    """
    near = _near(zones, order.zone)
    named = _meant(order, near)
    if not turn.units[order.unit].is_land:
        turn.report([NOT_CARGO.on(order, "Item")])
    elif len(named) == 1:
        return named[0]
    elif named:
        fix = _how_to_choose(order, named, zones)
        turn.report([WHICH_TRANSPORTS.on(order, "Name", groups=listed(named, "or"), fix=fix)])
    else:
        turn.report([_out_of_reach(order, near, reach)])
    return None


def _near(zones: Mapping[Group, set[str]], zone: str | None) -> list[Group]:
    return [group for group, its in zones.items() if (zone in its if zone else its)]


def _meant(order: Load | Unload, near: Sequence[Group]) -> list[Group]:
    """Return the groups with the row's Name. An unload prefers those that carry its unit."""
    named = [group for group in near if fold(group.name) == fold(order.group or "")]
    if isinstance(order, Unload):
        return [group for group in named if group.cargo[order.unit]] or named
    return named


def _how_to_choose(
    order: Load | Unload, named: Sequence[Group], zones: Mapping[Group, set[str]]
) -> str:
    fixes = []
    if any(group.moves for group in named):
        fixes.append("give this row and its transports' move a Name of their own")
    every = sorted({zone for group in named for zone in zones[group]})
    if telling := [zone for zone in every if len(_meant(order, _near(zones, zone))) == 1]:
        column = "Where" if isinstance(order, Load) else "From"
        fixes.append(f"put {listed(telling, 'or')} in {column}")
    return f"To say which, {', or '.join(fixes)}."


def _out_of_reach(order: Load | Unload, near: Sequence[Group], reach: str) -> Finding:
    coast = "From" if isinstance(order, Load) else "Where"
    names = dict.fromkeys(quoted(group.name) if group.name else "nothing" for group in near)
    return NO_TRANSPORT_IN_REACH.on(
        order,
        "Name" if near else coast,
        named=f"called {quoted(order.group)}" if order.group else "without a Name",
        reach=f"{reach}, in {order.zone}" if order.zone else reach,
        fix=f"Put {listed(names, 'or')} in Name." if near else "Check the transports' move.",
    )

"""Setting up the fog for a turn, and keeping the master's names out of what a nation is told."""

from collections.abc import Iterator
from dataclasses import replace

from warchest_rules.model.findings import UNKNOWN_NAME
from warchest_rules.model.records import started

from .. import assets
from ..assets import At
from ..entries import Adjust, Capture
from ..turn import NavalTurn
from .known_names import KnownNames
from .sight import Sight


def fall(turn: NavalTurn) -> None:
    """Fix what each nation knows on this turn. Call it before anything changes the board.

    A plan is judged by what its nation knows now, or it could be used to try out guesses.
    """
    board, results = turn.board, turn.results
    if turn.number > results.current_turn and board.known:
        return
    board.known, is_foggy = {}, turn.rulings.fog_of_war
    board.is_handout = is_foggy and turn.viewer is not None
    so_far = started(turn.ruling_rows, turn.number)
    board.fog_has_lifted = not is_foggy and any(
        ruling.field_name == "fog_of_war" and ruling.value for ruling in so_far
    )
    if not is_foggy:
        return
    for ship in (ship for ship in board.fleet if ":" in ship.name and not ship.tag):
        board.tags.read(ship)
    nations = list(board.countries)
    founders = {name: port.founder for name, port in board.ports.items()}
    copies = {ship: ship.copy(ship.name) for ship in board.fleet}
    for nation in (*(() if turn.viewer else nations), None):
        sight = _sight(turn, nation) if nation else Sight(frozenset(_old_ports(turn)))
        board.known[nation] = KnownNames(sight, founders, copies, nations, board.tags)
    if turn.viewer and turn.number <= results.current_turn:
        results.in_fog = frozenset(n for n in nations if not turn.sides.allied(turn.viewer, n))


def end_turn(turn: NavalTurn, first_finding: int) -> None:
    """Take the tags out of the turn's findings on orders, since a tag shows a hidden namesake.

    The hints for an unknown name are already in the nation's own names.
    """
    board, findings = turn.board, turn.results.findings
    if not board.known:
        return
    orders = {order.origin for some in turn.orders_by_nation.values() for order in some}
    for at, finding in enumerate(findings[first_finding:], first_finding):
        if finding.origin in orders and finding.rule is not UNKNOWN_NAME:
            findings[at] = replace(finding, message=board.tags.removed_from(finding.message))
    if turn.is_past:
        board.known = {}


def _sight(turn: NavalTurn, nation: str) -> Sight:
    """Return what a nation sees once the referee's events before the orders have happened."""
    board = turn.board
    friends = {other for other in board.countries if turn.sides.allied(nation, other)}
    held = [(port.owner, name) for name, port in board.ports.items()]
    for event in turn.events(Capture) if turn.rulings.captures_count_at_once else ():
        if port := board.find_port(event, event.where or event.item or ""):
            held.append((event.nation, port.name))
    spied = _spied(turn, nation)
    watched = {name for owner, name in held if owner == nation} | (spied & board.ports.keys())
    of_side = {name for owner, name in held if owner in friends}
    offices = (board.offices.find(target) for target in spied - watched)
    return Sight(
        frozenset({*_old_ports(turn), *watched, *of_side, *_ports_in_use(turn, nation, friends)}),
        nation,
        frozenset(friends),
        frozenset(friends | {office.nation for office in offices if office and office.nation}),
        frozenset(watched),
        frozenset(of_side),
    )


def _spied(turn: NavalTurn, nation: str) -> set[str]:
    """Return the targets at which a nation has a spy ring, after this turn's adjust events."""
    board = turn.board
    holdings = board.countries[nation].holdings.items()
    rings = {at: count for (asset, at), count in holdings if asset is assets.SPY_RING and at}
    for event in turn.events(Adjust):
        is_of_ring = (event.nation, event.item) == (nation, assets.SPY_RING.name)
        if is_of_ring and event.where:
            target = board.find_port(event, event.where) or board.offices.find(event.where)
            if target and rings.get(target.name, 0) + event.change >= 0:
                rings[target.name] = rings.get(target.name, 0) + event.change
    return {target for target, count in rings.items() if count}


def _old_ports(turn: NavalTurn) -> Iterator[str]:
    return (name for name, port in turn.board.ports.items() if not port.is_new)


def _ports_in_use(turn: NavalTurn, nation: str, friends: set[str]) -> Iterator[str]:
    """Yield the ports that a side has built or has ships or aircraft in, and the nation's teams."""
    board = turn.board
    yield from (name for name, port in board.ports.items() if port.founder in friends)
    yield from (ship.port for ship in board.fleet if ship.port and ship.owner in friends)
    for friend in friends:
        for (asset, where), count in board.countries[friend].holdings.items():
            is_own = friend == nation and asset.at in (At.TARGET, At.STATION)
            if count and where and (is_own or asset in assets.BASE_OF):
                yield where

"""Building ships: turns of construction, and finishing fleet submarines."""

from collections.abc import Iterator

from warchest_rules.engine.caps import over_limit
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import total
from warchest_rules.text.wording import counted

from .assets import BUILDING
from .entries import Buy
from .fleet import Ship
from .purchases import PURCHASES
from .ship_checks import PORT_IN_ENEMY_HANDS, WRONG_SHIP_TYPE, by_ship, check_port, may_buy_for
from .turn import NavalTurn

CONSTRUCTION_RUSHED = Rule(
    "construction-rushed",
    Level.BREACH,
    "{ship} can take only 1 Construction each turn, and these rows buy {ordered}. "
    "Buy {excess} fewer.",
    why="RP cannot speed a ship up. The rows are all charged, and the ship advances once.",
    example="Construction has a Qty of 2.",
)
FINISHED_TOO_SOON = Rule(
    "submarine-finished-too-soon",
    Level.BREACH,
    "{ship} {reason}. {cure} it on a later turn.",
    why="A fleet submarine is finished no earlier than the turn after it was started.",
    example="One turn has both Start fleet submarine and Finish fleet submarine for E 11.",
)
NO_SUBMARINE_TO_FINISH = Rule(
    "no-submarine-to-finish",
    Level.FAULT,
    "{row.nation} has {ready} left to finish{place} from earlier turns, and these rows finish "
    "{ordered}. Finish {excess} fewer.",
    why="With a port in Where, or nothing, the order finishes that many of the submarines "
    "started on earlier turns, in the order of their names. If there is none, it costs nothing.",
    example="A fleet submarine is started at Malta, and finished there on the same turn.",
)


def construct(turn: NavalTurn, orders: list[Buy]) -> None:
    """Advance each ship by one turn of construction."""
    for ship, rows in by_ship(turn, orders).items():
        if ship.awaits_finishing:
            values = {"ship": ship, "types": "another type (buy Finish fleet submarine)"}
            rows = [r for r in rows if turn.report([WRONG_SHIP_TYPE.on(r, "Where", **values)])]
        if rows:
            turn.buy_all(rows)
            allowed = turn.report(over_limit(CONSTRUCTION_RUSHED, rows, 1, ship=ship.name))
            ship.build(total(rows) if allowed else 1, turn.number)


def finish_submarines(turn: NavalTurn, orders: list[Buy]) -> None:
    """Finish the submarines that orders name, then those asked for by port, then any others."""
    board = turn.board
    named: dict[Ship, list[Buy]] = {}
    unnamed: dict[tuple[str, str], list[Buy]] = {}
    for order in orders:
        column, typed = ("Name", order.name) if order.name else ("Where", order.where)
        ship = board.find_ship(order, typed) if typed else None
        port = board.find_port(order, typed) if typed and not order.name else None
        if typed is None or (port and not (ship and ship.status == BUILDING)):
            unnamed.setdefault((port.name if port else "", order.nation), []).append(order)
        elif ship is None:
            board.report_unknown(order, column, typed, "ship")
        elif may_buy_for(turn, order, ship) and turn.report(_check_ready(order, ship)):
            named.setdefault(ship, []).append(order)
    for ship, rows in named.items():
        turn.buy_once(rows, ship.name)
        ship.build(ship.turns_left, turn.number)
    for (port_name, _), rows in sorted(unnamed.items(), reverse=True):
        _finish_any(turn, rows, port_name)


def _check_ready(order: Buy, ship: Ship) -> Iterator[Finding]:
    if ship.laid_down == order.turn:
        reason, cure = "is started this turn", "Finish"
    elif ship.turns_left > 1:
        reason = f"has {ship.turns_left} turns of construction left, and this buys only the last"
        cure = f"Buy Construction on {counted(ship.turns_left - 1, 'turn')}, and finish"
    else:
        return
    yield FINISHED_TOO_SOON.on(order, "Where", ship=ship.name, reason=reason, cure=cure)


def _finish_any(turn: NavalTurn, rows: list[Buy], port: str) -> None:
    """Finish one nation's submarines in the sequence of their names. `port` may be empty.

    Those in an enemy's port are passed over. If there are no others, that is the error.
    """
    order, fleet = rows[0], turn.board.fleet
    ready = [
        ship
        for ship in fleet
        if (ship.owner, ship.status) == (order.nation, BUILDING)
        and ship.type in PURCHASES[order.item].types
        and port in ("", ship.port)
    ]
    held = [ship for ship in ready if any(check_port(turn, order, "Where", ship))]
    if held and turn.rulings.strict_port_control:
        ready = [ship for ship in ready if ship not in held]
        is_waived = turn.results.is_waived(order.nation, PORT_IN_ENEMY_HANDS)
        if not ready or (is_waived and total(rows) > sum(ship.count for ship in ready)):
            if not _report_port(turn, rows, held[0]):
                return
            ready += held
    early = [ship for ship in ready if any(_check_ready(order, ship))]
    ready = [ship for ship in ready if ship not in early]
    is_short = total(rows) > sum(ship.count for ship in ready)
    if early and is_short and turn.results.is_waived(order.nation, FINISHED_TOO_SOON):
        turn.report(finding for row in rows for finding in _check_ready(row, early[0]))
        ready += early
    count = sum(ship.count for ship in ready)
    values = {"ready": counted(count, "submarine"), "place": f" at {port}" if port else ""}
    turn.report(over_limit(NO_SUBMARINE_TO_FINISH, rows, count, **values))
    if ready:
        turn.buy_all(rows)
    finished = fleet.take(ready, total(rows))
    for ship in finished:
        ship.build(ship.turns_left, turn.number)
    if not turn.rulings.strict_port_control and (held := [s for s in finished if s in held]):
        _report_port(turn, rows, held[0])


def _report_port(turn: NavalTurn, rows: list[Buy], ship: Ship) -> bool:
    return turn.report(finding for row in rows for finding in check_port(turn, row, "Where", ship))

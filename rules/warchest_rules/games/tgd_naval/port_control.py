"""Ceding and capturing ports, and counting on a port that an ally has promised."""

from collections.abc import Iterator, Sequence

from warchest_rules.collect import grouped
from warchest_rules.engine.transfers import COUNTED_ON_TRUST, PROMISE_NOT_KEPT, TRANSFER_TO_SELF
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import UNKNOWN_NAME, Finding, Level, Rule
from warchest_rules.model.transfers import Expect
from warchest_rules.text.wording import listed, quoted

from . import aircraft
from .board import Port
from .entries import Capture, Cede
from .turn import TWO_DESTINATIONS, NavalTurn

CEDED_TO_NO_ALLY = Rule(
    "ceded-to-no-ally",
    Level.BREACH,
    "{row.ally} is not an ally of {row.nation}. Name another nation of its side in Where.",
    why="Control of a port can be given only to an ally. An enemy has to capture it.",
    example="Italy cedes Taranto to France.",
)
NOT_THEIRS_TO_CEDE = Rule(
    "not-theirs-to-cede",
    Level.FAULT,
    "{port.name} is held by {port.owner}, so {row.giver} cannot cede it. {cure}",
    why="An expect row with a port in Item names the ally that controls the port in From.",
    example="Germany expects Pola from Italy, while Austria controls it.",
)


def cede(turn: NavalTurn) -> None:
    """Give ports to allies. One port may pass through several nations on a turn."""
    offers: dict[Port, dict[str, list[Cede]]] = {}
    for order in turn.everyones(Cede):
        if port := turn.board.port(order, "Item", order.port):
            offers.setdefault(port, {}).setdefault(order.nation, []).append(order)
    promises = _promises(turn)
    for port in dict.fromkeys([*offers, *promises]):
        _pass_on(turn, port, offers.get(port, {}), promises.get(port, []))


def capture(turn: NavalTurn, event: Capture) -> None:
    column = "Item" if event.item and not event.where else "Where"
    if event.where:
        turn.report(unused(event, "A capture with a Where", "Item", event.item))
    if port := turn.board.port(event, column, event.where or event.item):
        loser = port.owner
        turn.report(port.fall_to(event, turn.results, column))
        if port.owner != loser:
            aircraft.retreat(turn, event, column, port, loser)


def _promises(turn: NavalTurn) -> dict[Port, list[Expect]]:
    """Return the expect rows that name a port and an ally. Those for points are not included."""
    promises: dict[Port, list[Expect]] = {}
    for row in turn.everyones(Expect):
        if row.resource is None or row.resource in turn.treasury.nations[row.nation].balances:
            continue
        if (port := turn.board.find_port(row, row.resource)) is None:
            resources = listed(turn.treasury.nations[row.nation].balances, "or")
            hint = turn.board.hint(
                row, row.resource, "port", f"Write {resources}, or a port's name."
            )
            values = {"what": "resource or port", "typed": quoted(row.resource), "hint": hint}
            turn.report([UNKNOWN_NAME.on(row, "Item", **values)])
        elif row.giver == row.nation:
            turn.report([TRANSFER_TO_SELF.on(row, "From")])
        elif turn.report(turn.sides.check_ally(row, row.giver, "From")):
            promises.setdefault(port, []).append(row)
    return promises


def _pass_on(
    turn: NavalTurn, port: Port, offers: dict[str, list[Cede]], promises: Sequence[Expect]
) -> None:
    """The controller goes first, then whoever it gave the port to, and so on down the chain."""
    trusted = grouped((p for p in promises if p.giver not in turn.orders_known), lambda p: p.giver)
    ceded = set()
    while offers or port.owner in trusted:
        if port.owner in trusted:
            _count_on_trust(turn, port, trusted.pop(port.owner))
        else:
            giver = port.owner if port.owner in offers else min(offers)
            ceded.add((giver, _hand_over(turn, port, offers.pop(giver))))
    turn.report(_not_theirs(turn, port, row) for rows in trusted.values() for row in rows)
    known = (promise for promise in promises if promise.giver in turn.orders_known)
    for (giver, receiver), rows in sorted(grouped(known, lambda p: (p.giver, p.nation)).items()):
        turn.check_once(rows, port.name)
        if (giver, receiver) not in ceded:
            words = f"{port.name} is expected from {giver}, whose orders do not cede it to "
            words += f"{receiver}. Only a real cede order counts."
            turn.report(_reworded(PROMISE_NOT_KEPT, row, words) for row in rows)
            if port.owner == giver and turn.results.is_waived(receiver, PROMISE_NOT_KEPT):
                port.owner = receiver


def _count_on_trust(turn: NavalTurn, port: Port, rows: Sequence[Expect]) -> None:
    """Give a port to the nation that expects it, unless several do."""
    if len(receivers := sorted({row.nation for row in rows})) > 1:
        values = {"what": port.name, "destinations": listed(receivers)}
        turn.report(TWO_DESTINATIONS.on(row, "Item", **values) for row in rows)
        return
    turn.check_once(rows, port.name)
    words = f"{port.name} is counted on trust: {port.owner}'s orders for this turn are not here."
    turn.report(_reworded(COUNTED_ON_TRUST, row, words) for row in rows)
    port.owner = receivers[0]


def _reworded(rule: Rule, row: Expect, message: str) -> Finding:
    """Return a finding of a rule on promised points, with a message about a port."""
    return Finding(rule, rule.level.severity, message, row.origin, "Item", row.nation, row.turn)


def _not_theirs(turn: NavalTurn, port: Port, row: Expect) -> Finding:
    is_ally = port.owner != row.nation and turn.sides.allied(row.nation, port.owner)
    cure = f"Put {port.owner} in From, or remove this row." if is_ally else "Remove this row."
    return NOT_THEIRS_TO_CEDE.on(row, "From", port=port, cure=cure)


def _hand_over(turn: NavalTurn, port: Port, orders: list[Cede]) -> str | None:
    """Carry out one nation's cede orders for a port, and return who gets it."""
    legal = [(order, order.ally) for order in orders if turn.report(_check(turn, port, order))]
    if ally := turn.sole_destination(legal, port.name):
        port.owner = ally
        turn.results.gifts |= {order.origin: port.name for order, _ in legal}
    return ally


def _check(turn: NavalTurn, port: Port, order: Cede) -> Iterator[Finding]:
    yield from port.check_held(order, "Item")
    if order.ally == order.nation or not turn.sides.allied(order.nation, order.ally):
        yield CEDED_TO_NO_ALLY.on(order, "Where")

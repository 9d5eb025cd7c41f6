"""Giving resources to another nation, and counting on what an ally has promised."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from warchest_rules.collect import grouped
from warchest_rules.engine.tally import Tally
from warchest_rules.engine.turn import Turn
from warchest_rules.mechanics.caps import over_limit
from warchest_rules.model.columns import Ref, column
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import NATION, RESOURCE, Counted, quantity, total

TRANSFER_TO_SELF = Rule(
    "transfer-to-self",
    Level.FAULT,
    "{row.nation} is both the giver and the receiver. Name the other nation in {header}.",
    why="A transfer is on the giver's sheet, with the receiver in Where. An expect row is "
    "on the receiver's, with the giver in From.",
    example="England's sheet transfers 3 RP to England.",
)
TRANSFER_NOT_COVERED = Rule(
    "transfer-not-covered",
    Level.BREACH,
    "{row.nation} has {limit} {resource} to give, and its transfers add up to {ordered}. "
    "Give {excess} less.",
    why="A nation can give what it has this turn, including what it receives. The transfers still "
    "take effect, and leave it in debt.",
    example="England has 10 RP and transfers 11.",
)
COUNTED_ON_TRUST = Rule(
    "counted-on-trust",
    Level.NOTE,
    "{row.qty} {resource} is counted on trust: {row.giver}'s orders for this turn are not here.",
    why="An expect row replaces an ally's transfer until that ally's orders are known: "
    "when its sheet has a row for that turn, or the turn is over and the workbook has its sheet.",
    example="Greece plans with the 3 RP that England has promised.",
)
PROMISE_NOT_KEPT = Rule(
    "promise-not-kept",
    Level.WARNING,
    "{expected} {resource} is expected from {row.giver}, whose orders transfer {sent}. "
    "Only what is really sent counts.",
    why="Once the ally's orders are known, its real transfer replaces the expect row. If the "
    "referee waives this, the rest is granted, and nobody pays for it.",
    example="Greece expects 3 RP, and England's sheet transfers 2.",
)


class Transfer(Counted):
    """An order that gives points to another nation."""

    verb = "transfer"
    about = "Give points to an ally, before either of you spends."
    resource: str | None = column("Item", Ref(RESOURCE), "optional: the resource", blank=None)
    qty: int = quantity("points")
    receiver: str = column("Where", Ref(NATION), "who gets them")

    @property
    def giver(self) -> str:
        return self.nation

    @property
    def addressee(self) -> str:
        return self.receiver


class Expect(Counted):
    """An order that counts on another nation's transfer while its orders are not known."""

    verb = "expect"
    about = "Count on points that an ally has promised, until its own orders are known."
    resource: str | None = column("Item", Ref(RESOURCE), "optional: the resource", blank=None)
    qty: int = quantity("points")
    giver: str = column("From", Ref(NATION), "who promised them")

    @property
    def receiver(self) -> str:
        return self.nation


RouteCheck = Callable[[Transfer | Expect, str], Iterable[Finding]]
"""Yields what forbids a row, given the row and the header of its cell for the other nation."""


def settle_transfers(turn: Turn[Any], resource: str, check_route: RouteCheck | None = None) -> None:
    """Carry out the turn's transfers. Call it once, after income and before spending.

    A row moves the resource that it names, or else `resource`. Without `check_route`, any ally may
    receive it. A row that names something without a balance is left to the game.
    """
    rows: list[Transfer | Expect] = [*turn.everyones(Transfer), *turn.everyones(Expect)]
    balances = next(iter(turn.treasury.nations.values())).balances
    rows = [row for row in rows if row.resource is None or row.resource in balances]
    legal = (row for row in rows if turn.results.report(_check(turn, row, check_route)))
    for named, alike in grouped(legal, lambda row: row.resource or resource).items():
        funds = {n: turn.treasury.account(n, named).funds for n in turn.treasury.nations}
        _settle(turn, named, alike, funds)


def settle_loans(
    turn: Turn[Any], item: str, held: Mapping[str, Tally], check_route: RouteCheck
) -> None:
    """Carry out the transfers of an item that has no balance. They change `held`, by nation."""
    rows: list[Transfer | Expect] = [*turn.everyones(Transfer), *turn.everyones(Expect)]
    loans = (row for row in rows if row.resource == item)
    legal = [row for row in loans if turn.results.report(_check(turn, row, check_route))]
    _settle(turn, item, legal, held)
    for row in legal:  # Costs and trusted amounts are changes to a balance.
        turn.results.trusted.pop(row.origin, None)
        if turn.results.costs.pop(row.origin, None):
            turn.results.workings[row.origin] = f"It lends {row.qty} {item} to {row.receiver}."


def _settle(
    turn: Turn[Any], resource: str, legal: list[Transfer | Expect], funds: Mapping[str, Tally]
) -> None:
    """Pay the receivers, then count the promises, then charge the givers."""
    results = turn.results
    transfers = [row for row in legal if isinstance(row, Transfer)]
    sent: Counter[tuple[str, str]] = Counter()
    for transfer in transfers:
        sent[transfer.giver, transfer.receiver] += transfer.qty
        funds[transfer.receiver].add(transfer.qty, f"from {transfer.giver}")
        results.gifts[transfer.origin] = None
        results.costs[transfer.origin] = {resource: transfer.qty}
        results.workings[transfer.origin] = f"given to {transfer.receiver}"

    promised = (row for row in legal if isinstance(row, Expect))
    for (giver, receiver), promises in grouped(promised, lambda p: (p.giver, p.receiver)).items():
        expected = total(promises)
        if giver not in turn.orders_known:
            funds[receiver].add(expected, f"promised by {giver}")
            results.trusted |= {promise.origin: {resource: promise.qty} for promise in promises}
            results.report(COUNTED_ON_TRUST.on(p, "Qty", resource=resource) for p in promises)
        elif sent[giver, receiver] < expected:
            values = {"expected": expected, "resource": resource, "sent": sent[giver, receiver]}
            results.report(PROMISE_NOT_KEPT.on(p, "Qty", **values) for p in promises)
            if results.is_waived(receiver, PROMISE_NOT_KEPT):
                funds[receiver].add(expected - sent[giver, receiver], "granted")

    for giver, gifts in grouped(transfers, lambda transfer: transfer.giver).items():
        cover = max(funds[giver].value, 0)
        results.report(over_limit(TRANSFER_NOT_COVERED, gifts, cover, resource=resource))
        funds[giver].add(-total(gifts), "given away")


def _check(
    turn: Turn[Any], row: Transfer | Expect, check_route: RouteCheck | None
) -> Iterator[Finding]:
    header, other = ("Where", row.receiver) if isinstance(row, Transfer) else ("From", row.giver)
    if other == row.nation:
        yield TRANSFER_TO_SELF.on(row, header)
    elif check_route:
        yield from check_route(row, header)
    else:
        yield from turn.sides.check_ally(row, other, header)

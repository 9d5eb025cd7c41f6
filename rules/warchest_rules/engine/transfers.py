"""Giving resources to another nation, and counting on what an ally has promised."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.engine.house import payments, routes
from warchest_rules.engine.tally import Tally
from warchest_rules.engine.treasury import Shortfall
from warchest_rules.engine.turn import Turn
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import total
from warchest_rules.model.transfers import Expect, Transfer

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


RouteCheck = Callable[[Transfer | Expect, str], Iterable[Finding]]
"""Yields what forbids a row, given the row and the header of its cell for the other nation."""


def settle_transfers(turn: Turn[Any], resource: str, check_route: RouteCheck | None = None) -> None:
    """Carry out the turn's payments and transfers. Call it once, after income and before spending.

    A row moves the resource that it names, or else `resource`. Without `check_route`, any ally may
    receive it. A row that names something without a balance is left to the game.
    """
    _settle_all(turn, resource, check_route or partial(_check_ally, turn))


def settle_by_house_rules(turn: Turn[Any], resource: str) -> None:
    """Carry out the payments and transfers of a game that has no routes of its own."""
    _settle_all(turn, resource, None)


def _settle_all(turn: Turn[Any], usual: str, check_route: RouteCheck | None) -> None:
    payments.pay(turn)
    rows: list[Transfer | Expect] = [*turn.everyones(Transfer), *turn.everyones(Expect)]
    for resource, alike in grouped(rows, lambda row: row.resource or usual).items():
        if resource in turn.treasury.nations[alike[0].nation].balances:
            own = None if resource in turn.house_rules.added else check_route
            legal = [row for row in alike if turn.report(_check(turn, row, resource, own))]
            funds = {n: turn.treasury.account(n, resource).funds for n in turn.treasury.nations}
            _settle(turn, resource, legal, funds)


def settle_loans(
    turn: Turn[Any], item: str, held: Mapping[str, Tally], check_route: RouteCheck
) -> None:
    """Carry out the transfers of an item that has no balance. They change `held`, by nation."""
    rows: list[Transfer | Expect] = [*turn.everyones(Transfer), *turn.everyones(Expect)]
    loans = (row for row in rows if row.resource == item)
    legal = [row for row in loans if turn.report(_check(turn, row, item, check_route))]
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
        by_rule = _by_rule(turn, transfer, resource)
        funds[transfer.receiver].add(transfer.qty, f"from {transfer.giver}{by_rule}")
        results.gifts[transfer.origin] = None
        results.costs[transfer.origin] = {resource: transfer.qty}
        results.workings[transfer.origin] = f"given to {transfer.receiver}{by_rule}"

    promised = (row for row in legal if isinstance(row, Expect))
    for (giver, receiver), promises in grouped(promised, lambda p: (p.giver, p.receiver)).items():
        expected = total(promises)
        if giver not in turn.orders_known:
            cause = f"promised by {giver}{_by_rule(turn, promises[0], resource)}"
            funds[receiver].add(expected, cause)
            results.trusted |= {promise.origin: {resource: promise.qty} for promise in promises}
            results.report(COUNTED_ON_TRUST.on(p, "Qty", resource=resource) for p in promises)
        elif sent[giver, receiver] < expected:
            values = {"expected": expected, "resource": resource, "sent": sent[giver, receiver]}
            results.report(PROMISE_NOT_KEPT.on(p, "Qty", **values) for p in promises)
            if results.is_waived(receiver, PROMISE_NOT_KEPT):
                funds[receiver].add(expected - sent[giver, receiver], "granted")

    for giver, gifts in grouped(transfers, lambda transfer: transfer.giver).items():
        has = funds[giver].value
        errors = over_limit(TRANSFER_NOT_COVERED, gifts, max(has, 0), resource=resource)
        results.report(replace(e, cause=Shortfall(resource, total(gifts) - has)) for e in errors)
        for gift in gifts:
            funds[giver].add(-gift.qty, f"given away{_by_rule(turn, gift, resource)}")


def _by_rule(turn: Turn[Any], row: Transfer | Expect, resource: str) -> str:
    """Return the words by which a working cites the house rule that allows a transfer."""
    rule = routes.allowing(turn, row, resource)
    return f", as {rule.cited} allows" if rule else ""


def _other_nation(row: Transfer | Expect) -> tuple[str, str]:
    """Return the header of a row's cell for the other nation, and that nation."""
    return ("Where", row.receiver) if isinstance(row, Transfer) else ("From", row.giver)


def _check(
    turn: Turn[Any], row: Transfer | Expect, resource: str, check_route: RouteCheck | None
) -> Iterator[Finding]:
    """Yield what forbids a row. `check_route` is None where the game has no route for it."""
    header, other = _other_nation(row)
    if other == row.nation:
        yield TRANSFER_TO_SELF.on(row, header)
    elif routes.allowing(turn, row, resource):
        return
    elif check_route is None:
        yield routes.refusal(turn, row, resource, header)
    else:
        for finding in check_route(row, header):
            also = routes.allowed(turn, row) if finding.severity == "error" else ""
            finding = replace(finding, message=f"{finding.message} {also}".rstrip())
            yield routes.with_rules(turn, finding, resource)


def _check_ally(turn: Turn[Any], row: Transfer | Expect, header: str) -> Iterator[Finding]:
    return turn.sides.check_ally(row, _other_nation(row)[1], header)

"""Spending: the sequence of the purchases, and the conversions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from warchest_rules.collect import grouped
from warchest_rules.model.findings import Finding, Level, Rule

from . import (
    aircraft,
    assets,
    construction,
    convoys,
    dockyard,
    income,
    intelligence,
    new_ports_and_ships,
    numbers,
)
from .assets import Asset, At
from .board import Port, Stock
from .entries import Buy, ConvertCrew
from .holdings import check_unused_cells, locate, target
from .intelligence_targets import OFFICES
from .purchases import PURCHASES, Work
from .turn import NavalTurn

NOT_ENOUGH_TO_USE = Rule(
    "not-enough-to-use",
    Level.BREACH,
    "This turn's orders use {needed} of {stock.holder.name}'s {stock.asset.figure}, and it has "
    "{had}, counting what it gains this turn. Use {cut} fewer, or buy {short} more {purchase}.",
    why="A division takes five crew, an amphibious division one infantry division, and a place "
    "for a capital ship one for a light ship. The rows still take effect, and leave a debt.",
    example="A nation with 4 crew orders convert crew.",
)

_SOLD_AS = {purchase.gives: name for name, purchase in PURCHASES.items()}


def spend(turn: NavalTurn) -> None:
    """Carry out all purchases, kind by kind, so that each can use what the earlier ones gave."""
    # Sorted, so that which spelling of a new name comes first does not depend on the rows' order.
    orders = sorted(turn.everyones(Buy), key=lambda o: (o.where or "", o.name or "", o.nation))
    by_work = defaultdict(list, grouped(orders, lambda order: PURCHASES[order.item].work))
    new_ports_and_ships.build_ports(turn, by_work[Work.BUILD_PORT])
    _acquire(turn, by_work[Work.ACQUIRE])
    new_ports_and_ships.launch(turn, by_work[Work.LAUNCH])
    construction.finish_submarines(turn, by_work[Work.FINISH])
    construction.construct(turn, by_work[Work.CONSTRUCT])
    dockyard.reactivate(turn, by_work[Work.REACTIVATE])
    dockyard.fit(turn, by_work[Work.FIT])
    dockyard.repair(turn, by_work[Work.REPAIR])
    dockyard.deactivate(turn, by_work[Work.DEACTIVATE])
    dockyard.mothball(turn)
    for order in turn.everyones(ConvertCrew):
        crew = turn.board.stock(order.nation, assets.CREW)
        turn.use_up(order, crew, order.qty * numbers.CREW_PER_DIVISION, "for infantry divisions")
        turn.board.stock(order.nation, assets.INFANTRY).add(order.qty, "converted from crew")
    turn.report(_check_what_was_used(turn))


def _acquire(turn: NavalTurn, orders: list[Buy]) -> None:
    """Buy what adds to a count: port works, troops, aircraft, intelligence and convoys."""
    for order in orders:
        asset, uses = PURCHASES[order.item].gives, PURCHASES[order.item].uses
        assert isinstance(asset, Asset)
        turn.report(check_unused_cells(order, asset.at))
        stock = locate(turn.board, order, asset)
        if stock is None or not turn.report(_check_place(turn, order, stock)):
            continue
        if asset is assets.COUNTER_INTELLIGENCE and stock.detail in OFFICES:
            stock = replace(stock, detail=f"{order.nation} {stock.detail}")
        turn.buy(order, order.item)
        stock.add(order.qty, "converted" if uses else "bought")
        if asset is assets.INDUSTRY and not turn.is_past:
            turn.report([income.payback_note(turn, order)])
        if uses:
            turn.use_up(order, replace(stock, asset=uses), order.qty, f"for {asset.figure}")
        turn.station(order, stock)


def _check_place(turn: NavalTurn, order: Buy, stock: Stock) -> Iterator[Finding]:
    if isinstance(stock.holder, Port):
        yield from stock.holder.check_held(order)
    elif stock.asset.at is At.STATION:
        yield from aircraft.check_station(turn.board, order, stock)
    elif stock.asset.at is At.TARGET and (aim := target(turn.board, order)):
        yield from intelligence.check_target(turn, order, stock.asset, aim)
    elif recipient := PURCHASES[order.item].recipient:
        yield from convoys.check_purchase(turn, order, recipient)


def _check_what_was_used(turn: NavalTurn) -> Iterator[Finding]:
    for stock, uses in turn.used_up.items():
        if (short := -stock.count) > 0:
            needed = sum(amount for _, amount in uses)
            counts = {"needed": needed, "had": needed - short, "cut": min(short, needed)}
            values = {"stock": stock, "short": short, "purchase": _SOLD_AS[stock.asset], **counts}
            yield from (NOT_ENOUGH_TO_USE.on(order, "Qty", **values) for order, _ in uses)

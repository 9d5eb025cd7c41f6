"""Warnings on the cells IC only and Transport of Prices, whose blanks depend on the unit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from warchest_rules.collect import grouped
from warchest_rules.mechanics.price_list import LEFT_OUT_OF_NEW_PRICE
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import oldest_first

from .capacity import Room
from .factories import Allocation, Batch
from .tables import PriceRow
from .turn import NationTurn

CARRIER_FROM_MPC = Rule(
    "carrier-from-mpc",
    Level.WARNING,
    "{row.unit} has a Deck, and MPCs build no carriers. This order needs an MPC, and stands only "
    "because the workbook has format 1. To allow it, put no under IC only on Prices.",
    why="In format 2, a blank IC only means yes for any ship with a Deck. Format 1 goes by the "
    "name alone, and an upgrade writes no in such a cell, so that the past stays as it was. To "
    "forbid it from now on, add a row to Prices with IC only yes and a From turn.",
    example="In format 1, an Escort carrier is placed in a sea zone that touches only an MPC.",
)


def check_prices(rows: Sequence[PriceRow]) -> Iterator[Finding]:
    """Warn of a transport that is no ship, and of a no that a later row's blank turns into yes."""
    for row in rows:
        if row.transport and row.kind != "sea":
            yield from unused(row, "A unit that is not a ship", "Transport", "yes")
    for history in grouped(oldest_first(rows), lambda row: row.name).values():
        for old, new in pairwise(history):
            if old.ic_only is False and new.ic_only is None and new.needs_ic:
                yield LEFT_OUT_OF_NEW_PRICE.on(new, "IC only")
            if old.transport is False and new.transport is None and new.is_transport:
                yield LEFT_OUT_OF_NEW_PRICE.on(new, "Transport")


def check_carriers(turn: NationTurn, room: Room) -> Iterator[Finding]:
    """In format 1, warn on the orders for carriers that format 2 would have no room for."""
    carriers = [b for b in room.batches if b.unit.deck and "ic_only" in b.unit.written_out()]
    if not carriers:
        return

    def strict(batch: Batch) -> Batch:
        return (
            batch._replace(unit=replace(batch.unit, ic_only=True)) if batch in carriers else batch
        )

    factories = room.factories
    at_ics = Allocation(turn, factories, (strict(b) for b in room.batches if b.unit.needs_factory))
    for batch in carriers:
        has_ic = not any(factories.check(strict(batch), ""))
        is_short = at_ics.free(factories.demand(strict(batch)).plants) < 0
        if room.allocation.free(factories.demand(batch).plants) >= 0 and (is_short or not has_ic):
            yield CARRIER_FROM_MPC.on(batch.order, "Where")

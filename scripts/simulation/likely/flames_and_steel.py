"""Likely orders and events in Flames and Steel."""

from collections.abc import Iterator
from random import Random
from typing import Any

from simulation.likely.picking import Groups, some
from warchest_rules.games.flames_and_steel import entries as steel
from warchest_rules.games.flames_and_steel import tables as steel_tables
from warchest_rules.model.records import CampaignLog, Event, Setup

SECRET_EVENTS = ("no transport",)


def orders(setup: Setup, random: Random, own: dict[str, Any]) -> Groups:
    held = [row.name for row in setup.rows(steel_tables.MapRow) if row.owner == own["nation"]]
    for where in some(random, held, 2):
        unit = random.choice(["Infantry", "Blockhouse"])
        yield [steel.Buy(unit=unit, qty=2, **own), steel.Place(unit=unit, where=where, **own)]
        for route in setup.rows(steel_tables.RouteRow):
            if route.nation == own["nation"]:
                yield [steel.Starve(route=route.name, where=where, **own)]
    coasts = (row.seas for row in setup.rows(steel_tables.MapRow) if row.name in held)
    for sea in some(random, [sea for seas in coasts for sea in seas], 1):
        yield [steel.Deck(where=sea, **own), steel.Buy(unit="Fighter", where=sea, **own)]
    if own["turn"] < 3:
        yield [steel.Research(tech="Battle tanks 2", **own)]


def events(turn: CampaignLog, random: Random) -> Iterator[Event]:
    for route in some(random, turn.setup.rows(steel_tables.RouteRow), 1):
        yield steel.NoTransport(turn=turn.turn, nation=route.nation, route=route.name)
    for built in some(random, turn.setup.rows(steel_tables.FacilityRow), 1):
        yield steel.Damage(turn=turn.turn, facility=built.kind, where=built.territory)
    for order in some(random, [o for o in turn.orders if isinstance(o, steel.Build)], 1):
        yield steel.Damage(turn=turn.turn, facility=order.kind, where=order.where)
        yield steel.Destroy(turn=turn.turn, facility=order.kind, where=order.where)
    for built in some(random, turn.setup.rows(steel_tables.FacilityRow), 1):
        item = built.name or built.kind
        yield steel.Destroy(turn=turn.turn, facility=item, where=built.territory)
    for deck in some(random, [o for o in turn.orders if isinstance(o, steel.Deck)], 1):
        places = random.randint(0, 2)
        yield steel.FreeDeck(turn=turn.turn, nation=deck.nation, places=places, where=deck.where)

"""Likely orders and events in World in Flames."""

from collections.abc import Iterator
from random import Random
from typing import Any

from simulation.likely.picking import Groups, some
from warchest_rules.games.world_in_flames import entries, tables
from warchest_rules.games.world_in_flames.numbers import RESOURCES
from warchest_rules.games.world_in_flames.pools import ShipPool, pool_items
from warchest_rules.games.world_in_flames.vocabulary import INDUSTRY
from warchest_rules.model.records import CampaignLog, Event, Setup

SECRET_EVENTS = ()


def orders(setup: Setup, random: Random, own: dict[str, Any]) -> Groups:
    held = {row.item for row in setup.rows(tables.HoldingRow) if row.nation == own["nation"]}
    for (pool, unit), item in pool_items(setup.rows(tables.PriceRow)).items():
        if item in held:
            kind = entries.Repair if pool is ShipPool.REPAIR else entries.Finish
            yield [kind(unit=unit, **own)]
    nations = {row.name: row.side for row in setup.rows(tables.NationRow)}
    side = nations.pop(own["nation"])
    for ally in some(random, [name for name in nations if nations[name] == side], 1):
        loan: dict[str, Any] = {"resource": RESOURCES, "qty": random.randint(1, 4), **own}
        yield [entries.Transfer(receiver=ally, **loan)]
        yield [entries.Expect(giver=ally, **loan)]


def events(turn: CampaignLog, random: Random) -> Iterator[Event]:
    ships = list(pool_items(turn.setup.rows(tables.PriceRow)).items())
    hulls = [item for (pool, _), item in ships if pool is ShipPool.CONSTRUCTION]
    for power in some(random, turn.setup.rows(tables.NationRow), 2):
        whose: dict[str, Any] = {"turn": turn.turn, "nation": power.name}
        for (_, unit), _ in some(random, ships, 1):
            yield entries.Damaged(unit=unit, qty=random.randint(1, 2), **whose)
        # A first cycle is longer than most simulated campaigns, so the referee grants hulls.
        for item in (*some(random, hulls, 1), random.choice(INDUSTRY)):
            yield entries.Adjust(item=item, **whose)

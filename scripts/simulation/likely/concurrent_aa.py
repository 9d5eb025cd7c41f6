"""Likely orders and events in Concurrent_AA."""

from collections.abc import Iterator
from random import Random
from typing import Any

from simulation.likely.picking import Groups, some
from warchest_rules.games.concurrent_aa import entries as aa
from warchest_rules.games.concurrent_aa import tables as aa_tables
from warchest_rules.model.records import CampaignLog, Event, Setup

SECRET_EVENTS = ("capture", "losses", "relocate", "adjust")


def orders(setup: Setup, random: Random, own: dict[str, Any]) -> Groups:
    forces = [row for row in setup.rows(aa_tables.ForceRow) if row.nation == own["nation"]]
    for force in some(random, forces, 5):
        step = random.choice(_neighbours(setup, force.where))
        steps = (step, random.choice(_neighbours(setup, step)))[: random.randint(1, 2)]
        yield [aa.Move(unit=force.unit, start=force.where, steps=steps, **own)]
    for site in some(random, setup.rows(aa_tables.FacilityRow), 3):
        seas = {row.name for row in setup.rows(aa_tables.MapRow) if row.is_sea}
        held = (r.owner for r in setup.rows(aa_tables.MapRow) if r.name == site.territory)
        coast = [name for name in _neighbours(setup, site.territory) if name in seas]
        if coast and own["nation"] in held:  # These share the complex's room, if ships count.
            yield [
                aa.Buy(unit="Infantry", qty=random.randint(1, 4), where=site.territory, **own),
                aa.Buy(unit="Submarine", where=random.choice(coast), **own),
            ]
    for ship in (force for force in forces if force.unit == "Transport"):
        coast = _neighbours(setup, ship.where)
        for troops in some(random, [f for f in forces if f.where in coast], 2):
            yield [
                aa.Load(unit=troops.unit, start=troops.where, **own),
                aa.Unload(unit=troops.unit, where=random.choice(coast), **own),
            ]


def events(turn: CampaignLog, random: Random) -> Iterator[Event]:
    for force in some(random, turn.setup.rows(aa_tables.ForceRow), 3):
        units: dict[str, Any] = {"turn": turn.turn, "nation": force.nation, "unit": force.unit}
        retreat = random.choice(_neighbours(turn.setup, force.where))
        yield aa.Losses(where=force.where, **units)
        yield aa.Relocate(start=force.where, where=retreat, **units)
    nations = turn.setup.rows(aa_tables.NationRow)
    for nation in some(random, nations, 1):
        if nation.capital:  # It falls, or its nation gets it back.
            captor = random.choice([nation, random.choice(nations)]).name
            yield aa.Capture(turn=turn.turn, nation=captor, where=nation.capital)


def _neighbours(setup: Setup, place: str) -> list[str]:
    rows = setup.rows(aa_tables.MapRow)
    named = (name for row in rows if row.name == place for name in row.neighbours)
    return sorted({*named, *(row.name for row in rows if place in row.neighbours)})

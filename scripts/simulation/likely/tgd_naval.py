"""Likely orders and events in the naval campaign."""

from collections.abc import Iterator
from random import Random
from typing import Any

from simulation.likely.picking import Groups, some
from warchest_rules.games.tgd_naval import entries as naval
from warchest_rules.games.tgd_naval import tables as naval_tables
from warchest_rules.model.records import CampaignLog, Event, Nation, Setup

SECRET_EVENTS = ("damage", "sunk", "convoy arrives", "convoy lost", "mines laid", "mines swept")


def orders(setup: Setup, random: Random, own: dict[str, Any]) -> Groups:
    nation, ports = own["nation"], setup.rows(naval_tables.PortRow)
    ships = [ship for ship in setup.rows(naval_tables.ShipRow) if ship.nation == nation]
    for ship in some(random, ships, 2):
        yield [naval.Operate(ship=ship.name, **own)]
        yield [naval.Rebase(ship=ship.name, port=random.choice(ports).name, **own)]
    held = [port.name for port in ports if (port.controller or port.nation) == nation]
    for port in some(random, held, 1):
        layer = f"{nation} layer {random.randrange(1000)}"
        yield [
            naval.Buy(item="Mine warfare ship", where=port, name=layer, **own),
            naval.Buy(item="Offensive minefield", where=port, **own),
            naval.Operate(ship=layer, **own),
        ]
        ally = random.choice(setup.rows(Nation)).name
        yield [naval.Cede(port=port, ally=ally, **own)]
    yield [naval.Buy(item=random.choice(["Convoy to Russia", "Convoy to Turkey"]), **own)]
    yield [naval.Buy(item="Minor port", where=random.choice(["Mudros", "Valona"]), **own)]


def events(turn: CampaignLog, random: Random) -> Iterator[Event]:
    nations = [row.name for row in turn.setup.rows(Nation)]
    for order in (order for order in turn.orders if isinstance(order, naval.Operate)):
        mission: dict[str, Any] = {"turn": turn.turn, "ship": order.ship, "where": "Otranto"}
        yield naval.MinesLaid(**mission)
        yield from (naval.MinesSwept(layer=nation, **mission) for nation in nations)
    for nation in (nation for nation in nations if nation in ("Russia", "Turkey")):
        kind = random.choice([naval.ConvoyArrives, naval.ConvoyLost])
        yield kind(turn=turn.turn, nation=nation)

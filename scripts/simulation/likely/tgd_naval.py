"""Likely orders and events in the naval campaign."""

from collections.abc import Iterator
from random import Random
from typing import Any

from simulation.likely.picking import Groups, some
from warchest_rules.games.tgd_naval import GAME
from warchest_rules.games.tgd_naval import entries as naval
from warchest_rules.games.tgd_naval import tables as naval_tables
from warchest_rules.model.records import CampaignLog, Event, Nation, Setup

SECRET_EVENTS = tuple(verb for verb, kind in GAME.events.items() if issubclass(kind, naval.AtSea))


def orders(setup: Setup, random: Random, own: dict[str, Any]) -> Groups:
    nation, ports = own["nation"], setup.rows(naval_tables.PortRow)
    ships = [ship for ship in setup.rows(naval_tables.ShipRow) if ship.nation == nation]
    for ship in some(random, ships, 2):
        yield [naval.Operate(ship=ship.name, **own)]
        yield [naval.Rebase(ship=ship.name, port=random.choice(ports).name, **own)]
        yield [naval.Mothball(ship=ship.name, **own)]
    for home in some(random, [p for p in ports if any(s.port == p.name for s in ships)], 1):
        if (controller := home.controller or home.nation) != nation:
            promise = naval.Expect(resource=home.name, giver=controller, **own)
            yield [promise, naval.Operate(port=home.name, **own)]
    held = [port.name for port in ports if (port.controller or port.nation) == nation]
    for port in some(random, held, 1):
        layer = f"{nation} layer {random.randrange(1000)}"
        yield [
            naval.Buy(item="Mine warfare ship", where=port, name=layer, **own),
            naval.Buy(item="Offensive minefield", where=port, **own),
            naval.Operate(ship=layer, **own),
        ]
        yield [naval.Operate(port=port, **own)]
        guests = [s for s in setup.rows(naval_tables.ShipRow) if s.port == port and s not in ships]
        yield from ([naval.Operate(ship=guest.name, **own)] for guest in some(random, guests, 1))
        yield [
            naval.Buy(item="Seaplane base", where=port, **own),
            naval.Buy(item="Seaplane", qty=2, **own),
            naval.Rebase(ship="Seaplane", qty=2, port=port, **own),
        ]
        yield [naval.Rebase(ship="Seaplane", start=port, **own)]
        ally = random.choice(setup.rows(Nation)).name
        yield [naval.Cede(port=port, ally=ally, **own)]
    yield [naval.Buy(item=random.choice(["Convoy to Russia", "Convoy to Turkey"]), **own)]
    yield [naval.Buy(item="Minor port", where=random.choice(["Mudros", "Valona"]), **own)]


def events(turn: CampaignLog, random: Random) -> Iterator[Event]:
    nations = [row.name for row in turn.setup.rows(Nation)]
    for ship in some(random, turn.setup.rows(naval_tables.ShipRow), 1):
        port = random.choice(turn.setup.rows(naval_tables.PortRow)).name
        yield naval.Relocate(turn=turn.turn, ship=ship.name, port=port)
        yield naval.Seize(turn=turn.turn, ship=ship.name, nation=random.choice(nations))
    for order in (o for o in turn.orders if isinstance(o, naval.Operate) and o.ship):
        mission: dict[str, Any] = {"turn": turn.turn, "ship": order.ship, "where": "Otranto"}
        yield naval.MinesLaid(**mission)
        yield from (naval.MinesSwept(layer=nation, **mission) for nation in nations)
    for nation in (nation for nation in nations if nation in ("Russia", "Turkey")):
        kind = random.choice([naval.ConvoyArrives, naval.ConvoyLost])
        yield kind(turn=turn.turn, nation=nation)

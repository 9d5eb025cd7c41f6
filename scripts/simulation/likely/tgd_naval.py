"""Likely orders and events in the naval campaign."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from simulation.likely.picking import Groups, some
from warchest.sheets.check import Verdict
from warchest.sheets.model.record_cells import Record
from warchest_rules.engine.replay import resume
from warchest_rules.games.tgd_naval import GAME
from warchest_rules.games.tgd_naval import entries as naval
from warchest_rules.games.tgd_naval import tables as naval_tables
from warchest_rules.model.records import CampaignLog, Event, Nation, Setup

SECRET_EVENTS = tuple(verb for verb, kind in GAME.events.items() if issubclass(kind, naval.AtSea))
_GUESSES = {"Hawk", "Mudros", "Valona", "Krupp", "E 11", "Zepelin"}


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
    for port in some(random, [port.name for port in ports if port.name not in held], 1):
        office = f"{random.choice(setup.rows(Nation)).name} admiralty"
        yield from ([naval.Buy(item="Spy ring", where=at, **own)] for at in (port, office))
    for port in some(random, held, 1):
        yield [naval.Buy(item="Coastal submarine", where=port, name="Hawk", **own)]
        yield [naval.Buy(item="Torpedo boat flotilla", qty=2, where=port, **own)]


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


def hidden_from(nation: str, master: Verdict, sent: Sequence[Record]) -> dict[str, list[Record]]:
    """Return rows that give an enemy ports, ships, bases and crews which a nation cannot see.

    They get the names in the nation's file that the master does not have yet.
    """
    sides = resume(master.game, replace(master.log, last_turn=master.log.turn)).sides
    if (enemy := next((n for n in master.nations if not sides.allied(nation, n)), None)) is None:
        return {}
    grids = master.book.grids
    text = str([list(row.values()) for grid in grids for row in grid.rows.values()]).casefold()
    typed = {str(row.get(header)) for row in sent for header in ("Item", "Where", "Name")}
    guessed = (name for name in sorted(typed & _GUESSES) if name.casefold() not in text)
    layers = (name for name in sorted(typed) if " layer " in name and name.casefold() not in text)
    names = ["Phantom", *guessed, *layers]
    port: Record = {"Nation": enemy, "Size": "minor", "Built in play": "yes"}
    rows: dict[str, list[Record]] = {
        "Ports": [port | {"Port": name} for name in names],
        "Ships": [{"Ship": name, "Nation": enemy, "Type": "CL", "Port": name} for name in names],
        "Holdings": [{"Nation": enemy, "Item": "Seaplane base", "Where": "Phantom"}],
    }
    rings = (f for f in master.results.figures if (f.nation, f.name) == (nation, "spy rings"))
    if not any(str(ring.where).startswith(enemy) for ring in rings):
        rows["Holdings"].append({"Nation": enemy, "Item": "Naval crew", "Qty": 9})
    return rows

"""The orders that a plain workbook can price, and the room that they use."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from warchest_rules.model.offers import Menu, Offer, Pool

from .board import Territory
from .capacity import Room
from .entries import Build, Buy, Convert, Deck, Place, Research, Starve, Upgrade
from .tables import FACILITY_KINDS, PriceRow
from .turn import NationTurn

_UNPLACED = Pool("Units without a Where count as placed")
# The trials. The offers of one are priced in one replay, so none may enable or spoil another.
_UNITS, _RESEARCH, _BUILDING, _CARRIER_PLANES = range(1, 5)


class Offers:
    """One nation's offers. What later nations have done since does not count."""

    def __init__(self, turn: NationTurn, room: Room) -> None:
        self._turn, self._decks = turn, room.pools["deck"]
        self._own: dict[str, Any] = {"nation": turn.nation, "turn": turn.number}
        self._units = turn.prices.on_sale(turn.number)
        infantry, blockhouses = room.pools["infantry"].items(), room.pools["blockhouse"].items()
        self._by_kind = {
            "infantry": {place: Pool("Infantry", place, its.limit) for place, its in infantry},
            "blockhouse": {
                place: Pool("blockhouses", place, its.limit, always_shown=False)
                for place, its in blockhouses
            },
        }
        self._builders = {
            ic_only: {
                place: sorted({plant.territory for plant in plants})
                for place, plants in room.factories.places(ic_only).items()
            }
            for ic_only in (False, True)
        }
        builders = self._builders[False]
        shared = {sea: set(names) for sea, names in builders.items() if len(names) > 1}
        self._factories: dict[str, Pool] = {}
        for place, its in room.pools["factory"].items():
            if place in shared or not turn.board.is_sea(place):
                rivals = tuple(sea for sea in shared if shared[sea].intersection(builders[place]))
                pool = Pool("Factories", place, its.limit, place not in shared, shared_with=rivals)
                self._factories[place] = pool

    def menu(self) -> Menu:
        offers = [*self._purchases(), *self._research(), *self._industry(), *self._deck_orders()]
        others = (pool for pools in self._by_kind.values() for pool in pools.values())
        return Menu(offers, [*self._factories.values(), *others, _UNPLACED], [Starve])

    def _purchases(self) -> Iterator[Offer]:
        for unit in self._units:
            yield Offer(Buy(unit=unit.name, **self._own), _UNITS, _UNPLACED)
            for where, builder, pool in self._sites(unit):
                buy = Buy(unit=unit.name, where=where, builder=builder, **self._own)
                place = Place(unit=unit.name, where=where, builder=builder, **self._own)
                on_deck = unit.kind == "air" and self._turn.board.is_sea(where)
                trial = _CARRIER_PLANES if on_deck else _UNITS
                yield Offer(buy, trial, pool)
                yield Offer(place, trial, pool, paid_by=buy)

    def _sites(self, unit: PriceRow) -> Iterator[tuple[str, str | None, Pool | None]]:
        """Yield each Where and From that a unit can have, with the pool that it then uses."""
        if unit.kind in self._by_kind:
            yield from ((place, None, pool) for place, pool in self._by_kind[unit.kind].items())
            return
        for place, builders in self._builders[unit.needs_ic].items():
            if not self._turn.board.is_sea(place):
                if unit.kind != "sea":
                    yield place, None, self._factories[place]
            elif unit.kind == "sea" or (unit.lands_on_carrier and place in self._decks):
                yield place, None, self._factory_for(place, unit.needs_ic)
                yield from ((place, name, self._factories[name]) for name in builders)

    def _deck_orders(self) -> Iterator[Offer]:
        """Yield a deck order for each sea zone. It decides whether planes may be placed there."""
        seas = (sea for land in self._turn.board.territories.values() for sea in land.seas)
        for sea in dict.fromkeys(seas):
            yield Offer(Deck(where=sea, **self._own), trial=None, alters=(sea,))

    def _factory_for(self, place: str, ic_only: bool = False) -> Pool:
        builders = self._builders[ic_only].get(place, [place])
        name = builders[0] if len(builders) == 1 else place
        return self._factories.get(name, Pool("Factories", name))

    def _research(self) -> Iterator[Offer]:
        """Yield the research and convert orders.

        A level alters what it reprices or unlocks, and the resources in those prices.
        """
        tree = self._turn.tree
        requires = {unit.name: unit.requires for unit in self._units}
        requires["NC"] = self._turn.rulings.nc_technology
        needs = {item: tree.level_of(label).tech for item, label in requires.items() if label}
        for label, level in tree.levels.items():
            alters = [item for item, tech in needs.items() if tech == level.tech]
            unlocked = [unit for unit in self._units if unit.name in alters]
            alters += [name for unit in unlocked for name, n in unit.cost.items() if n]
            for row in (row for row in tree.rows[level] if row.unit):
                alters += [str(row.unit), *row.repriced, *(["PU"] if row.converts_from else [])]
            yield Offer(Research(tech=label, **self._own), _RESEARCH, alters=(label, *alters))
            for row in tree.rows[level]:
                if row.unit and (old := row.converts_from):
                    yield Offer(Convert(unit=row.unit, old_unit=old, **self._own), _UNITS)

    def _industry(self) -> Iterator[Offer]:
        turn, standing = self._turn, {*self._turn.start.levels, *self._turn.built}
        for site in (t for t in turn.board.territories.values() if t in turn.start.territories):
            for kind in FACILITY_KINDS:
                build = Build(kind=kind, where=site.name, **self._own)
                yield Offer(build, _BUILDING, alters=self._altered(site, kind, is_new=True))
            for facility in (f for f in (*site.facilities, *site.destroyed) if f in standing):
                alters = self._altered(site, facility.kind, is_new=False)
                orders = [order := Upgrade(facility=facility.kind, where=site.name, **self._own)]
                if name := facility.name:
                    orders += [replace(order, name=name), replace(order, facility=name)]
                rises = turn.rulings.cost_rises(facility.kind)
                yield from (Offer(o, _UNITS, alters=alters, is_single=rises) for o in orders)

    def _altered(self, site: Territory, kind: str, is_new: bool) -> tuple[str | Pool, ...]:
        """Return the pools that work on a facility changes on this turn.

        The places too, for an MPC that was built: without that order, its units have no place.
        """
        if kind != "MPC" or not self._turn.rulings.use_new:
            return ()
        places = (site.name, *site.seas)
        every = (*site.facilities, *site.destroyed)
        was_built = any(f.kind == kind and f in self._turn.built for f in every)
        return (*map(self._factory_for, places), *(places if is_new and was_built else ()))

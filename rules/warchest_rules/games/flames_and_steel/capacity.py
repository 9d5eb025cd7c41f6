"""How many new units each place takes on a turn, and the findings for a place that is too full."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.mechanics.placement_hints import suggest_moving
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.wording import summed

from . import numbers
from .factories import Allocation, Batch, Factories, with_from_empty
from .turn import NationTurn

DECK_FULL = Rule(
    "deck-full",
    Level.BREACH,
    "The carriers in {row.where} have room for {limit}; these rows place {ordered}. "
    "Remove {excess}{elsewhere}.",
    why="Each new carrier brings the places in its Deck column, and deck orders or free "
    "deck events add those on existing carriers.",
    example="Three fighters are placed on one new carrier with a deck of 2.",
)
TOO_MUCH_INFANTRY = Rule(
    "too-much-infantry",
    Level.BREACH,
    "{row.where} raises {limit} infantry a turn; these rows place {ordered}. "
    "Remove {excess}{elsewhere}.",
    why="A territory raises two infantry for each MP it yields. An idle IC or MPC adds nothing.",
    example="Three infantry are placed in a territory that yields 1 MP.",
)
TOO_MANY_BLOCKHOUSES = Rule(
    "too-many-blockhouses",
    Level.BREACH,
    "{row.where} takes {limit} blockhouses a turn; these rows place {ordered}. "
    "Remove {excess}{elsewhere}.",
    why="Each territory takes two new blockhouses a turn.",
    example="Three rows each place one blockhouse in the Alps.",
)


class Capacity(NamedTuple):
    """How many units of one pool a place takes, and the batches that are placed there."""

    limit: int
    working: str
    batches: Sequence[Batch]
    free: int
    """Negative where the orders do not fit."""

    def use_working(self) -> str:
        """Return the working of what is used."""
        if not self.batches and self.free == self.limit:
            return "nothing is placed there"
        rows = {f"{o.unit} in row {o.origin and o.origin.row}": o.qty for o, _, _ in self.batches}
        rest = self.limit - self.free - _qty(self.batches)
        why = "for other places that share its factories" if rest > 0 else "not built by them"
        return summed(rows | {why: rest})


def is_on_carrier(turn: NationTurn, batch: Batch) -> bool:
    return batch.unit.kind != "sea" and turn.board.is_sea(batch.where)


class Room:
    """One nation's room for new units, once its legal batches are placed."""

    def __init__(self, turn: NationTurn, factories: Factories, batches: Sequence[Batch]) -> None:
        self._turn, self.factories, self.batches = turn, factories, batches
        by_kind = grouped(batches, lambda batch: batch.unit.kind)
        built = [batch for batch in batches if batch.unit.needs_factory]
        self.planes = [batch for batch in built if is_on_carrier(turn, batch)]
        self.allocation = Allocation(turn, factories, built)
        self.pools = {
            "factory": self._factory_pool(built),
            "infantry": self._infantry_pool(by_kind.get("infantry", ())),
            "blockhouse": self._blockhouse_pool(by_kind.get("blockhouse", ())),
            "deck": self._deck_pool(by_kind.get("sea", ())),
        }
        """The capacities by pool and place."""

    def _factory_pool(self, built: Sequence[Batch]) -> dict[str, Capacity]:
        at, pool = grouped(built, lambda batch: batch.where), {}
        for place, plants in self.factories.places().items():
            limit, working = self.factories.capacity(plants)
            pool[place] = Capacity(limit, working, at.get(place, ()), self.allocation.free(plants))
        return pool

    def _infantry_pool(self, infantry: Sequence[Batch]) -> dict[str, Capacity]:
        turn, each = self._turn, numbers.INFANTRY_PER_MP
        held = turn.board.held_by(turn.nation)
        manpower = {t.name: mp for t in held if (mp := t.mp_for(turn.nation))}
        limits = {t: (mp * each, f"{each} for each MP x {mp} MP") for t, mp in manpower.items()}
        return _fill(limits, infantry)

    def _blockhouse_pool(self, blockhouses: Sequence[Batch]) -> dict[str, Capacity]:
        turn, most = self._turn, numbers.BLOCKHOUSES_PER_TERRITORY
        sites = [t.name for t in turn.board.held_by(turn.nation) if t in turn.start.territories]
        sites += [batch.where for batch in blockhouses]
        return _fill(dict.fromkeys(sites, (most, f"{most} a turn in each territory")), blockhouses)

    def _deck_pool(self, ships: Sequence[Batch]) -> dict[str, Capacity]:
        seas, nation, limits = self._turn.seas, self._turn.nation, {}
        for sea, places in seas.deck_space(nation).items():
            new = sum((unit.deck or 0) * order.qty for order, unit, where in ships if where == sea)
            limits[sea] = places, seas.deck_working(nation, sea, new)
        return _fill(limits, self.planes)

    def free(self, pool: str) -> dict[str, int]:
        """Return the room for infantry or blockhouses by place, without the places only waived."""
        held = {territory.name for territory in self._turn.start.territories}
        places = self.pools[pool].items()
        return {place: its.free for place, its in places if pool == "infantry" or place in held}

    def check(self) -> Iterator[Finding]:
        """Flag the orders in every place that is too full."""
        yield from self.allocation.check()
        for pool, rule in ("infantry", TOO_MUCH_INFANTRY), ("blockhouse", TOO_MANY_BLOCKHOUSES):
            for limit, _, batches, free in self.pools[pool].values():
                if free < 0:
                    orders = [batch.order for batch in batches]
                    elsewhere = suggest_moving(self.free(pool), -free, with_from_empty(*orders))
                    yield from over_limit(rule, orders, limit, elsewhere=elsewhere)
        for limit, _, batches, free in self.pools["deck"].values():
            if free < 0:
                yield from self._deck_full(batches, limit, excess=-free)

    def _deck_full(self, batches: Sequence[Batch], limit: int, excess: int) -> Iterator[Finding]:
        units = list({batch.unit for batch in batches})
        condition = with_from_empty(*(batch.order for batch in batches))
        values = {"limit": limit, "ordered": limit + excess, "excess": excess}
        for batch in batches:
            room = self.allocation.room_for(units, batch, min(batch.order.qty, excess))
            elsewhere = suggest_moving(room, excess, condition)
            yield DECK_FULL.on(batch.order, "Qty", elsewhere=elsewhere, **values)


def _fill(limits: Mapping[str, tuple[int, str]], batches: Sequence[Batch]) -> dict[str, Capacity]:
    """Return a pool from each place's limit and its working. Only a waiver allows other places."""
    pool = {place: Capacity(most, working, (), most) for place, (most, working) in limits.items()}
    for place, its in grouped(batches, lambda batch: batch.where).items():
        if empty := pool.get(place):
            pool[place] = empty._replace(batches=its, free=empty.limit - _qty(its))
    return pool


def _qty(batches: Sequence[Batch]) -> int:
    return sum(batch.order.qty for batch in batches)

"""Which ICs and MPCs may build a unit, and whether they have enough slots for a turn's units.

A facility is anything built in a territory. A factory is an IC or an MPC. A `Plant` is all the
factories of one kind in one territory.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from warchest_rules.collect import grouped
from warchest_rules.mechanics.max_flow import Matching
from warchest_rules.mechanics.placement_hints import suggest_moving
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import total
from warchest_rules.text.wording import counted, listed, summed

from . import numbers
from .board import Facility, Territory
from .entries import UnitOrder
from .tables import PriceRow
from .turn import NationTurn

NO_FACTORY = Rule(
    "no-factory",
    Level.BREACH,
    "{row.nation} has no IC or MPC {site} to build {row.unit}. {fix}",
    why="Every unit but infantry and blockhouses comes from an IC or an MPC: in its own territory "
    "for land and air units, and next to the sea zone for ships and planes on carriers.",
    example="A tank is placed in a territory with no facility.",
)
NEEDS_IC = Rule(
    "needs-ic",
    Level.BREACH,
    "{row.unit} needs an IC, and {row.nation} has only MPCs {site}. {fix}",
    why="MPCs cannot build strategic bombers, carriers or battleships, nor any other unit that "
    "the Prices sheet marks IC only. From format 2 on, every ship with a Deck is a carrier, unless "
    "its IC only is no.",
    example="A battleship is placed in a sea zone that touches only an MPC.",
)
FACTORY_NOT_READY = Rule(
    "factory-not-ready",
    Level.BREACH,
    "The {kind} in {territory} was {how} this turn, and places nothing until the next. {fix}",
    why="These are the rulings `Use new facilities at once` and `Use captured facilities at "
    "once`, on the Game sheet.",
    example="A tank is placed at an MPC captured on the same turn.",
)
FACTORY_FULL = Rule(
    "factory-full",
    Level.BREACH,
    "{plants} can place {capacity}; these rows need {needed}. Remove {excess}{elsewhere}.",
    why="An IC places ten units a turn, and an MPC one for each level. A sea zone draws on every "
    "facility next to it, and Warchest tries every way of sharing the work. When none fits, it "
    "flags the rows that compete for the full facilities.",
    example="Ten tanks fill Ruhr's IC, and a battleship for the North Sea needs it too.",
)

_SLOTS = {"IC": ("IC", numbers.UNITS_PER_IC), "MPC": ("MPC level", numbers.UNITS_PER_MPC_LEVEL)}


class Batch(NamedTuple):
    """The units that one buy or place order puts in one place."""

    order: UnitOrder
    unit: PriceRow
    where: str


class Plant(NamedTuple):
    """All the ICs, or all the MPCs, of one territory."""

    territory: str
    kind: str

    def __str__(self) -> str:
        return f"{self.territory} ({self.kind})"


class Demand(NamedTuple):
    """One type of unit for one place, and the plants that may build it."""

    unit: str
    where: str
    builder: str | None
    plants: frozenset[Plant]

    def __str__(self) -> str:
        return f"{self.unit} for {self.where}{f' from {self.builder}' if self.builder else ''}"


def with_from_empty(*rows: UnitOrder | Demand) -> str:
    """Return the words that tell a player who changes Where to clear From, if any row has one."""
    return " with From empty" if any(row.builder for row in rows) else ""


class Factories:
    """One nation's ICs and MPCs, as they stand in its placement phase."""

    def __init__(self, turn: NationTurn) -> None:
        self._turn = turn
        self.slots: Counter[Plant] = Counter()
        self._not_ready: dict[Plant, str] = {}
        self._serving: dict[str, dict[Plant, None]] = {}
        for territory in turn.board.held_by(turn.nation):
            for facility in territory.having("IC", "MPC"):
                self._add(territory, facility)

    def _add(self, territory: Territory, facility: Facility) -> None:
        plant = Plant(territory.name, facility.kind)
        for place in (territory.name, *territory.seas):
            self._serving.setdefault(place, {})[plant] = None
        rulings, start, level = self._turn.rulings, self._turn.start, facility.level
        if territory not in start.territories and not rulings.use_captured:
            self._not_ready[plant] = "captured"
        elif facility not in start.levels and not rulings.use_new:
            self._not_ready[plant] = "built"
        elif not rulings.use_new:
            level = min(level, start.levels[facility])
        is_ic = facility.kind == "IC"
        self.slots[plant] += numbers.UNITS_PER_IC if is_ic else level * numbers.UNITS_PER_MPC_LEVEL

    def places(self, ic_only: bool = False) -> dict[str, frozenset[Plant]]:
        """Return each territory and sea zone that can get units, with the plants that serve it."""
        usable = ((place, self._usable(near, ic_only)) for place, near in self._serving.items())
        return {place: plants for place, plants in usable if plants}

    def capacity(self, plants: Iterable[Plant]) -> tuple[int, str]:
        """Return how many slots these plants have, and the working."""
        parts = {}
        for plant in sorted(plants):
            noun, each = _SLOTS[plant.kind]
            source = counted(self.slots[plant] // each, noun)
            parts[f"from {source} in {plant.territory}"] = self.slots[plant]
        return sum(parts.values()), summed(parts)

    def demand(self, batch: Batch) -> Demand:
        """Return a batch's demand. If only a waiver allows it, any plant nearby may build it."""
        near = self._near(batch)
        plants = self._usable(near, batch.unit.needs_ic) or frozenset(near)
        return Demand(batch.unit.name, batch.where, batch.order.builder, plants)

    def check(self, batch: Batch, fix: str) -> Iterator[Finding]:
        """Yield the reason why no plant can build a batch, if none can."""
        (order, unit, where), near = batch, self._near(batch)
        if self._usable(near, unit.needs_ic):
            return
        column, site = "Where", f"in {order.builder or where}"
        if self._turn.board.is_sea(where):
            column, site = ("From", site) if order.builder else ("Where", f"next to {where}")
        if plant := next((p for p in near if p.kind == "IC" or not unit.needs_ic), None):
            how = self._not_ready[plant]
            yield FACTORY_NOT_READY.on(order, column, **plant._asdict(), how=how, fix=fix)
        else:
            fix = " ".join([*self._losses(batch), fix])
            yield (NEEDS_IC if near else NO_FACTORY).on(order, column, site=site, fix=fix)

    def _losses(self, batch: Batch) -> Iterator[str]:
        """Yield a sentence for each factory that could have built a batch, and was destroyed."""
        kinds = ("IC",) if batch.unit.needs_ic else ("IC", "MPC")
        for land in self._turn.board.held_by(self._turn.nation):
            is_near = batch.where in (land.name, *land.seas)
            if is_near and batch.order.builder in (None, land.name) and land.losses(*kinds):
                yield land.losses(*kinds)

    def _near(self, batch: Batch) -> list[Plant]:
        serving = self._serving.get(batch.where, ())
        return [plant for plant in serving if batch.order.builder in (None, plant.territory)]

    def _usable(self, plants: Iterable[Plant], ic_only: bool) -> frozenset[Plant]:
        ready = (plant for plant in plants if plant not in self._not_ready)
        return frozenset(plant for plant in ready if plant.kind == "IC" or not ic_only)


class Allocation:
    """The best way to share a turn's units among the factories' slots."""

    def __init__(self, turn: NationTurn, factories: Factories, batches: Iterable[Batch]) -> None:
        self._turn, self._factories = turn, factories
        self._batches = grouped(batches, factories.demand)
        self._demands = Counter(
            {d: total(b.order for b in its) for d, its in self._batches.items() if d.plants}
        )
        self._matching = self._match(self._demands)
        self._shortages = self._matching.shortages()

    def free(self, plants: frozenset[Plant]) -> int:
        """Return how many more units these plants can build. Negative if the orders do not fit."""
        short = (has - needs for full, has, needs in self._shortages if plants <= full)
        return next(short, 0) or self._matching.room(plants)

    def room_for(
        self, units: Sequence[PriceRow], leaving: Batch | None = None, qty: int = 0
    ) -> dict[str, int]:
        """Return the room of each place that takes all these units, once `qty` of a batch leave."""
        turn, matching = self._turn, self._matching
        if leaving and (demand := self._factories.demand(leaving)) in self._demands:
            matching = self._match(self._demands - Counter({demand: qty}))
        return {
            place: matching.room(plants)
            for place, plants in self._factories.places(any(u.needs_ic for u in units)).items()
            if all(turn.board.is_sea(place) == (unit.kind == "sea") for unit in units)
            and not turn.seas.blockers(turn.nation, place)
        }

    def check(self) -> Iterator[Finding]:
        """Flag the orders that compete for full plants. Where one alone can fix it, say so."""
        for full, capacity, needed in self._shortages:
            excess = needed - capacity
            values = {"plants": listed(sorted(full)), "capacity": counted(capacity, "unit")}
            demands = Counter({d: n for d, n in self._demands.items() if d.plants <= full})
            shared = self._fix(self._cuts(demands), name_units=len(demands) > 1)
            for demand, qty in demands.items():
                alone = Counter({demand: excess})
                is_enough = qty >= excess and not self._match(demands - alone).shortages()
                own = self._fix(alone) if is_enough else shared
                for order, _, _ in self._batches[demand]:
                    fix = own if order.qty >= excess else shared
                    yield FACTORY_FULL.on(order, "Qty", needed=needed, **values, **fix)

    def _cuts(self, demands: Counter[Demand]) -> Counter[Demand]:
        """Return the fewest units to remove. Those with the fewest plants to use are kept first."""
        kept: Counter[Demand] = Counter()
        for demand in sorted(demands, key=lambda d: (len(d.plants), -demands[d], str(d))):
            kept[demand] = min(demands[demand], self._match(kept).room(demand.plants))
        return demands - kept

    def _fix(self, cuts: Counter[Demand], name_units: bool = False) -> dict[str, object]:
        """Return the parts of the message that say what to remove, and where else it would fit."""
        room, qty = self.room_for([self._batches[d][0].unit for d in cuts]), cuts.total()
        excess = listed(f"{n} {demand}" for demand, n in cuts.items()) if name_units else qty
        return {"excess": excess, "elsewhere": suggest_moving(room, qty, with_from_empty(*cuts))}

    def _match(self, demands: Mapping[Demand, int]) -> Matching[Plant]:
        by_plants: Counter[frozenset[Plant]] = Counter()
        for demand, qty in demands.items():
            by_plants[demand.plants] += qty
        return Matching(self._factories.slots, by_plants)

"""What a nation is shown of its turn: the figures with their workings, and the dashboard lines."""

from collections import Counter
from collections.abc import Mapping

from warchest_rules.collect import grouped
from warchest_rules.text.wording import amounts, joined, summed

from . import numbers
from .board import Facility
from .capacity import Capacity, Room
from .tables import PU_VALUE
from .tech_tree import TechLevel
from .turn import NationTurn

LABELS = (
    "Infantry price",
    "Factory room",
    "Infantry room",
    "Blockhouse room",
    "Technologies",
    "Not placed yet",
)


def write_figures(turn: NationTurn, room: Room) -> None:
    """Record what the nation holds at the end of its turn, and the room for its new units."""
    held = turn.board.held_by(turn.nation)
    hubs = Counter(f"in {t.name}" for t in held for f in t.facilities if f.kind == "Rail")
    turn.figure("rail networks", hubs.total(), None, summed(hubs) if hubs else "no hub is held")
    for land in held:
        turn.figure(PU_VALUE, land.pu, land.name, land.pu_value.history)
        for kind, built in grouped((*land.facilities, *land.destroyed), lambda f: f.kind).items():
            working = " + ".join(map(_level_working, built))
            turn.figure(f"{kind} levels", sum(f.level for f in built), land.name, working)
    for tech, level in (+turn.techs).items():
        turn.figure("tech level", level, tech, turn.techs.of[tech].history)

    figure, nation = turn.results.figure, turn.nation
    for pool, places in room.pools.items():
        for place, capacity in places.items():
            limit, working, _, free = capacity
            used = limit - free
            figure(nation, f"{pool} capacity", limit, place, working)
            figure(nation, f"{pool} used", used, place, capacity.use_working())
            figure(nation, f"{pool} free", free, place, f"{limit} of capacity - {used} used")


def _level_working(facility: Facility) -> str:
    """Return the working of a facility's level, with its name after each term if it has one."""
    if not facility.name:
        return facility.levels.history
    causes = {f"{cause} ({facility.name})": n for cause, n in facility.levels.causes.items()}
    return summed(causes) if any(causes.values()) else f"0 {next(iter(causes))}"


def show(turn: NationTurn, room: Room, unplaced: Counter[str]) -> None:
    """Write the lines of `LABELS`."""
    factories = sorted(room.pools["factory"].items(), key=lambda item: turn.board.is_sea(item[0]))
    factories += [(f"decks in {sea}", capacity) for sea, capacity in room.pools["deck"].items()]
    closed = {place for place, _ in factories if turn.seas.blockers(turn.nation, place)}
    lines = (
        _infantry_price(turn),
        joined(f"{p} closed to ships" if p in closed else _left(p, its) for p, its in factories),
        joined(_left(*item) for item in room.pools["infantry"].items()),
        _blockhouses(turn, room.pools["blockhouse"]),
        joined(turn.tree.label(TechLevel(*held)) for held in (+turn.techs).items()),
        _unplaced(turn, unplaced),
    )
    turn.show(turn.nation, LABELS, lines)


def _left(place: str, capacity: Capacity) -> str:
    free = capacity.free
    return f"{place} OVER by {-free}" if free < 0 else f"{place} {free} left"


def _infantry_price(turn: NationTurn) -> str:
    prices = joined(f"{n} {amounts(turn.price(turn.nation, n).cost)}" for n in turn.infantry())
    now = turn.number
    steps = [f"MP x{numbers.infantry_multiplier(now)} now"]
    steps += [f"x{n} from turn {t}" for t, n in numbers.INFANTRY_MP_MULTIPLIER.items() if t > now]
    return f"{prices}  ({', '.join(steps[:2])})"


def _blockhouses(turn: NationTurn, pool: Mapping[str, Capacity]) -> str:
    used = [_left(place, capacity) for place, capacity in pool.items() if capacity.batches]
    closed = [f"{t.name} none" for t in turn.board.held_by(turn.nation) if t.name not in pool]
    if len(used) == len(pool):
        return joined(used + closed)
    each = "every other" if used or closed else "each"
    return joined([*used, *closed, f"{numbers.BLOCKHOUSES_PER_TERRITORY} left in {each} territory"])


def _unplaced(turn: NationTurn, unplaced: Counter[str]) -> str:
    units = joined(f"{qty} {unit}" for unit, qty in unplaced.items())
    refund: Counter[str] = Counter()
    for unit, qty in unplaced.items():
        refund.update(turn.price(turn.nation, unit).times(qty))
    left = [f"{turn.treasury.account(turn.nation, r).left - n} {r}" for r, n in (+refund).items()]
    return f"{units}. Once placed, {' and '.join(left)} will be left." if left else units

"""Building and upgrading ICs, MPCs, rail networks and nuclear centers."""

from collections.abc import Iterator, Sequence

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.engine.tally import Tally
from warchest_rules.engine.treasury import Price
from warchest_rules.mechanics.placement_hints import suggest_places
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import total
from warchest_rules.text.wording import counted, listed

from . import numbers
from .board import Facility, Territory
from .entries import Build, Upgrade
from .income import pu_per_level
from .research import needs_technology
from .turn import NationTurn

CANNOT_BUILD_IC = Rule(
    "cannot-build-ic",
    Level.FAULT,
    "No new IC can be built. Build an MPC, or upgrade an IC that you hold.",
    why="The ICs are the ones on the Facilities sheet. The rules give no way to add another.",
    example="An order builds an IC in Austria.",
)
SITE_OCCUPIED = Rule(
    "site-occupied",
    Level.BREACH,
    "{row.where} already has {present}, so no new {row.kind} can be built there. {fix}",
    why="A new MPC needs a territory with neither an IC nor an MPC. A territory is the hub of at "
    "most one rail network, and holds at most one nuclear center.",
    example="An order builds an MPC in Ruhr, which has an IC.",
)
SITE_TOO_POOR = Rule(
    "site-too-poor",
    Level.BREACH,
    "{row.where} is worth {pu} PU, and a new MPC needs {needed} or more. {fix}",
    why="What counts is the territory's value now, after any starvation.",
    example="An order builds an MPC in a territory worth 2 PU.",
)
BUILT_TWICE = Rule(
    "built-twice",
    Level.BREACH,
    "{ordered} of {row.kind} are ordered for {row.where}, which has room for {limit}. "
    "Remove {excess}.",
    why="A territory takes one new facility of a kind. Each one ordered is charged, and one is "
    "built. A new facility starts at level 1, whatever Qty says.",
    example="Two rows build an MPC in Austria.",
)
UPGRADED_TOO_SOON = Rule(
    "upgraded-too-soon",
    Level.BREACH,
    "The {facility} in {row.where} is new this turn. Upgrade it next turn.",
    why="This is the ruling `Upgrade new facilities at once`, on the Game sheet.",
    example="An MPC is built and upgraded on the same turn.",
)
UPGRADED_TOO_FAST = Rule(
    "upgraded-too-fast",
    Level.BREACH,
    "The {facility} in {row.where} can gain {levels} a turn; the orders add {ordered}. "
    "Leave {excess} for later turns.",
    why="An IC gains at most two levels a turn, and an MPC one.",
    example="One row upgrades an IC by 2, and another upgrades it by 1.",
)
ABOVE_TOP_LEVEL = Rule(
    "above-top-level",
    Level.BREACH,
    "The IC in {row.where} is at level {level} and stops at {top}; the orders add {ordered}. "
    "Remove {excess}.",
    why="IC levels run from 0 to 10.",
    example="An IC at level 9 is upgraded by 2.",
)
NO_NUCLEAR_TECHNOLOGY = Rule(
    "no-nuclear-technology",
    Level.BREACH,
    "Nobody can build or upgrade an NC in this campaign. To allow it, name the NC technology "
    "on the Game sheet.",
    why="Nuclear centers need a special technology. The setting `NC technology` says which.",
    example="An order builds an NC while that setting is empty.",
)
NUCLEAR_COST_UNSET = Rule(
    "nuclear-cost-unset",
    Level.WARNING,
    "The Game sheet gives no {setting}, so this is charged 0 EU. Fill it in from your rulebook.",
    why="Warchest has no source for what nuclear centers cost.",
    example="NC technology is set, and NC build cost is empty.",
)
FACILITY_PAYS_BACK = Rule(
    "facility-pays-back",
    Level.NOTE,
    "For {cost} EU, this {kind} gains {levels} and yields {gain} PU more a turn. At 1 PU for 1 EU, "
    "that is paid back by the income of turn {turn}, which is spent from turn {following}.",
    why="Levels cost EU and yield PU, and the rules give no rate between the two, so the note "
    "counts point for point. It takes a facility's rows together, and assumes that it is held "
    "undamaged. MPCs and rail get it only where the Game sheet gives them an income.",
    example="An IC gains 2 levels for 4 EU on turn 3, and yields 2 PU on each of turns 3 and 4.",
)


def build(turn: NationTurn) -> None:
    """Carry out the build orders. Every one is charged, but a site gets one facility of a kind."""
    legal = [order for order in turn.orders(Build) if turn.report(_check_build(turn, order))]
    for (where, kind), orders in grouped(legal, lambda order: (order.where, order.kind)).items():
        cost = numbers.BUILD_COST.get(kind, turn.rulings.nc_build_cost or 0)
        for order in orders:
            turn.treasury.charge(order, Price({"EU": cost}, f"new {kind} ({cost} EU)"))
        if turn.report(over_limit(BUILT_TWICE, orders, 1)):
            _note_payback(turn, orders, kind, numbers.NEW_FACILITY_LEVEL, cost * total(orders))
        name = min((order.name for order in orders if order.name), default=None)
        facility = Facility(kind, Tally(numbers.NEW_FACILITY_LEVEL, "built"), name)
        turn.built.append(facility)
        turn.board.territories[where].facilities.append(facility)


def _check_build(turn: NationTurn, order: Build) -> Iterator[Finding]:
    if order.kind == "IC":
        yield CANNOT_BUILD_IC.on(order, "Item")
        return
    territory = turn.board.territories[order.where]
    yield from territory.check_held(order)
    if any(_check_site(order, territory)):
        taken = {other.where for other in turn.orders(Build) if other.kind == order.kind}
        held = turn.board.held_by(turn.nation)
        sites = {t.name: 1 for t in held if t.name not in taken and not any(_check_site(order, t))}
        yield from _check_site(order, territory, suggest_places(sites, order.qty))
    if order.kind == "NC":
        yield from _check_nuclear(turn, order)


def _check_site(order: Build, territory: Territory, fix: str = "") -> Iterator[Finding]:
    in_the_way = ("IC", "MPC") if order.kind == "MPC" else (order.kind,)
    if present := territory.having(*in_the_way):
        yield SITE_OCCUPIED.on(order, "Where", present=listed(f"its {f}" for f in present), fix=fix)
    if order.kind == "MPC" and territory.pu < (needed := numbers.MPC_MINIMUM_PU):
        yield SITE_TOO_POOR.on(order, "Where", pu=territory.pu, needed=needed, fix=fix)


def _check_nuclear(turn: NationTurn, order: Build | Upgrade) -> Iterator[Finding]:
    tech, is_new = turn.rulings.nc_technology, isinstance(order, Build)
    if tech is None:
        yield NO_NUCLEAR_TECHNOLOGY.on(order, "Item")
    elif not turn.has(tech):
        yield needs_technology(turn, order, "Work on an NC", tech)
    elif is_new and turn.rulings.nc_build_cost is None:
        yield NUCLEAR_COST_UNSET.on(order, "Item", setting="NC build cost")
    elif not is_new and turn.rulings.nc_upgrade_cost is None:
        yield NUCLEAR_COST_UNSET.on(order, "Item", setting="NC upgrade cost")


def upgrade(turn: NationTurn) -> None:
    """Carry out the upgrade orders. Those for one facility are judged together."""
    legal: dict[Facility, list[Upgrade]] = {}
    for order in turn.orders(Upgrade):
        territory = turn.board.territories[order.where]
        found = territory.facility(order, order.facility, order.name)
        if isinstance(found, Finding):
            turn.report([*territory.check_held(order), found])
        elif turn.report([*territory.check_held(order), *_check_upgrade(turn, order, found)]):
            legal.setdefault(found, []).append(order)
    for facility, orders in legal.items():
        _raise_level(turn, facility, orders)


def _check_upgrade(turn: NationTurn, order: Upgrade, facility: Facility) -> Iterator[Finding]:
    if facility not in turn.start.levels and not turn.rulings.upgrade_new:
        yield UPGRADED_TOO_SOON.on(order, "Item", facility=facility)
    if facility.kind == "NC":
        yield from _check_nuclear(turn, order)


def _raise_level(turn: NationTurn, facility: Facility, orders: list[Upgrade]) -> None:
    level, gained, is_legal = facility.level, total(orders), True
    if (most := numbers.UPGRADES_PER_TURN.get(facility.kind)) is not None:
        levels = counted(most, "level")
        too_fast = over_limit(UPGRADED_TOO_FAST, orders, most, facility=facility, levels=levels)
        is_legal = turn.report(too_fast)
    if facility.kind == "IC":
        top = numbers.HIGHEST_IC_LEVEL
        room = max(top - level, 0)
        if not turn.report(over_limit(ABOVE_TOP_LEVEL, orders, room, level=level, top=top)):
            gained, is_legal = room, False
    if not gained:
        return
    spent = 0
    for order in orders:
        spent += turn.treasury.charge(order, _upgrade_price(turn, facility, level, order.qty))["EU"]
        level += order.qty
    facility.levels.add(gained, "from upgrades")
    if is_legal:
        _note_payback(turn, orders, facility.kind, gained, spent)


def _upgrade_price(turn: NationTurn, facility: Facility, level: int, steps: int) -> Price:
    eu = numbers.UPGRADE_COST.get(facility.kind, turn.rulings.nc_upgrade_cost or 0)
    rise = eu if turn.rulings.cost_rises(facility.kind) else 0
    rate = f"{eu} EU {'x the new level' if rise else 'each'}"
    working = f"{facility.kind} level ({rate}, from level {level} to {level + steps})"
    return Price({"EU": eu + rise * level}, working, rise=rise)


def _note_payback(
    turn: NationTurn, orders: Sequence[Build | Upgrade], kind: str, levels: int, cost: int
) -> None:
    """Report the turn by which new levels have earned what they cost."""
    gain = levels * pu_per_level(turn.rulings, kind)
    is_held = turn.board.territories[orders[0].where].owner == turn.nation
    if gain and is_held and not turn.is_past:
        paid = turn.number + (cost - 1) // gain  # This turn's income already counts the new levels.
        values = {"cost": cost, "kind": kind, "levels": counted(levels, "level"), "gain": gain}
        values |= {"turn": paid, "following": paid + 1}
        turn.report(FACILITY_PAYS_BACK.on(order, "Item", **values) for order in orders)

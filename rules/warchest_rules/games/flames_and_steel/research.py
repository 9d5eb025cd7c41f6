"""Researching technologies, and converting old units where a technology allows it."""

from collections.abc import Iterator

from warchest_rules.collect import grouped
from warchest_rules.engine.caps import over_limit
from warchest_rules.engine.treasury import Price
from warchest_rules.mechanics.price_list import not_yet
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Order
from warchest_rules.text.wording import listed

from . import numbers
from .entries import Convert, Research
from .tables import TechRow
from .tech_tree import TechLevel
from .turn import NationTurn

ALREADY_RESEARCHED = Rule(
    "already-researched",
    Level.FAULT,
    "{row.nation} already has {row.tech}. Remove this row{next}.",
    why="A level is paid for once. The Research sheet gives the levels held at the start.",
    example="A nation that starts with Battle tanks 1 researches Battle tanks 1.",
)
TECH_LEVEL_SKIPPED = Rule(
    "tech-level-skipped",
    Level.BREACH,
    "{row.tech} needs {previous} from an earlier turn, and {row.nation} began this turn at "
    "level {held}. Research one level a turn, in order.",
    why="The levels of a technology are researched in order, and only one of them per turn.",
    example="Fighters 1 and Fighters 2 are ordered on the same turn.",
)
TECH_OUT_OF_REACH = Rule(
    "tech-out-of-reach",
    Level.BREACH,
    "{row.nation} may research {tech} {extent}, so not {row.tech}. Remove this row.",
    why="Each nation may go only so far in the general tree. The limits are in the Up to column "
    "of the Research sheet.",
    example="Japan's Up to for Battle tanks is 0, and it researches Battle tanks 1.",
)
TECH_OF_ANOTHER_NATION = Rule(
    "tech-of-another-nation",
    Level.BREACH,
    "{row.tech} is unique to {owners}. Remove this row.",
    why="A technology with a Nation on the Techs sheet is open to that nation alone.",
    example="Britain researches Germany's Rockets.",
)
RESEARCHED_TWICE = Rule(
    "researched-twice",
    Level.BREACH,
    "{row.tech} is ordered {ordered} times this turn. Order it once, with an empty Qty.",
    why="A technology advances by one level a turn. The level goes in Item, not in Qty.",
    example="An order researches Fighters 1 with a Qty of 2.",
)
NEEDS_TECHNOLOGY = Rule(
    "needs-technology",
    Level.BREACH,
    "{what} needs {tech}, which {row.nation} does not have. {fix}",
    why="Some units, every conversion and all work on nuclear centers need a technology. "
    "Research comes first in the turn, so it counts at once.",
    example="Medium tanks are converted into battle tanks without Battle tanks 2.",
)
NO_SUCH_CONVERSION = Rule(
    "no-such-conversion",
    Level.FAULT,
    "No technology converts {row.old_unit} into {row.unit}. {hint}",
    why="A conversion is a row of the Techs sheet with a Unit and a Converts from. In the order, "
    "the new unit goes in Item and the old one in From.",
    example="An order converts Infantry into Battleship.",
)


def research(turn: NationTurn) -> None:
    legal = [order for order in turn.orders(Research) if turn.report(_check(turn, order))]
    for label, orders in grouped(legal, lambda order: order.tech).items():
        turn.report(over_limit(RESEARCHED_TWICE, orders, numbers.TECH_LEVELS_PER_TURN))
        for order in orders:
            turn.treasury.charge(order, turn.tree.price(label, turn.nation, turn.number))
        tech, level = turn.tree.levels[label]
        turn.techs.add(tech, max(level - turn.techs[tech], 0), "researched")


def needs_technology(turn: NationTurn, order: Order, what: str, tech: str) -> Finding:
    """Return the finding for an order that needs a technology which the nation lacks."""
    fix = "It cannot research that on this turn, so remove this row."
    if label := _researchable(turn, turn.tree.level_of(tech)):
        fix = f"Research {label} first; the same turn is allowed."
    return NEEDS_TECHNOLOGY.on(order, "Item", what=what, tech=tech, fix=fix)


def _researchable(turn: NationTurn, level: TechLevel) -> str | None:
    """Return the level's label, if one more row could research it on this turn."""
    label = turn.tree.label(level)
    if label not in turn.tree.levels or any(o.tech == label for o in turn.orders(Research)):
        return None
    trial = Research(nation=turn.nation, turn=turn.number, tech=label)
    return None if any(_check(turn, trial)) else label


def _check(turn: NationTurn, order: Research) -> Iterator[Finding]:
    wanted = turn.tree.levels[order.tech]
    held = turn.start.techs[wanted.tech]
    rows = turn.tree.rows[wanted]
    if wanted.level <= held:
        following = _researchable(turn, TechLevel(wanted.tech, held + 1))
        fix = f", or research {following}" if following else ""
        yield ALREADY_RESEARCHED.on(order, "Item", next=fix)
        return
    open_rows = turn.tree.open_to(wanted, turn.nation)
    if not open_rows:
        owners = dict.fromkeys(nation for row in rows for nation in row.nations)
        yield TECH_OF_ANOTHER_NATION.on(order, "Item", owners=listed(owners))
    first_turn = min(row.from_turn or 0 for row in open_rows or rows)
    if first_turn > turn.number:
        yield not_yet(order, order.tech, first_turn, "Techs")
    limit = turn.tree.limits.get((turn.nation, wanted.tech))
    if limit is not None and wanted.level > limit:
        extent = f"up to level {limit}" if limit else "at no level"
        yield TECH_OUT_OF_REACH.on(order, "Item", tech=wanted.tech, extent=extent)
    if wanted.level > held + numbers.TECH_LEVELS_PER_TURN:
        previous = turn.tree.label(TechLevel(wanted.tech, wanted.level - 1))
        yield TECH_LEVEL_SKIPPED.on(order, "Item", previous=previous, held=held)


def convert(turn: NationTurn) -> None:
    """Charge each convert order, at the price of the last technology held that allows it."""
    for order in turn.orders(Convert):
        conversions = _conversions(turn, order.unit)
        ways = [(tech, row) for tech, row in conversions if row.converts_from == order.old_unit]
        if not ways:
            turn.report([NO_SUCH_CONVERSION.on(order, "From", hint=_hint(turn, order))])
            continue
        known = [way for way in ways if turn.has(way[0])]
        tech, row = known[-1] if known else ways[0]
        what = f"Converting {order.old_unit} into {order.unit}"
        if known or turn.report([needs_technology(turn, order, what, tech)]):
            pu, kind = row.conversion_pu or 0, turn.prices.nearest(order.unit, turn.number).kind
            working = f"{order.old_unit} into {order.unit} ({pu} PU with {tech})"
            turn.treasury.charge(order, Price({"PU": pu}, working, order.unit, kind))


def _conversions(turn: NationTurn, unit: str) -> list[tuple[str, TechRow]]:
    effects = turn.tree.effects(unit, turn.nation, turn.number)
    return [(tech, row) for tech, row in effects if row.converts_from]


def _hint(turn: NationTurn, order: Convert) -> str:
    if any(row.converts_from == order.unit for _, row in _conversions(turn, order.old_unit)):
        return "The new unit goes in Item, and the old one in From."
    if sources := dict.fromkeys(row.converts_from for _, row in _conversions(turn, order.unit)):
        return f"{order.unit} can be made from {listed(sources, 'or')}."
    return "Remove this row."

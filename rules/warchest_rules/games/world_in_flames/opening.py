"""The opening position: each power's markers, production, units and last builds."""

from collections import Counter
from collections.abc import Iterator

from warchest_rules.engine.results import Results
from warchest_rules.engine.tally import Tally
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Setup
from warchest_rules.text.names import fold

from . import numbers
from .calendar import CALENDAR
from .major_power import Power
from .markers import RED, YELLOW, Markers
from .tables import HoldingRow, MultipleRow, NationRow
from .units import Units
from .vocabulary import is_soviet

TOO_MANY_MARKERS = Rule(
    "too-many-markers",
    Level.FAULT,
    "{row.name} has {row.red} red and {row.yellow} yellow markers, and a power holds {most} at "
    "most. Remove {excess}.",
    why="The limit of three covers both colours, and the marker in Siberia.",
    example="Nations gives France 2 red markers and 2 yellow ones.",
)
SIBERIA_NOT_SOVIET = Rule(
    "siberia-not-soviet",
    Level.FAULT,
    "Only the USSR can have a marker in Siberia, and this row is for {nation}. Clear {header}.",
    why="The USSR is the power that Nations calls USSR, Soviet Union or Russia.",
    example="Japan's row on Nations has red in Siberia.",
)
SIBERIAN_MARKER_UNCOUNTED = Rule(
    "siberian-marker-uncounted",
    Level.FAULT,
    "Siberia is {row.siberia}, but {header} is 0. Count the Siberian marker in {header} too.",
    why="Red and Yellow count all of the USSR's markers. Siberia only says which one is there.",
    example="The USSR has red in Siberia, and nothing in Red.",
)
CHINA_WITHOUT_MARKERS = Rule(
    "china-without-markers",
    Level.WARNING,
    "China begins {turn} with {red} red and {yellow} yellow marker, but Red and Yellow are empty, "
    "so it has none. Fill them in, with 0 if that is meant.",
    why="China is already under attack when the war in Europe begins.",
    example="First turn is SO39, and China's markers were left out of Nations.",
)
BELONGS_ON_NATIONS = Rule(
    "belongs-on-nations",
    Level.FAULT,
    "The opening {row.item} of {row.nation} belong on the Nations sheet. Put them there, and "
    "remove this row.",
    why="Holdings is for units on order, hulls, damaged ships and last turn's builds.",
    example="Holdings gives France a red marker.",
)
DUE_BEFORE_FIRST_TURN = Rule(
    "due-before-first-turn",
    Level.FAULT,
    "Due is {due}, before this workbook's First turn, {first}. Correct it, or remove the row if "
    "the units have arrived.",
    why="Holdings lists only the units that are still to come.",
    example="First turn is JF41, and an Armor is due in ND40.",
)
HALF_AN_INDUSTRY = Rule(
    "half-an-industry",
    Level.WARNING,
    "{row.name} has {other} but {header} is empty, so it has no production points of its own. "
    "Fill it in, with 0 if that is meant.",
    why="Where Production points is blank, it is the lesser of Factories and Resources.",
    example="France has 10 Factories, and its Resources are forgotten.",
)
INDUSTRY_UNUSED = Rule(
    "industry-unused",
    Level.NOTE,
    "{row.name}'s production points are fixed at {row.production_points}, so its Factories and "
    "Resources do not count. For them to count, {header} must be empty.",
    why="A number under Production points wins over Factories and Resources, even if it is 0.",
    example="Factories and Resources are filled in after an upgrade, beside the old points.",
)


def lay_out(setup: Setup, units: Units, results: Results) -> dict[str, Power]:
    """Return the powers as they begin. Markers and holdings with an error are left out."""
    multiples = {row.nation: row for row in setup.rows(MultipleRow)}
    years = frozenset(int(year) for row in multiples.values() for year in row.by_year)
    powers, first = {}, results.turn
    for row in setup.rows(NationRow):
        markers = Markers.counting(row.red or 0, row.yellow or 0, row.siberia)
        if not results.report(_check_markers(row, markers, first)):
            markers = Markers()
        results.report(_check_industry(row))
        points, cause = row.production_points, "on Nations"
        powers[row.name] = Power(
            row=row,
            multiples=multiples.get(row.name),
            years=years,
            fixed_points=None if points is None else Tally(points, cause),
            factories=Tally(row.factories or 0, cause),
            resources=Tally(row.resources or 0, cause),
            bonus=row.bonus,
            markers=markers,
        )
    for holding in setup.rows(HoldingRow):
        if results.report(_check_holding(holding, units, first)):
            _add_holding(powers[holding.nation], holding, units, first)
    return powers


def _check_industry(row: NationRow) -> Iterator[Finding]:
    if row.production_points is not None:
        if row.factories or row.resources:
            yield INDUSTRY_UNUSED.on(row, "Production points")
    elif row.factories and row.resources is None:
        yield HALF_AN_INDUSTRY.on(row, numbers.RESOURCES, other=numbers.FACTORIES)
    elif row.resources and row.factories is None:
        yield HALF_AN_INDUSTRY.on(row, numbers.FACTORIES, other=numbers.RESOURCES)


def _check_markers(row: NationRow, markers: Markers, first: int) -> Iterator[Finding]:
    if (excess := markers.count - numbers.MOST_MARKERS) > 0:
        yield TOO_MANY_MARKERS.on(row, "Yellow", most=numbers.MOST_MARKERS, excess=excess)
    if row.siberia and not is_soviet(row.name):
        yield SIBERIA_NOT_SOVIET.on(row, "Siberia", nation=row.name)
    elif row.siberia and not markers.showing(row.siberia):
        yield SIBERIAN_MARKER_UNCOUNTED.on(row, "Siberia", header=row.siberia.capitalize())
    turn, start = CALENDAR.label(first), numbers.CHINA_STARTS_WITH
    is_chinas_start = fold(row.name) == fold(numbers.CHINA) and turn == numbers.CHINA_STARTS_ON
    if is_chinas_start and row.red is None and row.yellow is None:
        yield CHINA_WITHOUT_MARKERS.on(row, "Red", turn=turn, red=start[RED], yellow=start[YELLOW])


def _check_holding(row: HoldingRow, units: Units, first: int) -> Iterator[Finding]:
    if not units.is_unit_or_class(row.item) and row.item not in units.in_pool:
        yield BELONGS_ON_NATIONS.on(row, "Item")
        return
    yield from unused(row, "This game's Holdings", "Where", row.where)
    if row.due is not None:
        yield from units.check_can_be_due(row, row.item, "Due")
        if row.due < first:
            label = CALENDAR.label
            yield DUE_BEFORE_FIRST_TURN.on(row, "Due", due=label(row.due), first=label(first))


def _add_holding(power: Power, row: HoldingRow, units: Units, first: int) -> None:
    waiting, cause = units.in_pool.get(row.item), "on Holdings"
    if waiting and row.due is not None:
        power.first_cycles.add((row.due, waiting.unit), row.qty, cause)
    elif waiting:
        power.waiting.add(waiting, row.qty, cause)
    elif row.due is not None:
        power.on_order.add((row.due, row.item), row.qty, cause)
    else:
        power.last_builds = power.last_builds or Counter()
        if unit_class := units.class_of(row.item, first - 1):
            power.count_as_built(unit_class, row.item, row.qty)

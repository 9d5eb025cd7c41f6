"""Events that change production, bonuses, markers, last builds, pools or units on order."""

from dataclasses import replace

from warchest_rules.engine.caps import ADJUSTED_OUT_OF_RANGE, adjusted
from warchest_rules.engine.results import Results
from warchest_rules.engine.tally import Tally
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Finding, Level, Rule, look_up
from warchest_rules.model.records import Adjust
from warchest_rules.text.names import Names
from warchest_rules.text.wording import decimal, quoted

from . import numbers
from .calendar import CALENDAR
from .entries import Bonus, Production
from .major_power import GameTurn, Power
from .markers import Markers
from .opening import SIBERIA_NOT_SOVIET
from .tables import BONUS
from .units import Units
from .vocabulary import ELSEWHERE, FACTORIES, HOME, INDUSTRY, MARKERS, is_soviet, places_for

NOT_A_DUE_TURN = Rule(
    "not-a-due-turn",
    Level.FAULT,
    "Where must be the turn on which the units are due, {turn} or later, not {typed}. To adjust "
    "last turn's builds, clear it.",
    why="An adjustment to a unit changes what is on order if Where gives a turn. Without a Where "
    "it changes last turn's builds, which set the gearing limit.",
    example="An adjust event for Infantry has France in Where.",
)
NO_GEARING_TO_ADJUST = Rule(
    "no-gearing-to-adjust",
    Level.WARNING,
    "{row.nation} has no gearing limit for {row.item} on this turn, so this changes nothing. To "
    "adjust units on order, name the unit and put the turn they are due in Where.",
    why="Without a Where, an adjustment to a unit or a class changes last turn's builds. Those "
    "matter only where there is a limit; on the first turn, Holdings gives them.",
    example="Infantry is adjusted on the first turn, and Holdings is empty.",
)
MARKER_ABROAD = Rule(
    "marker-abroad",
    Level.FAULT,
    "A marker cannot be placed {typed}. Clear Where for the home country{or_siberia}.",
    why="Markers are in the home country, and one of the USSR's may be in Siberia.",
    example="An adjust event for red markers has elsewhere in Where.",
)
NO_INDUSTRY_TO_ADJUST = Rule(
    "no-industry-to-adjust",
    Level.WARNING,
    "{row.nation}'s production points are fixed at {points}, so its {row.item} do not count and "
    "this changes nothing. To change its points, put production points in Item.",
    why="Factories and resources count only while Production points is blank, and there has been "
    "no production event. In format 1 the points are always fixed.",
    example="France has had a production event, and its Resources are adjusted.",
)
POINTS_NOT_FIXED = Rule(
    "points-not-fixed",
    Level.FAULT,
    "{row.nation}'s production points are the lesser of its factories and its resources. Put "
    "factories or resources in Item, or fix the points with a production event.",
    why="Only fixed production points can be adjusted. For a loss on one turn, use bombing.",
    example="Germany has Factories and Resources, and its production points are adjusted.",
)


def adjust(turn: GameTurn, power: Power, units: Units, event: Adjust) -> None:
    """Adjust units on order, ships in a pool, last turn's builds, markers or production."""
    results = turn.results
    waiting = units.in_pool.get(event.item)
    if (waiting or units.is_unit_or_class(event.item)) and event.where:
        _adjust_on_order(results, power, units, event, event.where)
    elif waiting:
        old = power.waiting[waiting]
        power.waiting.add(waiting, adjusted(results, event, old) - old, "adjusted")
    elif units.is_unit_or_class(event.item):
        builds, unit_class = power.last_builds, units.class_of(event.item, event.turn - 1)
        if builds is None or unit_class is None or not turn.rulings.gearing:
            turn.report([NO_GEARING_TO_ADJUST.on(event, "Item")])
        else:
            builds[unit_class] = adjusted(results, event, builds[unit_class])
    elif event.item in MARKERS:
        power.markers = _adjusted_markers(results, power.markers, event)
    else:
        results.report(unused(event, "This adjustment", "Where", event.where))
        _adjust_production(results, power, event)


def _adjust_production(results: Results, power: Power, event: Adjust) -> None:
    """Adjust factories, resources or fixed points. A power with none of them gets fixed points."""
    if event.item in INDUSTRY and power.fixed_points:
        results.report([NO_INDUSTRY_TO_ADJUST.on(event, "Item", points=power.fixed_points.value)])
    elif event.item in INDUSTRY:
        count = power.factories if event.item == FACTORIES else power.resources
        count.set(adjusted(results, event, count.value), "adjusted")
    elif power.has_industry and not power.fixed_points:
        results.report([POINTS_NOT_FIXED.on(event, "Item")])
    else:
        points = power.fixed_points or Tally(0, "on Nations")
        points.set(adjusted(results, event, points.value), "adjusted")
        power.fixed_points = points if points.value else power.fixed_points


def _adjust_on_order(
    results: Results, power: Power, units: Units, event: Adjust, typed: str
) -> None:
    if (due := CALENDAR.parse(typed)) is None or due < event.turn:
        now = CALENDAR.label(event.turn)
        results.report([NOT_A_DUE_TURN.on(event, "Where", turn=now, typed=quoted(typed))])
    elif results.report(units.check_can_be_due(event, event.item, "Where")):
        hull = units.in_pool.get(event.item)
        counts, unit = (power.first_cycles, hull.unit) if hull else (power.on_order, event.item)
        old = counts[due, unit]
        counts.add((due, unit), adjusted(results, event, old) - old, "adjusted")


def _adjusted_markers(results: Results, markers: Markers, event: Adjust) -> Markers:
    if isinstance(place := _marker_place(event), Finding):
        results.report([place])
        return markers
    colour, room = MARKERS[event.item], numbers.MOST_MARKERS - markers.count
    if place == HOME:
        old = markers.at_home(colour)
        new = adjusted(results, event, old, old + room)
        return markers.plus(colour, new - old)
    old = markers.in_siberia(colour)
    top = old if markers.siberia else min(room, numbers.MOST_MARKERS_IN_SIBERIA)
    new = adjusted(results, event, old, top)
    return markers if new == old else replace(markers, siberia=colour if new else None)


def _marker_place(event: Adjust) -> str | Finding:
    typed = event.where or HOME
    place, soviet = places_for(event.nation).find(typed), is_soviet(event.nation)
    if place is None:
        possible = Names([HOME, numbers.SIBERIA] if soviet else [HOME])
        return look_up(possible, typed, event, "Where", "place for a marker")
    if place == ELSEWHERE:
        or_siberia = ", or type Siberia" if soviet else ""
        return MARKER_ABROAD.on(event, "Where", typed=quoted(typed), or_siberia=or_siberia)
    if place == numbers.SIBERIA and not soviet:
        return SIBERIA_NOT_SOVIET.on(event, "Where", nation=event.nation)
    return place


def change_production(results: Results, power: Power, event: Production | Bonus) -> None:
    """Set a power's production points, or add a bonus, from this turn on."""
    if isinstance(event, Production):
        cause = f"by the production event of {CALENDAR.label(event.turn)}"
        power.fixed_points = Tally(event.points, cause)
    elif BONUS.least <= (new := power.bonus + event.change) <= BONUS.most:
        power.bonus = new
        power.last_negative_bonus = event if event.change < 0 else power.last_negative_bonus
    else:
        values = {
            "what": "the sum of the bonuses",
            "old": decimal(power.bonus),
            "new": decimal(new),
            "allowed": f"from {BONUS.least} to {BONUS.most}",
        }
        results.report([ADJUSTED_OUT_OF_RANGE.on(event, "Qty", **values)])

"""Combat: first the Battles sheet, and then the events of captures, losses and retreats."""

from collections.abc import Iterator, Mapping

from warchest_rules.engine.turn import Turn
from warchest_rules.model.findings import Finding, Level, Rule

from . import battles, conquest, liberation, meetings
from .board import COMPLEX_IS_NO_UNIT
from .entries import Capture, Fight, Losses, Relocate
from .flights import Flights
from .tables import IC, Rulings
from .turn import Nations, NationTurn

UNITS_NOT_THERE = Rule(
    "units-not-there",
    Level.FAULT,
    "{row.nation} has {present} {row.unit} in {place} after movement and the events above, not "
    "{row.qty}. Correct Qty, or name the place that the units moved to.",
    why="Losses and relocations come after all moves and landings, and after the Battles sheet, "
    "but before new units are placed. The row does nothing.",
    example="Armor attacks Karelia from Ukraine, and its losses are recorded in Ukraine.",
)


def play(turn: Turn[Rulings], nations: Nations) -> None:
    """Carry out a turn's combat, once all the nations have moved."""
    if not turn.all_events and not turn.is_current:
        return
    rows, results = turn.events(Fight), turn.results
    found = meetings.find(nations, turn.all_events, {row.where for row in rows})
    fought = battles.fought(rows, found, results)
    passes = list(meetings.passes(nations, found))
    flights = {nation: Flights(own, fought) for nation, own in nations.items()}
    for place, battle in found.items():
        if place in fought or (battle.has_events and all(row.where != place for row in rows)):
            battles.record(battle, results)
        battles.take_losses(nations, fought.get(place, ()), battle)
    conquest.take_battlefields(nations, fought)
    on_sheet = {*fought, *conquest.take_passed_land(nations, passes, fought)}
    _play_events(turn, nations, flights)

    # A retreat may leave one side alone in a place, and so may aircraft that fly back.
    conquest.take_battlefields(nations, fought)
    for own in flights.values():
        own.go_back()
    conquest.take_battlefields(nations, fought)
    for event in turn.events(Capture):
        if event.where in on_sheet:
            conquest.seize_equipment(nations, event.where)
    liberation.liberate(nations)
    for own in flights.values():
        own.check_stranded()
    conquest.check_settled(nations, fought)
    if turn.is_current:
        results.battles = {
            place: battle._replace(is_unsettled=conquest.is_shared(nations, place))
            for place, battle in found.items()
        }


def _play_events(turn: Turn[Rulings], nations: Nations, flights: Mapping[str, Flights]) -> None:
    for event in turn.all_events:
        if isinstance(event, Capture):
            conquest.capture(nations, event)
        elif isinstance(event, Losses | Relocate):
            _move_or_lose(nations[event.nation], event, flights[event.nation])


def _move_or_lose(turn: NationTurn, event: Losses | Relocate, flights: Flights) -> None:
    """Carry out an event. It may name aircraft where they fought, or where they go back to."""
    units, unit = turn.units, turn.units[event.unit]
    place = event.start if isinstance(event, Relocate) else event.where
    if unit.kind == "air" and turn.forces.at(place)[event.unit] < event.qty:
        flights.go_back(to=place)
    findings = list(_check_present(turn, event, place))
    if isinstance(event, Relocate):
        findings += turn.board.check_terrain(event, turn.nation, unit, event.where, units)
    if not turn.report(findings):
        return
    flights.remove(place, event.unit, event.qty)
    if isinstance(event, Losses):
        turn.lose(place, event.unit, event.qty, "lost", event)
    elif event.qty:
        _relocate(turn, event, flights)


def _relocate(turn: NationTurn, event: Relocate, flights: Flights) -> None:
    """Move units. The last transport out takes the cargo, and the last carrier the planes."""
    units, unit = turn.units, turn.units[event.unit]
    turn.move(event, event.unit, event.qty, event.start, event.where)
    left = turn.forces.at(event.start)
    if unit.hold and not units.transports(left):
        turn.carry(units.cargo(left), event.start, event.where)
    if unit.deck and not units.decks(left):
        planes = units.carrier_planes(left) - flights.homebound(event.start)
        turn.carry(planes, event.start, event.where)


def _check_present(turn: NationTurn, event: Losses | Relocate, place: str) -> Iterator[Finding]:
    if turn.units[event.unit].kind == "complex":
        fix = f"To remove one, adjust {IC} by -1."
        yield COMPLEX_IS_NO_UNIT.on(event, "Item", unit=event.unit, fix=fix)
    elif (present := turn.forces.at(place)[event.unit]) < event.qty:
        yield UNITS_NOT_THERE.on(event, "Qty", present=present, place=place)

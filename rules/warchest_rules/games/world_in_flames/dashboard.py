"""The lines that World in Flames adds to a nation's dashboard."""

from collections.abc import Iterator, Mapping

from warchest_rules.collect import grouped
from warchest_rules.text.wording import decimal, joined

from .calendar import CALENDAR, year_of
from .industry import Points
from .major_power import GameTurn, Power
from .markers import RED, YELLOW, Attacks, Markers, play_turn
from .pools import ShipPool
from .production import multiple_of
from .units import Units
from .vocabulary import is_soviet

COLOURS = {"Markers: red": ("FFFFFF", "B71C1C"), "Markers: yellow": ("000000", "FFD600")}
LABELS = (*COLOURS, "Multiple", "Next multiple", "Gearing room", "Due to arrive")
_SYMBOLS = {RED: "■", YELLOW: "◆"}
_TURNS_OF_ARRIVALS = 4
_WAITING_FOR = {ShipPool.CONSTRUCTION: "hulls to finish", ShipPool.REPAIR: "to repair"}


def show(
    turn: GameTurn,
    power: Power,
    units: Units,
    markers: Markers,
    points: Points,
    limits: Mapping[str, int],
) -> None:
    """Write a power's lines. `markers` are those that counted at production."""
    lines = (
        _markers(RED, markers, power.markers),
        _markers(YELLOW, markers, power.markers),
        _multiple(turn, power, markers, points),
        _next_multiple(turn, power),
        _gearing_room(turn, power, limits),
        joined([*_pools(power), *_arrivals(turn, power, units)], "nothing on order"),
    )
    turn.show(power.name, LABELS, lines)


def _markers(colour: str, markers: Markers, carried: Markers) -> str:
    count = markers.showing(colour)
    text = f"{_SYMBOLS[colour]} " * count + f"{count or 'no'} {colour}"
    if markers.in_siberia(colour):
        text += ", in Siberia" if count == 1 else ", 1 of them in Siberia"
    if (later := carried.showing(colour)) != count:
        text += f" ({later} after reorganization)"
    return text


def _multiple(turn: GameTurn, power: Power, markers: Markers, points: Points) -> str:
    if power.name in turn.out:
        return "no income: it has left the game"
    if (multiple := multiple_of(power, turn.number, markers)) is None:
        return _unknown(turn.number)
    return joined(filter(None, (multiple.income_working(points.value), points.summary)))


def _next_multiple(turn: GameTurn, power: Power) -> str:
    cases = {"if attacked at home": Attacks(home=True)}
    if is_soviet(power.name):
        cases["if only in Siberia"] = Attacks(siberia=True)
    cases["if not"] = Attacks()
    coming, forecasts = turn.number + 1, []
    for words, attacks in cases.items():
        outcome = play_turn(power.markers, attacks, production_first=turn.rulings.production_first)
        if (multiple := multiple_of(power, coming, outcome.at_production)) is None:
            return _unknown(coming)
        forecasts.append(f"{decimal(multiple.value)} {words}")
    return f"{CALENDAR.label(coming)}: {joined(forecasts)}"


def _unknown(turn: int) -> str:
    return f"unknown: Multiples gives none for {year_of(turn)}"


def _gearing_room(turn: GameTurn, power: Power, limits: Mapping[str, int]) -> str:
    if not turn.rulings.gearing:
        return "no limits: Gearing is off"
    built: Mapping[str, int] = power.last_builds or {}
    room = {name: limit - built.get(name, 0) for name, limit in limits.items()}
    parts = (f"{name} OVER by {-n}" if n < 0 else f"{name} {n}" for name, n in room.items())
    return joined(parts, "no limits on this turn")


def _pools(power: Power) -> Iterator[str]:
    """Yield what still waits after this turn's orders."""
    for pool, words in _WAITING_FOR.items():
        ships = sorted((w.unit, qty) for w, qty in power.waiting.items() if w.pool is pool)
        if ships:
            yield f"{words}: " + ", ".join(f"{qty} {unit}" for unit, qty in ships)


def _arrivals(turn: GameTurn, power: Power, units: Units) -> list[str]:
    hulls = ((due, units.hull(unit), qty) for due, unit, qty in power.hull_schedule())
    by_turn = list(grouped(sorted([*power.schedule(), *hulls]), lambda entry: entry[0]).items())
    parts = [
        f"{'now' if due == turn.number else CALENDAR.label(due)}: "
        + ", ".join(f"{qty} {unit}" for _, unit, qty in entries)
        for due, entries in by_turn[:_TURNS_OF_ARRIVALS]
    ]
    if later := sum(qty for _, entries in by_turn[_TURNS_OF_ARRIVALS:] for *_, qty in entries):
        parts.append(f"{later} more later")
    return parts

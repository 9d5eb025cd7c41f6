"""The note that a power's multiple will fall on the next turn."""

from collections.abc import Iterator
from dataclasses import replace

from warchest_rules.model.columns import Row
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.text.wording import decimal

from .calendar import CALENDAR
from .entries import Build
from .major_power import GameTurn, Power
from .markers import Attacks, Markers, play_turn
from .production import multiple_of
from .vocabulary import is_soviet

MARKER_FADING = Rule(
    "marker-fading",
    Level.NOTE,
    "A yellow marker of {nation}'s goes at the reorganization of {when}. Unless {nation} is "
    "attacked {where} in {coming}, its multiple is then {after}{new_base}; now it is {before}.",
    why="A turn without a land attack on the home country removes a yellow marker, if none is "
    "red. The note is on the purchases of the turn being ordered or planned, or else on the "
    "power's row of Nations. A red marker that turns yellow costs nothing yet, and gets no note.",
    example="France has one yellow marker at production, and nobody attacks it on the next turn.",
)


def fading(turn: GameTurn, power: Power, markers: Markers) -> Iterator[Finding]:
    """Yield notes if a marker is about to go. `markers` counted at this turn's production."""
    orders: list[Row] = [*turn.orders_of(power.name, Build)]
    if not turn.is_current and (turn.is_past or not orders):
        return
    coming, first = turn.number + 1, turn.rulings.production_first
    later = play_turn(power.markers, Attacks(), production_first=first).at_production
    if later.count >= markers.count:
        return
    before = multiple_of(power, turn.number, markers)
    after = multiple_of(power, coming, later)
    if before is None or after is None:
        return
    values = {
        "nation": power.name,
        "when": CALENDAR.label(turn.number if first else coming),
        "where": "at home or in Siberia" if is_soviet(power.name) else "at home",
        "coming": CALENDAR.label(coming),
        "before": decimal(before.value),
        "after": decimal(after.value),
        "new_base": "" if after.base == before.base else f", with the base for {after.year}",
    }
    for row in orders or [power.row]:
        note = MARKER_FADING.on(row, "Qty" if orders else "Yellow", **values)
        yield replace(note, nation=power.name, turn=turn.number)

"""The rows of Events as one nation is told them."""

from collections.abc import Iterable

from warchest.referee.typed_rows import TypedRow, event_rows
from warchest.sheets.check import Verdict
from warchest.sheets.model.record_cells import cells_of
from warchest_rules.model.records import Event


def told_rows(master: Verdict, told: Iterable[Event]) -> list[TypedRow]:
    """Return the master's rows for these events, with any name that the nation's view changed."""
    calendar = master.game.calendar
    recorded = {event.origin: event for event in master.log.events}
    changed = {}
    for event in told:
        before, after = (cells_of(each, calendar) for each in (recorded[event.origin], event))
        changed[event.origin] = {h: value for h, value in after.items() if value != before.get(h)}
    rows = (row for row in event_rows(master) if row.origin in changed)
    return [row._replace(cells=row.cells | changed[row.origin], note=None) for row in rows]

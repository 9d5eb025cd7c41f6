"""What a submission has changed outside its player's orders. None of it is taken."""

from collections.abc import Iterator, Sequence

from warchest.referee.knowledge import events_known_to, views_so_far
from warchest.referee.position import Position, SetupRow
from warchest.referee.told_events import told_rows
from warchest.referee.typed_rows import TypedRow, event_rows, events_table, not_among, order_rows
from warchest.referee.upgrade_edits import position_beside
from warchest.sheets.check import Verdict
from warchest.sheets.model.grid import Value
from warchest.sheets.model.headers import GAME_SHEET
from warchest.sheets.parse.cells import as_text
from warchest.sheets.parse.settings import CAMPAIGN, HANDOUT
from warchest_rules.collect import grouped
from warchest_rules.engine.fog import is_foggy, view_of
from warchest_rules.mechanics.upgrading import as_handed_out
from warchest_rules.model.columns import Origin, Row
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Setup
from warchest_rules.text.names import fold
from warchest_rules.text.wording import quoted

SETUP_EDITED = Rule(
    "setup-edited",
    Level.FAULT,
    "{difference} {cure}",
    why="Prices, balances, the map, the rulings and the house rules come from the master. A "
    "submission that has other values was planned on a false position.",
    example="Germany's PU on Nations is raised from 30 to 90.",
)
HANDOUT_OUTDATED = Rule(
    "handout-outdated",
    Level.WARNING,
    "{difference} The master has changed since this was handed out, and the master counts.",
    why="The player has edited nothing, and the file has the master's Campaign name, so the orders "
    "are judged on the master as it is now.",
    example="The referee adds a forgotten capture to last turn's events, after handing out.",
)
WHAT_IF_DROPPED = Rule(
    "what-if-dropped",
    Level.WARNING,
    "This event did not come from the referee, so it does not count. If it happened, tell them.",
    why="A player may type events to try things out. Only the master's events are replayed.",
    example="Germany's file has a capture of Poland that the referee has not recorded.",
)
FOREIGN_ORDERS = Rule(
    "foreign-orders",
    Level.WARNING,
    "This file is {player}'s, so {nation}'s orders in it are not taken.",
    why="A submission speaks for one nation. Someone who plays two sends a file for each.",
    example="England's copy of the master has new rows on France's sheet.",
)
PAST_ORDER_EDITED = Rule(
    "past-order-edited",
    Level.FAULT,
    "Turn {turn} is over, and the master does not have this order. Change Turn to {now}, or put "
    "the row back as it was.",
    why="Only orders for the current turn and later are taken from a submission.",
    example="A new order is typed under last turn's number.",
)
PAST_ORDER_MISSING = Rule(
    "past-order-missing",
    Level.WARNING,
    "The master has orders of {nation} for turn {turn} that this file lacks. They count all the "
    "same, so the balances may be lower than this file shows.",
    why="The turns that are over come from the master.",
    example="A player deletes last turn's purchases from a copy of the master.",
)


def check_setup(sent: Verdict, nation: str, master: Verdict, at_first_turn: Setup) -> list[Finding]:
    """Return a finding for each difference between the file's setup and the master's.

    `at_first_turn` is the master's snapshot at the submission's First turn.
    """
    at_first_turn = as_handed_out(at_first_turn, sent.log.setup)
    first = sent.log.first_turn
    shown = next(views_so_far(nation, sent.game, sent.log, first)).setup(sent.log.setup)
    view = next(views := views_so_far(nation, master.game, master.log, first))
    theirs = position_beside(master, nation, sent, shown)
    ours = position_beside(sent, nation, master, view.setup(at_first_turn))
    differences = list(_differences(sent, theirs, ours))
    if differences and sent.log.first_turn == master.log.first_turn:
        # It may be a copy of the master, and no handout.
        as_typed = position_beside(sent, nation, master, view.setup(master.log.setup))
        differences = min(differences, list(_differences(sent, theirs, as_typed)), key=len)
    rule, cure = SETUP_EDITED, "Put it back, or start again from a new handout."
    as_sent = Position.known_to(nation, sent, sent.log.setup) if differences else theirs
    if HANDOUT in sent.labels and sent.labels[HANDOUT].text == as_sent.stamp:
        earlier = (position_beside(sent, nation, master, v.setup(at_first_turn)) for v in views)
        if not differences or any(position.stamp == theirs.stamp for position in earlier):
            return []
        rule = HANDOUT_OUTDATED if CAMPAIGN in master.labels else rule
        cure = (
            "The master has changed, or this handout is another campaign's: only a Campaign name "
            "could tell. Start again from a new handout."
        )
    return [
        rule.on(Row(origin=at), header, difference=text, cure=cure)
        for at, header, text in differences
    ]


def _differences(
    sent: Verdict, theirs: Position, ours: Position
) -> Iterator[tuple[Origin | None, str | None, str]]:
    """Yield the row, the header and a sentence for each difference."""
    for sheet in {**theirs.tables, **ours.tables}:
        top = _header_of(sent, sheet) or _header_of(sent, GAME_SHEET)
        rows, models = (position.tables.get(sheet, []) for position in (theirs, ours))
        changed = grouped(not_among(rows, models), lambda row: fold(row.name))
        proper = grouped(not_among(models, rows), lambda row: fold(row.name))
        for name in changed | proper:
            here, there = changed.get(name, []), proper.get(name, [])
            for row, model in zip(here, there, strict=False):
                for header in sorted({header for header, _ in set(row.key) ^ set(model.key)}):
                    typed = _typed(sent, row, header)
                    text = (
                        f"On {sheet}, {header} for {model.name} is {typed} here, and "
                        f"{_shown(model.cells.get(header))} in the master."
                    )
                    yield row.origin or top, header, text
            for row in here[len(there) :]:
                yield row.origin or top, None, f"The master's {sheet} has no row {_all_cells(row)}."
            for model in there[len(here) :]:
                yield top, None, f"{sheet} lacks the master's row {_all_cells(model)}."


def _header_of(sent: Verdict, sheet: str) -> Origin | None:
    tables = (table for name, table in sent.book.tables.items() if fold(name) == fold(sheet))
    return next((Origin(table.grid.name, table.header_row) for table in tables), None)


def _typed(sent: Verdict, row: SetupRow, header: str) -> str:
    """Return what the cell holds. If it is faulty or empty, it was read as something else."""
    if row.origin is None:
        return _shown(row.cells.get(header))
    table = sent.book.tables[row.origin.sheet]
    return _shown(table.get(row.origin.row, header))


def _shown(value: Value | None) -> str:
    if value is None:
        return "empty"
    return quoted(value) if isinstance(value, str) else as_text(value)


def _all_cells(row: SetupRow) -> str:
    return f"with {', '.join(f'{header} {_shown(value)}' for header, value in row.cells.items())}"


def check_events(sent: Verdict, nation: str, master: Verdict) -> Iterator[Finding]:
    """Yield a warning for each event that the master does not have.

    A handout is never compared with a secret, or a right guess would show as a missing flag.
    """
    rows, table, recorded = event_rows(sent), events_table(sent), event_rows(master)
    if _lacks_secrets(sent, master):
        so_far = (event for event in master.log.events if event.turn <= master.log.turn)
        view = view_of(master.game, master.log, nation)
        recorded = told_rows(master, events_known_to(nation, view, so_far))
    real = {row.origin for row in rows} - {row.origin for row in not_among(rows, recorded)}
    for line in table.lines if table else ():
        if line.origin in sent.entry_rows and line.origin not in real:
            yield WHAT_IF_DROPPED.on(Row(origin=line.origin), "Event")


def _lacks_secrets(sent: Verdict, master: Verdict) -> bool:
    """Return True for a handout. With fog of war, no player should have any other workbook."""
    return HANDOUT in sent.labels or is_foggy(master.game, master.log)


def new_orders(sent: Verdict, nation: str, master: Verdict) -> list[TypedRow]:
    """Return the nation's orders in the file that the master does not have."""
    rows = (row for row in order_rows(sent, nation) if not row.is_lock)
    return not_among(rows, order_rows(master, nation))


def check_other_nations(sent: Verdict, player: str, master: Verdict) -> Iterator[Finding]:
    """Yield a warning for each other nation that the file has new orders for."""
    for nation in sent.nation_sheets.values():
        if nation != player:
            is_handout = _lacks_secrets(sent, master)
            rows = order_rows(sent, nation) if is_handout else new_orders(sent, nation, master)
            for row in rows[:1]:
                yield FOREIGN_ORDERS.on(
                    Row(origin=row.origin), "Order", player=player, nation=nation
                )


def check_past(
    rows: Sequence[TypedRow], nation: str, master: Verdict, first_turn: int, header: Origin
) -> Iterator[Finding]:
    """Yield the changes to turns that are over. `rows` cover the turns from `first_turn` on."""
    label, now = master.game.calendar.label, master.log.turn
    here, there = (
        [row for row in some if first_turn <= row.turn < now and not row.is_lock]
        for some in (rows, order_rows(master, nation))
    )
    edited = not_among(here, there)
    for row in edited:
        yield PAST_ORDER_EDITED.on(
            Row(origin=row.origin), "Turn", turn=label(row.turn), now=label(now)
        )
    for turn in sorted({row.turn for row in not_among(there, here)} - {r.turn for r in edited}):
        yield PAST_ORDER_MISSING.on(Row(origin=header), "Turn", nation=nation, turn=label(turn))

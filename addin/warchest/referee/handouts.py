"""Making handouts: each nation's workbook for the turn.

A handout is built from what its player may see. It is never a redacted copy of the master.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache

from warchest.errors import WarchestError
from warchest.files.workbook import Workbook
from warchest.referee import house_rule_rows
from warchest.referee.flagged_copies import as_seen_by
from warchest.referee.joint_replay import JointReplays
from warchest.referee.knowledge import known_to, with_gifts
from warchest.referee.news import news
from warchest.referee.position import Position, SetupRow
from warchest.referee.submitted_sheet import read_sheet
from warchest.referee.told_events import told_rows
from warchest.referee.turn_status import setup_errors
from warchest.referee.typed_rows import TypedRow, order_rows
from warchest.sheets.annotate.turn_order import locked_turns
from warchest.sheets.check import Verdict
from warchest.sheets.model import headers
from warchest.sheets.model.record_cells import Record
from warchest.sheets.model.sheet_names import news_sheet_name, sheet_names
from warchest.sheets.parse.settings import CAMPAIGN, HANDOUT, PAST_BALANCES, PLAYER
from warchest.sheets.planning.forecast import past_balances
from warchest.template.contents import Contents, template
from warchest_rules.catalog import game_with_id, games
from warchest_rules.engine.locks import reopened
from warchest_rules.engine.replay import replay
from warchest_rules.engine.snapshot import current_turn
from warchest_rules.model.records import CampaignLog, Lock, Setup

_EXAMPLE = "example"


def handouts(
    master: Verdict, draw: Callable[[Contents], bytes], nations: Collection[str] | None = None
) -> Iterator[bytes]:
    """Yield the files of these nations, or of all that play.

    `draw` makes a workbook without flags from its contents.
    """
    for first in setup_errors(master)[:1]:
        raise WarchestError(f"Fix {master.place(first)} in the master first: {first.message}")
    game, calendar = master.game, master.game.calendar
    now = current_turn(game, master.log)
    accepted = _accepted_only(master)
    whole = replace(accepted.log, last_turn=now.turn)
    played, replays = replay(game, whole), JointReplays(accepted)
    names = sheet_names(game, master.nations)
    for nation in master.playing if nations is None else nations:
        name = names[nation]
        known = known_to(nation, game, now)
        seen = with_gifts(nation, game, known, whole, played)
        tables = _setup_tables(master, nation, known.setup)
        tables[headers.EVENTS_SHEET] = [r.record(calendar) for r in told_rows(master, known.events)]
        tables[name] = [row.record(calendar) for row in _orders(master, nation, known, seen)]
        tables[news_sheet_name(master.nations)] = news(master, known, nation)
        handout = Workbook.of(draw(Contents(game, tables, player=nation)))
        verdict = handout.verdict
        _check_read_back(verdict, nation)
        if seen != known:  # Its flags count what the accepted orders give to the nation.
            sheet, findings = read_sheet(accepted, verdict.order_tables[nation].grid, nation)
            verdict = as_seen_by(sheet, verdict, accepted, replays.of([sheet]), findings)
        yield replace(handout, verdict=verdict).flagged()[0]


def _setup_tables(master: Verdict, nation: str, snapshot: Setup) -> dict[str, list[Record]]:
    """Return the rows of a handout's setup sheets, and its settings."""
    position = Position.known_to(nation, master, snapshot)
    tables = {
        name: [_with_public_note(master, row) for row in rows]
        for name, rows in position.tables.items()
    }
    if rules := position.tables.get(headers.HOUSE_RULES_SHEET):
        tables[headers.HOUSE_RULES_SHEET] = house_rule_rows.for_handout(master, rules)
    settings = {"First turn": master.turn_label, "Turn": master.turn_label}
    settings |= {PLAYER: nation, HANDOUT: position.stamp}
    if past := past_balances(master, nation):
        settings[PAST_BALANCES] = past
    if CAMPAIGN in master.labels:
        settings[CAMPAIGN] = master.labels[CAMPAIGN].text
    tables[headers.GAME_SHEET] += [{"Setting": s, "Value": v} for s, v in settings.items()]
    return tables


def _accepted_only(master: Verdict) -> Verdict:
    """Return the master without this turn's unlocked orders, which may be only old plans."""
    log, now = master.log, master.log.turn
    locked = {nation for nation in master.nations if now in locked_turns(master, nation)}
    orders = [order for order in log.orders if order.turn != now or order.nation in locked]
    ordered = {n: t if n in locked else t - {now} for n, t in log.turns_ordered.items()}
    return replace(master, log=replace(log, orders=orders, turns_ordered=ordered))


def _check_read_back(verdict: Verdict, nation: str) -> None:
    """Raise unless a handout reads back as the position that was put into it.

    A name given in play may be one that a setup sheet cannot hold, such as Total.
    """
    position = Position.known_to(nation, verdict, verdict.log.setup)
    if position.stamp != verdict.labels[HANDOUT].text or verdict.setup_errors:
        cause = next((f" ({error.message})" for error in verdict.setup_errors), "")
        raise WarchestError(
            f"{nation}'s handout would not show the master's position{cause}. If an order has "
            "named something Total or Sum, rename it in the master."
        )


def _orders(
    master: Verdict, nation: str, known: CampaignLog, seen: CampaignLog
) -> Iterator[TypedRow]:
    """Yield the nation's rows from this turn on. Its lock lets it correct those with an error.

    `known` is the turn as the nation knows it, and `seen` is that with the gifts that it gets.
    """
    locks = [order for order in known.orders if isinstance(order, Lock) and order.fingerprint]
    findings = replay(master.game, seen).findings if locks else []
    faulty = {finding.origin for finding in findings if finding.severity == "error"}
    illegal = [order for order in known.orders if order.origin in faulty]
    fingerprints = {
        lock.origin: reopened(lock, known.orders, illegal, master.game.resources).fingerprint
        for lock in locks
    }
    for row in (row for row in order_rows(master, nation) if row.turn >= known.turn):
        text = fingerprints.get(row.origin)
        yield row._replace(cells=row.cells | {"Item": text}) if text else row


def _with_public_note(master: Verdict, row: SetupRow) -> Record:
    """Return a row's cells, with a hint of the template's or its mark on invented values.

    The referee's own notes are left out.
    """
    if row.origin and (table := master.book.tables.get(row.origin.sheet)):
        note = str(table.get(row.origin.row, headers.NOTE))
        if note.startswith(_EXAMPLE):
            return row.cells | {headers.NOTE: _EXAMPLE}
        if (row.name, note) in _hints(master.game.id):
            return row.cells | {headers.NOTE: note}
    return row.cells


@cache
def _hints(game_id: str) -> frozenset[tuple[object, object]]:
    """Return the item and the Note of each row of a new workbook's Prices."""
    game = game_with_id(game_id) or games()[game_id]
    rows = template(game).tables.get("Prices", [])
    return frozenset((row.get("Item"), row.get(headers.NOTE)) for row in rows)

"""The position at the start of a turn, written down as an opening position."""

from dataclasses import replace

from warchest_rules.engine.game import Game
from warchest_rules.engine.replay import resume
from warchest_rules.model.columns import Row
from warchest_rules.model.house_rules import HouseRule
from warchest_rules.model.records import CampaignLog, Event, Nation, Out, Setup


def snapshot(game: Game, log: CampaignLog, turn: int) -> Setup:
    """Return the position at the start of a turn, as the setup of a campaign that begins there."""
    played = resume(game, replace(log, last_turn=turn - 1))

    def with_balances_and_side(row: Row) -> Row:
        if not isinstance(row, Nation):
            return row
        if row.is_unknown:
            return replace(row.without_balances(), side=played.sides.of(row.name))
        balances = {r: played.treasury.account(row.name, r).available for r in row.balances}
        return replace(row, side=played.sides.of(row.name), balances=balances)

    changed, tables = dict(played.campaign.position(log.setup, turn)), {}
    changed[HouseRule] = list(played.limits.written_down(list(played.treasury.nations)))
    for record, opening in log.setup.tables.items():
        # A table that was given the column of a new resource has a subclass of the game's record.
        rows = next((changed[base] for base in record.__mro__ if base in changed), opening)
        tables[record] = [with_balances_and_side(row) for row in rows]
    return Setup(dict(tables))


def current_turn(game: Game, log: CampaignLog) -> CampaignLog:
    """Return a log of the current turn alone, which starts from that turn's snapshot."""
    now = log.turn
    return replace(
        log,
        setup=snapshot(game, log, now),
        orders=[order for order in log.orders if order.turn == now],
        events=[event for event in log.events if _is_needed(event, now)],
        first_turn=now,
        last_turn=now,
    )


def _is_needed(event: Event, now: int) -> bool:
    """Return True for this turn's events, and for an earlier `out`, which no setup sheet shows."""
    return event.turn == now or (isinstance(event, Out) and event.turn < now)

"""Skipping the empty turns between the current turn and a distant plan."""

from bisect import bisect_left
from collections.abc import Iterator

from warchest_rules.engine.treasury import Treasury
from warchest_rules.engine.turn import BaseCampaign
from warchest_rules.model.house_rules import HouseRule, PaymentRule
from warchest_rules.model.records import CampaignLog, Dated

# A dashboard looks this many turns ahead at most, so they are always played.
_NEAR = 12


def turns_to_play(
    log: CampaignLog, turn: int, campaign: BaseCampaign, treasury: Treasury
) -> Iterator[int]:
    """Yield the turns to play, from `turn` on. The skipped turns' effects are applied here."""
    rules, payments = log.setup.rows(HouseRule), log.setup.rows(PaymentRule)
    busy = sorted(
        {entry.turn for entry in (*log.orders, *log.events)}
        | {row.from_turn or 0 for row in (*log.rulings, *log.setup.rows(Dated))}
        | {rule.until_turn + 1 for rule in rules if rule.until_turn is not None}
        | {log.last_turn}.union(*log.turns_ordered.values())
    )
    openings: list[list[int]] = []
    while turn <= log.last_turn:
        next_busy = busy[bisect_left(busy, turn)]
        # A payer may run short at any time.
        is_steady = campaign.is_steady(turn) and not any(rule.holds_on(turn) for rule in payments)
        if turn <= log.turn + _NEAR or turn == next_busy or not is_steady:
            openings = []
        elif len(openings := [*openings[-2:], treasury.balances()]) == 3 and (
            gains := _steady_gains(*openings)
        ):
            skipped = next_busy - 1 - turn
            treasury.carry_in(gain * skipped for gain in gains)
            campaign.skip(skipped)
            turn += skipped
        yield turn
        turn += 1


def _steady_gains(first: list[int], second: list[int], third: list[int]) -> list[int] | None:
    """Return what each balance gains a turn, or None if that may still change.

    A debt that is being paid off may: where nothing can be saved, the gains end with the debt.
    """
    histories = list(zip(first, second, third, strict=True))
    is_steady = all(b - a == c - b and (a == b or a >= 0) for a, b, c in histories)
    return [c - b for _, b, c in histories] if is_steady else None

"""The turn as one nation may know it. Handouts and flagged copies are built from this alone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from warchest_rules.engine.fog import is_foggy, view_of
from warchest_rules.engine.game import Game
from warchest_rules.engine.replay import replay
from warchest_rules.engine.results import Results
from warchest_rules.model.battles import REFEREE
from warchest_rules.model.columns import Origin, Row
from warchest_rules.model.findings import Level
from warchest_rules.model.records import CampaignLog, Event, Order, Setup, Waive
from warchest_rules.model.views import CLEAR, View


def may_know(nation: str, row: Row) -> bool:
    return row.secret_of in (None, nation)


def setup_known_to(nation: str, setup: Setup) -> Setup:
    """Return a position without the rows and cells that are secret from a nation."""
    tables = setup.tables.items()
    return Setup(
        {kind: [r.as_seen_by(nation) for r in rows if may_know(nation, r)] for kind, rows in tables}
    )


def events_known_to(nation: str, view: View, events: Iterable[Event]) -> list[Event]:
    """Return the events that a nation may know, with the names that it has for things."""
    told = (view.entry(event) for event in events if may_know(nation, event))
    return [event for event in told if event]


def views_so_far(nation: str, game: Game, log: CampaignLog, turn: int) -> Iterator[View]:
    """Yield a nation's view of a turn, and then those that it had before each of its events.

    A handout may have been made before the referee recorded one that changes what can be seen.
    """
    log = replace(log, turn=turn)
    if log.viewer or not is_foggy(game, log):
        yield CLEAR
        return
    events = [event for event in log.events if event.turn == turn]
    earlier = [event for event in log.events if event.turn < turn]
    for count in range(len(events), -1, -1):
        yield view_of(game, replace(log, events=[*earlier, *events[:count]]), nation)


def known_to(nation: str, game: Game, turn: CampaignLog) -> CampaignLog:
    """Return a one-turn log without the other nations' secrets.

    An event that makes no sense without another nation's orders, or without the battles, is left
    out too.
    """
    view = view_of(game, turn, nation)
    known = replace(
        turn,
        viewer=nation,
        setup=setup_known_to(nation, view.setup(turn.setup)),
        events=events_known_to(nation, view, turn.events),
        orders=[order for order in turn.orders if order.nation == nation],
        turns_ordered={nation: turn.turns_ordered.get(nation, frozenset())},
    )
    kept = {event.origin for event in known.events if event.secret_of == nation}
    if kept and any(event.secret_of == REFEREE for event in turn.events):
        kept &= _faulty(game, turn)  # The others may move what the nation has won in a battle.
    while doubtful := [event for event in known.events if event.origin not in kept]:
        faulty = _faulty(game, known)
        if not (dropped := [event for event in doubtful if event.origin in faulty]):
            break
        known = replace(known, events=[event for event in known.events if event not in dropped])
    return known


def _faulty(game: Game, log: CampaignLog) -> set[Origin | None]:
    return {f.origin for f in replay(game, log).findings if f.rule.level is Level.FAULT}


def with_gifts(
    nation: str, game: Game, known: CampaignLog, whole: CampaignLog, played: Results
) -> CampaignLog:
    """Add what the other nations really give or cede to the nation on this turn.

    `played` is the replay of `whole`. The givers' waivers come along, so that each gift arrives.
    """
    now = whole.turn
    gifts = [o for o in whole.orders if o.turn == now and o.origin in played.gifts]
    received: list[Order] = [gift for gift in gifts if gift.addressee == nation]
    for gift in received:  # The list grows: a place may have been passed along a chain.
        if place := played.gifts[gift.origin]:
            earlier = (g for g in gifts if played.gifts[g.origin] == place and g not in received)
            received += [g for g in earlier if g.addressee == gift.nation]
    received = [gift for gift in received if gift.nation != nation]
    view = view_of(game, whole, nation) if received else CLEAR
    received = [told for gift in received if (told := view.entry(gift))]
    givers = {gift.nation for gift in received}
    waivers = [
        event
        for event in whole.events
        if isinstance(event, Waive) and event.turn == now and event.nation in givers
    ]
    promisers = {getattr(order, "giver", nation) for order in known.orders}
    heard_from = whole.orders_known(now) & (givers | promisers)
    return replace(
        known,
        orders=[*known.orders, *received],
        events=[*known.events, *waivers],
        turns_ordered={**dict.fromkeys(heard_from, frozenset([now])), **known.turns_ordered},
    )

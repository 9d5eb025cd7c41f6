"""What a nation can buy on this turn, and at what price."""

from dataclasses import replace
from typing import NamedTuple

from warchest.sheets.check import Verdict
from warchest.sheets.model.record_cells import cells_of
from warchest.sheets.planning.questions import UnknownFigureError, refuse_if_setup_errors
from warchest_rules.collect import grouped
from warchest_rules.engine.game import Game
from warchest_rules.engine.replay import replay, resume
from warchest_rules.mechanics.menus import menus, quotes
from warchest_rules.model.columns import Origin
from warchest_rules.model.offers import Offer
from warchest_rules.model.records import CampaignLog
from warchest_rules.text.wording import amounts, listed


class ForSale(NamedTuple):
    """One item of a buy order."""

    item: str
    kind: str | None
    price: str
    working: str
    places: list[str]
    """Those that may take it, even if they are full. Empty if it needs none, or takes any text."""
    needs_where: bool


def for_sale(verdict: Verdict, nation: str) -> list[ForSale]:
    """Return the items that the rules let a nation buy, with its research and the house rules.

    Each is priced by replaying the turn with it, so an item that is forbidden has no price.
    """
    refuse_if_setup_errors(verdict)
    if nation in verdict.results.unknown:
        raise UnknownFigureError(nation, "balance")
    game, log = verdict.game, replace(verdict.log, last_turn=verdict.log.turn)
    played = resume(game, log)
    offers = [
        offer
        for menu in menus(played, log.setup, [nation]).values()
        for offer in menu.offers
        if offer.order.verb == "buy" and all(limit.capacity != 0 for limit in offer.limits)
    ]
    costs = {quote.offer: quote.cost for quote in quotes(game, log, offers)}
    cells = {offer: cells_of(offer.order, game.calendar) for offer in offers if offer in costs}
    by_item = grouped(cells, lambda offer: str(cells[offer]["Item"]))
    workings = _workings(game, log, [same[0] for same in by_item.values()])
    found = []
    for item, same in by_item.items():
        places = [cells[offer].get("Where") for offer in same]
        found.append(
            ForSale(
                item,
                played.campaign.list_price(nation, item, log.turn).kind,
                listed(dict.fromkeys(amounts(costs[offer]) for offer in same), "or"),
                workings[same[0]].removeprefix("1 x "),
                [] if same[0].anywhere else [str(p) for p in dict.fromkeys(places) if p],
                same[0].needs_where if same[0].anywhere else None not in places,
            )
        )
    return found


def _workings(game: Game, log: CampaignLog, offers: list[Offer]) -> dict[Offer, str]:
    """Return how each offer's cost comes about."""
    workings: dict[Offer, str] = {}
    for some in grouped(offers, lambda offer: offer.trial).values():
        probes = {o: replace(o.order, origin=Origin("", n)) for n, o in enumerate(some)}
        results = replay(game, replace(log, orders=[*probes.values(), *log.orders]))
        workings |= {o: results.workings.get(probe.origin, "") for o, probe in probes.items()}
    return workings

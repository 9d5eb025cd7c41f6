"""Menus for the estimates: collecting each nation's offers, and finding what each would cost."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import cache

from warchest_rules.collect import grouped
from warchest_rules.engine.game import Game
from warchest_rules.engine.replay import Replay, replay
from warchest_rules.engine.results import Results
from warchest_rules.engine.treasury import PURCHASES
from warchest_rules.model.columns import Origin, columns_of
from warchest_rules.model.house_rules import TransfersRule
from warchest_rules.model.offers import Menu, Offer, Pool, Quote
from warchest_rules.model.records import CampaignLog, Nation, Order, Setup
from warchest_rules.model.transfers import Expect, Transfer


def menus(played: Replay, setup: Setup, only: Container[str] | None = None) -> dict[str, Menu]:
    """Return the menu of every nation, or `only` of some. `played` ends with the current turn."""
    names = (row.name for row in setup.rows(Nation) if only is None or row.name in only)
    own = {name: menu for name in names if (menu := played.campaign.menu(name))}
    return {name: _with_house_rules(played, name, menu) for name, menu in own.items()}


def _with_house_rules(played: Replay, nation: str, menu: Menu) -> Menu:
    """Return a game's menu with the transfers that house rules allow, and with their limits."""
    rules, turn, nations = played.house_rules, played.results.current_turn, played.treasury.nations
    offers = list(menu.offers)
    routes = (rule for rule in rules.every(TransfersRule) if rule.holds_on(turn))
    for resource in dict.fromkeys(map(rules.resource_of, routes)):
        offered = {offer.order for offer in offers}
        more = transfer_offers(nations, nation, turn, resource)
        offers += [offer for offer in more if offer.order not in offered]
    pools = {
        room.rule: Pool("House limit", room.name, room.at_first, always_shown=room.rule.qty > 0)
        for room in played.limits.current.get(nation, ())
    }

    @cache
    def limits(item: str) -> tuple[Pool, ...]:
        kind = played.campaign.list_price(nation, item, turn).kind
        return tuple({pool: None for rule, pool in pools.items() if rule.covers(item, kind)})

    for at, offer in enumerate(offers if pools else ()):
        if offer.order.verb in PURCHASES:
            columns = columns_of(type(offer.order)).items()
            item = next(getattr(offer.order, name) for name, c in columns if c.header == "Item")
            offers[at] = replace(offer, limits=limits(item))
    return menu._replace(offers=offers, pools=[*dict.fromkeys(pools.values()), *menu.pools])


def quotes(game: Game, log: CampaignLog, offers: Iterable[Offer]) -> Iterator[Quote]:
    """Yield the cost of each offer that the rules allow, by replaying the turn with it added."""
    for trial, some in grouped(offers, lambda offer: offer.trial).items():
        if trial is None:
            yield from (Quote(offer, {}) for offer in some)
            continue
        tried = dict.fromkeys(offer.paid_by or offer.order for offer in some)
        probes = {order: replace(order, origin=Origin("", n)) for n, order in enumerate(tried)}
        orders = [*probes.values(), *log.orders]
        results = replay(game, replace(log, orders=orders, last_turn=log.turn))
        costs = net_costs(results, probes.values())
        for offer in some:
            if (cost := costs.get(probes[offer.paid_by or offer.order].origin)) is not None:
                yield Quote(offer, {} if offer.paid_by else cost)


def net_costs(results: Results, orders: Iterable[Order]) -> dict[Origin | None, dict[str, int]]:
    """Return what each order that went ahead took from its nation's balances."""
    faulty = {finding.origin for finding in results.findings if finding.severity == "error"}
    costs = {}
    for order in orders:
        if order.origin in results.costs:
            costs[order.origin] = results.costs[order.origin]
        elif trusted := results.trusted.get(order.origin):
            costs[order.origin] = {resource: -qty for resource, qty in trusted.items()}
        elif order.origin not in faulty:
            costs[order.origin] = {}
    return costs


def transfer_offers(nations: Iterable[str], nation: str, turn: int, resource: str) -> list[Offer]:
    """Return transfers to and from every other nation, with and without the resource in Item."""
    return [
        Offer(order)
        for other in nations
        if other != nation
        for item in (None, resource)
        for order in (
            Transfer(nation=nation, turn=turn, resource=item, receiver=other),
            Expect(nation=nation, turn=turn, resource=item, giver=other),
        )
    ]

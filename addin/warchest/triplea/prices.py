"""Reading each unit's prices, from production rules that may differ by player."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warchest.triplea.markup import Node
from warchest.triplea.source import CREDITS, Source
from warchest_rules.collect import grouped
from warchest_rules.text.wording import amounts, listed

# TripleA's engine adds these rules to this frontier when the property is on.
_OPTIONAL_RULES = ("Use Destroyers and Artillery", "production", ("buyArtillery", "buyDestroyer"))

_Cost = tuple[tuple[str, int], ...]


class Price(NamedTuple):
    """A unit's prices on the first turn. Each is by the workbook's names of the resources."""

    usual: Mapping[str, int]
    is_for_sale: bool
    by_player: Mapping[str, Mapping[str, int]]
    """What each player pays who can buy it."""


class _Offer(NamedTuple):
    """What one production rule asks for one unit."""

    unit: str
    cost: _Cost
    """Credits first, and then each further resource that it costs."""
    terms: str
    """The whole rule in words, if it sells several units or costs a resource that is left out."""


def prices(source: Source) -> dict[str, Price]:
    """Return each unit's prices, by its name in the file. The usual one is what most pay."""
    rules = {n["name"]: _offer(source, n) for n in source.root.all("production/productionRule")}
    found = {o.unit: Price(dict(o.cost), False, {}) for o in reversed(rules.values()) if o}
    on_sale = dict(_on_sale(source, list(rules)))
    unfit = (name for names in on_sale.values() for name in names if not rules[name])
    payment = "" if source.resources else f" for {source.money}"
    source.losses.add(f"Production rules that do not sell one kind of unit{payment}", *unfit)
    offers = [(p, offer) for p, names in on_sale.items() for n in names if (offer := rules[n])]
    for unit, sales in grouped(offers, lambda sale: sale[1].unit).items():
        name = source.units[unit]
        best = {
            player: min((offer for _, offer in own), key=lambda o: (bool(o.terms), o.cost))
            for player, own in grouped(sales, lambda sale: sale[0]).items()
        }
        ((usual, _),) = Counter(offer.cost for offer in best.values()).most_common(1)
        found[unit] = Price(dict(usual), True, {p: dict(offer.cost) for p, offer in best.items()})
        here = {player: o.cost if source.own_rules else usual for player, o in best.items()}
        _note_other_prices(source, name, sales, here)
        barred = [player for player, names in on_sale.items() if names and player not in best]
        if barred and not source.own_rules:
            source.losses.add("Limits on who buys a unit", f"{name} is not for {listed(barred)}")
    return found


def _note_other_prices(
    source: Source, unit: str, sales: list[tuple[str, _Offer]], here: Mapping[str, _Cost]
) -> None:
    """Note each offer to a player that differs from that player's price in the workbook."""
    others = ((here[p], offer, p) for p, offer in sales if offer.terms or offer.cost != here[p])
    for (cost, offer), payers in grouped(others, lambda other: other[:2]).items():
        who = listed(dict.fromkeys(player for *_, player in payers))
        terms = offer.terms or _worded(offer.cost)
        source.losses.add("Other prices", f"{unit} is {_worded(cost)} here, but {terms} for {who}")


def _worded(cost: _Cost) -> str:
    return amounts(dict(cost)) if len(cost) > 1 else str(cost[0][1])


def _on_sale(source: Source, rules: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Yield each player with its rules on the first turn: all, if the file gives nobody any."""
    known = dict.fromkeys(rules)
    frontiers = {
        node["name"]: [
            r["name"] for r in node.all("frontierRules") if source.defines(r, name=known)
        ]
        for node in source.root.all("production/productionFrontier")
    }
    setting, frontier, extra = _OPTIONAL_RULES
    if source.is_on(setting) and not source.is_on("WW2V2"):
        frontiers.get(frontier, []).extend(name for name in extra if name in known)
    if not (assigned := source.root.all("production/playerProduction")):
        yield from ((player, rules) for player in source.players)
        return
    for node in assigned:
        if source.defines(node, player=source.players, frontier=frontiers):
            yield node["player"], frontiers[node["frontier"]]
    used = {node["frontier"] for node in assigned}
    later = (name for name in frontiers if name not in used)
    source.losses.add_minor("Price lists that no player starts with", *later)


def _offer(source: Source, rule: Node) -> _Offer | None:
    """Return a rule's offer, or None unless it sells one kind of unit for what a workbook has."""
    costs, results = _summed(rule, "cost", "resource"), _summed(rule, "result", "resourceOrUnit")
    columns = {source.money: CREDITS, **source.resources}
    paid = {resource: costs[resource] for resource in columns if costs[resource] > 0}
    if len(results) != 1 or costs[source.money] < 0 or (costs and not paid):
        return None
    ((unit, count),) = results.items()
    if unit not in source.units or count < 1:
        return None
    is_plain = count == 1 and len(costs) == len(paid)
    terms = "" if is_plain else amounts(costs) + (f" a lot of {count}" if count > 1 else "")
    each = {CREDITS: 0} | {columns[resource]: -(-n // count) for resource, n in paid.items()}
    return _Offer(unit, tuple(each.items()), terms)


def _summed(rule: Node, tag: str, attribute: str) -> Counter[str]:
    totals: Counter[str] = Counter()
    for node in rule.all(tag):
        totals[node[attribute]] += node.integer("quantity")
    return Counter({name: total for name, total in totals.items() if total})

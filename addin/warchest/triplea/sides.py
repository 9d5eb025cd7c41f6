"""Working out each player's Side, from the map's alliances and opening relationships."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import product

from warchest.triplea.politics import opening_allies
from warchest.triplea.source import Source
from warchest_rules.collect import grouped


def sides(source: Source) -> dict[str, str]:
    """Return each player's side. A player in no alliance has none."""
    side_of, allies = _largest_alliances(source), opening_allies(source)
    if source.own_rules:
        side_of = _joined(side_of, allies)
        names = source.workbook_names(dict.fromkeys(side_of.values()), "Side")
        side_of = {player: names[side] for player, side in side_of.items()}
    apart = (
        f"{source.players[one]} and {source.players[other]}"
        for one, other in allies
        if one < other and (one not in side_of or side_of[one] != side_of.get(other))
    )
    source.losses.add("Allies at the start, who are on different sides here", *apart)
    return side_of


def _largest_alliances(source: Source) -> dict[str, str]:
    nodes = source.root.all("playerList/alliance")
    members = [node for node in nodes if source.defines(node, player=source.players)]
    sizes = Counter(node["alliance"] for node in members)
    names, side_of = source.workbook_names(sizes, "Side"), {}
    for player, own in grouped(members, lambda node: node["player"]).items():
        alliances = dict.fromkeys(node["alliance"] for node in own)
        largest, *others = sorted(alliances, key=lambda alliance: -sizes[alliance])
        side_of[player] = names[largest]
        source.losses.add("Second alliances", *(f"{player} in {other}" for other in others))
    return side_of


def _joined(side_of: Mapping[str, str], allies: Collection[tuple[str, str]]) -> dict[str, str]:
    """Make one side of the alliances whose players all start as each other's allies."""
    groups: list[list[str]] = []
    for members in grouped(side_of, side_of.__getitem__).values():
        fitting = (g for g in groups if all(pair in allies for pair in product(g, members)))
        if group := next(fitting, None):
            group += members
        else:
            groups.append([*members])
    joined, taken = dict(side_of), set(side_of.values())
    for group in groups:
        name = _shared_name([side_of[player] for player in group], taken)
        taken.add(name)
        joined |= dict.fromkeys(group, name)
    return joined


def _shared_name(alliances: list[str], taken: Collection[str]) -> str:
    """Return Axis for Axis-Germany and Axis-Japan. Without such a word, the first alliance."""
    word, *others = {re.split(r"[\W_]", alliance)[0] for alliance in alliances}
    is_shared = word and not others and len(set(alliances)) > 1
    return word if is_shared and word not in taken else alliances[0]

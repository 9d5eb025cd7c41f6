"""Finding the players who are allies at the start, and those who can ever have an ally."""

from warchest.triplea.attachments import TRIGGER, Options
from warchest.triplea.source import Source
from warchest_rules.collect import grouped


def opening_allies(source: Source) -> dict[tuple[str, str], None]:
    """Return the pairs that a relationship makes allies at the start, each both ways round.

    Those who may take over each other's land are left out, since here only enemies do that.
    """
    kinds = _allied_kinds(source)
    pairs: dict[tuple[str, str], None] = {}
    for one, other, kind in _opening_ties(source):
        is_alliance = kind in kinds and not kinds[kind].is_true("canTakeOverOwnedTerritory")
        if is_alliance and one in source.players and other in source.players:
            pairs |= dict.fromkeys([(one, other), (other, one)])
    return pairs


def players_with_allies(source: Source) -> set[str]:
    """Return the players who have an ally, or can get one by politics or by a trigger."""
    found: set[str] = set()
    members = source.root.all("playerList/alliance")
    for nodes in grouped(members, lambda node: node["alliance"]).values():
        if len(players := {node["player"] for node in nodes}) > 1:
            found |= players
    allied, ties = _allied_kinds(source), _opening_ties(source)
    for kind in (TRIGGER, "politicalaction"):
        for each in source.attachments.named(kind):
            ties += (option.value.split(":") for option in each.options.all("relationshipChange"))
    return found.union(*(tie[:2] for tie in ties if tie[-1] in allied))


def _allied_kinds(source: Source) -> dict[str, Options]:
    """Return the kinds of relationship that make allies, with their options."""
    return {"default_allied_relation": Options()} | {
        each.target: each.options
        for each in source.attachments.named("relationshiptype")
        if each.options.text("archeType").lower() == "allied"
    }


def _opening_ties(source: Source) -> list[list[str]]:
    """Return the relationships at the start. Each has two players first, and its kind last."""
    nodes = source.root.all("initialize/relationshipInitialize/relationship")
    return [[node.get("player1"), node.get("player2"), node.get("type")] for node in nodes]

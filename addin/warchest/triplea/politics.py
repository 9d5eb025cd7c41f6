"""Finding the players who can have an ally. For any other, allied land is its own land."""

from warchest.triplea.attachments import TRIGGER
from warchest.triplea.source import Source
from warchest_rules.collect import grouped


def players_with_allies(source: Source) -> set[str]:
    """Return the players who have an ally, or can get one by politics or by a trigger."""
    found: set[str] = set()
    members = source.root.all("playerList/alliance")
    for nodes in grouped(members, lambda node: node["alliance"]).values():
        if len(players := {node["player"] for node in nodes}) > 1:
            found |= players
    allied = {"default_allied_relation"} | {
        each.target
        for each in source.attachments.named("relationshiptype")
        if each.options.text("archeType").lower() == "allied"
    }
    # Each has two players first, and their new relationship last.
    ties = [
        [node.get("player1"), node.get("player2"), node.get("type")]
        for node in source.root.all("initialize/relationshipInitialize/relationship")
    ]
    for kind in (TRIGGER, "politicalaction"):
        for each in source.attachments.named(kind):
            ties += (option.value.split(":") for option in each.options.all("relationshipChange"))
    return found.union(*(tie[:2] for tie in ties if tie[-1] in allied))

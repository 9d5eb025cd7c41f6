"""Carrying over each player's capital, and each territory's original owner."""

from collections.abc import Mapping

from warchest.sheets.model.record_cells import Record
from warchest.triplea.attachments import PLAYER, TERRITORY
from warchest.triplea.board import IMPASSABLE, ORIGINAL_OWNER, owners
from warchest.triplea.source import Source
from warchest_rules.collect import grouped
from warchest_rules.text.wording import listed

NEEDED = "retainCapitalProduceNumber"
"""A player's option: how many of its capitals it must hold to earn and to buy."""


def fill_in(source: Source, nations: Mapping[str, Record], places: Mapping[str, Record]) -> None:
    """Fill in Capital and Original owner. The rows are by the file's names."""
    for place, player in original_owners(source).items():
        row = places[place]
        if row["Type"] == "land" and row.get("Owner") != source.players[player]:
            row["Original owner"] = source.players[player]
    needs = {each.target: each.options.integer(NEEDED) for each in source.attachments.named(PLAYER)}
    seats = _players_named(source, "capital")
    for player, own in grouped(seats, seats.__getitem__).items():
        names = [source.places[place] for place in own]
        needed = 1 if (number := needs.get(player)) is None else number
        safe = (p for p in own if source.attachments.of(TERRITORY)[p].is_true(*IMPASSABLE))
        if sum(places[p].get("Owner") == source.players[player] for p in safe) >= needed > 0:
            continue  # It can never lose these in TripleA, though here they can be entered.
        if len(own) == needed == 1 and places[own[0]]["Type"] == "land":
            nations[player]["Capital"] = names[0]
        else:
            case = f"{source.players[player]} ({needed} of {listed(names)})"
            source.losses.add_major("Capitals, unless a player needs its only one on land", case)


def original_owners(source: Source) -> dict[str, str]:
    """Return each territory's original owner, both by their names in the file."""
    return owners(source) | _players_named(source, *ORIGINAL_OWNER)


def _players_named(source: Source, *names: str) -> dict[str, str]:
    """Return the player that an option names, for each territory that has the option."""
    attached = source.attachments.of(TERRITORY)
    named = {place: attached[place].text(*names) for place in source.places if place in attached}
    source.note_undefined(name for name in named.values() if name and name not in source.players)
    return {place: name for place, name in named.items() if name in source.players}

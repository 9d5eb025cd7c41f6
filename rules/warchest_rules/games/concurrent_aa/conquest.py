"""Who takes the land after the battles on the Battles sheet."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import combinations

from warchest_rules.collect import grouped
from warchest_rules.model.findings import Level, Rule
from warchest_rules.model.happenings import Deed
from warchest_rules.text.wording import listed

from . import meetings
from .entries import Capture, Fight, Move
from .turn import Nations

ENEMIES_SHARE_LAND = Rule(
    "enemies-share-land",
    Level.WARNING,
    "{nations} still have units in {row.where} after the battle. Correct Survivors, or record the "
    "retreat with a relocate event.",
    why="A battle on land ends when only one side is left there, so the turn cannot end before. "
    "Enemies may share a sea zone, and meet there again on the next turn.",
    example="Two German and three Russian infantry survive in Karelia, and nobody retreats.",
    holds_up_turn=True,
)


def take_battlefields(nations: Nations, places: Iterable[str]) -> None:
    """Give each place in which only one side has units left to that side's land units."""
    for place in places:
        if not meetings.is_contested(nations.values(), place):
            counts = {nation: meetings.troops(turn, place) for nation, turn in nations.items()}
            _take(nations, place, counts)


def take_passed_land(
    nations: Nations, passes: Iterable[tuple[str, Move]], fought: Container[str]
) -> list[str]:
    """Give empty land to the units that passed through it, once their battle has been fought.

    Return the places, whoever has won that battle. Those that enemies both passed stay as they are.
    """
    decided = (each for each in passes if each[0] in fought or each[1].steps[-1] in fought)
    by_place = grouped(decided, lambda each: each[0])
    for place, its in by_place.items():
        counts: Counter[str] = Counter()
        for _, order in its:
            counts[order.nation] += order.qty
        if not any(nations[one].is_enemy(other) for one, other in combinations(counts, 2)):
            _take(nations, place, counts)
    return list(by_place)


def seize_equipment(nations: Nations, place: str) -> None:
    """Give the holder of a place its enemies' units there that do not fight."""
    if holder := next(iter(nations.values())).board.territories[place].owner:
        captor = nations[holder]
        for turn in (turn for turn in nations.values() if captor.is_enemy(turn.nation)):
            stack = turn.forces.at(place)
            for unit, qty in (stack - turn.units.fighting(stack)).items():
                turn.lose(place, unit, qty, f"captured by {holder}")
                captor.add(place, unit, qty, f"captured from {turn.nation}")
                captor.results.happened(Deed.RECEIVED, holder, unit, qty, place)


def is_shared(nations: Nations, place: str) -> bool:
    """Return True for land in which enemies both have units that fight."""
    is_sea = next(iter(nations.values())).board.territories[place].is_sea
    return not is_sea and meetings.is_contested(nations.values(), place)


def check_settled(nations: Nations, fought: Mapping[str, Sequence[Fight]]) -> None:
    """Warn of each territory that enemies still share after its battle."""
    for place, (row, *_) in fought.items():
        turn = nations[row.nation]
        if is_shared(nations, place):
            there = (nation for nation, own in nations.items() if meetings.fighting(own, place))
            turn.report([ENEMIES_SHARE_LAND.on(row, "Survivors", nations=listed(there))])


def _take(nations: Nations, place: str, troops: Mapping[str, int]) -> None:
    """Let the nation with the most troops capture a place, unless a capture event decides it.

    Of several with as many, it is the one that stands highest on Nations.
    """
    captor = nations[max(nations, key=lambda nation: troops.get(nation, 0))]
    owner = captor.board.territories[place].owner
    is_foreign = owner is None or captor.is_enemy(owner)
    is_named = any(event.where == place for event in captor.events(Capture))
    if troops.get(captor.nation) and is_foreign and not is_named:
        capture(nations, Capture(turn=captor.number, nation=captor.nation, where=place))
        seize_equipment(nations, place)
        captor.won.append(place)


def capture(nations: Nations, event: Capture) -> None:
    """Give a territory to the nation that captures it."""
    turn = nations[event.nation]
    territory = turn.board.territories[event.where]
    if territory.owner and territory.owner != event.nation:
        nations[territory.owner].lost.add(territory.name)
    for nation, capital in turn.board.capitals.items():
        if capital is territory and territory.owner != event.nation and turn.is_enemy(nation):
            nations[nation].capital_captors.append(event.nation)
    turn.report(territory.fall_to(event, turn.results))

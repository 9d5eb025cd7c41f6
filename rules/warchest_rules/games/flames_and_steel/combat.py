"""The results of combat: captures, and facilities that are damaged or destroyed."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace

from warchest_rules.engine.results import Results
from warchest_rules.model.findings import Finding
from warchest_rules.model.happenings import Deed
from warchest_rules.model.records import Event
from warchest_rules.text.wording import counted

from .board import WHICH_FACILITY, Board, Facility, Territory
from .entries import Capture, Damage, Destroy

Battle = Capture | Damage | Destroy


def by_nation(board: Board, events: Iterable[Event]) -> dict[str, list[Battle]]:
    """Return a turn's results of combat, by the nation in whose combat phase they happen."""
    battles: dict[str, list[Battle]] = {}
    captured_during: dict[str, str] = {}
    for event in events:
        if isinstance(event, Battle):
            owner = captured_during.get(event.where) or board.territories[event.where].owner
            nation = event.during or event.nation or owner or board.nations[0]
            battles.setdefault(nation, []).append(event)
            if isinstance(event, Capture):
                captured_during[event.where] = nation
    return battles


def fight(
    board: Board,
    event: Battle,
    not_known: Mapping[Territory, str],
    public: Container[Facility],
    results: Results,
) -> Iterator[Finding]:
    """Carry out a capture, damage or destroy event.

    `not_known` gives the territories that a nation with unknown orders held earlier in the turn.
    Damage to a missing facility there is only a warning, since that nation may have built it.
    `public` are the facilities that this turn's handouts show. Any other was built by a secret
    order, and once it is destroyed no handout will show it, so only its owner gets the news.
    """
    territory = board.territories[event.where]
    if isinstance(event, Capture):
        yield from territory.fall_to(event, results)
    elif isinstance(found := territory.facility(event, event.facility), Finding):
        is_ic = territory.kind_called(event.facility) == "IC"
        if territory in not_known and not is_ic and found.rule is not WHICH_FACILITY:
            doubt = f"It may be new: {not_known[territory]}'s orders for this turn are not here."
            found = replace(found, severity="warning", message=f"{found.message} {doubt}")
        yield found
    elif isinstance(event, Destroy):
        territory.destroy(found)
        if territory.owner:
            loss = Deed.LOST, territory.owner, f"its {found}", 1, territory.name
            results.happened(*loss, is_secret=found not in public, is_named=True)
    else:
        if territory.owner and (levels := min(event.levels, found.level)):
            what = f"{counted(levels, 'level')} of its {found.kind}"
            results.happened(
                Deed.LOST, territory.owner, what, levels, territory.name, is_named=True
            )
        found.levels.set(max(found.level - event.levels, 0), "lost to damage")

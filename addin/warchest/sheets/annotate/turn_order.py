"""Whose orders the turn still needs, and whose go it is."""

from collections.abc import Collection

from warchest.sheets.check import Verdict
from warchest_rules.model.records import Lock


def locked_turns(verdict: Verdict, nation: str) -> set[int]:
    return {o.turn for o in verdict.log.orders if isinstance(o, Lock) and o.nation == nation}


def awaited(master: Verdict, submitted: Collection[str] = ()) -> list[str]:
    """Return the nations whose orders are neither in the master nor `submitted`, in their order.

    Once a nation has locked a turn, its rows without a lock may be only old plans.
    """
    now, with_rows = master.log.turn, master.log.orders_known(master.log.turn)

    def has_ordered(nation: str) -> bool:
        locked = locked_turns(master, nation)
        return nation in with_rows and (now in locked or all(turn > now for turn in locked))

    excused = {*submitted, *master.results.idle}
    return [n for n in master.playing if n not in excused and not has_ordered(n)]


def whose_go(master: Verdict) -> str:
    """Return a sentence on whose go it is and who is next, or nothing if all order at once."""
    waiting = awaited(master) if master.game.plays_in_order else []
    if not waiting:
        return ""
    following = f"{waiting[1]} is next" if waiting[1:] else "then the turn ends"
    return f"It is {waiting[0]}'s go, and {following}."


def on_dashboard(verdict: Verdict, nation: str | None) -> str:
    """Return what a dashboard says of the order of play. A player's own file knows only that."""
    if not verdict.is_players_file or not verdict.game.plays_in_order:
        return whose_go(verdict)
    return place_in_order(verdict, nation) if nation and nation in verdict.playing else ""


def place_in_order(verdict: Verdict, nation: str) -> str:
    """Return who plays before and after a nation. It does not tell who has sent orders."""
    order = verdict.playing
    place = order.index(nation)
    before = f"after {order[place - 1]}" if place else "first"
    after = f"{order[place + 1]} is next" if order[place + 1 :] else "then the turn ends"
    return f"{nation} goes {before}, and {after}."

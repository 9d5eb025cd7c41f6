"""Liberation: land that an ally of its original owner takes in a battle goes back to that owner."""

from warchest_rules.model.happenings import Deed

from .turn import Nations


def liberate(nations: Nations) -> None:
    """Give land back, once all combat is over. Capitals go first, since the rest depends on one."""
    for is_for_capitals in (True, False):
        for captor, turn in nations.items():
            for land in (turn.board.territories[name] for name in turn.won):
                owner = land.original_owner
                if land.owner != captor or owner is None or owner == captor:
                    continue
                is_capital = turn.board.capitals.get(owner) is land
                is_due = is_capital if is_for_capitals else turn.board.holds_capital(owner)
                if is_due and not turn.is_enemy(owner) and owner not in turn.out:
                    land.owner = owner
                    news = f"{captor} liberated {land.name}, which went back to {owner}."
                    turn.results.happened(
                        Deed.TOLD, owner, "liberations", where=land.name, other=news
                    )

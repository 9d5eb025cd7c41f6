"""What one nation can see on a turn, where a game hides more than each row's `secret_of` says."""

from typing import TypeVar

from warchest_rules.model.happenings import Happening
from warchest_rules.model.records import Entry, Setup

E = TypeVar("E", bound=Entry)


class View:
    """A nation's view of a turn, or the public's. This one hides nothing; a game's subclass does.

    A view may also call things by other names than the master, whose names can give a secret away.
    """

    def setup(self, setup: Setup) -> Setup:
        """Return what can be seen of the position at the start of the turn."""
        return setup

    def entry(self, entry: E) -> E | None:
        """Return an event or a gift of this turn or the last as it is told. None if hidden."""
        return entry

    def happening(self, happening: Happening) -> Happening | None:
        """Return something that has happened as it is told, or None if it is hidden."""
        return happening

    def place(self, name: str) -> str | None:
        """Return what a place is called, or None if it is hidden."""
        return name

    def shows_balances(self, nation: str) -> bool:
        return True


CLEAR = View()

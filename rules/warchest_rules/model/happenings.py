"""What happened on a turn, for the players' news and the reports."""

from enum import Enum
from typing import NamedTuple


class Deed(Enum):
    """The kinds of thing that happen, each with the fields that it uses."""

    CAPTURED = "captured"
    """`nation` took `where` from `other`, or from nobody."""
    FOUGHT = "fought"
    """`nation` had `qty` of `item` in a battle in `where`."""
    LOST = "lost"
    """`nation` lost `qty` of `item` in `where`."""
    DAMAGED = "damaged"
    """`nation` took damage to `item`, in `where` if known."""
    RECEIVED = "received"
    """`qty` of `item` were placed or finished for `nation`, in `where` if the game has places."""
    LAUNCHED = "launched"
    """The first cycle of `qty` of the ship `item` ended for `nation`. Their hulls now wait."""
    REFUNDED = "refunded"
    """`nation` got back the amounts in `other` for `qty` of `item`, which it never placed."""
    FORFEITED = "forfeited"
    """`nation` lost `qty` of the resource `item` without getting anything, in `where` if known."""
    TOLD = "note"
    """`other` is a game's own sentence about `nation`, and `item` its heading in the news."""


class Happening(NamedTuple):
    """One thing that happened to a nation."""

    turn: int
    deed: Deed
    nation: str
    item: str | None = None
    qty: int = 1
    where: str | None = None
    other: str | None = None
    is_secret: bool = False
    """Whether only this nation may learn of it, even once the turn is over."""
    is_named: bool = False
    """Whether `item` names one thing, such as a ship, so that it is written without `qty`."""

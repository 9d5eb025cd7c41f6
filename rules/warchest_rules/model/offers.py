"""The orders that a game has priced in advance, so that a plain workbook can estimate costs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from warchest_rules.model.records import Order

INCOME = "|income|"
"""In `Offer.alters`: the order changes what its nation earns, so no balance can be estimated."""


@dataclass(frozen=True)
class Pool:
    """Limited room that orders use up, such as a factory's output."""

    kind: str
    place: str = ""
    capacity: int | None = None
    """None if the pool is only a remark, which is shown when an order uses it."""
    always_shown: bool = True
    shared_with: tuple[str, ...] = ()
    """Places of the same kind. While orders draw on one, there may be less room than it seems."""


@dataclass(frozen=True)
class Offer:
    """An order for one of something. It is quoted only if the rules let it go ahead."""

    order: Order
    trial: int | None = 0
    """The group of offers that it is replayed with, none of which may affect another. None for
    a free order, which needs no replay."""
    pool: Pool | None = None
    share: Fraction = Fraction(1)
    alters: tuple[str | Pool, ...] = ()
    """The items, places and pools whose prices or room this order may change, and the resources
    in those prices."""
    anywhere: bool = False
    """Whether the order's Where is only a sample."""
    needs_where: bool = False
    """Whether an order that may go anywhere must still say where."""
    is_single: bool = False
    """Whether the price holds only for a Qty of 1."""
    paid_by: Order | None = None
    """For an order that costs nothing itself: the one that is tried instead."""
    limits: tuple[Pool, ...] = ()
    """The house rules' limits that it counts toward, wherever it goes."""


class Menu(NamedTuple):
    """One nation's offers on the current turn, and the room that they use."""

    offers: Sequence[Offer]
    pools: Sequence[Pool] = ()
    free: Sequence[type[Order]] = ()
    """Kinds of order that never change a balance or any room."""
    short_names: Sequence[tuple[str, str]] = ()
    """Items, each with another name for it that players often type."""


class Quote(NamedTuple):
    """An offer that the rules allow, with its cost."""

    offer: Offer
    cost: Mapping[str, int]
    """Negative for what the order brings in."""

"""Picking rows at random."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from warchest_rules.model.records import Order

T = TypeVar("T")
Groups = Iterator[Sequence[Order]]
"""Groups of orders that belong together."""


def some(random: Random, rows: Sequence[T], most: int) -> list[T]:
    return random.sample(rows, min(most, len(rows)))

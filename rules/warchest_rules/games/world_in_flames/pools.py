"""The two pools in which ships wait, and what Holdings and adjust call the ships in them."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from warchest_rules.text.names import Names, plain

from .tables import PriceRow

_NO_SHIPS = ("infantry", "cavalry", "armor", "artillery", "land", "air", "aircraft")


class ShipPool(Enum):
    """A pool, by its name. `item` words a ship in it, and `figure` counts those."""

    CONSTRUCTION = "construction pool"
    REPAIR = "repair pool"

    @property
    def figure(self) -> str:
        return "hulls" if self is ShipPool.CONSTRUCTION else self.value

    def item(self, unit: str) -> str:
        return f"{unit} hull" if self is ShipPool.CONSTRUCTION else f"Damaged {unit}"


class Waiting(NamedTuple):
    """A type of ship in one pool."""

    pool: ShipPool
    unit: str


def may_be_ship(price: PriceRow) -> bool:
    """Return False for a unit of a land or air class. Groups name their ship classes freely."""
    return plain(price.kind or "") not in _NO_SHIPS


def has_two_cycles(price: PriceRow) -> bool:
    """Return True if a row has a Second BP. A 0 is one only for a ship."""
    return bool(price.second_bp) or (price.second_bp == 0 and may_be_ship(price))


def pool_items(prices: Sequence[PriceRow]) -> dict[Waiting, str]:
    """Return the name of each ship that a pool can hold, such as `Cruiser hull`.

    If Prices has that name already, the pool's own is added: `Cruiser hull in construction pool`.
    """
    taken = Names(name for price in prices for name in (price.name, price.kind) if name)
    hulls = (Waiting(ShipPool.CONSTRUCTION, p.name) for p in prices if has_two_cycles(p))
    ships = (p for p in prices if may_be_ship(p) or has_two_cycles(p))
    items = {}
    for waiting in dict.fromkeys([*hulls, *(Waiting(ShipPool.REPAIR, p.name) for p in ships)]):
        item = waiting.pool.item(waiting.unit)
        while taken.find(item):
            item += f" in {waiting.pool.value}"
        taken.add(item)
        items[waiting] = item
    return items

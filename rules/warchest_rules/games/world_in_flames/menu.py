"""The orders that a plain workbook can price, and the gearing room that they use."""

from collections.abc import Iterator, Mapping
from typing import Any

from warchest_rules.engine.alliances import NOT_AN_ALLY
from warchest_rules.mechanics.menus import transfer_offers
from warchest_rules.model.offers import INCOME, Menu, Offer, Pool

from .entries import Build, Buy, Expect, Finish, Repair, Transfer
from .major_power import GameTurn, Power
from .numbers import BP, RESOURCES
from .pools import ShipPool
from .short_names import short_names
from .units import Units


def build(
    turn: GameTurn,
    nation: str,
    powers: Mapping[str, Power],
    units: Units,
    limits: Mapping[str, int],
) -> Menu:
    """Return a power's menu. `limits` are its gearing limits, by class."""
    pools = {name: Pool("Gearing", name, limit) for name, limit in limits.items()}
    kinds: list[tuple[type[Build], str]] = [(Buy, unit) for unit in units.prices]
    kinds += [(Repair if p is ShipPool.REPAIR else Finish, unit) for p, unit in units.pool_items]
    builds = (
        Offer(
            kind(nation=nation, turn=turn.number, unit=unit),
            pool=pools.get(units.class_of(unit, turn.number) or ""),
        )
        for kind, unit in kinds
    )
    transfers = transfer_offers(turn.treasury.nations, nation, turn.number, BP)
    offers = [*builds, *transfers, *_loans(turn, nation, powers)]
    return Menu(offers, list(pools.values()), short_names=[*short_names(list(units.prices))])


def _loans(turn: GameTurn, nation: str, powers: Mapping[str, Power]) -> Iterator[Offer]:
    """Yield the loans of resources. They cost nothing, but change the income of both powers."""
    own: dict[str, Any] = {"nation": nation, "turn": turn.number, "resource": RESOURCES}
    is_waived = turn.results.is_waived(nation, NOT_AN_ALLY)
    for other, power in () if powers[nation].fixed_points else powers.items():
        may_lend = is_waived or turn.sides.allied(nation, other)
        if other != nation and may_lend and not power.fixed_points:
            for order in (Transfer(receiver=other, **own), Expect(giver=other, **own)):
                yield Offer(order, trial=None, alters=(INCOME,))

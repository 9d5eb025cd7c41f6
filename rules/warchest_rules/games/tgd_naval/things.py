"""The position in words, for the master's Position sheet and the reports."""

from collections.abc import Iterator, Sequence

from warchest_rules.collect import grouped
from warchest_rules.model import things as kinds
from warchest_rules.model.columns import Unknown
from warchest_rules.model.records import Setup
from warchest_rules.model.things import Thing
from warchest_rules.text.names import fold
from warchest_rules.text.wording import counted

from . import assets
from .assets import ASSETS, Asset, At
from .tables import HoldingRow, NationRow, PortRow, ShipRow

_ABOARD = {name for name, asset in ASSETS.items() if asset.at in (At.SHIP, At.BATTERY)}
_DAMAGE = {asset.name for asset in assets.DAMAGE.values()}
_KINDS = {
    **dict.fromkeys([assets.INFANTRY, assets.AMPHIBIOUS, *assets.BASE_OF], kinds.FORCE),
    **dict.fromkeys([assets.INDUSTRY, assets.ACADEMY], kinds.FACILITY),
    **dict.fromkeys(assets.INTELLIGENCE, "Intelligence"),
    assets.RESEARCH: kinds.TECHNOLOGY,
}


def things(setup: Setup) -> Iterator[Thing]:
    for row in setup.rows(NationRow):
        numbers = row.crew, row.infantry, row.industries, row.academies
        held = zip(assets.ON_NATIONS, numbers, strict=True)
        for asset, qty in held:
            if isinstance(qty, Unknown):
                yield _holding(row.name, asset, qty)._replace(qty=None, state=str(qty))
            elif qty:
                yield _holding(row.name, asset, qty)
    yield from map(_port, setup.rows(PortRow))
    holdings = setup.rows(HoldingRow)
    aboard = grouped((h for h in holdings if h.item in _ABOARD), lambda h: h.where)
    tagged = {fold(ship.name.partition(": ")[2]) for ship in setup.rows(ShipRow)}
    for ship in setup.rows(ShipRow):
        yield _ship(ship, aboard.get(ship.name, []), fold(ship.name) in tagged)
    for holding in holdings:
        if holding.item == assets.WAR:
            yield Thing("Every nation", kinds.MARKER, assets.WAR)
        elif holding.item not in _ABOARD:
            yield _holding(holding.nation, ASSETS[holding.item], holding.qty, holding.where)


def _port(port: PortRow) -> Thing:
    item = f"{port.size or ''} port".strip().capitalize()
    state = f"{port.nation}'s at the start" if port.controller else None
    details = f"Places for ships: {port.capital} capital, {port.light} light"
    return Thing(port.controller or port.nation, kinds.PORT, item, 1, port.name, state, details)


def _ship(ship: ShipRow, aboard: Sequence[HoldingRow], has_namesake: bool) -> Thing:
    """Return a ship or a run of sisters, with its damage, its equipment and the tag it goes by."""
    name = ship.name
    if ship.sisters:
        stem, number = name.rsplit(" ", 1)
        name += f" to {stem} {int(number) + ship.sisters}"
    qty = 1 + (ship.sisters or 0)
    if ship.status == assets.SUNK:
        return Thing(ship.nation, kinds.SHIP, name, qty, None, ship.status, ship.type, rank=1)
    state = ship.status + (", damaged" if any(row.item in _DAMAGE for row in aboard) else "")
    details = [ship.type, *sorted(map(_equipment, aboard))]
    details += [f"{counted(ship.turns_left, 'turn')} of work left"] if ship.turns_left else []
    if has_namesake and ship.first_owner not in (None, ship.nation):
        details.append(f"{ship.first_owner}'s at first")
    return Thing(ship.nation, kinds.SHIP, name, qty, ship.port, state, "; ".join(details))


def _equipment(row: HoldingRow) -> str:
    battery = f" ({row.name})" if row.name else ""
    return f"{row.item}{battery}" + (f" x{row.qty}" if row.qty > 1 else "")


def _holding(nation: str, asset: Asset, qty: int, where: str | None = None) -> Thing:
    if asset in assets.CONVOYS.values():
        return Thing(nation, kinds.ON_ORDER, asset.name, qty, where, "at sea")
    kind = kinds.FACILITY if asset.at is At.PORT else _KINDS.get(asset, kinds.HOLDING)
    if asset.at is At.SUBJECT:
        return Thing(nation, kind, asset.name, qty, details=where)
    state = "in reserve" if asset.at is At.STATION and not where else None
    return Thing(nation, kind, asset.name, qty, where, state)

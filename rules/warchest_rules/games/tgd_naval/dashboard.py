"""The lines that the naval campaign adds to a nation's dashboard."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from warchest_rules.model.columns import UNKNOWN
from warchest_rules.text.wording import counted, joined, listed

from . import assets
from .assets import ACTIVE, BUILDING, MOTHBALLED, SUNK, Asset, Holdings
from .basing import PortUse
from .board import Port
from .fleet import Ship, in_name_order
from .turn import NavalTurn

LABELS = ("Holdings", "Port room", "Port works", "Fleet", "Dockyard", "Intelligence")


def show(turn: NavalTurn, operating: Mapping[Port, Sequence[Ship]]) -> None:
    board = turn.board
    for nation, country in board.countries.items():
        if nation in turn.results.in_fog:
            turn.show(nation, LABELS, [str(UNKNOWN)] * len(LABELS))
            continue
        ports = [port for port in board.ports.values() if port.owner == nation]
        ships = in_name_order(s for s in board.fleet if s.owner == nation and s.status != SUNK)
        works = {p.name: _amounts(p.holdings, lambda a: a not in assets.CAPACITIES) for p in ports}
        general = _amounts(country.holdings, lambda asset: asset not in assets.INTELLIGENCE)
        lines = (
            ["at war" if board.at_war else "at peace", *general],
            [_room(port, operating.get(port, ())) for port in ports],
            [f"{name}: {', '.join(parts)}" for name, parts in works.items() if parts],
            list(_fleet(ships)),
            [f"{ship}: {', '.join(parts)}" for ship in ships if (parts := _work_on(ship))],
            _amounts(country.holdings, lambda asset: asset in assets.INTELLIGENCE),
        )
        turn.show(nation, LABELS, map(joined, lines))


def _amounts(holdings: Holdings, wanted: Callable[[Asset], bool]) -> list[str]:
    return [
        _amount(count, asset) + (f" ({detail})" if detail else "")
        for asset, detail, count in _in_order(holdings)
        if wanted(asset)
    ]


def _amount(count: int, asset: Asset) -> str:
    """Return `2 seaplanes`, `1 seaplane`, or just `searchlights` where there is no singular."""
    one = asset.name[0].lower() + asset.name[1:]
    if count != 1:
        return f"{count} {asset.figure}"
    return one if one.endswith("s") else f"1 {one}"


def _in_order(holdings: Holdings) -> list[tuple[Asset, str | None, int]]:
    """Return the counts that are not 0, in the sequence in which the assets are defined."""
    counts = [(asset, detail, count) for (asset, detail), count in holdings.items() if count]
    return sorted(counts, key=lambda each: (list(assets.ASSETS).index(each[0].name), each[1] or ""))


def _room(port: Port, ships: Sequence[Ship]) -> str:
    use = PortUse.of(port, ships)
    if use.capital_excess > 0 or use.light_excess > 0:
        return f"{port.name} OVER by {max(use.capital_excess, 0) + max(use.light_excess, 0)}"
    capital, light = (port.holdings[asset, None] for asset in assets.CAPACITIES)
    out = sum(ship.count for ship in ships)
    used = f" ({out} out, room for {-use.light_excess} light)" if ships else ""
    return f"{port.name} {capital} capital + {light} light{used}"


def _fleet(ships: Sequence[Ship]) -> Iterable[str]:
    for status in (ACTIVE, MOTHBALLED, BUILDING):
        types: Counter[str] = Counter()
        for ship in ships:
            types[ship.type] += ship.count * (ship.status == status)
        if counts := sorted((+types).items()):
            yield f"{status}: {', '.join(f'{count} {code}' for code, count in counts)}"


def _work_on(ship: Ship) -> list[str]:
    """Return a ship's construction, damage and fittings."""
    parts = [f"{counted(ship.turns_left, 'turn')} to build"] if ship.status == BUILDING else []
    if areas := ship.damaged_areas:
        parts.append(f"damage in {listed(areas)}")
    for asset, battery, count in _in_order(ship.holdings):
        if asset is assets.REFIT:
            parts.append(counted(count, "refit"))
        elif asset not in assets.DAMAGE.values():
            parts.append(f"{asset.figure} ({battery})" if battery else asset.figure)
    return parts

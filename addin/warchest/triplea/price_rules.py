"""Writing each nation's own prices, and the units that it cannot buy, as few house rules."""

from collections.abc import Iterator, Mapping

from warchest.sheets.model.record_cells import Record
from warchest.triplea.attachments import UNIT, Options
from warchest.triplea.prices import Price
from warchest.triplea.source import CREDITS, Source
from warchest.triplea.units import COMPLEX
from warchest_rules.collect import grouped

_MOST_ITEMS_IN_A_ROW = 25
# A row more is as much to read as this many names more.
_WEIGHT_OF_A_ROW = 5

_Block = tuple[tuple[str, ...], tuple[str, ...]]


def rules(source: Source, priced: Mapping[str, Price], units: Mapping[str, Record]) -> list[Record]:
    """Return the `price` and `limit` rows. `units` are the rows of Prices, by the file's names."""
    changes: dict[tuple[str, int], list[tuple[str, str]]] = {}
    bans: dict[str, list[tuple[str, str]]] = {}
    for unit in (unit for unit in source.units if unit in priced and priced[unit].is_for_sale):
        price, ban = priced[unit], _ban_for_all(source, unit, units)
        for player in source.players:
            if ban or player not in price.by_player:
                bans.setdefault(ban or "Not on its price list.", []).append((player, unit))
                continue
            for resource in (CREDITS, *source.resources.values()):
                own, usual = price.by_player[player].get(resource, 0), price.usual.get(resource, 0)
                if own != usual:
                    changes.setdefault((resource, own - usual), []).append((player, unit))
    rows: list[Record] = []
    for (resource, change), pairs in changes.items():
        more: Record = {} if resource == CREDITS else {"Resource": resource}
        rows += _rows(source, pairs, {"Rule": "price", "Qty": change, **more})
    for note, pairs in bans.items():
        rows += _rows(source, pairs, {"Rule": "limit", "Qty": 0, "Note": note})
    return rows


def _ban_for_all(source: Source, unit: str, units: Mapping[str, Record]) -> str:
    """Return why nobody may buy a unit that is on a price list, or an empty text."""
    options = source.attachments.of(UNIT).get(unit, Options())
    if options.integer("maxBuiltPerPlayer") == 0:
        return "The map lets nobody build it."
    replaced = (units[name] for name in options.parts("consumesUnits") if name in units)
    if units[unit]["Kind"] == COMPLEX and any(row["Kind"] == COMPLEX for row in replaced):
        # On sale, it would be a whole factory for the price of an upgrade.
        source.losses.add_major("Upgrades of factories, which are not for sale here", unit)
        return "It upgrades a factory, which no order does."
    return ""


def _rows(source: Source, pairs: list[tuple[str, str]], cells: Record) -> Iterator[Record]:
    """Yield rows with these cells, which together name each pair of a player and a unit once."""
    by_unit = _blocks(pairs)
    by_player = [(players, units) for units, players in _blocks([pair[::-1] for pair in pairs])]
    for players, units in min(by_unit, by_player, key=_length):
        is_everyone = len(players) == len(source.players)
        who = "; ".join(name for player, name in source.players.items() if player in players)
        for start in range(0, len(units), _MOST_ITEMS_IN_A_ROW):
            items = "; ".join(source.units[u] for u in units[start : start + _MOST_ITEMS_IN_A_ROW])
            yield {**cells, **({} if is_everyone else {"Nation": who}), "Item": items}


def _blocks(pairs: list[tuple[str, str]]) -> list[_Block]:
    """Return blocks of firsts and seconds. Seconds share a block if they have the same firsts."""
    firsts = {
        second: tuple(first for first, _ in own)
        for second, own in grouped(pairs, lambda pair: pair[1]).items()
    }
    return [(same, tuple(seconds)) for same, seconds in grouped(firsts, firsts.__getitem__).items()]


def _length(blocks: list[_Block]) -> int:
    return sum(_WEIGHT_OF_A_ROW + len(players) + len(units) for players, units in blocks)

"""The position, the events and the happenings as one nation is told them, or the public."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from warchest_rules.model.columns import Row, columns_of
from warchest_rules.model.happenings import Deed, Happening
from warchest_rules.model.records import Setup
from warchest_rules.model.views import E, View

from .. import assets
from ..assets import At
from ..board import Board, Port
from ..entries import Adjust, ConvoyEvent, Relocate, Seize
from ..fleet import Ship
from ..position import ship_row
from ..tables import HoldingRow, NationRow, PortRow, ShipRow
from .known_names import KnownNames

_CONVOYS = {convoy.name for convoy in assets.CONVOYS.values()}
_OF_SHIPS = {assets.TURNS_LEFT, *assets.SHIP_STATES} | {
    name for name, asset in assets.ASSETS.items() if asset.at in (At.SHIP, At.BATTERY)
}
_CAPACITIES = {capacity.name for capacity in assets.CAPACITIES}
_AT_PORTS = set(assets.VESSELS) | {
    name for name, asset in assets.ASSETS.items() if asset.at in (At.PORT, At.STATION)
}
_AT_ANY_PLACE = {
    name for name, asset in assets.ASSETS.items() if asset.at in (At.TARGET, At.LOCATION)
}


class FogView(View):
    """A view of the current turn. What `secret_of` keeps secret is left to the caller."""

    def __init__(self, board: Board, known: KnownNames) -> None:
        self._board, self._sight = board, known.sight
        self._ports, self._ships = known.ports, known.ships
        self._named = known.ships.named()

    def setup(self, setup: Setup) -> Setup:
        tables = dict(setup.tables)
        for kind in tables:
            if issubclass(kind, NationRow):
                tables[kind] = [self._nation(row) for row in setup.rows(NationRow)]
            elif issubclass(kind, PortRow):
                called = ((row, self.place(row.name)) for row in setup.rows(PortRow))
                tables[kind] = [replace(row, name=name) for row, name in called if name]
            elif issubclass(kind, ShipRow):
                tables[kind] = list(self._ship_rows(setup))
            elif issubclass(kind, HoldingRow):
                tables[kind] = self._holdings(setup)
        return Setup(tables)

    def entry(self, entry: E) -> E | None:
        named, sight = self._board.named.get(entry, {}), self._sight
        concerned = self._board.concerned.get(entry, set())
        names = {header: self._called(thing) for header, thing in named.items()}
        if isinstance(entry, ConvoyEvent):
            is_told = entry.nation in sight.friends or set() < concerned <= sight.balances
            return entry if is_told else None
        if isinstance(entry, Seize) and concerned & sight.friends:  # Its loser may not see it now.
            names["Item"] = names["Item"] or self._board.tags.plain(named["Item"].name)
        elif isinstance(entry, Relocate) and "Where" in named:
            # The board's own ship would show a seizure on this turn, which is still secret.
            if not sight.sees_ship(self._ships.owner(named["Item"].name), named["Where"].name):
                return None
        elif isinstance(entry, Adjust):
            where = named["Where"].name if "Where" in named else entry.where
            if not self._sees_holding(entry.nation, entry.item, where):
                return None
        if None in names.values():
            return None
        columns = columns_of(type(entry)).items()
        changes: dict[str, Any] = {f: names[c.header] for f, c in columns if c.header in names}
        return replace(entry, **changes)

    def happening(self, happening: Happening) -> Happening | None:
        where, item = happening.where and self.place(happening.where), happening.item or ""
        if happening.where and not where:
            return None
        told = happening._replace(where=where)
        if happening.deed is Deed.CAPTURED:
            return told
        if happening.nation in self._sight.friends or item in self._named:
            return told._replace(item=happening.item and self._retold(happening.deed, item))
        if item in self._ships.sighted:
            return told._replace(item=self._ships.sighted[item], is_named=False)
        return None

    def place(self, name: str) -> str | None:
        return self._ports.called.get(name)

    def shows_balances(self, nation: str) -> bool:
        return nation in self._sight.balances

    def _retold(self, deed: Deed, item: str) -> str:
        """Return the news' words for a ship, or a damaged area of one, with the nation's name."""
        area, of, name = item.partition(" of ") if deed is Deed.DAMAGED else ("", "", item)
        called = deed is not Deed.TOLD and self._ships.called(name)
        return f"{area}{of}{called or self._board.tags.removed_from(name)}"

    def _called(self, thing: Port | Ship) -> str | None:
        return self.place(thing.name) if isinstance(thing, Port) else self._ships.called(thing.name)

    def _nation(self, row: NationRow) -> Row:
        return row if self.shows_balances(row.name) else row.without_balances()

    def _ship_rows(self, setup: Setup) -> Iterator[ShipRow]:
        rows = {row.name: row for row in setup.rows(ShipRow)}
        for ship in self._ships.listed:
            row = ship_row(ship, rows.get(self._ships.in_master(ship) or ""))
            port = ship.port and self.place(ship.port)
            yield replace(row, name=ship.name, port=port, first_owner=None)

    def _holdings(self, setup: Setup) -> list[HoldingRow]:
        """Return the rows that can be seen, sorted so that their sequence tells nothing."""
        rows = []
        for row in setup.rows(HoldingRow):
            real, called = self._where(row)
            if self._sees_holding(row.nation, row.item, real) and bool(called) == bool(row.where):
                rows.append(replace(row, where=called))
        rank = {nation: at for at, nation in enumerate(self._board.countries)}
        return sorted(rows, key=lambda r: (rank[r.nation], r.where or "", r.item, r.name or ""))

    def _where(self, row: HoldingRow) -> tuple[str | None, str | None]:
        """Return the master's name for a holding's Where, and the nation's, if it has one."""
        if row.where and row.item in _OF_SHIPS:
            return row.where, self._ships.called(row.where)
        if row.where and row.item in _AT_PORTS:
            port = self._board.find_port(row, row.where)
            return (port.name, self.place(port.name)) if port else (None, None)
        if row.where and row.item in _AT_ANY_PLACE:
            return row.where, self.place(row.where) or self._board.tags.plain(row.where)
        return row.where, row.where

    def _sees_holding(self, nation: str, item: str, where: str | None) -> bool:
        """Return False if the fog hides a holding, even where its port or ship is known."""
        sight = self._sight
        if nation in sight.friends or item in (assets.WAR, *_CAPACITIES, *_OF_SHIPS):
            return True
        if item in _CONVOYS:
            return nation in sight.balances
        return item not in assets.VESSELS and sight.sees_bases(where)

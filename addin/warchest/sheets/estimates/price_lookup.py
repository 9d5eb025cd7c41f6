"""One nation's price list: what the rules quoted, under the keys that the formulas look up.

An order's key is its Order, Item, Where, From and Name, each followed by a separator. The formulas
try the whole key, then the key without Name, then Order and Item, then Order alone.

An item that costs the same in many places has one row, which names a set of places. Each place in
the set has a row too, keyed by the set's name, Where and From. Items share equal sets.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from warchest.sheets.check import Verdict
from warchest.sheets.model.grid import DateValue
from warchest.sheets.model.record_cells import Record, cells_of
from warchest.sheets.parse.cells import as_text
from warchest.sheets.parse.tables import Line, SheetTable
from warchest_rules.collect import grouped
from warchest_rules.engine.treasury import PURCHASES
from warchest_rules.mechanics.menus import net_costs
from warchest_rules.model.offers import Menu, Offer, Pool, Quote
from warchest_rules.model.records import Counted, Lock, Order
from warchest_rules.model.transfers import Expect, Transfer

SEPARATORS = {"Order": "|i|", "Item": "|w|", "Where": "|f|", "From": "|n|", "Name": "|q|"}
EARLIER = "|earlier|"
"""Stands in the key of a row of a past turn, and is that row's tag."""
# The last three would be wildcards to MATCH.
_REPLACED = {" ": "", "\u00a0": "", "~": "|t|", "*": "|s|", "?": "|m|"}
_NO_PLACES = "nowhere"
"""The name of an empty set of places. An order whose row names it is not recognised."""


@lru_cache(maxsize=4096, typed=True)
def as_key(value: object) -> str:
    """Return a cell's value as it stands in a key: in lower case, without spaces or wildcards."""
    number = value.serial if isinstance(value, DateValue) else value
    text = as_text(number) if isinstance(number, int | float) else str(number or "")
    return text.lower().translate(str.maketrans(_REPLACED))


def as_key_formula(expression: str) -> str:
    """Return a formula that does what `as_key` does."""
    for old, new in _REPLACED.items():
        expression = f'SUBSTITUTE({expression},"{old}","{new}")'
    return f"LOWER({expression})"


def tag(what: str | Pool) -> str:
    """Return the tag of an item, a place or a pool, such as `[fighter]`."""
    return f"[{as_key(f'{what.kind}:{what.place}' if isinstance(what, Pool) else what)}]"


class _Keys(NamedTuple):
    """An order's key, cut off after each of its cells."""

    to_order: str
    to_item: str
    to_where: str
    to_from: str
    whole: str

    @classmethod
    def of(cls, cells: Mapping[str, object]) -> "_Keys":
        return cls(*accumulate([as_key(cells.get(h)) + end for h, end in SEPARATORS.items()]))

    @property
    def place(self) -> str:
        """The part for Where and From."""
        return self.to_from.removeprefix(self.to_item)


@dataclass
class PriceRow:
    """One row of the price list."""

    cost: Mapping[str, int | Fraction] = field(default_factory=dict)
    places: str | None = None
    """The name of the set that the order's place must be in."""
    pool: Pool | None = None
    share: Fraction = Fraction(1)
    """How much of the pool's room one unit uses."""
    affects: tuple[str, ...] = ()
    """The tags of what has no known price or room while the Qty ordered is not `checked_qty`."""
    checked_qty: int = 0
    offer: Offer | None = None
    limits: tuple[Pool, ...] = ()
    """The pools of which each one bought uses 1, whatever its place."""


class PriceLookup:
    """One nation's price list, in `rows` by key."""

    def __init__(
        self,
        verdict: Verdict,
        menu: Menu | None = None,
        quotes: Iterable[Quote] = (),
        why_empty: str = "",
    ) -> None:
        self._verdict, self.why_empty = verdict, why_empty
        menu = menu or Menu(())
        free: tuple[type[Order], ...] = (*menu.free, Lock)
        self.rows = {_Keys.of({"Order": kind.verb}).to_order: PriceRow() for kind in free}
        self.pools, self._offers = menu.pools, menu.offers
        self.refused: set[str] = set()
        """The keys of the offers that would change prices, but that the rules do not allow."""
        self.knows_room = True
        self._place_sets: dict[object, str] = {}
        priced = [(quote, self._cells(quote.offer.order)) for quote in quotes]
        priced += [
            (quote, cells | {"Item": short})
            for item, short in menu.short_names
            if verdict.vocabularies.meanings(short) == {item}
            for quote, cells in priced
            if cells.get("Item") == item and as_key(short) != as_key(item)
        ]
        spelt = [(quote, cells, _Keys.of(cells)) for quote, cells in priced]
        for item_key, of_item in grouped(spelt, lambda each: each[2].to_item).items():
            self._add_item(item_key, of_item)

    def _cells(self, order: Order) -> Record:
        """Return an order's cells in their standard spelling."""
        return {"Order": order.verb, **cells_of(order, self._verdict.game.calendar)}

    def _add_item(self, item_key: str, quotes: Sequence[tuple[Quote, Record, _Keys]]) -> None:
        """Add the quotes that share one Order and Item."""
        usual_cost, places = quotes[0][0].cost, {}
        for (offer, cost), cells, keys in quotes:
            affects = tuple(dict.fromkeys(map(tag, offer.alters)))
            row = PriceRow(cost, None, offer.pool, offer.share, affects, 0, offer, offer.limits)
            is_gift = isinstance(offer.order, Transfer | Expect)
            if offer.anywhere:
                self.rows[item_key] = row
                if offer.needs_where:
                    without_where = _Keys.of({**cells, "Where": None})
                    self.rows[without_where.to_from] = PriceRow(places=_NO_PLACES)
            elif "Name" in cells:
                self.rows[keys.whole] = row
            elif affects or offer.is_single or cost != usual_cost or is_gift:
                self.rows[keys.to_from] = row
            else:
                places[keys.place] = offer.pool, offer.share
        if places:
            name = self._place_sets.setdefault(tuple(places.items()), f"{len(self._place_sets)}|")
            self.rows[item_key] = PriceRow(usual_cost, name, limits=quotes[0][0].offer.limits)
            for place, (pool, share) in places.items():
                self.rows[name + place] = PriceRow(pool=pool, share=share)

    def _find(self, keys: _Keys) -> tuple[PriceRow, PriceRow] | tuple[None, None]:
        """Return the rows for an order's price and for its place, as the formulas find them."""
        tried = (keys.whole, keys.to_from, keys.to_item, keys.to_order)
        price = next((self.rows[key] for key in tried if key in self.rows), None)
        place = self.rows.get(price.places + keys.place) if price and price.places else price
        return (price, place) if price and place else (None, None)

    def add_typed_rows(self, table: SheetTable, rows: range) -> None:
        """Add this turn's orders, and whatever else stands in `rows` of the nation's sheet."""
        log, lines = self._verdict.log, {line.origin: line for line in table.lines}
        orders = (order for order in log.orders if order.turn == log.turn)
        self._add_orders([(lines[o.origin], o) for o in orders if o.origin in lines])
        for origin, cells, _ in (line for line in table.lines if line.origin.row in rows):
            entry, qty = self._verdict.entry_rows.get(origin), as_key(cells.get("Qty"))
            if entry and entry.turn is not None and entry.turn < log.turn and qty != "0":
                # A row of an earlier turn is listed so that the formulas notice if it changes.
                key = as_key(cells.get("Turn")) + EARLIER + _Keys.of(cells).whole + qty
                self.rows.setdefault(key, PriceRow(affects=(EARLIER,))).checked_qty += 1
            elif entry is None and cells.keys() & {"Order", "Item"}:
                # A row that is no order, such as a total, costs nothing.
                self.rows.setdefault(_Keys.of(cells).whole, PriceRow())

    def add_unrecognised(self) -> None:
        """Add rows that price nothing, but tell of what kind an unlisted order is."""
        quoted = {row.offer.order for row in self.rows.values() if row.offer}
        resources = set(self._verdict.game.resources)
        for offer in self._offers:
            if resources.intersection(offer.alters) and offer.order not in quoted:
                key = _Keys.of(self._cells(offer.order)).to_item
                self.rows.setdefault(key, PriceRow(places=_NO_PLACES))
                self.refused.add(key)
        for verb in dict.fromkeys(offer.order.verb for offer in self._offers):
            self.rows.setdefault(_Keys.of({"Order": verb}).to_order, PriceRow(places=_NO_PLACES))

    def _add_orders(self, orders: Sequence[tuple[Line, Order]]) -> None:
        """Add this turn's orders: their quantities, their spellings, and prices without a quote."""
        costs = net_costs(self._verdict.results, (order for _, order in orders))
        typed_tags: dict[str, set[str]] = {}
        for line, order in orders:
            cells, typed = self._cells(order), _Keys.of(line.cells)
            qty = order.qty if isinstance(order, Counted) else 1
            for header in cells.keys() & line.cells.keys() & {"Item", "Where"}:
                as_typed = tag(as_key(line.cells[header]))
                typed_tags.setdefault(tag(str(cells[header])), set()).add(as_typed)
            own_tags = tuple(tag(str(cells[h])) for h in ("Item", "Where", "Name") if h in cells)
            price, place = self._find(_Keys.of(cells))
            is_new_spelling = self._find(typed)[0] is None
            if price and price.cost and qty and order.origin not in costs:
                # The rules refused an order that has a quote.
                self.rows[typed.whole] = PriceRow(places=_NO_PLACES)
            elif (
                price and price.offer and price.offer.anywhere and cells.keys() & {"Where", "Name"}
            ):
                # Other orders may depend on the place or the name that this one gives.
                row = replace(price, affects=(*price.affects, *own_tags), checked_qty=0)
                self.rows.setdefault(typed.whole, row)
            elif price and place and is_new_spelling:
                row = replace(price, places=None, pool=place.pool, share=place.share)
                self.rows[typed.whole] = replace(row, checked_qty=0)
            elif not price and order.origin in costs and qty and is_new_spelling:
                # The rules charged for an order that has no quote.
                each = {name: Fraction(n, qty) for name, n in costs[order.origin].items()}
                self.rows[typed.whole] = PriceRow(each, affects=own_tags)
                is_free = not any(each.values()) and order.verb not in PURCHASES
                self.knows_room = self.knows_room and is_free
            if found := self._find(typed)[0]:
                found.checked_qty += qty
        for row in self.rows.values():
            others = (other for name in row.affects for other in sorted(typed_tags.get(name, ())))
            row.affects = tuple(dict.fromkeys([*row.affects, *others]))

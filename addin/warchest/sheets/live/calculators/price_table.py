"""Reading a player's own table of prices."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from warchest.errors import WarchestError
from warchest.sheets.live.calculators.orders import ITEM_HEADERS, Cells
from warchest.sheets.live.functions import cells, filled_rows, read
from warchest.sheets.model.grid import Value
from warchest.sheets.parse.cells import as_text, is_blank, known
from warchest_rules.catalog import games
from warchest_rules.games.flames_and_steel.numbers import infantry_multiplier
from warchest_rules.games.world_in_flames.short_names import short_names_except
from warchest_rules.model.calendar import NUMBERED, Calendar
from warchest_rules.model.columns import Number, Text, TurnName, columns_of
from warchest_rules.text.names import Names, fold, near_miss
from warchest_rules.text.synonyms import TERMS
from warchest_rules.text.wording import quoted

_BUILD_POINTS = Names(["BP", "Second BP"], TERMS)


class PriceTable:
    """The prices in one resource, from a range that has a header row."""

    def __init__(self, table: object, resource: str) -> None:
        filled = filled_rows(table) or [[]]
        header, *body = filled[_header_row(filled, resource) :]
        headers = _texts(header)
        self._column = known(Names(filter(None, headers), TERMS), resource, "column of prices")
        _name_empty_corner(headers, self._column)
        self._headers = Names(filter(None, headers))
        _check_headers(headers, self._column)
        self.item_header = self._headers.find("Item") or next(iter(self._headers))
        records = [dict(zip(headers, row, strict=False)) for row in body]
        names = _texts([record.get(self.item_header) for record in records])
        self.items = Names(filter(None, names), TERMS)
        if _BUILD_POINTS.find(self._column):
            classes = _texts([self._cell(record, "Class") for record in records])
            self.items.update(Names((), short_names_except(Names(filter(None, classes)))))
        self._records: dict[str | None, list[dict[str, Value | None]]] = {}
        for name, record in zip(names, records, strict=True):
            self._records.setdefault(self.items.exactly(name), []).append(record)

    def price(self, typed: str, turn: object) -> Fraction:
        """Return the price of one item on a turn, which may be empty."""
        item = known(self.items, typed, "item")
        own = self._records[item]
        dates = [self._cell(record, "From turn") for record in own]
        calendar = _calendar_of(turn, dates)
        now = read(turn, "turn", TurnName(), None, calendar)
        starts = [read(start, "From turn", TurnName(), 0, calendar) for start in dates]
        if len(set(starts)) < len(starts):
            raise WarchestError(f"The prices have two rows for {item}. Remove one.")
        if now is None and len(own) > 1:
            raise WarchestError(f"The price of {item} changes in mid-game, so give the turn.")
        started = [start for start in starts if now is None or start <= now]
        if not started:
            raise WarchestError(f"{item} has no price before turn {calendar.label(min(starts))}.")
        row, column = own[starts.index(max(started))], self._column
        if is_blank(row.get(column)) and not _has_other_price(row, column, self.item_header):
            raise WarchestError(f"{item} has no price. Fill it in, with 0 if it is free.")

        each: Fraction = read(row.get(column), f"The {column} of {item}", Number(), Fraction())
        kind = read(self._cell(row, "Kind"), "Kind", Text(), item)
        scales = Names(["MP"]).exactly(column) and Names(["infantry"]).find(kind)
        return each * infantry_multiplier(now) if scales and now and calendar is NUMBERED else each

    def _cell(self, record: Mapping[str, Value | None], header: str) -> Value | None:
        return record.get(self._headers.find(header) or header)


def _texts(row: Cells) -> list[str]:
    return [as_text(cell or "") for cell in row]


def _header_row(table: Sequence[Cells], resource: str) -> int:
    """Return the index of the header, which names the resource. Titles may stand above it."""

    def unlike_a_header(index: int) -> tuple[bool, bool, bool]:
        texts = list(filter(None, _texts(table[index])))
        has_number = any(isinstance(cell, int | float) for cell in table[index])
        is_note = has_number and not any(map(Names(ITEM_HEADERS).find, texts))
        return Names(texts, TERMS).find(resource) is None, is_note, len(texts) < 2

    perfect = (index for index in range(len(table)) if not any(unlike_a_header(index)))
    found = next(perfect, None)
    return min(range(len(table)), key=unlike_a_header) if found is None else found


def _name_empty_corner(headers: list[str], column: str) -> None:
    """Call the column before the first price Item, if no header stands to the left of that."""
    first = next(index for index, header in enumerate(headers) if header)
    is_price = headers[first] == column or _resources().find(headers[first])
    if first and is_price and not Names(filter(None, headers)).find("Item"):
        headers[first - 1] = "Item"


def _check_headers(headers: Sequence[str], column: str) -> None:
    names = Names(filter(None, headers))
    for ours in (column, "Item", "Kind", "From turn"):
        if sum(fold(typed) == fold(ours) for typed in headers) > 1:
            raise WarchestError(f"The prices have two columns headed {ours}. Remove one.")
        mistakes = (typed for typed in names if near_miss(typed, ours))
        if names.find(ours) is None and (mistake := next(mistakes, None)):
            raise WarchestError(f"The header {quoted(mistake)} is not read. Did you mean {ours}?")


def _resources() -> Names:
    return Names((name for game in games().values() for name in game.resources), TERMS)


def _has_other_price(row: Mapping[str, Value | None], column: str, item_column: str) -> bool:
    """Return True if a row has a price in another resource, so that its empty `column` is 0.

    Beside a game's resource, only a game's resources are prices. Beside a resource of the
    player's own, so is any number under a header that no game's Prices sheet has.
    """
    resources = _resources()
    records = (t.record for game in games().values() for t in game.tables if t.sheet == "Prices")
    headers = (c.header for record in records for c in columns_of(record).values())
    others = Names([item_column, "Note", *headers])
    return any(
        resources.find(header) or not (resources.find(column) or others.find(header))
        for header, cell in row.items()
        if header and cell is not None and any(map(str.isdigit, as_text(cell)))
    )


def _calendar_of(*turns: object) -> Calendar:
    """Return the calendar of the game whose turns look like these."""
    typed = [as_text(cell) for turn in turns for cell in cells(turn) if cell]
    calendars = [NUMBERED, *(game.calendar for game in games().values())]
    return next((c for c in calendars if typed and c.parse(typed[0]) is not None), NUMBERED)

"""The names of the sheets, and the headers of each kind of table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from warchest_rules.engine.game import Game
from warchest_rules.model import house_rules
from warchest_rules.model.battles import BattleRow
from warchest_rules.model.columns import Column, Row, Series, columns_of
from warchest_rules.text.names import Memo, Names

GAME_SHEET = "Game"
NATIONS_SHEET = "Nations"
EVENTS_SHEET = "Events"
HOLDINGS_SHEET = "Holdings"
POSITION_SHEET = "Position"
NEWS_SHEET = "News"
BATTLES_SHEET = "Battles"
HOUSE_RULES_SHEET = house_rules.SHEET
HOW_TO_SHEET = "Start here"
DROP_DOWNS_SHEET, ESTIMATES_SHEET, LIVE_SHEET = HIDDEN_SHEETS = "Drop-downs", "Estimates", "Live"

NOTE = "Note"
ANNOUNCE = "Announce"
COST = "Cost"
CHECK = "Check"
CHECKED_AS = "Checked as"
ESTIMATE = "Estimate: cost → so far"
ALIASES = {"Where": "To", "Qty": "Quantity"}
_LONGEST_HEADER = 80
_LAST_COLUMNS = {"From turn": 1, "Until turn": 2, "Used": 3}


@dataclass(frozen=True)
class Headers:
    """The headers of one kind of table. It is unreadable without the `essential` ones."""

    inputs: tuple[str, ...]
    essential: tuple[str, ...]
    outputs: tuple[str, ...] = (CHECK,)
    series: Column | None = None
    """Stands for any number of further inputs, whose headers follow a pattern."""
    remarks: tuple[str, ...] = (NOTE,)
    """Columns of free text, which no rule reads."""

    def in_series(self, header: str) -> bool:
        kind = self.series and self.series.kind
        return isinstance(kind, Series) and re.fullmatch(kind.pattern, header) is not None

    def given(self, present: Iterable[str]) -> "Headers":
        """Return these headers, with the series replaced by those that a sheet really has."""
        more = sorted({header for header in present if self.in_series(header)})
        return replace(self, inputs=(*self.inputs, *more)) if more else self

    @property
    def visible(self) -> tuple[str, ...]:
        return (*self.inputs, *self.remarks, *self.outputs)

    @cached_property
    def meant_by(self) -> Memo[str | None]:
        """The header that each text means, if any. Every cell of a table is looked up here."""
        names = Names([*self.visible, CHECKED_AS, ESTIMATE])
        for header in ALIASES.keys() & self.inputs:
            names.add(header, ALIASES[header])

        def find(typed: str) -> str | None:
            text = typed.strip()
            return names.find(text.rstrip(":?*.")) if len(text) <= _LONGEST_HEADER else None

        return Memo(find)


SETTINGS = Headers(("Setting", "Value", "From turn"), essential=("Setting", "Value"))
ORDERS = Headers(
    ("Turn", "Order", "Item", "Qty", "Where", "From", "Name"),
    essential=("Turn", "Order", "Item", "Qty"),
    outputs=(COST, CHECK),
)


def of_events(game: Game) -> Headers:
    common = ("Turn", "Event", "Nation", "Item", "Qty", "Where", "From")
    own = (column.header for event in game.events.values() for column in columns_of(event).values())
    remarks = (NOTE,) if game.format == 1 else (ANNOUNCE, NOTE)
    return Headers(tuple(dict.fromkeys([*common, *own])), ("Turn", "Event"), remarks=remarks)


def of_record(record: type[Row]) -> Headers:
    columns = sorted(columns_of(record).values(), key=lambda c: _LAST_COLUMNS.get(c.header, 0))
    fixed = [column for column in columns if not isinstance(column.kind, Series)]
    return Headers(
        tuple(column.header for column in fixed),
        essential=tuple(column.header for column in fixed if column.essential),
        series=next((column for column in columns if column not in fixed), None),
    )


def of_battles(record: type[BattleRow]) -> Headers:
    own = of_record(record)
    return Headers(("Turn", *own.inputs), ("Turn", *own.essential))

"""The rows of the House rules sheet, which every game has. `engine/house/` plays them."""

from dataclasses import replace
from typing import Any, ClassVar

from warchest_rules.model.columns import (
    Counts,
    OneOf,
    Ref,
    Row,
    Several,
    Text,
    TurnName,
    Whole,
    column,
)
from warchest_rules.model.records import MOST_QTY, NATION, RESOURCE, Dated
from warchest_rules.text.wording import listed

SHEET = "House rules"
VERBS = ("price", "limit", "total limit", "income", "payment", "transfers", "resource")

# The vocabularies that only house rules use. Messages use these words.
FOR_SALE = "unit, purchase, kind or class"
HELD = "place that a nation can hold"

UNITS = " units"
"""After the name of a Kind or Class, it tells that from a unit of the same name."""

_SIGNED = Whole(-MOST_QTY, MOST_QTY)


def _resource() -> Any:
    return column("Resource", Ref(RESOURCE), blank=None)


class HouseRule(Dated):
    """A rule that a group has typed. Each `verb` has a subclass with the columns that it uses."""

    verb: ClassVar[str]
    about: ClassVar[str]
    """What the rule does with each of its cells."""
    rule: str = column("Rule", OneOf(VERBS), "Pick this first.", essential=True)
    nations: tuple[str, ...] = column(
        "Nation", Several(Ref(NATION)), "Blank: every nation, each by itself.", blank=()
    )
    until_turn: int | None = column("Until turn", TurnName(), "Its last turn.", blank=None)
    note: str = ""

    def holds_on(self, turn: int) -> bool:
        has_started = self.from_turn is None or self.from_turn <= turn
        return has_started and (self.until_turn is None or turn <= self.until_turn)

    def is_for(self, nation: str) -> bool:
        return not self.nations or nation in self.nations

    @property
    def place(self) -> str:
        """Such as `House rules row 7`."""
        return f"{SHEET} row {self.origin.row}" if self.origin else SHEET

    @property
    def cited(self) -> str:
        """The row with its Note, as workings and messages name it."""
        return f'{self.place} ("{self.note}")' if self.note else self.place


class AnyRule(HouseRule):
    """All the columns of the sheet. No row is read as this."""

    from_turn: int | None = column("From turn", TurnName(), "Blank: past turns too.", blank=None)
    items: str = column("Item", Text(), "Units, or a Kind or Class.", blank="")
    qty: str = column("Qty", Text(), "+ or -", blank="")
    resource: str = column("Resource", Text(), blank="")
    where: str = column("Where", Text(), "Places to hold, or who receives.", blank="")
    used: str = column("Used", Text(), "Of a total limit, before First turn.", blank="")


class ItemRule(HouseRule):
    """A rule about some things that can be bought."""

    items: tuple[str, ...] = column("Item", Several(Ref(FOR_SALE)))
    units: frozenset[str] = frozenset()
    """Those of `items` that are a unit or a purchase."""
    kinds: frozenset[str] = frozenset()
    """The Kinds or Classes that the others name."""
    left_out: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each Kind or Class that one of `units` is named like, with its units that are not covered."""

    def covers(self, item: str | None, kind: str | None) -> bool:
        return item in self.units or kind in self.kinds

    def items_in_words(self, word: str = "or", of_kind: str = "units") -> str:
        """Return such as `Carrier or air units`."""
        names = (i if i in self.units else f"{i.removesuffix(UNITS)} {of_kind}" for i in self.items)
        return listed(names, word)


class PriceRule(ItemRule):
    verb = "price"
    about = "adds Qty of Resource to the price of each Item. A discount is negative"
    qty: int = column("Qty", _SIGNED)
    resource: str | None = _resource()


class LimitRule(ItemRule):
    verb = "limit"
    about = "lets a nation buy at most Qty of the Items on one turn. 0 forbids them"
    qty: int = column("Qty", Whole(0, MOST_QTY))


class TotalLimitRule(LimitRule):
    verb = "total limit"
    about = "lets a nation buy at most Qty of the Items over all the turns of the rule"
    used: tuple[tuple[str | None, int], ...] = column("Used", Counts(Ref(NATION)), blank=())

    def used_by(self, nation: str) -> int:
        """Return how many a nation had bought before the first turn."""
        return sum(number for name, number in self.used if name in (None, nation))

    def as_seen_by(self, nation: str) -> Row:
        own = tuple(each for each in self.used if each[0] in (None, nation))
        return replace(self, used=own)


class IncomeRule(HouseRule):
    verb = "income"
    about = "adds Qty of Resource to a nation's income, if it holds every place in Where"
    qty: int = column("Qty", _SIGNED)
    resource: str | None = _resource()
    places: tuple[str, ...] = column("Where", Several(Ref(HELD)), blank=())


class PaymentRule(HouseRule):
    verb = "payment"
    about = "makes a nation pay Qty of Resource on each turn, to the one nation in Where"
    qty: int = column("Qty", Whole(1, MOST_QTY))
    resource: str | None = _resource()
    payees: tuple[str, ...] = column("Where", Several(Ref(NATION)))

    @property
    def payee(self) -> str:
        return self.payees[0]


class TransfersRule(HouseRule):
    verb = "transfers"
    about = "lets a nation transfer Resource to the nations in Where, or else to its allies"
    resource: str | None = _resource()
    receivers: tuple[str, ...] = column("Where", Several(Ref(NATION)), blank=())

    @property
    def to_whom(self) -> str:
        return listed(self.receivers, "or") or "its allies"


class ResourceRule(HouseRule):
    verb = "resource"
    about = "makes Item a new resource. Add a column of that name to Nations and to Prices"
    names: tuple[str, ...] = column("Item", Several(Ref(RESOURCE)))


InResource = PriceRule | IncomeRule | PaymentRule | TransfersRule
"""The rules that have a Resource."""

BY_VERB: dict[str, type[HouseRule]] = {
    kind.verb: kind
    for kind in (
        PriceRule,
        LimitRule,
        TotalLimitRule,
        IncomeRule,
        PaymentRule,
        TransfersRule,
        ResourceRule,
    )
}

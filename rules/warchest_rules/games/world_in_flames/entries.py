"""The orders that players give, and the events that the referee records."""

from fractions import Fraction

from warchest_rules.model import records, transfers
from warchest_rules.model.columns import OneOf, Ref, Text, column
from warchest_rules.model.records import NATION, RESOURCE, Counted, Event, quantity
from warchest_rules.text.wording import counted, decimal

from .tables import BONUS, LOAN, PLACE, UNIT
from .vocabulary import INDUSTRY, MARKERS, PRODUCTION_POINTS

LAND = "land"
_GIFTS = "BP (or blank), Resources"


class Build(Counted):
    """An order that spends BP on units, and counts for gearing."""

    unit: str = column("Item", Ref(UNIT), "unit")


class Buy(Build):
    verb = "buy"
    about = "Build units. After their Turns they arrive or, with a Second BP, wait as hulls."
    qty: int = quantity("units")


class Finish(Build):
    verb = "finish"
    since = 2
    about = "Start the second cycle of waiting hulls, for the Second BP given on Prices."
    unit: str = column("Item", Ref(UNIT), "ship")
    qty: int = quantity("hulls")


class Repair(Build):
    verb = "repair"
    since = 2
    about = "Repair damaged ships, each for its BP. They arrive two turns later."
    unit: str = column("Item", Ref(UNIT), "ship")
    qty: int = quantity("ships")


class Transfer(transfers.Transfer):
    about = "Give BP to an ally before either of you spends, or lend it Resources for this turn."
    resource: str | None = column("Item", Ref(RESOURCE, LOAN), _GIFTS, blank=None)


class Expect(transfers.Expect):
    about = "Count on BP or Resources that an ally has promised, until its own orders are known."
    resource: str | None = column("Item", Ref(RESOURCE, LOAN), _GIFTS, blank=None)


class Attack(Event):
    verb = "attack"
    comes_before_orders = True
    about = "A power was attacked. Only land attacks at home, or in Siberia, move its markers."
    nation: str = column("Nation", Ref(NATION), "who was attacked")
    arm: str = column(
        "Item", OneOf((LAND, "air", "naval")), "land (or blank), air, naval", blank=LAND
    )
    where: str | None = column(
        "Where", Text(offers=(PLACE,)), "home (or blank), Siberia, elsewhere", blank=None
    )

    @property
    def news(self) -> str:
        how = {LAND: "by land", "air": "from the air"}.get(self.arm, "from the sea")
        return f"{self.nation} was attacked {how}{f' ({self.where})' if self.where else ''}."


class Production(Event):
    verb = "production"
    comes_before_orders = True
    qty_is_no_count = True
    about = "Fix a power's production points at this number, from this turn on."
    nation: str = column("Nation", Ref(NATION), "whose")
    points: int = quantity("the new total")

    @property
    def news(self) -> str:
        return f"{self.nation}'s production points were set to {self.points}."


class Bonus(Event):
    verb = "bonus"
    comes_before_orders = True
    qty_is_no_count = True
    about = "Add to a power's multiple, from this turn on. Bonuses add up."
    nation: str = column("Nation", Ref(NATION), "whose")
    change: Fraction = column("Qty", BONUS, "+ or -, such as 0.25", blank=Fraction(1))

    @property
    def news(self) -> str:
        how = "fell" if self.change < 0 else "rose"
        return f"{self.nation}'s multiple {how} by {decimal(abs(self.change))}."


class Bombing(Event):
    verb = "bombing"
    qty_is_no_count = True
    since = 2
    comes_before_orders = True
    about = "A power has fewer production points, on this turn alone."
    nation: str = column("Nation", Ref(NATION), "who was bombed")
    points: int = quantity("points lost")

    @property
    def news(self) -> str:
        return f"{self.nation} was bombed, for {counted(self.points, 'production point')}."


class Damaged(Event):
    verb = "damaged"
    since = 2
    comes_before_orders = True
    about = "Ships go to a power's repair pool."
    nation: str = column("Nation", Ref(NATION), "whose")
    unit: str = column("Item", Ref(UNIT), "ship")
    qty: int = quantity("ships")


class Adjust(records.Adjust):
    """An adjustment. Markers and production are public, since every handout has Nations."""

    @property
    def secret_of(self) -> str | None:
        return None if self.item in (*MARKERS, PRODUCTION_POINTS, *INDUSTRY) else self.nation

    @property
    def news(self) -> str | None:
        if self.item not in INDUSTRY or not self.change:
            return None
        how = "rose" if self.change > 0 else "fell"
        return f"{self.nation}'s {self.item} {how} by {abs(self.change)}."

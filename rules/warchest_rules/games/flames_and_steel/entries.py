"""The orders that players give, and the events that the referee records. `about` explains each."""

from typing import Any

from warchest_rules.mechanics import ownership
from warchest_rules.model.columns import OneOf, Ref, Text, column
from warchest_rules.model.records import NATION, Adjust, Counted, Event, JoinSide, Order, quantity

from .tables import (
    FACILITY,
    FACILITY_KINDS,
    ROUTE,
    SEA,
    SHIP,
    TECH_LEVEL,
    TERRITORY,
    UNIT,
    OnBoard,
)


class Research(Counted):
    verb = "research"
    about = "Gain the next level of a technology, such as Fighters 2."
    tech: str = column("Item", Ref(TECH_LEVEL), "technology and level")


class Build(Counted):
    verb = "build"
    about = "Start a new facility at level 1."
    kind: str = column("Item", OneOf(FACILITY_KINDS), "MPC, Rail or NC")
    where: str = column("Where", Ref(TERRITORY), "territory")
    name: str | None = column("Name", Text(), "optional", blank=None)


class Upgrade(Counted):
    verb = "upgrade"
    about = "Raise a facility's level."
    facility: str = column("Item", Text(offers=(FACILITY,)), "IC, MPC, Rail, NC, or its name")
    qty: int = quantity("levels")
    where: str = column("Where", Ref(TERRITORY), "territory")
    name: str | None = column("Name", Text(), "which IC", blank=None)


class Convert(Counted):
    verb = "convert"
    about = "Turn old units into new ones, where a technology allows it."
    unit: str = column("Item", Ref(UNIT), "new unit")
    qty: int = quantity("units")
    old_unit: str = column("From", Ref(UNIT), "old unit")


class UnitOrder(Counted):
    """The columns of the buy and place orders."""

    unit: str = column("Item", Ref(UNIT), "unit")
    qty: int = quantity("units")
    where: str | None = column("Where", Ref(TERRITORY, SEA), "territory or sea zone", blank=None)
    builder: str | None = column("From", Ref(TERRITORY), "optional: who builds it", blank=None)


class Buy(UnitOrder):
    verb = "buy"
    about = "Buy units and place them. Leave Where empty to place them after combat."


class Place(UnitOrder):
    verb = "place"
    about = "Place units that were bought without a Where."
    open_after_lock = True
    where: str = column("Where", Ref(TERRITORY, SEA), "territory or sea zone")


class Deck(Counted):
    verb = "deck"
    since = 2
    about = "Your existing carriers have empty places on this turn. It counts on trust."
    open_after_lock = True
    qty: int = quantity("empty places")
    where: str = column("Where", Ref(SEA), "sea zone")


class Starve(Order):
    verb = "starve"
    about = "Choose the territory that starves if a route has no transport this turn."
    open_after_lock = True
    route: str = column("Item", Ref(ROUTE), "route")
    where: str = column("Where", Ref(TERRITORY), "territory")


def _during() -> Any:
    return column("During", Ref(NATION), "optional: in whose turn", blank=None)


class Capture(ownership.Capture):
    """A capture, which may happen during another nation's turn."""

    where: str = column("Where", Ref(TERRITORY), "territory")
    during: str | None = _during()


class Damage(Event):
    verb = "damage"
    about = "A facility loses levels."
    nation: str | None = column("Nation", Ref(NATION), "the attacker", blank=None)
    facility: str = column("Item", Text(offers=(FACILITY,)), "IC, MPC, Rail, NC, or its name")
    levels: int = quantity("levels")
    where: str = column("Where", Ref(TERRITORY), "territory")
    during: str | None = _during()


class Destroy(Event):
    verb = "destroy"
    since = 2
    about = "A facility is gone for good, whatever its level."
    nation: str | None = column("Nation", Ref(NATION), "the attacker", blank=None)
    facility: str = column("Item", Text(offers=(FACILITY,)), "IC, MPC, Rail, NC, or its name")
    where: str = column("Where", Ref(TERRITORY), "territory")
    during: str | None = _during()


class Ships(Event):
    verb = "ships"
    about = "A nation has ships in a sea zone on this turn. Enemy warships block new ships."
    nation: str = column("Nation", Ref(NATION), "whose")
    unit: str = column("Item", Ref(SHIP), "type of ship")
    qty: int = quantity("ships")
    where: str = column("Where", Ref(SEA), "sea zone")
    during: str | None = _during()


class FreeDeck(Event):
    verb = "free deck"
    about = "A nation's existing carriers have empty places on this turn. It replaces deck orders."
    nation: str = column("Nation", Ref(NATION), "whose")
    places: int = quantity("places")
    where: str = column("Where", Ref(SEA), "sea zone")
    during: str | None = _during()


class NoTransport(Event):
    verb = "no transport"
    about = "A route had no transport on this turn, so its area starves."
    nation: str = column("Nation", Ref(NATION), "whose")
    route: str = column("Item", Ref(ROUTE), "route")

    @property
    def secret_of(self) -> str | None:
        """Its nation, since it is an error without that nation's starve order."""
        return self.nation

    @property
    def news(self) -> str:
        return f"Your route {self.route} had no transport."


class AdjustOnBoard(Adjust):
    """An adjustment, which may also change a territory or a facility."""

    @property
    def secret_of(self) -> str | None:
        """Its nation, unless it changes a territory, which matters to whoever takes it."""
        return None if self.where and isinstance(self.item, OnBoard) else self.nation


class JoinSideDuring(JoinSide):
    """A change of sides, which may wait until one nation's turn begins."""

    during: str | None = _during()

    @property
    def at_start_of_turn(self) -> bool:
        return self.during is None


ORDERS = (Buy, Place, Research, Build, Upgrade, Convert, Deck, Starve)
EVENTS = (Capture, Damage, Destroy, Ships, FreeDeck, NoTransport, JoinSideDuring, AdjustOnBoard)

"""The orders that players give, and the events that the referee records."""

from typing import Any

from warchest_rules.mechanics import ownership
from warchest_rules.model import records, transfers
from warchest_rules.model.columns import Ref, Text, Whole, column
from warchest_rules.model.records import NATION, RESOURCE, Counted, Event, quantity
from warchest_rules.text.names import Names
from warchest_rules.text.wording import counted

from .assets import BASE_OF, is_public
from .numbers import DAMAGE_AREAS
from .tables import AIRCRAFT, ANYWHERE, PORT, PURCHASE, SHIP

REFEREE = "the referee"
"""The owner of a secret that is no nation's, so that no handout has it."""
AIRCRAFT_NAMES = Names(aircraft.name for aircraft in BASE_OF)


def _ship() -> Any:
    """Return the column that names a ship. It is text, since orders can add new ships."""
    return column("Item", Text(offers=(SHIP,)), "ship")


class Basing(Counted):
    """An order with a cell that it does not use for a ship."""

    ignored: str | None = None
    """What was typed in that cell. It is kept out of its column, and so out of a lock."""

    def _ignore(self, name: str) -> None:
        if (typed := getattr(self, name)) is not None:
            object.__setattr__(self, "ignored", typed)
            object.__setattr__(self, name, None)


class Buy(Counted):
    verb = "buy"
    about = "Spend RP on one of the 48 purchases. The Prices sheet says what each needs."
    item: str = column("Item", Ref(PURCHASE), "purchase")
    qty: int = quantity("how many")
    where: str | None = column("Where", ANYWHERE, "its ship, port or target", blank=None)
    name: str | None = column("Name", Text(), "new vessel, or battery", blank=None)


class Mothball(Counted):
    verb = "mothball"
    about = "Take a ship out of service and gain its crew, at no cost."
    ship: str = _ship()


class Operate(Basing):
    verb = "operate"
    about = "Use a ship this turn, or all that are free, from a port that you control."
    ship: str | None = column("Item", Text(offers=(SHIP,)), "ship, or empty for all", blank=None)
    port: str | None = column("Where", Text(offers=(PORT,)), "for all: the port", blank=None)

    def __post_init__(self) -> None:
        if self.ship:
            self._ignore("port")


class Rebase(Basing):
    verb = "rebase"
    about = "Send your ship or aircraft to another port, for next turn. No port: the reserve."
    ship: str = column("Item", Text(offers=(SHIP, AIRCRAFT)), "ship or aircraft")
    qty: int = quantity("how many aircraft")
    port: str | None = column("Where", Text(offers=(PORT,)), "the new port", blank=None)
    start: str | None = column("From", Text(offers=(PORT,)), "the aircraft's port", blank=None)

    def __post_init__(self) -> None:
        if not AIRCRAFT_NAMES.find(self.ship):
            self._ignore("start")


class Expect(transfers.Expect):
    about = "Count on points or a port that an ally has promised, until its own orders are known."
    resource: str | None = column(
        "Item", Text(offers=(RESOURCE, PORT), spelt_as=RESOURCE), "optional: a port", blank=None
    )


class ConvertCrew(Counted):
    verb = "convert crew"
    about = "Turn five crew into an infantry division, at no cost."
    qty: int = quantity("divisions")


class Cede(Counted):
    verb = "cede"
    about = "Give an ally control of a port, from this turn on."
    port: str = column("Item", Text(offers=(PORT,)), "port")
    ally: str = column("Where", Ref(NATION), "the ally")

    @property
    def addressee(self) -> str:
        return self.ally


class War(Event):
    verb = "war"
    comes_before_orders = True
    about = "It is wartime for all, from this turn on."
    news = "War has broken out."


class AtSea(Event):
    """An event that follows the turn's orders. It is secret, since it may reveal them."""

    @property
    def secret_of(self) -> str:
        return REFEREE


class ConvoyEvent(AtSea):
    """The end of a convoy's voyage. Only its buyer's handout shows it."""

    news_is_public = True  # Without fog, the next handouts show every convoy at sea.
    nation: str = column("Nation", Ref(NATION), "Russia or Turkey")
    convoys: int = quantity("convoys")
    buyer: str | None = column("From", Ref(NATION), "optional: who bought it", blank=None)

    @property
    def secret_of(self) -> str:
        return self.buyer or REFEREE


class ConvoyArrives(ConvoyEvent):
    verb = "convoy arrives"
    about = "A convoy gets through, and its recipient gains infantry."

    @property
    def news(self) -> str:
        return f"{counted(self.convoys, 'convoy')} reached {self.nation}."


class ConvoyLost(ConvoyEvent):
    verb = "convoy lost"
    about = "A convoy fails to get through."

    @property
    def news(self) -> str:
        return f"{counted(self.convoys, 'convoy')} did not reach {self.nation}."


class Capture(ownership.Capture):
    about = "A nation takes control of a port, with its works."
    item: str | None = column("Item", Text(offers=(PORT,)), blank=None)
    where: str | None = column("Where", Text(offers=(PORT,)), "port", blank=None)


class ShipEvent(AtSea):
    """Something that happens to one ship."""

    ship: str = _ship()


class Damage(ShipEvent):
    verb = "damage"
    qty_is_no_count = True
    about = "One area of a ship is damaged, until it is repaired."
    area: int = column("Qty", Whole(DAMAGE_AREAS[0], DAMAGE_AREAS[-1]), "area, 1 to 6", blank=1)


class Sunk(ShipEvent):
    verb = "sunk"
    about = "A ship is lost."


class Relocate(ShipEvent):
    verb = "relocate"
    since = 2
    about = "A ship ends the turn at another port, whatever its orders were."
    news_is_public = True  # The next handouts show where every ship is.
    port: str = column("Where", Text(offers=(PORT,)), "its new port")

    @property
    def news(self) -> str:
        return f"{self.ship} is now at {self.port}."


class Seize(ShipEvent):
    verb = "seize"
    since = 2
    about = "A nation takes over a ship, with its fittings and its damage."
    news_is_public = True  # The next handouts show who owns every ship.
    nation: str = column("Nation", Ref(NATION), "its new owner")

    @property
    def news(self) -> str:
        return f"{self.nation} seized {self.ship}."


class MineMission(ShipEvent):
    """A ship lays or sweeps minefields."""

    fields: int = quantity("minefields")
    where: str = column("Where", Text(), "location")


class MinesLaid(MineMission):
    verb = "mines laid"
    about = "A minelayer places offensive minefields from its port's stock."


class MinesSwept(MineMission):
    verb = "mines swept"
    about = "A mine warfare ship clears minefields that were laid."
    layer: str = column("From", Ref(NATION), "who laid them")


class Adjust(records.Adjust):
    """An adjustment that may name a port, a ship or a target, and a battery."""

    where: str | None = column("Where", ANYWHERE, "its port, ship or target", blank=None)
    name: str | None = column("Name", Text(), "battery", blank=None)

    @property
    def secret_of(self) -> str | None:
        return None if is_public(self.item, self.where) else self.nation

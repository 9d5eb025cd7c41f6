"""The rows of the setup sheets, and the rulings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from warchest_rules.mechanics.upgrading import StricterRulings
from warchest_rules.model.columns import (
    Declares,
    OneOf,
    Ref,
    Row,
    Several,
    Text,
    TurnName,
    Whole,
    YesNo,
    by_resource,
    column,
)
from warchest_rules.model.records import (
    NATION,
    SIDE,
    Holding,
    Nation,
    Priced,
    balance_column,
    cost_column,
)

from .assets import ACTIVE, STATUSES, is_public
from .nations import rulebook_side

PORT = "port"
SHIP = "ship"
AIRCRAFT = "aircraft"
SHIP_TYPE = "ship type"
BATTERY = "battery"
OFFICE = "office"
PURCHASE = "purchase"
ANYWHERE = Text(offers=(PORT, SHIP, OFFICE))

# Orders that use up more than there is leave a debt, which an opening position may hold.
_DEBT_OR_MORE = Whole(least=-Whole().most)
_BALANCE = Whole(least=-Whole().most, may_be_hidden=True)
_COUNT = Whole(may_be_hidden=True)


class NationRow(Nation):
    """A row of Nations. An empty Side is filled in from the rulebook."""

    side: str | None = column(
        "Side",
        Declares(SIDE, repeated=True),
        "Nations of one side are allies. Blank: by the rulebook.",
        blank=None,
    )
    balances: Mapping[str, int] = by_resource(
        balance_column("RP", "Carried into the first turn, before its income.")
    )
    crew: int = column("Crew", _BALANCE, "Spare naval crews.", blank=0)
    infantry: int = column("Infantry", _BALANCE, "Infantry divisions.", blank=0)
    industries: int = column("Industries", _COUNT, "Each adds 1 RP a turn.", blank=0)
    academies: int = column("Academies", _COUNT, "Each adds 1 crew a turn.", blank=0)
    income: int | None = column(
        "Income", Whole(), "RP a turn, before industries. Blank: by the rulebook.", blank=None
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "side", self.side or rulebook_side(self.name, self.income))


class PortRow(Row):
    """A row of Ports."""

    name: str = column("Port", Declares(PORT), essential=True)
    nation: str = column("Nation", Ref(NATION), "Whose port it is by right.")
    controller: str | None = column("Controller", Ref(NATION), "Blank: its nation.", blank=None)
    size: str | None = column("Size", OneOf(("major", "minor")), blank=None)
    capital: int | None = column(
        "Capital", Whole(), "Places for capital ships. Blank: by the rulebook.", blank=None
    )
    light: int | None = column(
        "Light", _DEBT_OR_MORE, "Places for light ships. Blank: by the rulebook.", blank=None
    )
    is_new: bool | None = column(
        "Built in play", YesNo(), "yes: Fog of war hides it from enemies.", blank=None, since=2
    )

    def as_seen_by(self, nation: str) -> "PortRow":
        """A handout has only the ports that its nation sees, and so needs no Built in play."""
        return replace(self, is_new=None)


class ShipRow(Row):
    """A row of Ships: one ship, or several alike with consecutive numbers."""

    name: str = column("Ship", Declares(SHIP), essential=True)
    nation: str = column("Nation", Ref(NATION), "Its owner.")
    type: str = column("Type", Text(offers=(SHIP_TYPE,)), "DN, BC, BB and AC are capital ships.")
    port: str | None = column("Port", Ref(PORT), "Where it is.", blank=None)
    status: str = column("Status", OneOf(STATUSES), "Blank: active.", blank=ACTIVE)
    turns_left: int | None = column(
        "Turns left", Whole(), "Of construction, if building.", blank=None
    )
    batteries: tuple[str, ...] = column(
        "Batteries",
        Several(Declares(BATTERY)),
        "Optional: its gun sizes, largest first, separated by semicolons.",
        blank=(),
    )
    sisters: int | None = column(
        "Sisters",
        Whole(),
        "Optional: so many more like it, numbered on. TB 1 with 2 sisters is TB 1 to TB 3.",
        blank=None,
    )
    first_owner: str | None = column(
        "First owner", Ref(NATION), "Optional: who first had a seized ship.", blank=None, since=2
    )

    def as_seen_by(self, nation: str) -> "ShipRow":
        """A handout's names tell its ships apart, and so it needs no First owner."""
        return replace(self, first_owner=None) if self.first_owner else self


class PriceRow(Priced):
    """A row of Prices, which replaces the rulebook's price of a purchase."""

    name: str = column("Item", Ref(PURCHASE), essential=True)
    cost: Mapping[str, int | None] = by_resource(cost_column("RP"))


class HoldingRow(Holding):
    """A row of Holdings."""

    where: str | None = column("Where", ANYWHERE, "Its port, ship or target.", blank=None)
    due: int | None = column("Due", TurnName(), "Not used in this game.", blank=None)
    name: str | None = column("Name", Text(), "For fire control, the battery.", blank=None)

    @property
    def change(self) -> int:
        """The Qty, under the name that it has in an adjust event."""
        return self.qty

    @property
    def secret_of(self) -> str | None:
        return None if is_public(self.item, self.where) else self.nation


class Rulings(Row, StricterRulings):
    """The settings of the Game sheet."""

    in_format_1: ClassVar[Mapping[str, object]] = {"strict_port_control": False}

    carry_over: bool = column("Carry over RP", YesNo(), "Is unspent RP kept?", blank=True)
    reactivation_needs_crew: bool = column(
        "Reactivation needs crew",
        YesNo(),
        "Does taking a ship out of mothballs use up a crew?",
        blank=False,
    )
    captures_count_at_once: bool = column(
        "Captures count at once",
        YesNo(),
        "yes: a capture comes before that turn's orders. no: after them.",
        blank=False,
    )
    strict_port_control: bool = column(
        "Strict port control",
        YesNo(),
        "yes: a port's controller limits others' ships and aircraft there. no: only warnings.",
        blank=True,
        since=2,
    )
    fog_of_war: bool = column(
        "Fog of war",
        YesNo(),
        "yes: a handout shows an enemy's forces and balances only where it has a spy ring.",
        blank=False,
        since=2,
    )

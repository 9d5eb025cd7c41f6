"""The columns of the setup sheets, with one class for each sheet, and the rulings."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cached_property

from warchest_rules.mechanics.ownership import NEUTRAL, OWNER
from warchest_rules.mechanics.upgrading import ChangedBlanks
from warchest_rules.model.columns import (
    Declares,
    OneOf,
    Ref,
    Row,
    Several,
    Text,
    Whole,
    YesNo,
    by_resource,
    column,
    columns_of,
)
from warchest_rules.model.records import NATION, Dated, Nation, Priced, balance_column, cost_column
from warchest_rules.text.names import Names, words_of

from . import numbers

# The vocabularies of names. Messages use these words.
TERRITORY = "territory"
SEA = "sea zone"
REGION = "region"
FACILITY = "facility"
UNIT = "unit"
SHIP = "ship"
TECH = "technology"
TECH_LEVEL = "technology level"
ROUTE = "starvation route"

RESOURCES = ("PU", "MP", "EU")
FACILITY_KINDS = ("IC", "MPC", "Rail", "NC")
PU_VALUE = "PU value"

_TRANSPORTS = Names([numbers.TRANSPORT])


def is_called_transport(name: str) -> bool:
    return _TRANSPORTS.find(name) is not None


class OnBoard(str):
    """A name in an adjust event that means something on the public board, such as a facility."""


class NationRow(Nation):
    """A nation, with its opening balances."""

    balances: Mapping[str, int] = by_resource(
        balance_column("PU", "Production units to spend on the first turn."),
        balance_column("MP", "Manpower points to spend on the first turn."),
        balance_column("EU", "EU to spend on the first turn."),
    )


class MapRow(Row):
    """A territory on the first turn."""

    name: str = column("Territory", Declares(TERRITORY), essential=True)
    owner: str = column(
        "Owner", Ref(OWNER), "Who holds it on the first turn. Blank: neutral.", blank=NEUTRAL
    )
    original_owner: str | None = column(
        "Original owner",
        Ref(OWNER),
        "Only this nation collects its MP. Blank: the owner.",
        blank=None,
    )
    pu: int = column("PU", Whole(), "Its PU value, after any starvation so far.", blank=0)
    mp: int = column("MP", Whole(), "The MP it yields each turn.", blank=0)
    seas: tuple[str, ...] = column(
        "Seas",
        Several(Declares(SEA, repeated=True)),
        "The sea zones it touches, separated by semicolons.",
        blank=(),
    )
    regions: tuple[str, ...] = column(
        "Region", Several(Declares(REGION, repeated=True)), "Used by starvation.", blank=()
    )


class FacilityRow(Row):
    """A facility on the first turn."""

    territory: str = column("Territory", Ref(TERRITORY), "For rail, the hub.", essential=True)
    kind: str = column("Facility", OneOf(FACILITY_KINDS), essential=True)
    level: int = column("Level", Whole(), "An IC runs from 0 to 10.", blank=0)
    name: str | None = column(
        "Name", Text(), "Tells apart several ICs in one territory.", blank=None
    )
    allowed: bool | None = column(
        "Allowed", YesNo(), "Yes: it may be past level 10, or a second of its kind.", blank=None
    )


class PriceRow(Priced, ChangedBlanks):
    """A type of unit: its price, and where it may be placed."""

    name: str = column("Item", Declares(UNIT), essential=True)
    kind: str = column(
        "Kind",
        OneOf(("infantry", "blockhouse", "land", "air", "sea")),
        "Decides where it is placed.",
    )
    cost: Mapping[str, int | None] = by_resource(
        cost_column("PU"), cost_column("MP", "For infantry, the cost on turn 1.")
    )
    ic_only: bool | None = column("IC only", YesNo(), "Yes: an MPC cannot build it.", blank=None)
    carrier_plane: bool | None = column(
        "Carrier plane", YesNo(), "Yes: it can be placed on a carrier.", blank=None
    )
    deck: int | None = column("Deck", Whole(), "How many planes it carries.", blank=None)
    transport: bool | None = column(
        "Transport",
        YesNo(),
        "Yes: it blocks no sea zone. Blank: yes if transport is in its name.",
        blank=None,
        since=2,
    )
    requires: str | None = column(
        "Requires", Ref(TECH_LEVEL, TECH), "The technology needed to buy it.", blank=None
    )

    @property
    def needs_factory(self) -> bool:
        return self.kind not in ("infantry", "blockhouse")

    @cached_property
    def needs_ic(self) -> bool:
        if self.ic_only is None and self.kind == "sea" and self.deck and not self._is_format_1:
            return True
        return self._is(self.ic_only, numbers.IC_ONLY_UNITS)

    @cached_property
    def is_transport(self) -> bool:
        """Whether it is a ship that blocks no sea zone. In format 1, only Transport itself is."""
        if self.kind != "sea" or self.transport is not None:
            return self.kind == "sea" and bool(self.transport)
        words = () if self._is_format_1 else words_of(self.name).split()
        return any(map(is_called_transport, (self.name, *words)))

    @cached_property
    def lands_on_carrier(self) -> bool:
        return self.kind == "air" and self._is(self.carrier_plane, numbers.CARRIER_PLANES)

    def written_out(self) -> Mapping[str, object]:
        """Return no for each blank that format 2 would read as yes, and this format does not."""
        newest = PriceRow(**{field.name: getattr(self, field.name) for field in fields(self)})
        differs = {
            "ic_only": newest.needs_ic != self.needs_ic,
            "transport": newest.is_transport != self.is_transport,
        }
        return {name: False for name in differs if differs[name]}

    @property
    def _is_format_1(self) -> bool:
        return "transport" not in columns_of(type(self))

    def _is(self, cell: bool | None, in_rulebook: tuple[str, ...]) -> bool:
        """Return a yes-or-no cell. An empty one means yes for the units that the rulebook names."""
        return Names(in_rulebook).find(self.name) is not None if cell is None else cell


class TechRow(Dated):
    """The price of a technology's level, or its effect on one unit, or both."""

    name: str = column("Tech", Declares(TECH, repeated=True), essential=True)
    level: int = column("Level", Whole(least=1), "Blank if it has only one.", blank=1)
    cost: Mapping[str, int | None] = by_resource(
        cost_column("EU", "Its price, paid once however many rows it has.")
    )
    nations: tuple[str, ...] = column(
        "Nation",
        Several(Ref(NATION)),
        "Whose unique technology. Blank: the general tree.",
        blank=(),
    )
    unit: str | None = column(
        "Unit", Ref(UNIT), "The unit it affects. Add a row for each further unit.", blank=None
    )
    unit_cost: Mapping[str, int | None] = by_resource(
        cost_column("PU", "The unit's new PU price. Blank: unchanged.", essential=False),
        cost_column("MP", "The unit's new MP price. Blank: unchanged.", essential=False),
    )
    converts_from: str | None = column(
        "Converts from", Ref(UNIT), "An old unit that may be turned into this one.", blank=None
    )
    conversion_pu: int | None = column(
        "Conversion PU", Whole(), "The cost of converting one.", blank=None
    )

    @property
    def is_priced(self) -> bool:
        return self.cost["EU"] is not None

    @property
    def repriced(self) -> dict[str, int]:
        """The parts of the unit's price that this row changes."""
        return {resource: n for resource, n in self.unit_cost.items() if n is not None}

    def applies_to(self, nation: str) -> bool:
        return not self.nations or nation in self.nations


class ResearchRow(Row):
    """What a nation has of one technology, and how far it may research it."""

    nation: str = column("Nation", Ref(NATION), essential=True)
    tech: str = column("Tech", Ref(TECH), essential=True)
    has: int = column("Has", Whole(), "Its level at the start of the first turn.", blank=0)
    up_to: int | None = column(
        "Up to", Whole(), "The highest level it may research. Blank: all of them.", blank=None
    )


class RouteRow(Row):
    """A supply route that starves an area when it has no transport."""

    name: str = column("Route", Declares(ROUTE), essential=True)
    nation: str = column("Nation", Ref(NATION), "Who must keep a transport on it.")
    area: tuple[str, ...] = column("Area", Several(Ref(REGION)), "The regions that can starve.")
    limit: int = column("Limit", Whole(), "The most starvations it can cause.", blank=0)
    so_far: int = column("So far", Whole(), "Starvations before the first turn.", blank=0)


class Rulings(Row):
    """The settings of the Game sheet, for the points that the rulebook leaves open."""

    mpc_upgrade_cost: str = column(
        "MPC upgrade cost",
        OneOf(("flat", "by level")),
        "flat: 1 EU a step. by level: EU equal to the new level.",
        blank="flat",
    )
    upgrade_new: bool = column(
        "Upgrade new facilities at once",
        YesNo(),
        "May a facility be upgraded on the turn it is built?",
        blank=False,
    )
    use_new: bool = column(
        "Use new facilities at once",
        YesNo(),
        "May a new MPC, or a new MPC level, place units that same turn?",
        blank=True,
    )
    use_captured: bool = column(
        "Use captured facilities at once",
        YesNo(),
        "May an IC or MPC place units on the turn it is captured?",
        blank=False,
    )
    allied_carriers: bool = column(
        "Allied carriers", YesNo(), "May new planes be placed on an ally's carrier?", blank=False
    )
    mpc_income: int = column("MPC income", Whole(), "PU a turn for each MPC level.", blank=0)
    rail_income: int = column("Rail income", Whole(), "PU a turn for each rail level.", blank=0)
    nc_technology: str | None = column(
        "NC technology",
        Ref(TECH_LEVEL, TECH),
        "The technology that nuclear centers need. Blank: nobody builds one.",
        blank=None,
    )
    nc_build_cost: int | None = column(
        "NC build cost", Whole(), "EU for a new nuclear center.", blank=None
    )
    nc_upgrade_cost: int | None = column(
        "NC upgrade cost", Whole(), "EU for each further level.", blank=None
    )

    def cost_rises(self, kind: str) -> bool:
        """Return True if each level of this kind of facility costs more than the one before."""
        return kind == "MPC" and self.mpc_upgrade_cost == "by level"

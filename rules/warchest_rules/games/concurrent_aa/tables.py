"""The columns of the setup sheets, with one class for each sheet, and the rulings."""

from collections.abc import Mapping

from warchest_rules.mechanics.ownership import OWNER
from warchest_rules.mechanics.upgrading import RemembersThePast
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
)
from warchest_rules.model.records import (
    NATION,
    Nation,
    Priced,
    balance_column,
    cost_column,
    quantity,
)

# The vocabularies of names. Messages use these words.
PLACE = "territory or sea zone"
LAND = "land territory"
SEA = "sea zone"
UNIT = "unit"

CREDITS = "Credits"
IC = "IC"


class NationRow(Nation):
    """A nation, with its opening balance and its capital."""

    balances: Mapping[str, int] = by_resource(
        balance_column(CREDITS, "What it has to spend on the first turn.")
    )
    capital: str | None = column(
        "Capital",
        Ref(PLACE),
        "Without it, the nation cannot buy and has no income. Blank: it needs none.",
        blank=None,
        since=2,
    )


class MapRow(Row, RemembersThePast):
    """A territory or a sea zone on the first turn."""

    remembered = "original_owner"
    name: str = column("Territory", Declares(PLACE), essential=True)
    terrain: str | None = column("Type", OneOf(("land", "sea")), blank=None)
    owner: str | None = column(
        "Owner", Ref(OWNER), "Who holds it on the first turn. Blank: nobody.", blank=None
    )
    original_owner: str | None = column(
        "Original owner",
        Ref(OWNER),
        "Who gets it back when an ally takes it in a battle. Blank: the owner.",
        blank=None,
        since=2,
    )
    value: int | None = column(
        "Value", Whole(), "Its income, and its cap on new land units.", blank=None
    )
    neighbours: tuple[str, ...] = column(
        "Neighbours",
        Several(Ref(PLACE)),
        "Separated by semicolons. Naming a border on one side is enough.",
        blank=(),
    )

    @property
    def is_sea(self) -> bool:
        return self.terrain == "sea"


class FacilityRow(Row):
    """An industrial complex on the first turn."""

    territory: str = column("Territory", Ref(LAND), essential=True)
    kind: str = column("Facility", OneOf((IC,)), "An industrial complex.", blank=IC)
    capacity: int | None = column(
        "Capacity",
        Whole(),
        "Its cap on new units. Blank: the territory's value.",
        blank=None,
        since=2,
    )


class PriceRow(Priced):
    """A type of unit: its price, its move and what it carries."""

    name: str = column("Item", Declares(UNIT), essential=True)
    kind: str = column(
        "Kind",
        OneOf(("infantry", "land", "air", "sea", "complex")),
        "Infantry counts half toward the cap, unless Game says no.",
    )
    cost: Mapping[str, int | None] = by_resource(cost_column(CREDITS))
    move: int | None = column("Move", Whole(), "Steps a turn.", blank=None)
    size: int | None = column(
        "Size", Whole(least=1), "The room a land unit takes on a transport.", blank=None
    )
    hold: int | None = column("Hold", Whole(), "The room a ship has for land units.", blank=None)
    deck: int | None = column("Deck", Whole(), "How many planes a ship carries.", blank=None)
    carrier_plane: bool | None = column(
        "Carrier plane", YesNo(), "Yes: it can land on a carrier.", blank=None
    )
    fights: bool | None = column(
        "Fights", YesNo(), "Blank: yes, except for an AA gun.", blank=None, since=2
    )
    capacity: int | None = column(
        "Capacity",
        Whole(),
        "For a complex: its cap on new units. Blank: the territory's value.",
        blank=None,
        since=2,
    )


class ForceRow(Row):
    """A nation's units of one type in one place, on the first turn."""

    nation: str = column("Nation", Ref(NATION), essential=True)
    where: str = column("Where", Ref(PLACE), "A territory or sea zone.", essential=True)
    unit: str = column("Item", Ref(UNIT), essential=True)
    qty: int = quantity("Blank: 1.")
    allowed: bool | None = column(
        "Allowed", YesNo(), "Yes: they are there, even if it is no place for them.", blank=None
    )


class Rulings(Row):
    """The settings of the Game sheet, for the points that the rulebook leaves open."""

    aircraft_count: bool = column(
        "Aircraft count toward the cap",
        YesNo(),
        "Does a new aircraft use up a territory's value, as a new armor does?",
        blank=False,
    )
    ships_count: bool = column(
        "Ships count toward the cap",
        YesNo(),
        "Does a new ship use up room at a complex beside its sea zone?",
        blank=False,
        since=2,
    )
    infantry_is_half: bool = column(
        "Infantry counts half",
        YesNo(),
        "Do two new infantry use up the room of one armor?",
        blank=True,
        since=2,
    )
    capitals_to_win: str | None = column(
        "Capitals to win",
        Text(),
        "Enemy capitals that a side must hold, such as Allies 2; Axis 2.",
        blank=None,
        since=2,
    )
    income_to_win: str | None = column(
        "Income to win",
        Text(),
        "The income that a side's nations need together, such as Axis 84.",
        blank=None,
        since=2,
    )

"""The rows of the setup sheets, and the rulings."""

from collections.abc import Mapping
from dataclasses import field
from fractions import Fraction

from warchest_rules.mechanics.upgrading import ChangedBlanks
from warchest_rules.model.columns import (
    Declares,
    Number,
    OneOf,
    Ref,
    Row,
    Series,
    Text,
    TurnName,
    Whole,
    YesNo,
    by_resource,
    column,
    columns_of,
)
from warchest_rules.model.records import (
    HOLDING,
    NATION,
    Holding,
    Nation,
    Priced,
    balance_column,
    cost_column,
)

from .markers import COLOURS
from .numbers import BP, FACTORIES, MOST_MARKERS, RESOURCES

UNIT = "unit"
CLASS = "class"
PLACE = "place"
LOAN = "thing to lend"

# Far above any real multiple, and below 25 or 75 typed for .25 or .75.
_HIGHEST_MULTIPLE = 20
_LONGEST_BUILD = 60
BONUS = Number(-_HIGHEST_MULTIPLE, _HIGHEST_MULTIPLE)


class NationRow(Nation, ChangedBlanks):
    """A row of Nations: a power with its production points and its markers."""

    balances: Mapping[str, int] = by_resource(
        balance_column(BP, "Build points carried into the first turn.")
    )
    production_points: int | None = column(
        "Production points",
        Whole(),
        "Fixed points. In format 2, blank: the lesser of Factories and Resources.",
        blank=None,
    )
    factories: int | None = column(
        FACTORIES, Whole(), "Those that can produce.", blank=None, since=2
    )
    resources: int | None = column(RESOURCES, Whole(), "Before any are lent.", blank=None, since=2)
    red: int | None = column(
        "Red", Whole(0, MOST_MARKERS), "Red markers carried into the first turn.", blank=None
    )
    yellow: int | None = column(
        "Yellow", Whole(0, MOST_MARKERS), "Yellow markers, likewise.", blank=None
    )
    siberia: str | None = column(
        "Siberia", OneOf(COLOURS), "USSR only: which of those markers lies there.", blank=None
    )
    bonus: Fraction = column(
        "Bonus", BONUS, "Added to the multiple by earlier bonus events.", blank=Fraction(0)
    )
    blank_was_zero: bool = field(default=False, compare=False)
    """Whether Production points is blank in format 1, which reads that as a fixed 0."""

    def __post_init__(self) -> None:
        if self.production_points is None and "factories" not in columns_of(type(self)):
            vars(self).update(production_points=0, blank_was_zero=True)

    def written_out(self) -> Mapping[str, object]:
        return {"production_points": self.production_points} if self.blank_was_zero else {}


class MultipleRow(Row):
    """A row of Multiples: a power's base multiple in each year."""

    nation: str = column("Nation", Ref(NATION), essential=True)
    by_year: Mapping[str, Fraction | None] = column(
        "a year, such as 1940", Series("19[0-9]{2}", Number(0, _HIGHEST_MULTIPLE))
    )


class PriceRow(Priced):
    """A row of Prices: a unit with its class and its build time."""

    name: str = column("Item", Declares(UNIT), essential=True)
    kind: str | None = column(
        "Class",
        Declares(CLASS, repeated=True),
        "Gearing counts a class together. For no limit, type none.",
        blank=None,
    )
    cost: Mapping[str, int | None] = by_resource(cost_column(BP))
    turns: int | None = column(
        "Turns", Whole(0, _LONGEST_BUILD), "How many turns later it arrives.", blank=None
    )
    second_bp: int | None = column(
        "Second BP",
        Whole(),
        "For a ship built in two cycles, each of Turns turns: what finish costs.",
        blank=None,
        since=2,
    )


class HoldingRow(Holding):
    """A row of Holdings: units on order, ships in a pool, or the last turn's builds."""

    item: str = column(
        "Item",
        Ref(HOLDING),
        "A unit, a class, Cruiser hull or Damaged Cruiser.",
        essential=True,
    )
    where: str | None = column("Where", Text(), "Not used in this game.", blank=None)
    due: int | None = column(
        "Due",
        TurnName(),
        "The turn it arrives. Blank: a ship in its pool, or last turn's builds, for gearing.",
        blank=None,
    )


class Rulings(Row):
    """The settings of the Game sheet."""

    production_first: bool = column(
        "Production before reorganization",
        YesNo(),
        "no: markers age before they count, as in the published sequence. yes: after.",
        blank=False,
    )
    gearing: bool = column(
        "Gearing", YesNo(), "Is each class limited to last turn's builds plus one?", blank=True
    )
    save_bp: bool = column(
        "Save build points", YesNo(), "Do unspent build points carry over?", blank=False
    )

"""World in Flames, with the house rule of red and yellow production markers.

`campaign` plays a turn in this sequence:

1. `adjustments`: the referee's corrections, and new production points and bonuses.
2. `attacks`, which move the markers by the rules in `markers`.
3. `industry`: the production points, after loans of resources and bombing.
4. `production`: the multiple and the build points. Transfers of those follow.
5. `building`: purchases, gearing limits and arrivals. `shipyards` has hulls and repairs.

The sheets are described in `tables` and `entries`, and the names of the turns in `calendar`.
"""

from warchest_rules.engine.game import Game, SetupSheet

from . import dashboard, entries, numbers, tables, vocabulary
from .calendar import CALENDAR
from .campaign import Campaign
from .pools import ShipPool

GAME = Game(
    id="world-in-flames",
    title="World in Flames",
    package=__name__,
    resources=(numbers.BP,),
    spends_income_at_once=True,
    calendar=CALENDAR,
    tables=(
        SetupSheet(
            "Nations",
            tables.NationRow,
            "The major powers, and what each carries into the first turn.",
            key=("name",),
            keeps_faulty_rows=True,
            vocabulary=vocabulary.powers,
        ),
        SetupSheet(
            "Multiples",
            tables.MultipleRow,
            "Each power's production multiple before markers. Later years use the last column.",
            key=("nation",),
        ),
        SetupSheet(
            "Prices",
            tables.PriceRow,
            "What units cost, how long they take, and their class for gearing.",
            key=("name", "from_turn"),
            vocabulary=vocabulary.holdings,
        ),
        SetupSheet(
            "Holdings",
            tables.HoldingRow,
            "Units on order, hulls, damaged ships, and the builds of the turn before the first.",
        ),
    ),
    rulings=tables.Rulings,
    own_orders=(entries.Buy, entries.Transfer, entries.Expect, entries.Finish, entries.Repair),
    own_events=(
        entries.Attack,
        entries.Production,
        entries.Bonus,
        entries.Bombing,
        entries.Damaged,
        entries.Adjust,
    ),
    dashboard=dashboard.LABELS,
    dashboard_colours=dashboard.COLOURS,
    counts=lambda setup: ("builds", "arrivals", *(pool.figure for pool in ShipPool)),
    multiples={"Production multiple": "PM"},
    start=Campaign,
)

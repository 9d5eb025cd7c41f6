"""TGD's First World War naval campaign in the Mediterranean.

`campaign` plays a turn in this sequence:

1. `adjustments`, `income` (with transfers) and `port_control` (ceding, and captures).
2. `spending`, on the list in `purchases`. Its rules are in `new_ports_and_ships`, `construction`,
   `dockyard` (fittings, repairs, mothballs), `aircraft`, `intelligence` and `convoys`.
3. `aircraft` and `basing` (rebase and operate orders), then the events `at_sea`, with `convoys`
   and `mines`.

`fog` has the fog of war. The sheets are described in `tables` and `entries`, and the
rulebook's numbers are in `numbers`.
"""

from warchest_rules.engine.game import Game, SetupSheet
from warchest_rules.model.transfers import Transfer

from . import dashboard, entries, figures, tables, vocabulary
from .campaign import Campaign
from .numbers import RP

GAME = Game(
    id="tgd-naval",
    title="TGD's Mediterranean naval campaign",
    package=__name__,
    resources=(RP,),
    spends_income_at_once=True,
    tables=(
        SetupSheet(
            "Nations",
            tables.NationRow,
            "Who plays, and what each carries into the first turn. Income is added for you.",
            key=("name",),
            keeps_faulty_rows=True,
            vocabulary=vocabulary.fixed_names,
        ),
        SetupSheet(
            "Ports",
            tables.PortRow,
            "The ports on the first turn. Later ones are bought as Minor port.",
            key=("name",),
            keeps_faulty_rows=True,
        ),
        SetupSheet(
            "Ships",
            tables.ShipRow,
            "The fleets on the first turn. No two ships may share a name.",
            key=("name",),
            keeps_faulty_rows=True,
        ),
        SetupSheet(
            "Holdings",
            tables.HoldingRow,
            "All else that is owned on the first turn: port works, fittings, aircraft, spies.",
        ),
        SetupSheet(
            "Prices",
            tables.PriceRow,
            "The rulebook's 48 purchases. One that has no row here keeps the rulebook's price.",
            key=("name", "from_turn"),
        ),
    ),
    rulings=tables.Rulings,
    own_orders=(
        entries.Buy,
        Transfer,
        entries.Expect,
        entries.Operate,
        entries.Rebase,
        entries.Mothball,
        entries.ConvertCrew,
        entries.Cede,
    ),
    own_events=(
        entries.War,
        entries.ConvoyArrives,
        entries.ConvoyLost,
        entries.Capture,
        entries.Damage,
        entries.Sunk,
        entries.Relocate,
        entries.Seize,
        entries.MinesLaid,
        entries.MinesSwept,
        entries.Adjust,
    ),
    dashboard=dashboard.LABELS,
    counts=lambda setup: figures.NAMES,
    start=Campaign,
    fog="fog_of_war",
)

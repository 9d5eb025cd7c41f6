"""Advanced Flames and Steel. `campaign` plays each nation's phases in this order:

    research, conversions   `research`, with `tech_tree`
    building, upgrading     `industry`
    captures, bombing       `combat`
    buying, unit prices     `purchase`
    placing                 `placement` (where), `capacity` (how many), `factories` and `seas`
    starvation, income      `starvation`, `income`

The rulebook's numbers are in `numbers`. The columns of the setup sheets are in `tables`, and their
checks in `opening`. Orders and events are in `entries`; `adjustments` come before any nation plays.
`blanks` warns where an empty cell of Prices may not mean what the group thinks.
"""

from warchest_rules.engine.game import Game, SetupSheet

from . import dashboard, entries, numbers, tables, vocabulary
from .campaign import Campaign

GAME = Game(
    id="flames-and-steel",
    title="Advanced Flames and Steel",
    package=__name__,
    resources=tables.RESOURCES,
    tables=(
        SetupSheet(
            "Nations",
            tables.NationRow,
            "Who plays, in their order of play, and what each has to spend on the first turn.",
            key=("name",),
            keeps_faulty_rows=True,
            vocabulary=vocabulary.owners_and_forms,
        ),
        SetupSheet(
            "Map",
            tables.MapRow,
            "The board on the first turn. Later captures go on the Events sheet.",
            key=("name",),
            keeps_faulty_rows=True,
            vocabulary=vocabulary.regions,
        ),
        SetupSheet(
            "Facilities",
            tables.FacilityRow,
            "The ICs, MPCs, rail hubs and nuclear centers on the first turn.",
            vocabulary=vocabulary.facilities,
        ),
        SetupSheet(
            "Techs",
            tables.TechRow,
            "The general tree and the unique technologies, with their prices and effects.",
            vocabulary=vocabulary.technologies,
        ),
        SetupSheet(
            "Research",
            tables.ResearchRow,
            "What each nation knows on the first turn, and how far it may go. No row: no limit.",
            key=("nation", "tech"),
        ),
        SetupSheet(
            "Prices",
            tables.PriceRow,
            "What units cost before research. The rise in infantry's MP is added for you.",
            key=("name", "from_turn"),
            vocabulary=vocabulary.ships,
        ),
        SetupSheet(
            "Starvation",
            tables.RouteRow,
            "The routes that need a transport. A missing one goes on the Events sheet.",
            key=("name",),
            default=vocabulary.default_routes,
            vocabulary=vocabulary.routes,
        ),
    ),
    rulings=tables.Rulings,
    own_orders=entries.ORDERS,
    own_events=entries.EVENTS,
    dashboard=dashboard.LABELS,
    counts=lambda setup: ("tech level", *(f"{kind} levels" for kind in tables.FACILITY_KINDS)),
    multiples={"Infantry MP multiplier": numbers.infantry_multiplier},
    start=Campaign,
    plays_in_order=True,
)

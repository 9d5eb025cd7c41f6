"""Concurrent_AA. All nations order at once, and `campaign` plays these phases in order:

    the referee's adjustments           `adjustments`
    buying                              `purchase` (where), `room` and `capacity` (how many)
    moving, loading, unloading          `movement`, `transports`
    combat, and the events of it        `combat`, which plays the Battles sheet through
                                        `meetings`, `battles`, `conquest` and `flights`
    land that goes back to an ally      `liberation`
    the Credits of a fallen capital     `capitals`
    cargo and planes without a ship     `at_sea`
    placing, income                     `end_of_turn`
    who has won                         `victory`, whose settings `targets` reads

The rulebook's numbers are in `numbers`. The columns of the setup sheets are in `tables`, and their
checks in `opening`. Orders and events are in `entries`.
"""

from warchest_rules.engine.game import Game, SetupSheet
from warchest_rules.mechanics.ownership import map_vocabularies

from . import dashboard, entries, tables, vocabulary
from .campaign import Campaign

GAME = Game(
    id="concurrent-aa",
    title="Concurrent_AA",
    package=__name__,
    resources=(tables.CREDITS,),
    tables=(
        SetupSheet(
            "Nations",
            tables.NationRow,
            "Who plays, and what each has to spend on the first turn.",
            key=("name",),
            keeps_faulty_rows=True,
            vocabulary=lambda setup: map_vocabularies(setup, tables.PLACE, tables.LAND, tables.SEA),
        ),
        SetupSheet(
            "Map",
            tables.MapRow,
            "The board on the first turn. Later captures follow from Battles, or from Events.",
            key=("name",),
            keeps_faulty_rows=True,
            vocabulary=vocabulary.places,
        ),
        SetupSheet(
            "Facilities",
            tables.FacilityRow,
            "The industrial complexes on the first turn.",
            key=("territory",),
        ),
        SetupSheet(
            "Prices",
            tables.PriceRow,
            "What units cost, how far they move, and what carries them.",
            key=("name", "from_turn"),
            vocabulary=vocabulary.units,
        ),
        SetupSheet(
            "Forces",
            tables.ForceRow,
            "The units on the first turn. Land units in a sea zone are aboard transports.",
        ),
    ),
    rulings=tables.Rulings,
    own_orders=(entries.Buy, entries.Move, entries.Load, entries.Unload),
    own_events=(entries.Capture, entries.Losses, entries.Relocate, entries.AdjustOnMap),
    battles=entries.Fight,
    dashboard=dashboard.LABELS,
    counts=lambda setup: ("units", *(f"{row.name} units" for row in setup.rows(tables.PriceRow))),
    start=Campaign,
)

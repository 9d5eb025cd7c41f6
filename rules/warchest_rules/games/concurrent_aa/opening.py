"""The opening position: laying out the board, and checking that the setup sheets make sense."""

from collections.abc import Iterator, Sequence

from warchest_rules.collect import grouped
from warchest_rules.engine.results import Results
from warchest_rules.mechanics.ownership import NEUTRAL
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Finding, Level, Rule, missing
from warchest_rules.model.records import Nation, Setup

from . import at_sea
from .board import COMPLEX_IS_NO_UNIT, Board, Forces, Territory
from .tables import FacilityRow, ForceRow, MapRow, NationRow, PriceRow
from .units import Units

OWNED_SEA = Rule(
    "owned-sea",
    Level.FAULT,
    "{row.name} is a sea zone, so it cannot have {typed} as its {header}. Clear the cell, or "
    "change Type to land.",
    why="Nobody holds a sea zone, and it yields no income.",
    example="The Map gives the Baltic Sea a Value of 2.",
)
CAPITAL_AT_SEA = Rule(
    "capital-at-sea",
    Level.FAULT,
    "{row.capital} is a sea zone, so it cannot be {row.name}'s capital. Name a land territory, or "
    "clear the cell.",
    why="A capital is a territory that its nation can hold.",
    example="Japan's Capital is Japan SZ.",
)
FORCES_LISTED_TWICE = Rule(
    "forces-listed-twice",
    Level.WARNING,
    "Row {first} also gives {row.nation} {row.unit} in {row.where}, and the rows add up to "
    "{total}. If that is meant, make them one row; if not, remove one.",
    why="Rows of the Forces sheet add up, so a row that was pasted twice doubles its units.",
    example="Forces has two rows for Russia's infantry in Karelia.",
)


def lay_out(setup: Setup, units: Units, results: Results) -> Board:
    """Return the board as the setup sheets give it, and report their mistakes."""
    for price in setup.rows(PriceRow):
        results.report(_check_columns_of_kind(price))
    forces = {nation.name: Forces() for nation in setup.rows(Nation)}
    rows = setup.rows(MapRow)
    territories = {}
    for row in rows:
        results.report(_check_place(row))
        owner = row.owner if row.owner in forces and not row.is_sea else None
        value = 0 if row.is_sea else row.value or 0
        territories[row.name] = Territory(row.name, owner, row.is_sea, value)
        if (original := row.original_owner or owner) in forces and not row.is_sea:
            territories[row.name].original_owner = original
    for row in rows:
        for neighbour in set(row.neighbours) - {row.name}:
            territories[row.name].neighbours.add(neighbour)
            territories[neighbour].neighbours.add(row.name)
    for built in setup.rows(FacilityRow):
        site = territories[built.territory]
        if built.capacity or results.report(site.check_site(built, "Territory")):
            site.build(built.capacity)
    board = Board(territories, forces)
    _mark_capitals(board, setup.rows(NationRow), results)
    _deploy(board, setup.rows(ForceRow), units, results)
    return board


def _mark_capitals(board: Board, nations: Sequence[NationRow], results: Results) -> None:
    for nation in nations:
        if (capital := board.territories.get(nation.capital or "")) and capital.is_sea:
            results.report([CAPITAL_AT_SEA.on(nation, "Capital")])
        elif capital:
            board.capitals[nation.name] = capital


def _deploy(board: Board, rows: Sequence[ForceRow], units: Units, results: Results) -> None:
    """Put the rows of Forces on the board."""
    deployed = []
    # Transports come before their cargo, wherever they stand on the sheet.
    for row in sorted((row for row in rows if row.qty), key=lambda row: units[row.unit].is_land):
        if row.allowed or results.report(check_force(board, row, units)):
            board.forces[row.nation].add(row.where, row.unit, row.qty)
            deployed.append(row)
    for first, *others in grouped(deployed, lambda r: (r.nation, r.where, r.unit)).values():
        total = board.forces[first.nation].at(first.where)[first.unit]
        number = first.origin and first.origin.row
        results.report(FORCES_LISTED_TWICE.on(r, "Item", first=number, total=total) for r in others)
    for row in (row for row in deployed if board.territories[row.where].is_sea):
        stack = board.forces[row.nation].at(row.where)
        if units[row.unit].is_land:
            results.report(at_sea.check_holds([row], row.where, stack, units))
        elif units[row.unit].kind == "air":
            results.report(at_sea.check_decks([row], row.where, stack, units))


def _check_columns_of_kind(row: PriceRow) -> Iterator[Finding]:
    for header, value, kinds in (
        ("Size", row.size, ("infantry", "land")),
        ("Hold", row.hold, ("sea",)),
        ("Deck", row.deck, ("sea",)),
        ("Carrier plane", row.carrier_plane and "yes", ("air",)),
        ("Capacity", row.capacity, ("complex",)),
    ):
        if row.kind not in kinds:
            yield from unused(row, f"A unit of kind {row.kind}", header, value)


def _check_place(row: MapRow) -> Iterator[Finding]:
    if row.is_sea:
        for header, owner in ("Owner", row.owner), ("Original owner", row.original_owner):
            if owner not in (None, NEUTRAL):
                yield OWNED_SEA.on(row, header, typed=owner)
        if row.value:
            yield OWNED_SEA.on(row, "Value", typed=row.value)
    elif (row.terrain, row.owner, row.value) == (None, None, None):
        yield missing(row, "Type", "Choose land or sea.")


def check_force(board: Board, row: ForceRow, units: Units) -> Iterator[Finding]:
    """Yield what is wrong with a row of Forces, given the units already on the board."""
    if units[row.unit].kind == "complex":
        fix = "List it on the Facilities sheet."
        yield COMPLEX_IS_NO_UNIT.on(row, "Item", unit=row.unit, fix=fix)
    yield from board.check_terrain(row, row.nation, units[row.unit], row.where, units)

"""The opening position: checking that the setup sheets make sense, and laying out the board."""

import re
from collections import Counter
from collections.abc import Iterator

from warchest_rules.collect import grouped
from warchest_rules.engine.tally import AT_FIRST, Tallies, Tally
from warchest_rules.mechanics.price_list import NO_PRICE
from warchest_rules.model.findings import Finding, Level, Rule, duplicate, missing
from warchest_rules.model.records import Nation, Setup, oldest_first
from warchest_rules.text.names import Names, fold
from warchest_rules.text.wording import listed

from . import numbers
from .board import Board, Facility, Territory
from .tables import FacilityRow, MapRow, ResearchRow, RouteRow, TechRow
from .tech_tree import access_rows

LEVEL_TOO_HIGH = Rule(
    "level-too-high",
    Level.FAULT,
    "{what} goes up to level {top}, not {level}. Correct the number.",
    why="An opening position cannot hold a level that the game does not have.",
    example="The Facilities sheet has an IC at level 12.",
)
LAND_AND_SEA = Rule(
    "land-and-sea",
    Level.FAULT,
    "{sea} is the name of a territory, so it cannot be a sea zone too. Rename one of them.",
    why="An order's Where must mean one place. Sea zones need no row of their own on the Map.",
    example="Seas lists a neighbouring territory.",
)
UNNAMED_TWINS = Rule(
    "unnamed-twins",
    Level.WARNING,
    "This is counted as one more {row.kind} in {row.territory}. If that is meant, give each a "
    "Name; if not, remove this row.",
    why="A territory may hold several ICs, but a row that was pasted twice looks the same.",
    example="Facilities has two rows for an IC in Ruhr, with no names.",
)
LEVEL_IN_NAME = Rule(
    "level-in-name",
    Level.FAULT,
    "{row.name} would be a technology of its own. Put {tech} in Tech, and {level} in Level.",
    why="The levels of a technology share one name on the Techs sheet. Only orders write the two "
    "together.",
    example="Techs has the rows Jets 1 and Jets 2, with Level empty.",
)
UNIQUE_TECH_OPENED = Rule(
    "unique-tech-opened",
    Level.WARNING,
    "An earlier row gives {row.name} to {owners}, and this one offers it to every nation. If it is "
    "still unique, fill in Nation.",
    why="A row of Techs with an EU price and no Nation belongs to the general tree.",
    example="A new price for Germany's Rockets leaves Nation empty.",
)


def lay_out(setup: Setup) -> Board:
    """Return the board as the setup sheets give it."""
    nations = [nation.name for nation in setup.rows(Nation)]
    playing = Names(nations)
    territories = {}
    for row in setup.rows(MapRow):
        owner, original = map(playing.exactly, (row.owner, row.original_owner or row.owner))
        territories[row.name] = Territory(
            row.name, owner, original, Tally(row.pu), row.mp, row.seas, row.regions
        )
    for index, built in enumerate(setup.rows(FacilityRow)):
        facility = Facility(built.kind, Tally(built.level), built.name, index)
        territories[built.territory].facilities.append(facility)
    techs: dict[str, Tallies[str]] = {nation: Tallies() for nation in nations}
    for known in setup.rows(ResearchRow):
        techs[known.nation].add(known.tech, known.has, AT_FIRST)
    routes = {route.name: route for route in setup.rows(RouteRow)}
    starvations = Counter({route.name: route.so_far for route in routes.values()})
    return Board(nations, territories, routes, starvations, techs)


def check_setup(setup: Setup) -> Iterator[Finding]:
    techs = setup.rows(TechRow)
    yield from _check_map(setup.rows(MapRow))
    yield from _check_facilities(setup.rows(FacilityRow))
    for check in (_check_tech_cells, _check_tech_names, _check_tech_access):
        yield from check(techs)
    yield from _check_research(setup.rows(ResearchRow), techs)


def _check_map(rows: list[MapRow]) -> Iterator[Finding]:
    land = Names(row.name for row in rows)
    for row in rows:
        yield from (LAND_AND_SEA.on(row, "Seas", sea=sea) for sea in row.seas if land.exactly(sea))


def _check_facilities(rows: list[FacilityRow]) -> Iterator[Finding]:
    top = numbers.HIGHEST_IC_LEVEL
    for territory, together in grouped(rows, lambda row: row.territory).items():
        kinds: dict[str, FacilityRow] = {}
        names: dict[str, FacilityRow] = {}
        for row in together:
            twin = kinds.setdefault(row.kind, row)
            namesake = names.setdefault(fold(row.name), row) if row.name else row
            if row.allowed:
                continue
            if row.kind == "IC" and row.level > top:
                yield LEVEL_TOO_HIGH.on(row, "Level", what="An IC", top=top, level=row.level)
            if namesake is not row:
                yield duplicate(row, "Name", f"{row.name} in {territory}", namesake)
            elif twin is not row and row.kind == "Rail":
                yield duplicate(row, "Facility", f"The rail hub in {territory}", twin)
            elif twin is not row and not (row.name and twin.name):
                yield UNNAMED_TWINS.on(row, "Facility")


def _check_tech_cells(rows: list[TechRow]) -> Iterator[Finding]:
    """Flag an effect without its unit, and rows that give different numbers for one thing."""
    for row in rows:
        if row.unit is None and (row.repriced or row.converts_from):
            yield missing(row, "Unit", "Name the unit it affects.")
        if row.conversion_pu and row.converts_from is None:
            yield missing(row, "Converts from", "Name the old unit.")
    by_level = grouped(rows, lambda r: (r.name, r.level, frozenset(r.nations), r.from_turn))
    for together in by_level.values():
        first: dict[tuple[str, str | None, str | None], tuple[TechRow, int]] = {}
        for row in together:
            stated: dict[tuple[str, str | None, str | None], int | None] = {
                **{(resource, None, None): n for resource, n in row.cost.items()},
                **{(resource, row.unit, None): n for resource, n in row.unit_cost.items()},
                ("Conversion PU", row.unit, row.converts_from): row.conversion_pu,
            }
            for key, value in stated.items():
                if value is not None and first.setdefault(key, (row, value))[1] != value:
                    what = f"A different {key[0]} for {row.name} at level {row.level}"
                    yield duplicate(row, key[0], what, first[key][0])


def _check_tech_names(rows: list[TechRow]) -> Iterator[Finding]:
    def stem(row: TechRow) -> str:
        return re.sub(r"(?i)\s*(level)?\s*[0-9]+$", "", row.name)

    for family in grouped(rows, lambda row: fold(stem(row))).values():
        if len({row.name for row in family}) > 1:
            for row in (row for row in family if row.name != stem(row)):
                level = re.split(r"[^0-9]", row.name)[-1]
                yield LEVEL_IN_NAME.on(row, "Tech", tech=stem(row), level=level)


def _check_tech_access(rows: list[TechRow]) -> Iterator[Finding]:
    for level in grouped(oldest_first(rows), lambda row: (row.name, row.level)).values():
        first, *later = access_rows(level)
        if not any(row.is_priced for row in level):
            yield NO_PRICE.on(first, "EU")
        if first.nations and (general := next((row for row in later if not row.nations), None)):
            yield UNIQUE_TECH_OPENED.on(general, "Nation", owners=listed(first.nations))


def _check_research(rows: list[ResearchRow], techs: list[TechRow]) -> Iterator[Finding]:
    top = {tech.name: tech.level for tech in sorted(techs, key=lambda tech: tech.level)}
    for row in rows:
        if row.has > top[row.tech]:
            yield LEVEL_TOO_HIGH.on(row, "Has", what=row.tech, top=top[row.tech], level=row.has)

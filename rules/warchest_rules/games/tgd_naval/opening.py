"""The opening position: checking that the setup sheets make sense, and laying out the board."""

from collections.abc import Iterator

from warchest_rules.engine.results import Results
from warchest_rules.engine.tally import Tally
from warchest_rules.mechanics.price_list import PriceList
from warchest_rules.mechanics.unused_cells import unused
from warchest_rules.model.findings import Finding, Level, Rule, duplicate, missing
from warchest_rules.model.house_rules import IncomeRule
from warchest_rules.model.records import Setup
from warchest_rules.text.names import Names, fold, near_miss
from warchest_rules.text.wording import quoted

from . import assets, nations, numbers
from .adjustments import adjust
from .assets import BUILDING
from .board import Board, Country, Port
from .fleet import Ship, in_name_order
from .purchases import PURCHASES
from .tables import HoldingRow, NationRow, PortRow, PriceRow, ShipRow
from .vocabulary import ship_types

NATION_NOT_IN_RULEBOOK = Rule(
    "nation-not-in-rulebook",
    Level.FAULT,
    "The rulebook has no nation called {typed}, so its income is not known. {hint} For a nation "
    "of your own, fill in Income.",
    why="Income, transfer routes and convoys depend on a nation's name. A nation that the rulebook "
    "does not have needs an Income, and has no route.",
    example="The Nations sheet has Bulgaria, with no Income.",
)
UNKNOWN_SHIP_TYPE = Rule(
    "unknown-ship-type",
    Level.WARNING,
    "{typed} is not a type that Warchest knows, so {row.name} counts as a light ship. If it is "
    "a capital ship, write DN, BC, BB or AC; if a submarine, SS.",
    why="Any type may be listed, and all but four are light ships. But a misspelt capital ship "
    "would be one too.",
    example="A dreadnought has the Type DM.",
)
GREAT_PORT_MISSPELT = Rule(
    "great-port-misspelt",
    Level.WARNING,
    "{typed} is not {port}, so it does not get that port's larger capacity. Spell it {port}, or "
    "fill in Capital and Light.",
    why="Toulon and Sevastopol are known by name.",
    example="Russia's major port is called Sebastopol.",
)

_GREAT_PORTS = Names(numbers.GREAT_PORTS)
_SIDES = Names(numbers.SIDES)
_TYPES = ship_types()


def lay_out(setup: Setup, results: Results) -> Board:
    """Return the opening board, and report what is wrong on the setup sheets."""
    rows = {row.name: row for row in setup.rows(NationRow)}
    known = nations.rulebook_names((row.name, row.income) for row in rows.values())
    board = Board((_country(row, known.get(row.name)) for row in rows.values()), results)
    results.report(_unknown(r) for r in rows.values() if r.income is None and r.name not in known)
    listed_ports = Names(port.name for port in setup.rows(PortRow))
    in_house_rules = {place for rule in setup.rows(IncomeRule) for place in rule.places}
    for port in setup.rows(PortRow):
        results.report(_check_port(port, listed_ports))
        capacities = _capacities(port, rows[port.nation])
        holder = port.controller or port.nation
        is_hidden = bool(port.is_new) and port.name not in in_house_rules  # Those are public.
        board.add_port(Port(port.name, holder, port.nation, is_hidden), capacities)
    ships = {row.name: row for row in setup.rows(ShipRow)}
    for row in ships.values():
        results.report(_check_ship(row))
        ship = _ship(row, results)
        ship.first_owner = row.first_owner
        board.tags.read(ship)
        if other := board.fleet.namesake(ship):
            shared = in_name_order([ship, other])[-1].name
            results.report([duplicate(row, "Ship", shared, ships[other.name])])
        else:
            board.fleet.add(ship)
    board.open_turn()
    for holding in setup.rows(HoldingRow):
        results.report(unused(holding, "This game", "Due", holding.due))
        adjust(board, holding)
    return board


def price_list(setup: Setup, results: Results) -> PriceList[PriceRow]:
    """Return the rulebook's prices, overridden by the rows of the Prices sheet."""
    results.report(PriceList(setup.rows(PriceRow)).check())
    rulebook = (PriceRow(name=p.name, cost={numbers.RP: p.price}) for p in PURCHASES.values())
    return PriceList([*rulebook, *setup.rows(PriceRow)])


def _country(row: NationRow, in_rulebook: str | None) -> Country:
    by_rule = numbers.INCOME.get(in_rulebook or "", 0)
    country = Country(row.name, by_rule if row.income is None else row.income, in_rulebook)
    counts = (row.crew, row.infantry, row.industries, row.academies)
    for asset, count in zip(assets.ON_NATIONS, counts, strict=True):
        country.holdings.add((asset, None), count, "on Nations")
    return country


def _check_port(port: PortRow, listed_ports: Names) -> Iterator[Finding]:
    """A port that takes a capacity from the rulebook needs a Size, and the right spelling."""
    if None not in (port.capital, port.light):
        return
    if port.size is None:
        yield missing(port, "Size", "Choose major or minor, or fill in both Capital and Light.")
    great = great_port_like(port.name)
    if great and not listed_ports.exactly(great) and not _GREAT_PORTS.exactly(port.name):
        yield GREAT_PORT_MISSPELT.on(port, "Port", typed=quoted(port.name), port=great)


def great_port_like(port: str) -> str | None:
    """Return Toulon or Sevastopol if a port's name is that, contains it, or nearly spells it."""
    alike = (g for g in numbers.GREAT_PORTS if near_miss(port, g) or fold(g) in fold(port))
    return next(alike, None)


def _capacities(port: PortRow, nation: NationRow) -> Iterator[tuple[int, str]]:
    """Yield a port's capital and light places, each with its cause."""
    side = _SIDES.find(nation.side or "") or nations.rulebook_side(nation.name, nation.income)
    by_rule, kind = rulebook_capacity(port.name, port.size, side)
    for given, places in zip((port.capital, port.light), by_rule, strict=True):
        yield (places, f"for {kind}") if given is None else (given, "on Ports")


def rulebook_capacity(
    port: str, size: str | None, side: str | None
) -> tuple[numbers.Capacity, str]:
    """Return the capacity that the rules give a port, and the kind of port that it counts as."""
    if size != "major":
        return numbers.MINOR_PORT, "a minor port"
    if _GREAT_PORTS.exactly(port):
        return numbers.GREAT_PORT, port
    if side == numbers.CENTRAL_POWERS:
        return numbers.GREAT_PORT, f"a major port of the {side}"
    return numbers.MAJOR_PORT, "a major port"


def _ship(row: ShipRow, results: Results) -> Ship:
    turns_left = Tally((row.turns_left or 1) if row.status == BUILDING else 0)
    code = _TYPES.find(row.type) or row.type.upper()
    ship = Ship(row.name, row.nation, code, row.port, row.status, turns_left, row.batteries)
    if ship.can_have_sisters:
        ship.count += row.sisters or 0
    else:
        what = "A ship whose name does not end in a space and a number"
        results.report(unused(row, what, "Sisters", row.sisters))
    return ship


def _unknown(row: NationRow) -> Finding:
    taken = nations.KNOWN.find(row.name)
    hint = f"Another row stands for {taken}." if taken else nations.KNOWN.hint(row.name)
    return NATION_NOT_IN_RULEBOOK.on(row, "Nation", typed=quoted(row.name), hint=hint)


def _check_ship(row: ShipRow) -> Iterator[Finding]:
    code, header = _TYPES.find(row.type), "Turns left"
    if code is None:
        yield UNKNOWN_SHIP_TYPE.on(row, "Type", typed=quoted(row.type))
    if row.status != BUILDING:
        yield from unused(row, "A ship that is not building", header, row.turns_left)
    elif not row.turns_left and code not in numbers.SUBMARINES:
        hint = "Give the turns of construction that it still needs, 1 or more."
        yield missing(row, header, hint)

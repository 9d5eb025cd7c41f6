"""Nations whose balances a handout gives as unknown. They get no figures and no verdict."""

from collections.abc import Iterable, Iterator

from warchest_rules.model.columns import Unknown, columns_of, value_of
from warchest_rules.model.findings import Finding, Level, Rule
from warchest_rules.model.records import Nation

BALANCE_NEEDED = Rule(
    "balance-needed",
    Level.FAULT,
    "{row.name}'s {header} is unknown, and this workbook needs it. Type the number.",
    why="Only a handout may give a balance as unknown, and only for another nation than its own.",
    example="A referee copies the Nations sheet of a handout into the master.",
)
BALANCES_UNKNOWN = Rule(
    "balances-unknown",
    Level.FAULT,
    "{row.nation}'s balances are unknown in this handout, so this row cannot be checked. "
    "Remove it.",
    why="With Fog of war, a handout lacks what it would need to judge an enemy's orders.",
    example="England adds a sheet for Austria to its handout, to try out what Austria could buy.",
)


def check_needed(nations: Iterable[Nation], viewer: str | None) -> Iterator[Finding]:
    """A master needs every nation's balances, and a handout those of its own."""
    for nation in (nation for nation in nations if viewer in (None, nation.name)):
        for name, column in columns_of(type(nation)).items():
            if isinstance(value_of(nation, name), Unknown):
                yield BALANCE_NEEDED.on(nation, column.header)

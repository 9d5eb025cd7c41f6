"""Listing who holds what, from a snapshot's setup records.

A game may word its records in a `things.py` of its own. Otherwise their columns say what they are.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from warchest_rules.collect import grouped
from warchest_rules.engine.fog import view_of
from warchest_rules.engine.game import Game
from warchest_rules.engine.snapshot import snapshot
from warchest_rules.model.calendar import Calendar
from warchest_rules.model.columns import (
    UNKNOWN,
    Declares,
    Ref,
    Row,
    TurnName,
    Unknown,
    columns_of,
    value_of,
)
from warchest_rules.model.house_rules import HouseRule, TotalLimitRule
from warchest_rules.model.records import NATION, CampaignLog, Nation, Priced, Setup
from warchest_rules.model.things import BALANCE, KINDS, SIDE, Thing

_NUMBERS = re.compile(r"([0-9]+)")


def things_before(game: Game, log: CampaignLog, turn: int, public: bool = False) -> list[Thing]:
    """Return what is held at the start of a turn. If `public`, only what every handout has."""
    whole = snapshot(game, log, turn)
    tables = (view_of(game, log, None).setup(whole) if public else whole).tables.items()
    setup = Setup(
        {record: [r for r in rows if not (public and r.secret_of)] for record, rows in tables}
    )
    own = own_function(game.package, "things")
    held = own(setup) if own else _by_their_columns(game, setup)
    limits = () if public else _total_limits(setup, turn)
    every = _added_up([*_sides_and_balances(game, log, setup, turn), *held, *limits])
    return _sorted(every, [nation.name for nation in setup.rows(Nation)])


@cache
def own_function(package: str, name: str) -> Any:
    """Return a function from the `things.py` in a game's package, or None if there is none."""
    module = f"{package}.things"
    return getattr(import_module(module), name, None) if find_spec(module) else None


def _sides_and_balances(game: Game, log: CampaignLog, setup: Setup, turn: int) -> Iterator[Thing]:
    label, out = game.calendar.label, log.out_on(turn)
    income = ", before its income" if game.spends_income_at_once else ""
    details = f"For turn {label(turn)}{income}"
    for row in setup.rows(Nation):
        state = f"out after turn {label(out[row.name])}" if row.name in out else None
        yield Thing(row.name, SIDE, row.side or "No side", state=state)
        for rank, (resource, amount) in enumerate(row.balances.items()):
            qty, state = (None, str(UNKNOWN)) if isinstance(amount, Unknown) else (amount, None)
            yield Thing(row.name, BALANCE, resource, qty, None, state, details, rank)


def _total_limits(setup: Setup, turn: int) -> Iterator[Thing]:
    """Yield what each nation may still buy under each total limit that has not ended."""
    for rule in (r for r in setup.rows(TotalLimitRule) if r.holds_on(max(turn, r.from_turn or 0))):
        for nation in (row.name for row in setup.rows(Nation) if rule.is_for(row.name)):
            used, items = rule.used_by(nation), "; ".join(rule.items)
            details = f"Left of {rule.qty}, with {used} bought, by {rule.cited}"
            yield Thing(nation, "Total limit", items, rule.qty - used, details=details)


def _by_their_columns(game: Game, setup: Setup) -> Iterator[Thing]:
    """Yield a thing for each row that names a nation. Its kind is the name of its sheet."""
    for table in game.tables:
        if not issubclass(table.record, Nation | Priced | HouseRule):
            for row in setup.tables[table.record]:
                yield from _thing_of(row, table.sheet, game.calendar)


def _thing_of(row: Row, kind: str, calendar: Calendar) -> Iterator[Thing]:
    cells: dict[str, Any] = {}
    nation = name = None
    for field, column in columns_of(type(row)).items():
        if (value := value_of(row, field)) in (None, ()):
            continue
        names = column.kind.vocabularies if isinstance(column.kind, Ref) else ()
        if nation is None and any(each.startswith(NATION) for each in names):
            nation = value
        elif name is None and isinstance(column.kind, Declares):
            name = value
        else:
            is_turn = isinstance(column.kind, TurnName)
            cells[column.header] = calendar.label(value) if is_turn else value
    if nation:
        item = name or cells.pop("Item", kind)
        qty, where = cells.pop("Qty", None), cells.pop("Where", None)
        details = "; ".join(f"{header}: {_in_words(value)}" for header, value in cells.items())
        yield Thing(nation, kind, item, qty, where, details=details or None)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def _added_up(things: Iterable[Thing]) -> Iterator[Thing]:
    """Yield one thing for those that differ only in number, such as the rows of a large Qty."""
    for thing, alike in grouped(things, lambda each: each._replace(qty=None)).items():
        numbers = [each.qty for each in alike if each.qty is not None]
        yield thing._replace(qty=sum(numbers) if numbers else None)


def _sorted(things: Iterable[Thing], nations: Sequence[str]) -> list[Thing]:
    """Sort by all that a thing says, so that the sequence tells nothing of how it came about."""
    ranks = {nation: rank for rank, nation in enumerate(nations)}

    def key(thing: Thing) -> tuple[Any, ...]:
        kind = KINDS.index(thing.kind) if thing.kind in KINDS else len(KINDS)
        texts = map(in_natural_order, (thing.where, thing.item, thing.state, thing.details))
        owner = ranks.get(thing.nation, len(ranks)), thing.nation
        return *owner, kind, thing.kind, thing.rank, *texts

    return sorted(things, key=key)


def in_natural_order(text: str | None) -> tuple[list[str], str]:
    """Return a sort key by which `TB 2` comes before `TB 10`, whatever the letter case."""
    parts = _NUMBERS.split((text or "").casefold())
    return [part.zfill(20) if at % 2 else part for at, part in enumerate(parts)], text or ""

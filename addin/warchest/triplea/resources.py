"""Carrying over the resources besides money: their names, and what territories yield of them."""

import re
from collections.abc import Iterator
from itertools import count

from warchest.sheets.model.limits import MOST_NEW_RESOURCES
from warchest.sheets.model.record_cells import Record
from warchest.sheets.parse.house_rules import with_new_resources
from warchest.triplea.attachments import TERRITORY, TRIGGER, Options
from warchest.triplea.board import sea_zones
from warchest.triplea.markup import integer
from warchest.triplea.source import RENAMED, Source
from warchest_rules.engine.game import Game
from warchest_rules.text.names import Names
from warchest_rules.text.wording import quoted

_LONGEST_STEM = 26
_UNUSED = "Resources that nothing here uses"


def names(source: Source, game: Game) -> dict[str, str]:
    """Return the workbook's name for each further resource that anyone has, earns or pays."""
    costs = source.root.all("production/productionRule/cost")
    paid = {node["resource"] for node in costs if node.integer("quantity")}
    given = source.root.all("initialize/resourceInitialize/resourceGiven")
    used = paid | {node["resource"] for node in given if node.integer("quantity")}
    for options in source.attachments.of(TERRITORY).values():
        used.update(options.parts("resources"))
    used.update(each.options.text("resource") for each in source.attachments.named(TRIGGER))
    others = source.other_resources()
    source.losses.add_minor(_UNUSED, *(name for name in others if name not in used))
    wanted = sorted((name for name in others if name in used), key=lambda name: name not in paid)
    source.losses.add_major(f"Resources past {MOST_NEW_RESOURCES}", *wanted[MOST_NEW_RESOURCES:])
    # An adjust event must be able to tell a resource from a unit or a complex.
    taken, found = Names(["IC", *source.units.values()]), {}
    for name in wanted[:MOST_NEW_RESOURCES]:
        found[name] = next(n for n in _spellings(name) if not taken.find(n) and _can_add(game, n))
        taken.add(found[name])
        if found[name] != name:
            source.losses.add(RENAMED, f"{quoted(name)} is {quoted(found[name])}")
    return found


def _spellings(name: str) -> Iterator[str]:
    """Yield a name, then its letters and digits alone, and then those with a number."""
    stem = " ".join(re.findall(r"\w+", name))
    stem = (stem if stem[:1].isalpha() else f"Resource {stem}")[:_LONGEST_STEM].strip()
    yield from (" ".join(name.split()), stem)
    yield from (f"{stem} {number}" for number in count(2))


def _can_add(game: Game, name: str) -> bool:
    return list(with_new_resources(game, [_rule(name)]).added_resources) == [name]


def declare(source: Source, nations: list[Record], others: list[Record]) -> list[Record]:
    """Return the `resource` rows. `others` are the rows of Prices and the other house rules.

    A resource that only rules which were left out would use loses its column on `nations`.
    """
    rows = []
    for original, name in source.resources.items():
        if any(row.get(name) or row.get("Resource") == name for row in (*nations, *others)):
            rows.append(_rule(name))
        else:
            source.losses.add_minor(_UNUSED, original)
            for nation in nations:
                del nation[name]
    return rows


def _rule(name: str) -> Record:
    return {"Rule": "resource", "Item": name}


def yields(source: Source) -> dict[str, list[Record]]:
    """Return each resource's `income` rows: one for each territory that yields it."""
    attached, seas = source.attachments.of(TERRITORY), sea_zones(source)
    rows: dict[str, list[Record]] = {name: [] for name in source.resources.values()}
    for place, name in source.places.items():
        amounts = {}
        for option in attached.get(place, Options()).all("resources"):
            amount, _, resource = option.value.partition(":")
            if resource in source.resources:
                amounts[source.resources[resource]] = integer(amount, option.name, option.place)
            elif resource not in (source.money, *source.other_resources()):
                source.note_undefined([resource or amount])
        for resource, qty in amounts.items():
            if qty and place in seas:
                source.losses.add_major("Resources from sea zones", f"{qty} {resource} in {name}")
            elif qty:
                row: Record = {"Rule": "income", "Qty": qty, "Resource": resource, "Where": name}
                rows[resource].append(row)
    return rows

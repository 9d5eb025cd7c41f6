"""Random house rules, each of which a workbook can read without an error."""

from collections.abc import Sequence
from random import Random

from warchest.sheets.check import Verdict
from warchest.sheets.model.record_cells import Record
from warchest_rules.engine.replay import Replay
from warchest_rules.model.house_rules import VERBS
from warchest_rules.model.records import Priced

NEW_RESOURCE = "Rubber"
_NOTES = ("=1+1", 'the "May" treaty', "a, b; c")


def random_rules(
    verdict: Verdict, random: Random, number: int, verbs: Sequence[str] = VERBS
) -> list[Record]:
    """Return rows for the next few turns of a workbook. They take the `verbs` in turn."""
    game, log, rules = verdict.game, verdict.log, list[Record]()
    prices = log.setup.rows(Priced)
    items = sorted({name for row in prices for name in (row.name, row.kind) if name})
    items = items or list(verdict.vocabularies.names("purchase"))
    owners = Replay(game, log).campaign.owners()
    resources = [*game.resources, *[NEW_RESOURCE] * ("resource" in verbs[:number])]

    def some(names: Sequence[str], most: int) -> str:
        return "; ".join(random.sample(names, min(random.randint(1, most), len(names))))

    for verb in (verbs[at % len(verbs)] for at in range(number)):
        nation, other = random.sample(verdict.nations, 2)
        held = [place for place, owner in owners.items() if owner == nation]
        resource, signed = random.choice(resources), random.choice([-2, -1, 1, 3])
        cells: dict[str, Record] = {
            "price": {"Item": some(items, 4), "Qty": signed, "Resource": resource},
            "limit": {"Item": some(items, 4), "Qty": random.randint(0, 3)},
            "total limit": {"Item": some(items, 6), "Qty": random.randint(1, 6)},
            "income": {"Qty": signed, "Resource": resource, "Where": some(held, 2)},
            "payment": {"Qty": random.choice([1, 4, 40]), "Resource": resource, "Where": other},
            "transfers": {"Resource": resource, "Where": random.choice(["", other])},
            "resource": {"Item": NEW_RESOURCE},
        }
        first = log.first_turn + random.randint(0, 2)
        maybe: Record = {
            "Nation": nation,
            "From turn": game.calendar.label(first),
            "Until turn": game.calendar.label(first + random.randint(0, 3)),
            "Note": random.choice(_NOTES),
        }
        chosen = {header: value for header, value in maybe.items() if random.random() < 0.5}
        rules.append({"Rule": verb} | {h: v for h, v in cells[verb].items() if v != ""} | chosen)
    return rules

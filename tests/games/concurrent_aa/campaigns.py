"""Random campaigns of four turns and a plan, with every order and event, legal or not."""

from random import Random

from games.concurrent_aa.world import CAPITALS, WORLD, with_column
from land_games import row

HOMES = {
    "Russia": ["Moscow", "Karelia", "Caucasus"],
    "Germany": ["Berlin", "Poland", "Norway"],
    "Britain": ["England"],
}
NATIONS = list(HOMES)
WATERS = {"Russia": "Baltic", "Germany": "Baltic", "Britain": "North Sea"}
LAND = [*(name for names in HOMES.values() for name in names), "Iceland", "Tundra"]
SEAS = ["Baltic", "North Sea", "Atlantic"]
TROOPS = ["Infantry", "Infantry", "Armor"]
SHIPS = ["Transport", "Transport", "Carrier"]
WAIVED = ["not-held", "no-complex", "purchase-forfeit", "not-a-neighbour", "cargo-left-behind"]
WAIVED += ["no-capital", "complex-overfull"]


def campaign(seed):
    random = Random(seed)
    orders = [row(*o) for turn in range(1, 6) for _ in range(7) for o in _orders(random, turn)]
    events = [row(turn, *_event(random)) for turn in range(1, 5) for _ in range(7)]
    changes = _format_2(random) if seed % 2 else {"sheets": WORLD.setup}
    changes["sheets"] = changes["sheets"].replace("| 200", "| 20")
    sheets = WORLD.sheets("\n".join(orders), "\n".join(events), turn=4, **changes)
    new_price = {"Item": "Transport", "Kind": "sea", "Credits": 9, "Move": 2, "From turn": 3}
    new_price["Hold"] = random.choice([0, 1, 2])
    sheets["Prices"][0] += ["Hold", "From turn"]
    sheets["Prices"].append([new_price.get(header) for header in sheets["Prices"][0]])
    return sheets


def _format_2(random):
    """Capitals, complexes with a capacity of their own, and the newer settings."""
    settings = {"Capitals to win": "Allies 1; Axis 1", "Income to win": "Axis 18"}
    for name in ("Ships count toward the cap", "Infantry counts half"):
        settings[name] = random.choice(["yes", "no"])
    setup = CAPITALS + with_column("Facilities", "Capacity", Berlin=2, Karelia=5)
    setup += with_column("Prices", "Capacity", Complex=random.choice([None, 1, 4]))
    setup += with_column("Map", "Original owner", Norway="Britain")
    return {"sheets": setup, "settings": settings, "format": 2}


def _orders(random, turn):
    pick = random.choice
    nation = pick(NATIONS)
    land, home = pick(HOMES[nation] * 4 + LAND), HOMES[nation][0]
    sea, qty, troops = pick([WATERS[nation]] * 3 + SEAS), pick([1, 1, 2, 4]), pick(TROOPS)
    rows = pick(
        [
            [("buy", pick([*TROOPS, "Fighter"]), qty, land)],
            [("buy", "Complex", 1, land)],
            [("buy", pick(SHIPS), qty, sea)],
            [("move", troops, qty, pick(LAND), home)],
            [("move", "Fighter", 1, sea, home)],
            [("move", pick(SHIPS), pick([1, 2]), pick(SEAS), sea)],
            [("load", troops, qty, None, pick([home, sea]))],
            [("load", troops, 1, None, home), ("move", "Transport", 2, pick(SEAS), sea)],
            [("unload", troops, 1, pick(["Norway", "England"]))],
            [("lock", "L-0")],
        ]
    )
    return [(nation, turn, *cells) for cells in rows]


def _event(random):
    pick = random.choice
    nation = pick(NATIONS)
    land, sea, change = pick(HOMES[nation]), WATERS[nation], pick([-1, 1])
    return pick(
        [
            ("capture", nation, None, None, pick(LAND)),
            ("losses", nation, pick(TROOPS), 1, pick([land, sea])),
            ("losses", nation, pick(SHIPS), 1, sea),
            ("relocate", nation, pick(SHIPS), 1, pick(SEAS), sea),
            ("relocate", nation, pick(TROOPS), 1, pick([*LAND, sea]), land),
            ("adjust", nation, "Credits", 9 * change),
            ("adjust", nation, pick(["IC", "IC", "Armor"]), change, land),
            ("side", "Britain", pick(["Axis", "Allies"])),
            ("waive", nation, pick(WAIVED)),
        ]
    )

"""Random campaigns of four turns and a plan, with every order and event, legal or not."""

from random import Random

from games.flames_and_steel.world import WORLD
from land_games import row

NATIONS = ["Germany", "Britain", "Japan"]
HOMES = {
    "Germany": ["Ruhr", "Hamburg", "Austria", "Danzig", "Alps", "Norway"],
    "Britain": ["England", "Holland"],
    "Japan": ["Honshu"],
}
LAND = [*(name for names in HOMES.values() for name in names), "Sweden"]
SEAS = ["North Sea", "Baltic"]
FACILITIES = ["IC", "MPC", "Rail", "NC"]
TECHS = ["Fighters 1", "Fighters 2", "Battle tanks 1", "Battle tanks 2", "Rockets"]
UNITS = ["Infantry", "Blockhouse", "Medium tank", "Battle tank", "Fighter"]
ROUTES = {"Germany": "Brazil", "Britain": "Britain", "Japan": "Japan"}
WAIVED = ["site-occupied", "above-top-level", "not-held", "tech-out-of-reach", "overspent"]
SETUP = WORLD.setup.replace("500 | 50 | 50", "40 | 4 | 9").replace("IC       | 2", "IC | 9")
OWN_ROUTES = """
    [Starvation]
    Route   | Nation  | Area          | Limit | So far
    Brazil  | Germany | Europe        | 2     | 1
    Britain | Britain | British Isles | 2
    Japan   | Japan   | Japan         | 1
"""


def campaign(seed):
    random = Random(seed)
    orders = [row(*o) for turn in range(1, 6) for _ in range(8) for o in _orders(random, turn)]
    events = [row(turn, *_event(random)) for turn in range(1, 5) for _ in range(7)]
    events += [row(turn, "waive", "Germany", random.choice(WAIVED)) for turn in range(1, 5)]
    settings = {
        "MPC upgrade cost": random.choice(["flat", "by level"]),
        "Use captured facilities at once": {None: False, 3: True},
        "Allied carriers": True,
        "Rail income": 1,
        "NC technology": "Battle tanks 1",
    }
    setup = SETUP + random.choice(["", OWN_ROUTES])
    return WORLD.sheets(
        "\n".join(orders), "\n".join(events), sheets=setup, settings=settings, turn=4
    )


def _orders(random, turn):
    pick = random.choice
    nation = pick(["Germany", *NATIONS])
    land, qty, unit = pick(HOMES[nation] * 4 + LAND), pick([1, 1, 2, 5]), pick(UNITS)
    name = pick([None, "Krupp"])
    rows = pick(
        [
            [("research", pick(TECHS))],
            [("build", pick(FACILITIES), 1, land, None, name)],
            [("build", "Rail", 1, HOMES[nation][0], None, name)],
            [("upgrade", pick([*FACILITIES, "Krupp"]), qty, land)],
            [("upgrade", pick(["IC", "Krupp"]), qty, HOMES[nation][0])],
            [("convert", "Battle tank", qty, None, "Medium tank")],
            [("buy", unit, qty, land)],
            [("buy", "Carrier", 1, sea := pick(SEAS)), ("buy", "Fighter", qty, sea)],
            [("deck", None, qty, sea), ("buy", "Fighter", 1, sea)],
            [("buy", unit, 2), ("place", unit, qty, land)],
            [("starve", ROUTES[nation], None, land)],
            [("lock", "L-0")],
        ]
    )
    return [(nation, turn, *cells) for cells in rows]


def _event(random):
    pick = random.choice
    nation, land, change = pick(NATIONS), pick(LAND), pick([-1, 1, 2])
    during = pick([None, None, *NATIONS])
    return pick(
        [
            ("capture", nation, None, None, land, None, during),
            ("damage", nation, pick([*FACILITIES, "Krupp"]), 1, land),
            ("damage", None, "Rail", 1, HOMES[nation][0]),
            (
                "destroy",
                pick([None, nation]),
                pick([*FACILITIES, "Krupp"]),
                None,
                land,
                None,
                during,
            ),
            ("destroy", nation, pick(["MPC", "Rail"]), None, pick(["Hamburg", "Holland", "Ruhr"])),
            ("ships", nation, "Destroyer", pick([0, 1]), pick(SEAS)),
            ("free deck", nation, None, 2, pick(SEAS)),
            ("no transport", nation, ROUTES[nation]),
            ("no transport", nation, ROUTES[pick([nation, "Japan"])]),
            ("adjust", nation, pick(["PU", "EU", "Fighters", "Battle tanks"]), change),
            ("adjust", nation, pick(["PU value", "IC", "MPC"]), change, land),
            ("side", "Japan", pick(["Axis", "Allies"]), None, None, None, during),
            ("waive", nation, pick(WAIVED)),
        ]
    )

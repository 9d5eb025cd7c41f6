"""Random campaigns of five turns, with every order, purchase and event, legal or not."""

from random import Random

from games.tgd_naval.world import WORLD, holdings
from warchest_rules.catalog import waivable_codes
from warchest_rules.games.tgd_naval import GAME, assets
from warchest_rules.games.tgd_naval.assets import At
from warchest_rules.games.tgd_naval.purchases import PURCHASES, Work

NATIONS = ["England"] * 5 + ["France", "Austria", "Germany"]
PORTS = ["Malta"] * 4 + ["Alexandria", "Toulon", "Pola", "Mudros"]
SHIPS = [
    *("Dread 1", "Old", "Armor", "Light", "Diver", "Reserve", "Keel", "Hull", "Danton", "Raider"),
    *("E 11", "England FS 2", "England TB 2", "England MW 1"),
]
PLACES = ["Pola", "Malta", "admiralty", "Isonzo front", "ISONZO FRONT", "MUDROS", None]
HOLDINGS = [*assets.ASSETS, *assets.VESSELS, *assets.SHIP_STATES, assets.TURNS_LEFT, assets.WAR]
OPENING = """
    England | Offensive minefield | 9 | Malta
    England | Minelaying          | 1 | Light
    England | Mine warfare ship   | 3 | Malta
    Austria | Laid minefield      | 2 | Otranto
    France  | Convoy to Russia    | 2
    England | Seaplane base       | 1 | Malta
    England | Seaplane            | 2 | Malta
    England | Seaplane            | 5
"""


def campaign(seed, waivable=None, fog=None):
    random = Random(seed)
    pick = random.choice
    rulings = [
        "Carry over RP",
        "Reactivation needs crew",
        "Captures count at once",
        "Strict port control",
    ]
    settings = {name: pick(["yes", "no"]) for name in rulings}
    settings["Fog of war"] = fog or ("yes" if seed % 4 == 3 else "no")
    # Only format 2 can write down that fog hides a port, which a whole snapshot needs.
    format = 2 if seed % 4 == 3 else 1
    sheets = WORLD.sheets(sheets=holdings(OPENING), settings=settings, turn=4, format=format)
    for turn in range(1, 6):
        sheets["England"] += [[turn, "operate", "Light"], [turn, "operate", "England MW 1"]]
        for item in random.sample(list(PURCHASES), 30):
            sheets[pick(NATIONS)].append([turn, "buy", item, *_purchase(random, PURCHASES[item])])
        for order in _other_orders(random):
            sheets[pick(NATIONS)].append([turn, *order])
        events = [*random.sample(_events(random), 6), *(_adjust(random) for _ in range(6))]
        events += [
            ["waive", "England", c] for c in random.sample(waivable or waivable_codes(GAME), 4)
        ]
        sheets["Events"] += [[turn, *event] for event in events]
    return sheets


def _where(random, at):
    places = {At.NATION: [None], At.PORT: PORTS, At.STATION: [*PORTS, None]}
    return random.choice(SHIPS if at in (At.SHIP, At.BATTERY) else places.get(at, PLACES))


def _purchase(random, purchase):
    """Qty, Where, From and Name."""
    pick = random.choice
    qty = pick([1, 1, 2, 3, 8, 1_000_000])
    if purchase.work is Work.ACQUIRE:
        return [qty, _where(random, purchase.gives.at)]
    if purchase.work is Work.BUILD_PORT:
        return [1, pick(["Mudros", "Mudros", "Otranto"])]
    if purchase.work is Work.LAUNCH:
        name = pick([None, None, None, "E 11", "England FS 7"])
        return [1 if name else qty, pick(PORTS), None, name]
    if purchase.work is Work.FINISH:
        return [pick([1, 2]), pick(["Malta", "Hull", "England FS 2", None])]
    if purchase.work is Work.CONSTRUCT:
        return [pick([1, 1, 2]), "Keel"]
    if purchase.work is Work.REACTIVATE:
        return [1, pick(["Reserve", "Old"])]
    return [1, pick(SHIPS), None, pick([None, "4in"]) if purchase.name == "Fire control" else None]


def _other_orders(random):
    pick = random.choice
    return [
        *(["operate", ship] for ship in random.sample(SHIPS, 5)),
        ["mothball", pick(SHIPS)],
        ["rebase", pick(SHIPS), 1, pick(PORTS)],
        ["cede", pick(PORTS[3:]), 1, pick(NATIONS[4:])],
        ["operate", None, 1, pick(PORTS)],
        ["rebase", "Seaplane", pick([1, 2]), pick([*PORTS, None]), pick(["Malta", None])],
        ["expect", pick(PORTS[3:]), 1, None, pick(NATIONS[4:])],
        ["convert crew"],
        ["buy", "Convert capacity", 4, pick(PORTS)],
        ["transfer", "RP", 4, pick(["France", "Austria", "Greece"])],
        ["expect", "RP", 4, None, pick(["England", "Germany"])],
    ]


def _events(random):
    pick = random.choice
    return [
        ["war"],
        ["convoy arrives", "Russia", None, 1, None, pick([None, "England", "France"])],
        ["convoy lost", pick(["Russia", "Turkey"])],
        ["capture", pick(NATIONS[4:]), None, None, pick(PORTS[3:])],
        ["damage", None, pick(SHIPS), random.randint(1, 6)],
        ["damage", None, "Old", random.randint(1, 6)],
        ["sunk", None, pick(SHIPS)],
        ["relocate", None, pick(SHIPS), None, pick(PORTS)],
        ["seize", pick(NATIONS[4:]), pick(SHIPS)],
        ["mines laid", None, "Light", 1, pick(["Otranto", "OTRANTO"])],
        ["mines swept", None, "England MW 1", 1, "otranto", pick(["England", "Austria"])],
        ["side", pick(NATIONS[4:]), pick(["Entente", "Central Powers", "Neutrals"])],
    ]


def _adjust(random):
    item = random.choice(HOLDINGS)
    at = At.PORT if item in assets.VESSELS else At.NATION if item == assets.WAR else At.SHIP
    where = _where(random, assets.ASSETS[item].at if item in assets.ASSETS else at)
    return ["adjust", random.choice(NATIONS), item, random.choice([1, 1, 2, -1]), where]

"""Random campaigns with every order and event, legal or not. Even seeds have format 2."""

from random import Random

from games.world_in_flames.world import TURNS, WORLD, holdings

NATIONS = ["Germany", "France", "USSR", "USSR", "China"]
UNITS = ["Militia", "Infantry", "Armor", "Tank", "Fighter", "Chit", "Jet", "Sub", "CV"]
IN_POOLS = ["Carrier hull", "Damaged Sub", "Factories", "Resources"]
WAIVERS = ["not-an-ally", "overspent", "over-gearing-limit", "unspent-lost", "promise-not-kept"]
WAIVERS += ["none-waiting", "too-few-waiting"]
RULINGS = ["Gearing", "Save build points", "Production before reorganization"]
# The unit Armor hides the class armor, and Militia changes class in mid-game.
PRICES = """
    [Prices]
    Item     | Class    | BP | Turns | From turn | Second BP
    Militia  | infantry | 2  | 1
    Militia  | none     | 1  | 2     | JF40
    Infantry | infantry | 3  | 2
    Armor    | heavy    | 6  | 4
    Tank     | armor    | 4  | 3
    Fighter  | air      | 3  | 2
    Jet      | air      | 5  | 1     | JF40
    Chit     | none     | 1  | 0
    Sub      | ship     | 2  | 1     |           | 1
    Carrier  | ship     | 3  | 2     |           | 2
"""
NATIONS_2 = """
    [Nations]
    Nation  | Side   | Production points | Factories | Resources | Red | Yellow
    Germany | Axis   | 100
    France  | Allies |                   | 10        | 6
    USSR    | Allies |                   | 20        | 22
    China   | Allies |                   | 9         | 8         | 0   | 0
    Commonwealth | Allies
"""


def campaign(seed):
    random = Random(seed)
    pick = random.choice
    settings = {name: {turn: pick(["yes", "no"]) for turn in TURNS[:4:3]} for name in RULINGS}
    held = "France | air | 2\nFrance | Armor | 1 | MA40\nChina | Tank | 0\nUSSR | Damaged Sub | 3"
    format, setup = 1, PRICES + holdings(held)
    if seed % 2 == 0:
        format, setup = 2, NATIONS_2 + setup + "\nUSSR | Sub hull | 2\nFrance | CV hull | 2 | ND39"
    sheets = WORLD.sheets(sheets=setup, settings=settings, turn=TURNS[3], format=format)
    for turn in TURNS[:5]:
        for _ in range(10):
            sheets[pick(NATIONS)].append([turn, *_order(random)])
            verb, *cells = _event(random)
            sheets["Events"].append([turn, verb, pick(NATIONS), *cells])
    return sheets


def _order(random):
    pick, qty = random.choice, random.choice([1, 1, 2, 3, 1_000_000])
    buy = ["buy", pick(UNITS), qty]
    ship = [pick(["finish", "repair"]), pick(["Sub", "Carrier"]), qty]
    gift = ["transfer", pick(["BP", "Resources"]), qty, pick(NATIONS)]
    promise = ["expect", pick([None, "Resources"]), qty, None, "China"]
    return pick([buy] * 5 + [ship] * 2 + [gift] * 2 + [promise])


def _event(random):
    pick, change = random.choice, random.choice([1, 1, -1, 2])
    attack = ["attack", pick([None, None, "air"]), None, pick([None, "Siberia", "elsewhere"])]
    return pick(
        [
            *[attack] * 4,
            ["production", None, random.randrange(30)],
            ["bonus", None, pick([0.25, -0.5, 0.125, 15])],
            ["bombing", None, pick([1, 3, 50])],
            ["damaged", pick(["Sub", "Carrier", "Armor"]), 2],
            ["adjust", pick(IN_POOLS), change, pick([None, None, TURNS[4]])],
            ["side", pick(["Axis", "Allies", "Comintern"])],
            ["waive", pick(WAIVERS)],
            ["adjust", pick(["BP", "production points"]), change],
            ["adjust", pick(["red markers", "yellow markers"]), change, pick([None, "Siberia"])],
            ["adjust", pick([*UNITS, "air"]), change, pick([None, *TURNS[2:6]])],
        ]
    )

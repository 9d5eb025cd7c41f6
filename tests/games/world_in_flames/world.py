"""Five powers. Unattacked, Germany makes 100 BP a turn in 1939, France 10 and China 2."""

from unittest.mock import patch

from kit import World
from warchest_rules.games.world_in_flames import forecast

WORLD = World(
    "world-in-flames",
    """
    [Nations]
    Nation       | Side   | BP | Production points | Red | Yellow | Siberia | Bonus
    Germany      | Axis   | 0  | 100
    France       | Allies | 0  | 10
    Commonwealth | Allies | 0  | 20
    USSR         | Allies | 0  | 20
    China        | Allies | 0  | 8                 | 0   | 0

    [Multiples]
    Nation       | 1939 | 1940 | 1941
    Germany      | 1    | 1    | 1
    France       | 1    | 1    | 1
    Commonwealth | 0.5  | 0.75 | 1
    USSR         | 0.25 | 0.5  | 1
    China        | 0.25 | 0.5  | 0.5

    [Prices]
    Item     | Class    | BP | Turns | From turn
    Militia  | infantry | 2  | 1
    Infantry | infantry | 3  | 2
    Armor    | armor    | 6  | 4
    Fighter  | air      | 3  | 2
    Chit     | none     | 1  | 0
    """,
    first="SO39",
)
TURNS = [
    f"{months}{year}" for year in range(39, 50) for months in ["JF", "MA", "MJ", "JA", "SO", "ND"]
][4:]
SAVING = {"Save build points": "yes"}


def play(orders="", events="", *, settings=None, **changes):
    """Points are saved unless a test says otherwise, so that lost ones do not flag every row.

    The note on a fading marker is left to test_forecast.py, for the same reason.
    """
    with patch.object(forecast, "fading", return_value=()):
        return WORLD.play(orders, events, settings=SAVING | (settings or {}), **changes)


def only(nation, multiples="1939 | 1940 | 1941\n{} | 1 | 1 | 1"):
    """Sheets for one power, given as Nation | Points | Red | Yellow | Siberia | Bonus."""
    return f"""
        [Nations]
        Nation | Production points | Red | Yellow | Siberia | Bonus
        {nation}
        [Multiples]
        Nation | {multiples.format(nation.split("|")[0])}
    """


def holdings(rows):
    return f"[Holdings]\nNation | Item | Qty | Due | Where\n{rows}"


# The multiples are all 1 here, so that BP income shows the production points.
INDUSTRY = """
    [Nations]
    Nation       | Side   | BP | Production points | Factories | Resources
    Germany      | Axis   | 0  |                   | 100       | 100
    France       | Allies | 0  |                   | 10        | 6
    Commonwealth | Allies | 0  |                   | 20        | 22
    USSR         | Allies | 0  | 20
    USA          | Allies | 0  |                   | 30        | 30
    [Multiples]
    Nation       | 1939 | 1940 | 1941
    Germany      | 1    | 1    | 1
    France       | 1    | 1    | 1
    Commonwealth | 1    | 1    | 1
    USSR         | 1    | 1    | 1
    USA          | 1    | 1    | 1
"""
SHIPS = """
    [Prices]
    Item     | Class    | BP | Turns | Second BP | From turn
    Infantry | infantry | 3  | 2
    Cruiser  | ship     | 4  | 3     | 5
    Convoy   | ship     | 1  | 4
"""


def play_2(orders="", events="", *, sheets="", **changes):
    """Play in format 2, with factories, resources and a ship that takes two cycles."""
    return play(orders, events, sheets=INDUSTRY + SHIPS + sheets, **{"format": 2} | changes)

"""The games' small worlds, in format 2 and with house rules. The first rule is in row 2."""

from games.concurrent_aa.world import WORLD as AA
from games.flames_and_steel.world import WORLD as STEEL
from games.tgd_naval.world import WORLD as NAVAL
from games.world_in_flames.world import SAVING
from games.world_in_flames.world import WORLD as WIF
from kit import Played

__all__ = ["AA", "NAVAL", "OIL", "STEEL", "WIF", "play", "played", "sheets_of"]

HEADER = "Rule | Nation | Item | Qty | Resource | Where | From turn | Until turn | Used | Note"
OIL = """
    [Nations]
    Nation  | Side   | PU  | MP | EU | Oil
    Germany | Axis   | 500 | 50 | 50 | 5
    Britain | Allies | 500 | 50 | 50
    Japan   | Axis   | 500 | 50 | 50 | 1
    [Prices]
    Item        | Kind | PU | MP | Oil
    Medium tank | land | 4  |    | 2
    Battle tank | land | 6
    Fighter     | air  | 8
"""


def _with(world, rules, changes):
    settings = (SAVING if world is WIF else {}) | changes.get("settings", {})
    sheets = f"{changes.get('sheets', '')}\n[House rules]\n{HEADER}\n{rules}"
    return changes | {"sheets": sheets, "settings": settings, "format": 2}


def play(world, rules, orders="", events="", **changes):
    """Assert exactly the expected findings, as `World.play` does."""
    return world.play(orders, events, **_with(world, rules, changes))


def sheets_of(world, rules, orders="", events="", **changes):
    return world.sheets(orders, events, **_with(world, rules, changes))


def played(world, rules, orders="", events="", **changes):
    return Played(sheets_of(world, rules, orders, events, **changes))
